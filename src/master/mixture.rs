//! A mixed strategy, in the game's own words.

use std::collections::BTreeMap;

use crate::arena::{Order, UNITS_IN_A_SET};
use crate::dice::Seeded;

pub type Orders = [Order; UNITS_IN_A_SET];

/// Sets and their weights, heaviest first. The weights sum to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Mixture(Vec<(Orders, f64)>);

impl Mixture {
    /// Merges repeats and scales the weights.
    pub fn of(plans: impl IntoIterator<Item = (Orders, f64)>) -> Self {
        let plans = heaviest_first(plans.into_iter().filter(|plan| plan.1 > 0.0));
        let total: f64 = plans.iter().map(|plan| plan.1).sum();
        Self(plans.into_iter().map(|(orders, weight)| (orders, weight / total)).collect())
    }

    pub fn plans(&self) -> &[(Orders, f64)] {
        &self.0
    }

    pub fn draw(&self, dice: &mut Seeded) -> Orders {
        let mut left = dice.fraction();
        let drawn = self.0.iter().find(|plan| {
            left -= plan.1;
            left < 0.0
        });
        drawn.or(self.0.first()).map_or([Order::REST; UNITS_IN_A_SET], |plan| plan.0)
    }

    /// The chance of each order in one unit, likeliest first.
    pub fn in_unit(&self, unit: usize) -> Vec<(Order, f64)> {
        heaviest_first(self.0.iter().map(|(orders, weight)| (orders[unit], *weight)))
    }
}

fn heaviest_first<T: Ord>(weighted: impl Iterator<Item = (T, f64)>) -> Vec<(T, f64)> {
    let mut sums = BTreeMap::new();
    weighted.for_each(|(item, weight)| *sums.entry(item).or_insert(0.0) += weight);
    let mut sums: Vec<_> = sums.into_iter().collect();
    sums.sort_by(|a, b| b.1.total_cmp(&a.1));
    sums
}
