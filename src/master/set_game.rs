//! One set as a game: the plans that each monk may write, and what any two come to.

use std::sync::Arc;

use super::exchanges::{Exchanges, Step};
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
    bout: &'b Bout,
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
    #[inline(always)]
    fn value_from(&self, plans: &Pair<Plan>, unit: usize, mut stance: u8, mut health: Health) -> f32 {
        for unit in unit..self.units.end {
            let step = self
                .table
                .step(stance, Pair { challenger: plans.challenger.0[unit], incumbent: plans.incumbent.0[unit] });
            let next = self.wounds.after(health, step.blows);
            if next & OVER != 0 || step.grabs != Pair::default() {
                return self.value_of_branches(plans, unit, step, health);
            }
            (stance, health) = (step.stance, next);
        }
        self.afterwards[health as usize * self.table.stances.len() + usize::from(stance)]
    }

    /// The value once this unit has come to `step`.
    #[inline(always)]
    pub(super) fn value_after(&self, plans: &Pair<Plan>, unit: usize, step: Step, health: Health) -> f32 {
        match self.wounds.after(health, step.blows) {
            next if next & OVER == 0 && step.grabs == Pair::default() => {
                self.value_from(plans, unit + 1, step.stance, next)
            }
            _ => self.value_of_branches(plans, unit, step, health),
        }
    }

    /// The rare case, a death or a grab, kept out of the common one's way.
    #[inline(never)]
    fn value_of_branches(&self, plans: &Pair<Plan>, unit: usize, step: Step, health: Health) -> f32 {
        let mut value = 0.0;
        let ended = self.branch(step, health, |chance, stance, health| {
            value += chance * self.value_from(plans, unit + 1, stance, health)
        });
        ended.unwrap_or(value)
    }

    /// Visits each way that play can go on from a step, or returns the value if it ends the bout.
    #[inline(always)]
    pub(super) fn branch(&self, step: Step, health: Health, mut visit: impl FnMut(f32, u8, Health)) -> Option<f32> {
        let health = self.wounds.after(health, step.blows);
        if health & OVER != 0 {
            return Some(self.wounds.results[(health ^ OVER) as usize]);
        }
        let mut no_hold = 1.0;
        if step.grabs != Pair::default() {
            let one_try = self.wounds.grab_chances[health as usize];
            let fails = Pair::from_fn(|monk| (0..step.grabs[monk]).map(|_| 1.0 - one_try[monk]).product::<f32>());
            for monk in Corner::BOTH {
                let holds = (1.0 - fails[monk]) * fails[!monk];
                if holds > 0.0 {
                    visit(holds, self.table.after_grab[usize::from(step.stance)][monk], health);
                    no_hold -= holds;
                }
            }
        }
        visit(no_hold, step.stance, health);
        None
    }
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
