//! One set as a game: the plans that each monk may write, and what any two come to.

use std::sync::Arc;

use super::exchanges::{Exchanges, Transition};
use super::outlook::Outlook;
use super::wounds::{Health, OVER, Wounds};
use crate::arena::{Bout, Corner, Order, Pair, Set, State, UNITS_IN_A_SET};
use crate::dice::Seeded;

/// A set's orders, as places in the book's list. Units outside the game hold rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Plan(pub(super) [u8; UNITS_IN_A_SET]);

/// Values are the challenger's share of a win: 1 if he wins, ½ if nobody does.
#[derive(Debug)]
pub struct SetGame<'b> {
    pub(super) bout: &'b Bout,
    state: State,
    /// Those still to be played. A game of fewer than six is also what can be checked in full.
    pub(super) units: std::ops::Range<usize>,
    pub(super) table: Arc<Exchanges>,
    pub(super) stance: u8,
    wounds: Wounds,
    /// By health, and then by stance.
    afterwards: Vec<f32>,
}

impl<'b> SetGame<'b> {
    pub(super) fn new(bout: &'b Bout, state: &State, table: Arc<Exchanges>, outlook: &Outlook, units: usize) -> Self {
        let units = usize::from(state.units)..units.min(UNITS_IN_A_SET);
        let wounds = Wounds::explore(bout, state, &table.blows, units.len());
        let values: Vec<_> = table.stances.iter().map(|&stance| outlook.values(stance)).collect();
        let places = wounds.states.iter().map(|&dpt| outlook.place(bout, dpt));
        let afterwards = places.flat_map(|place| values.iter().map(move |values| values[place])).collect();
        Self { bout, state: *state, units, stance: table.place_of_stance(state.stance), table, wounds, afterwards }
    }

    pub fn plan(&self, orders: impl IntoIterator<Item = Order>) -> Plan {
        let mut orders = orders.into_iter();
        Plan([(); UNITS_IN_A_SET].map(|()| self.table.place_of_order(orders.next().unwrap_or(Order::REST))))
    }

    pub fn orders(&self, plan: Plan) -> [Order; UNITS_IN_A_SET] {
        plan.0.map(|place| self.table.orders[usize::from(place)])
    }

    /// As the referee judges it, for a game from the start of a set.
    pub fn is_legal(&self, monk: Corner, plan: Plan) -> bool {
        self.bout.check(&self.state, monk, &Set::of(self.orders(plan))).is_ok()
    }

    /// A legal plan, written without thought.
    pub fn careless_plan(&self, monk: Corner, dice: &mut Seeded) -> Plan {
        self.plan(
            super::habits::at_random(self.bout, &State { units: 0, ..self.state }, monk, &self.table.orders, dice)
                .into_iter()
                .take(self.units.end),
        )
    }

    pub fn value(&self, plans: Pair<Plan>) -> f32 {
        self.value_from(&plans, self.units.start, self.stance, 0)
    }

    /// The value with the units from `unit` on still to play.
    #[inline(never)]
    fn value_from(&self, plans: &Pair<Plan>, unit: usize, stance: u8, health: Health) -> f32 {
        if unit < self.units.end {
            self.value_after(plans, unit, self.step(plans, unit, stance), health)
        } else {
            self.value_afterwards(stance, health)
        }
    }

    /// The value once this unit has come to `step`. It follows the line in which nobody gets a hold.
    #[inline(always)]
    pub(super) fn value_after(
        &self,
        plans: &Pair<Plan>,
        mut unit: usize,
        mut step: Transition,
        mut health: Health,
    ) -> f32 {
        let (mut in_holds, mut free) = (0.0, 1.0);
        loop {
            unit += 1;
            let hold =
                |chance, stance, health| in_holds += free * chance * self.value_from(plans, unit, stance, health);
            match self.land(step, health, hold) {
                Landed::Over(value) => return in_holds + free * value,
                Landed::Free(chance, left) => (free, health) = (free * chance, left),
            }
            if unit >= self.units.end {
                return in_holds + free * self.value_afterwards(step.stance, health);
            }
            step = self.step(plans, unit, step.stance);
        }
    }

    #[inline(always)]
    fn step(&self, plans: &Pair<Plan>, unit: usize, stance: u8) -> Transition {
        self.table.step(stance, Pair { challenger: plans.challenger.0[unit], incumbent: plans.incumbent.0[unit] })
    }

    #[inline(always)]
    fn value_afterwards(&self, stance: u8, health: Health) -> f32 {
        self.afterwards[health as usize * self.table.stances.len() + usize::from(stance)]
    }

    /// Lands a step's blows, and shows `hold` the chance, stance and health of each hold that may follow.
    #[inline(always)]
    pub(super) fn land(&self, step: Transition, health: Health, mut hold: impl FnMut(f32, u8, Health)) -> Landed {
        let health = self.wounds.after(health, step.blows);
        if health & OVER != 0 {
            return Landed::Over(self.wounds.results[(health ^ OVER) as usize]);
        }
        let mut free = 1.0;
        if step.grabs != Pair::default() {
            let fails =
                Pair::from_fn(|monk| self.wounds.grabs_fail[health as usize][monk][usize::from(step.grabs[monk])]);
            let mut grab = |monk: Corner| {
                let holds = (1.0 - fails[monk]) * fails[!monk];
                hold(holds, self.table.after_grab[usize::from(step.stance)][monk], health);
                free -= holds;
            };
            // Usually one monk grabs, and the processor cannot guess which, so that is no branch.
            grab(if step.grabs.challenger > 0 { Corner::Challenger } else { Corner::Incumbent });
            if step.grabs.challenger.min(step.grabs.incumbent) > 0 {
                grab(Corner::Incumbent);
            }
        }
        Landed::Free(free, health)
    }
}

/// What comes of a step.
#[derive(Clone, Copy, Debug)]
pub(super) enum Landed {
    /// The bout ends, with this value.
    Over(f32),
    /// The chance that play goes on with no new hold, and the monks' health.
    Free(f32, Health),
}

/// One monk's plan and his opponent's, by corner.
#[inline(always)]
pub(super) fn facing<T: Copy>(monk: Corner, own: T, theirs: T) -> Pair<T> {
    Pair::from_fn(|corner| if corner == monk { own } else { theirs })
}

/// The challenger's share of a win, as this monk's; and the other way about.
#[inline]
pub(super) fn share(monk: Corner, value: f32) -> f32 {
    if monk == Corner::Challenger { value } else { 1.0 - value }
}
