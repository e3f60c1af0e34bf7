//! What a set can expect from a mixture, unit by unit. It follows the line in which nobody gets a hold or dies.

use std::collections::BTreeMap;

use crate::master::Mixture;
use crate::{Action, Bout, Cause, Corner, Exchange, Force, Order, Pair, State};

/// Damage is on average, and the rest are chances.
#[derive(Clone, Debug, PartialEq)]
pub struct UnitOutlook {
    pub order: Order,
    pub deals: f64,
    pub takes: f64,
    pub swept: f64,
    /// That its attack is at the wrong range.
    pub out_of_reach: f64,
    /// That its writer is on the ground already.
    pub down: f64,
    /// The blow that does it the most harm, on average.
    pub threat: Option<Threat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub attack: Action,
    pub force: Force,
    pub chance: f64,
}

pub(super) fn outlook(
    bout: &Bout,
    state: &State,
    monk: Corner,
    orders: &[Order],
    theirs: &Mixture,
) -> Vec<UnitOutlook> {
    let damage =
        |by: Corner, force: Force| f64::from(bout.monks[by].damage(force.multiplier(), state.half_strength[by]));
    let mut stances = vec![state.stance; theirs.plans().len()];
    let each = orders.iter().enumerate().map(|(unit, &order)| {
        let mut it =
            UnitOutlook { order, deals: 0.0, takes: 0.0, swept: 0.0, out_of_reach: 0.0, down: 0.0, threat: None };
        let mut threats = BTreeMap::new();
        for ((plan, weight), stance) in theirs.plans().iter().zip(&mut stances) {
            let exchange = Exchange::read(&bout.book, *stance, Pair::facing(monk, order, plan[unit]));
            it.deals += weight * exchange.blows(monk).map(|blow| damage(monk, blow.force)).sum::<f64>();
            it.out_of_reach += weight * f64::from(exchange.blows(monk).any(|blow| blow.cause == Cause::OutOfReach));
            it.down += weight * f64::from(stance.is_down(monk));
            for blow in exchange.blows(!monk) {
                it.takes += weight * damage(!monk, blow.force);
                it.swept += weight * f64::from(blow.force == Force::Sweep);
            }
            let heaviest = exchange.blows(!monk).max_by_key(|blow| blow.force);
            if let Some(blow) = heaviest.filter(|blow| blow.force.multiplier() > 0) {
                *threats.entry((blow.attack, blow.force)).or_insert(0.0) += weight;
            }
            *stance = exchange.next;
        }
        let harm = |threat: &Threat| threat.chance * f64::from(threat.force.multiplier());
        let threats = threats.into_iter().map(|((attack, force), chance)| Threat { attack, force, chance });
        UnitOutlook { threat: threats.max_by(|a, b| harm(a).total_cmp(&harm(b))), ..it }
    });
    each.collect()
}
