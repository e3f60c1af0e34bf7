//! One set as a game: the plans that each monk may write, and what any two come to.

use std::ops::Range;
use std::sync::Arc;

use affray_dice::Seeded;
use serde::{Deserialize, Serialize};

use super::Mixture;
use super::exchanges::Exchanges;
use super::lines::{OneSided, Player};
use super::mixture::Grabs;
use super::values::Stakes;
use super::wounds::{Health, Vitals, Wounds};
use crate::{Bout, Corner, Order, Pair, Set, State, UNITS_IN_A_SET};

/// A set's orders, as places in the book's list. Units outside the game hold rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Plan(pub(super) [u8; UNITS_IN_A_SET]);

impl Plan {
    #[inline]
    pub(super) fn with(mut self, unit: usize, order: u8) -> Self {
        self.0[unit] = order;
        self
    }
}

/// No payoff is larger than this.
const MOST_SPREADS: f64 = 12.0;

/// Plans and their weights, which need not sum to 1.
pub(super) type Weighted = Vec<(Plan, f32)>;

/// Values are the challenger's share of a win: 1 if he wins, ½ if nobody does.
///
/// The solver sees them as payoffs: centred, and measured in the spread of an ordinary set's results.
/// So it is as exact where one blow hardly matters as where it decides the bout.
#[derive(Debug)]
pub struct SetGame<'b> {
    pub(super) bout: &'b Bout,
    pub(super) state: State,
    /// Those still to be played. A game of fewer than six is also what can be checked in full.
    pub(super) units: Range<usize>,
    pub(super) table: Arc<Exchanges>,
    pub(super) stakes: Stakes<'b>,
    pub(super) wounds: Wounds,
    /// The value of the set's end, by health and then by stance.
    afterwards: Vec<f64>,
    pub(super) views: Pair<OneSided>,
    centre: f64,
    pub(super) spread: f64,
}

impl<'b> SetGame<'b> {
    pub(super) fn new(stakes: Stakes<'b>, state: &State, units: usize) -> Self {
        Self::on(Exchanges::of(stakes.bout.book), stakes, state, units)
    }

    /// The same game, where a plan may also decline its grabs, unit by unit.
    pub fn with_declines(self) -> Self {
        Self::on(Exchanges::with_declines(self.bout.book), self.stakes, &self.state, self.units.end)
    }

    fn on(table: Arc<Exchanges>, stakes: Stakes<'b>, state: &State, units: usize) -> Self {
        let bout = stakes.bout;
        let units = usize::from(state.units)..units.min(UNITS_IN_A_SET);
        let wounds = Wounds::explore(bout, state, &table.blows, units.len());
        let values = |condition: &Vitals| match *condition {
            Vitals::Alive { dpt, .. } => stakes.by_stance(dpt),
            Vitals::Over(share) => vec![stakes.of_death(share); table.stances.len()],
        };
        let afterwards: Vec<_> = wounds.states.iter().flat_map(values).collect();
        let (centre, spread) = stakes.centre_and_spread(state);
        // Where a lead is worth nothing, a death still is, and the solver must not be swamped by it.
        let spread = afterwards.iter().map(|value| (value - centre).abs() / MOST_SPREADS).fold(spread, f64::max);
        let payoffs: Vec<_> = afterwards.iter().map(|value| ((value - centre) / spread) as f32).collect();
        let stance = table.place_of_stance(state.stance);
        let views = Pair::from_fn(|monk| OneSided::new(monk, &table, stance, units.clone(), &wounds, &payoffs));
        Self { bout, state: *state, units, table, stakes, wounds, afterwards, views, centre, spread }
    }

    pub fn plan(&self, orders: impl IntoIterator<Item = Order>) -> Plan {
        let mut orders = orders.into_iter();
        Plan([(); UNITS_IN_A_SET].map(|()| self.table.place_of_order(orders.next().unwrap_or(Order::REST))))
    }

    pub fn orders(&self, plan: Plan) -> [Order; UNITS_IN_A_SET] {
        plan.0.map(|place| self.table.orders[usize::from(place)])
    }

    pub(super) fn grabs(&self, plan: Plan) -> Grabs {
        plan.0.map(|place| usize::from(place) < self.table.trying)
    }

    pub(super) fn mixture(&self, plans: &Weighted) -> Mixture {
        Mixture::with_grabs(plans.iter().map(|&(plan, weight)| ((self.orders(plan), self.grabs(plan)), weight.into())))
    }

    /// A declined grab counts as tried, unless this is a game [with declines](Self::with_declines).
    pub(super) fn plans_of(&self, mixture: &Mixture) -> Vec<(Plan, f64)> {
        let plan = |set: Set| {
            let declined = set.intents().enumerate().filter(|it| !it.1.grab);
            let plan = self.plan(set.intents().map(|it| it.order));
            declined.fold(plan, |plan, (unit, _)| self.declining(plan, unit).unwrap_or(plan))
        };
        mixture.sets().map(|(set, weight)| (plan(set), weight)).collect()
    }

    pub(super) fn declining(&self, plan: Plan, unit: usize) -> Option<Plan> {
        self.table.declining(plan.0[unit]).map(|place| plan.with(unit, place))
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
        let view = &self.views.challenger;
        let payoff = Player::new(view).score(plans.challenger, &view.open([(plans.incumbent, 1.0)]));
        self.share_of(Corner::Challenger, payoff) as f32
    }

    /// A monk's payoff, as that monk's share of a win.
    pub(super) fn share_of(&self, monk: Corner, payoff: f32) -> f64 {
        share(monk, self.centre) + self.spread * f64::from(payoff)
    }

    #[inline]
    pub(super) fn value_afterwards(&self, health: Health, stance: u8) -> f64 {
        self.afterwards[usize::from(health) * self.table.stances.len() + usize::from(stance)]
    }
}

/// Turns the challenger's share of a win into this monk's, or this monk's into the challenger's.
#[inline]
pub fn share(monk: Corner, value: f64) -> f64 {
    if monk == Corner::Challenger { value } else { 1.0 - value }
}

/// Best first, and each plan once.
pub(super) fn rank(plans: &mut Weighted) {
    plans.sort_by_key(|found| found.0);
    plans.dedup_by_key(|found| found.0);
    plans.sort_by(|a, b| b.1.total_cmp(&a.1));
}

/// With weights that sum to 1.
pub(super) fn normalised(mut plans: Weighted) -> Weighted {
    let total: f32 = plans.iter().map(|it| it.1).sum();
    plans.iter_mut().for_each(|it| it.1 /= total);
    plans
}
