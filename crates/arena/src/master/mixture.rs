//! A mixed strategy, in the game's own words.

use std::collections::BTreeMap;
use std::ops::SubAssign;

use affray_dice::Seeded;

use crate::{Intent, Order, Set, UNITS_IN_A_SET, Unit};

pub type Orders = [Order; UNITS_IN_A_SET];
/// Whether a grab is tried, unit by unit.
pub(super) type Grabs = [bool; UNITS_IN_A_SET];

/// Sets and their weights, heaviest first. The weights sum to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Mixture {
    plans: Vec<(Orders, f64)>,
    /// For each plan. The master declines none, except in proven advice.
    grabs: Vec<Grabs>,
}

impl Mixture {
    /// Merges repeats and scales the weights.
    pub fn of(plans: impl IntoIterator<Item = (Orders, f64)>) -> Self {
        Self::with_grabs(plans.into_iter().map(|(orders, weight)| ((orders, [true; _]), weight)))
    }

    /// One set for certain. `None` unless it is six orders, marked with nothing but `/nograb`.
    pub fn only(set: &Set) -> Option<Self> {
        let intents = <[Intent; UNITS_IN_A_SET]>::try_from(set.intents().collect::<Vec<_>>()).ok()?;
        let only = Self::with_grabs([((intents.map(|it| it.order), intents.map(|it| it.grab)), 1.0)]);
        let is_whole = only.sets().all(|it| it.0 == *set);
        is_whole.then_some(only)
    }

    pub fn declines_a_grab(&self) -> bool {
        self.grabs.as_flattened().contains(&false)
    }

    pub(super) fn with_grabs(plans: impl IntoIterator<Item = ((Orders, Grabs), f64)>) -> Self {
        let plans = heaviest_first(plans.into_iter().filter(|plan| plan.1 > 0.0));
        let total: f64 = plans.iter().map(|plan| plan.1).sum();
        let (plans, grabs) =
            plans.into_iter().map(|((orders, grabs), weight)| ((orders, weight / total), grabs)).unzip();
        Self { plans, grabs }
    }

    pub fn plans(&self) -> &[(Orders, f64)] {
        &self.plans
    }

    /// The plans as they are written, with any `/nograb`.
    pub fn sets(&self) -> impl Iterator<Item = (Set, f64)> {
        self.plans.iter().zip(&self.grabs).map(|(&(orders, weight), &grabs)| (written(orders, grabs), weight))
    }

    pub fn draw(&self, dice: &mut Seeded) -> Orders {
        self.plans.get(self.draw_place(dice)).map_or([Order::REST; _], |plan| plan.0)
    }

    pub fn draw_set(&self, dice: &mut Seeded) -> Set {
        self.sets().nth(self.draw_place(dice)).map_or_else(|| Set::of([Order::REST; UNITS_IN_A_SET]), |it| it.0)
    }

    fn draw_place(&self, dice: &mut Seeded) -> usize {
        place_at(dice.fraction(), self.plans.iter().map(|plan| plan.1)).unwrap_or(0)
    }

    /// The chance of each order in one unit, likeliest first.
    pub fn in_unit(&self, unit: usize) -> Vec<(Order, f64)> {
        heaviest_first(self.plans.iter().map(|(orders, weight)| (orders[unit], *weight)))
    }
}

pub(super) fn written(orders: Orders, grabs: Grabs) -> Set {
    Set(orders.into_iter().zip(grabs).map(|(order, grab)| Unit::Fight(Intent { grab, ..order.into() })).collect())
}

/// Lays the weights end to end, and gives the place of the one in which `point` falls.
pub(super) fn place_at<W: Default + PartialOrd + SubAssign>(
    mut point: W,
    mut weights: impl Iterator<Item = W>,
) -> Option<usize> {
    weights.position(|weight| {
        point -= weight;
        point < W::default()
    })
}

fn heaviest_first<T: Ord>(weighted: impl Iterator<Item = (T, f64)>) -> Vec<(T, f64)> {
    let mut sums = BTreeMap::new();
    weighted.for_each(|(item, weight)| *sums.entry(item).or_insert(0.0) += weight);
    let mut sums: Vec<_> = sums.into_iter().collect();
    sums.sort_by(|a, b| b.1.total_cmp(&a.1));
    sums
}
