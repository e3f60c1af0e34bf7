//! One set's equilibrium, and the gap that is left.

use super::Mixture;
use super::oracle::Oracle;
use super::reply::{Search, Weighted, rank};
use super::set_game::{SetGame, share};
use crate::arena::{Corner, Pair};
use crate::dice::Seeded;

/// The work of a solve at full effort, in lines followed by the search.
const FULL_WORK: u64 = 5_000_000;
/// At full effort, advice whose gap is over this is worked on further, so many times at most.
const WORTH_MENDING: f32 = 0.02;
const MOST_MENDINGS: u64 = 3;
/// Apart from the seeds of the audit and of counters, so that theirs are separate searches.
const GAP_SEED: u64 = 100;

/// How hard to think, in percent of the master's usual. It counts work, not time, so results replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effort(pub u32);

impl Effort {
    /// For live play: about a second a set.
    pub const FULL: Self = Self(100);
    /// For advice, which is asked for once and should bear an audit.
    pub const ADVICE: Self = Self(500);

    pub(super) fn work(self) -> u64 {
        FULL_WORK / 100 * u64::from(self.0)
    }

    /// A gap that full effort should reach, as this effort should.
    pub(super) fn scaled(self, gap: f32) -> f32 {
        gap * 100.0 / self.0 as f32
    }

    pub(super) fn work_for_gap(self) -> u64 {
        self.work() / 10
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub mixtures: Pair<Mixture>,
    /// The challenger's share of a win: 1 if he wins, ½ if nobody does.
    pub value: f64,
    /// The most that either monk gained by the best reply that a last search found. A better
    /// search might find more, so it is a lower bound.
    pub gap: f64,
}

impl SetGame<'_> {
    /// With some `boldness`, a monk also counts that share of his result against a careless
    /// opponent. It costs him at most that share of a win against a perfect one.
    pub fn solve(&self, effort: Effort, boldness: Pair<f32>) -> Pair<Mixture> {
        Oracle::new(self, effort, boldness).think(effort.work())
    }

    /// The equilibrium itself, with its value and gap. If the search for the gap finds a wide one,
    /// the solver is shown the replies and goes on, and then a fresh search is made.
    pub fn solve_with_gap(&self, effort: Effort) -> Solution {
        let mut oracle = Oracle::new(self, effort, Pair::default());
        let (mut mixtures, mut mendings) = (oracle.think(effort.work()), 0);
        loop {
            let value = self.value_of(mixtures.as_ref());
            let (gap, replies) = self.gap(&mixtures, value, effort.work_for_gap(), GAP_SEED + mendings);
            if gap <= effort.scaled(WORTH_MENDING) || mendings == MOST_MENDINGS {
                return Solution { mixtures, value, gap: gap.into() };
            }
            oracle.learn(&replies, gap);
            (mixtures, mendings) = (oracle.think(effort.work() / 2), mendings + 1);
        }
    }

    pub(super) fn weighted(&self, mixture: &Mixture) -> Weighted {
        mixture.plans().iter().map(|&(orders, weight)| (self.plan(orders), weight as f32)).collect()
    }

    /// The challenger's share of a win when these meet.
    pub fn value_of(&self, mixtures: Pair<&Mixture>) -> f64 {
        let search = Search { game: self, monk: Corner::Challenger, against: &self.weighted(mixtures.incumbent) };
        let each =
            self.weighted(mixtures.challenger).into_iter().map(|(plan, weight)| f64::from(weight * search.score(plan)));
        each.sum::<f64>().clamp(0.0, 1.0)
    }

    /// The most that a search of so much work, from its own seed, gains for either monk over the
    /// mixtures' `value`; and what it found.
    pub(super) fn gap(&self, mixtures: &Pair<Mixture>, value: f64, work: u64, seed: u64) -> (f32, Pair<Weighted>) {
        let replies =
            Pair::from_fn(|monk| self.best_replies(monk, &mixtures[!monk], Some(&mixtures[monk]), work / 2, seed));
        let gain = |monk| replies[monk].first().map_or(0.0, |best| best.1 - share(monk, value as f32));
        (Corner::BOTH.map(gain).into_iter().fold(0.0, f32::max), replies)
    }

    /// The best replies found to a mixture, each with the monk's share of a win, best first.
    pub(super) fn best_replies(
        &self,
        monk: Corner,
        to: &Mixture,
        hints: Option<&Mixture>,
        work: u64,
        seed: u64,
    ) -> Weighted {
        const ELITE: usize = 48;
        let search = Search { game: self, monk, against: &self.weighted(to) };
        let hints: Vec<_> =
            hints.map_or_else(Vec::new, |hints| self.weighted(hints)).into_iter().map(|it| it.0).collect();
        let (mut best, mut spent) = (Weighted::new(), 0);
        // Waves take turns to start from the hints, for breadth, and from the best so far.
        for wave in 0.. {
            let elite: Vec<_> = best.iter().map(|it| it.0).collect();
            let par = best.last().filter(|_| best.len() == ELITE).map_or(0.0, |it| it.1);
            let finds =
                search.climbs(16, if wave % 2 == 0 { &hints } else { &elite }, par, Seeded::nth_seed(!seed, wave));
            best.extend(finds.plans);
            rank(&mut best);
            best.truncate(ELITE);
            spent += finds.work;
            if spent >= work {
                break;
            }
        }
        best
    }
}
