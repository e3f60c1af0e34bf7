//! Running away. In an open ring a monk may have a set that nothing can touch, and another after it, for ever.
//!
//! Such a monk cannot lose. That is proven here, since mixtures that are only nearly safe lose a little in every set.

use std::collections::BTreeSet;

use crate::master::exchanges::Exchanges;
use crate::master::set_game::Plan;
use crate::{Action, Bout, Corner, Order, Pair, Set, State, UNITS_IN_A_SET};

/// For each of the table's stances, a set of rests and jumps back that keeps the challenger from all harm.
pub(super) fn refuges(bout: &Bout, table: &Exchanges) -> Vec<Option<Plan>> {
    let ends = |stance: usize| {
        let state = State { stance: table.stances[stance], sets: 1, ..bout.start() };
        let legal = flights().filter(|&orders| bout.check(&state, Corner::Challenger, &Set::of(orders)).is_ok());
        let plans = legal.map(|orders| Plan(orders.map(|order| table.place_of_order(order))));
        plans.filter_map(|plan| Some((plan, untouched_ends(table, stance as u8, plan)?))).collect()
    };
    let mut safe: Vec<Vec<(Plan, Vec<u8>)>> = (0..table.stances.len()).map(ends).collect();
    // A set is no refuge if it can end where there is none.
    loop {
        let (has_one, before): (Vec<_>, Vec<_>) = safe.iter().map(|plans| (!plans.is_empty(), plans.len())).unzip();
        safe.iter_mut().for_each(|plans| plans.retain(|it| it.1.iter().all(|&end| has_one[usize::from(end)])));
        if safe.iter().map(Vec::len).eq(before) {
            return safe.iter().map(|plans| plans.first().map(|it| it.0)).collect();
        }
    }
}

fn flights() -> impl Iterator<Item = [Order; UNITS_IN_A_SET]> {
    let order = |rests: u8, unit| if rests >> unit & 1 == 1 { Order::REST } else { Order::only(Action::JumpBack) };
    (0..1 << UNITS_IN_A_SET).map(move |rests| std::array::from_fn(|unit| order(rests, unit)))
}

/// Where the set can end, or `None` if any orders at all land a blow on the challenger or get a hold.
fn untouched_ends(table: &Exchanges, stance: u8, plan: Plan) -> Option<Vec<u8>> {
    // The pursuer too must rest, which is what lets the other get away again.
    let mut reached = BTreeSet::from([(stance, false)]);
    for challenger in plan.0 {
        for (stance, has_rested) in std::mem::take(&mut reached) {
            for (incumbent, &order) in (0..).zip(&table.orders) {
                let step = table.step(stance, Pair { challenger, incumbent });
                let mut blows = table.blows[usize::from(step.blows)].blows(Corner::Incumbent);
                if step.grabs.incumbent > 0 || blows.any(|blow| blow.force.multiplier() > 0) {
                    return None;
                }
                reached.insert((step.stance, has_rested || order == Order::REST));
            }
        }
    }
    Some(reached.into_iter().filter(|it| it.1).map(|it| it.0).collect())
}
