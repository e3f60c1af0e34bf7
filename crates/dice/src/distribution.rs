//! The exact distribution of dice.
//!
//! Nothing here subtracts, so a chance of 10⁻²⁰⁰ is as accurate, for its size, as one of a half.

use crate::{Dice, Keep, Throw};

/// The most totals that a distribution may have.
pub const MAX_TOTALS: usize = 1_000_000;
/// About a second of arithmetic.
pub(crate) const MAX_WORK: u64 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these dice are too many, or too large, to work out exactly")]
pub struct TooManyTotals;

/// Each possible total, in rising order, with its probability.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution(Vec<(i32, f64)>);

impl Distribution {
    pub fn of(dice: &Dice) -> Result<Self, TooManyTotals> {
        let mut work = MAX_WORK;
        let mut sum = Self(vec![(dice.bonus(), 1.0)]);
        for group in dice.groups() {
            let throw = Self::of_throw_within(group.throw, &mut work)?;
            sum = sum.plus(&throw, group.times, &mut work)?;
        }
        Ok(sum)
    }

    pub(crate) fn of_throw_within(throw: Throw, work: &mut u64) -> Result<Self, TooManyTotals> {
        let (count, kept, sides) = (usize::from(throw.count), usize::from(throw.kept()), throw.sides as usize);
        let totals = kept * (sides - 1) + 1;
        if totals > MAX_TOTALS {
            return Err(TooManyTotals);
        }
        let chances = if throw.keep == Keep::All {
            spend(work, (count * totals / 2) as u64)?;
            (0..count).fold(vec![1.0], |sum, _| add_die(&sum, sides))
        } else {
            spend(work, (sides * kept) as u64 * (kept as u64 * totals as u64 / 8 + totals as u64 + 20 * count as u64))?;
            let mut chances = keep_highest(count, kept, sides);
            if matches!(throw.keep, Keep::Lowest(_)) {
                chances.reverse();
            }
            chances
        };
        Ok(Self((throw.least()..).zip(chances).collect()))
    }

    /// The distribution of this plus `times` the other.
    fn plus(&self, other: &Self, times: i32, work: &mut u64) -> Result<Self, TooManyTotals> {
        let pairs = self.0.len() as u64 * other.0.len() as u64;
        let sums = self.0.iter().flat_map(|&(a, p)| other.0.iter().map(move |&(b, q)| (a + times * b, p * q)));
        let ends = |it: &Self| (it.0[0].0, it.0[it.0.len() - 1].0);
        let ((least, most), (low, high)) = (ends(self), ends(other));
        let least = least + (times * low).min(times * high);
        let span = (most + (times * low).max(times * high)).abs_diff(least) as usize + 1;
        let totals: Vec<_> = if span <= MAX_TOTALS {
            spend(work, pairs)?;
            let mut slots = vec![None; span];
            sums.for_each(|(total, chance)| *slots[total.abs_diff(least) as usize].get_or_insert(0.0) += chance);
            (least..).zip(slots).filter_map(|(total, chance)| Some((total, chance?))).collect()
        } else if pairs <= MAX_TOTALS as u64 {
            let mut sums: Vec<_> = sums.collect();
            sums.sort_by_key(|sum| sum.0);
            sums.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|sum| sum.1).sum())).collect()
        } else {
            return Err(TooManyTotals);
        };
        Ok(Self(totals))
    }

    pub fn totals(&self) -> &[(i32, f64)] {
        &self.0
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().map(|&(total, chance)| f64::from(total) * chance).sum()
    }

    pub fn standard_deviation(&self) -> f64 {
        let mean = self.mean();
        self.0.iter().map(|&(total, chance)| (f64::from(total) - mean).powi(2) * chance).sum::<f64>().sqrt()
    }

    /// For each total, the chance of that or more.
    pub fn at_least(&self) -> Vec<f64> {
        let mut tails = running_sums(self.0.iter().rev().map(|total| total.1));
        tails.reverse();
        tails.into_iter().map(|tail| tail.min(1.0)).collect()
    }
}

fn spend(work: &mut u64, cost: u64) -> Result<(), TooManyTotals> {
    *work = work.checked_sub(cost).ok_or(TooManyTotals)?;
    Ok(())
}

fn running_sums(chances: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sum = 0.0;
    chances
        .map(|chance| {
            sum += chance;
            sum
        })
        .collect()
}

/// Each new chance is the mean of a window of `sides` old ones. Cut into blocks of that length,
/// a window is the end of one block and the start of the next, so two running sums give them all.
fn add_die(sum: &[f64], sides: usize) -> Vec<f64> {
    let mut next = vec![0.0; sum.len() + sides - 1];
    let share = 1.0 / sides as f64;
    for (start, block) in (0..).step_by(sides).zip(sum.chunks(sides)) {
        let (mut head, mut tail) = (0.0, 0.0);
        for place in 0..sides {
            head += block.get(place).unwrap_or(&0.0);
            next[start + place] += head * share;
        }
        for place in (1..block.len()).rev() {
            tail += block[place];
            next[start + sides + place - 1] += tail * share;
        }
    }
    next
}

/// Deals out the faces from the highest down, until the kept dice are all accounted for.
fn keep_highest(count: usize, kept: usize, sides: usize) -> Vec<f64> {
    let totals = kept * (sides - 1) + 1;
    let mut done = vec![0.0; totals];
    // By how many dice show a higher face, and then by their total, counting faces from 0.
    let mut open = vec![vec![0.0; totals]; kept];
    open[0][0] = 1.0;
    for face in (0..sides).rev() {
        for placed in (0..kept).rev() {
            let showing = binomial(count - placed, face + 1);
            let enough: f64 = showing[kept - placed..].iter().sum();
            let (from, later) = open[placed..].split_at_mut(1);
            let from = &mut from[0][..=placed * (sides - 1)];
            let pour = |into: &mut [f64], dice: usize, chance: f64| {
                into[dice * face..].iter_mut().zip(from.iter()).for_each(|(into, from)| *into += from * chance);
            };
            pour(&mut done, kept - placed, enough);
            (1..).zip(later).for_each(|(dice, into)| pour(into, dice, showing[dice]));
            from.iter_mut().for_each(|chance| *chance *= showing[0]);
        }
    }
    done
}

/// The chance that each number of these dice shows the top one of `faces`.
fn binomial(dice: usize, faces: usize) -> Vec<f64> {
    let chance = 1.0 / faces as f64;
    let mut term = (1.0 - chance).powi(dice as i32);
    let terms = (0..=dice).map(|showing| match faces {
        1 => f64::from(showing == dice),
        _ => {
            let next = term * (dice - showing) as f64 / ((showing + 1) * (faces - 1)) as f64;
            std::mem::replace(&mut term, next)
        }
    });
    terms.collect()
}
