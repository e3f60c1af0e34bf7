//! The odds of dice.

use affray_dice::{Dice, Distribution};
use serde::Serialize;

use super::{Line, Table, chance, histogram};

pub fn summary(distribution: &Distribution) -> String {
    format!("mean {:.4}, standard deviation {:.4}", distribution.mean(), distribution.standard_deviation())
}

pub fn lines(dice: &Dice, distribution: &Distribution) -> Vec<Line> {
    let (totals, at_least) = (distribution.totals(), distribution.at_least());
    let bins = histogram::bins(totals, 40);
    let table = Table::new(["Total", "Chance", "At least", ""]).with(bins.iter().map(|bin| {
        let place = totals.partition_point(|total| total.0 < bin.first);
        // Only the lowest total is certain to be reached, however small the rest may round.
        let tail = if place == 0 { 1.0 } else { at_least[place].min(0.999_999) };
        let bar = chance::bar(bin.chance / histogram::tallest(&bins));
        [bin.label(), chance::precise(bin.chance), chance::precise(tail), bar]
    }));
    let heading = Line::heading(dice.to_string()).plain(format!(": {}", summary(distribution)));
    [vec![heading], table.lines(1)].concat()
}

#[derive(Debug, Serialize)]
struct Total {
    total: i32,
    probability: f64,
    at_least: f64,
}

#[derive(Debug, Serialize)]
pub struct Json<'a> {
    dice: &'a Dice,
    min: i32,
    max: i32,
    mean: f64,
    standard_deviation: f64,
    distribution: Vec<Total>,
}

pub fn json<'a>(dice: &'a Dice, distribution: &Distribution) -> Json<'a> {
    let totals = distribution.totals().iter().zip(distribution.at_least());
    Json {
        dice,
        min: dice.bounds().0,
        max: dice.bounds().1,
        mean: distribution.mean(),
        standard_deviation: distribution.standard_deviation(),
        distribution: totals.map(|(&(total, probability), at_least)| Total { total, probability, at_least }).collect(),
    }
}
