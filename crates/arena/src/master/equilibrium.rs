//! One set's equilibrium, and the gap that is left.

use affray_dice::Seeded;

use super::Mixture;
use super::oracle::Oracle;
use super::proof::best_replies_of_all;
use super::reply::Search;
use super::set_game::{SetGame, Weighted, rank, share};
use crate::{Corner, Pair};

const MOST_PROOFS: u64 = 4;
/// A proof is tried again while its gap is over this share of a win, and under this share of the gap before.
const WORTH_PROVING_AGAIN: f64 = 0.004;
const STILL_NARROWING: f64 = 0.8;
/// Apart from the seeds of the audit and of counters, so that theirs are separate searches.
const GAP_SEED: u64 = 100;

/// How hard to think, in percent of the master's usual. It counts work, not time, so results replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Effort(pub u32);

impl Effort {
    /// For live play: a fraction of a second a set.
    pub const FULL: Self = Self(100);
    /// For advice, which is asked for once and should bear an audit.
    pub const ADVICE: Self = Self(1000);

    /// The work allowed, counted in lines followed through a unit.
    pub(super) fn work(self) -> u64 {
        600_000 * u64::from(self.0)
    }

    pub(super) fn work_for_gap(self) -> u64 {
        self.work() / 4
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub mixtures: Pair<Mixture>,
    /// The challenger's share of a win: 1 if he wins, ½ if nobody does.
    pub value: f64,
    /// The most that either monk gained by the best reply that was found.
    pub gap: f64,
    /// Whether every reply was tried. If not, a better search might find more, so the gap is a lower bound.
    pub is_proven: bool,
}

/// The most that a reply gains, as a share of a win, and the best replies of each monk.
type Gap = (f64, Pair<Weighted>);

impl SetGame<'_> {
    /// With some `boldness`, a monk also counts that share of his result against a careless
    /// opponent. It costs him at most that share of a win against a perfect one.
    pub fn solve(&self, effort: Effort, boldness: Pair<f32>) -> Pair<Mixture> {
        Oracle::new(self, effort, boldness).think_as_needed().map(|plans| self.mixture(&plans))
    }

    /// The equilibrium itself, with its value and the gap that a search finds. Both are measured in
    /// `judge`, which is this game or one that differs by a tie-break.
    pub fn solve_with_gap(&self, effort: Effort, judge: &Self) -> Solution {
        let plans = Oracle::new(self, effort, Pair::default()).think(5 * effort.work() / 2);
        judge.searched(plans.map(|plans| self.mixture(&plans)), effort, GAP_SEED).0
    }

    /// The same, with every reply tried. It is only for a book of single actions. While the gap is wide, the solver is
    /// shown the replies and goes on.
    pub fn solve_with_proof(&self, effort: Effort, judge: &Self) -> Solution {
        let prove = |plans: Pair<Weighted>, nth| {
            let (mut solution, found) = judge.searched(plans.map(|plans| self.mixture(&plans)), effort, GAP_SEED + nth);
            let best = |monk: Corner| best_replies_of_all(judge, monk, &solution.mixtures[!monk], found[monk][0].0);
            let replies = Pair::from_fn(best);
            let gain = |monk| replies[monk].first().map_or(0.0, |best| best.1 - share(monk, solution.value));
            (solution.gap, solution.is_proven) = (Corner::BOTH.map(gain).into_iter().fold(0.0, f64::max), true);
            let replies = replies.map(|replies| replies.into_iter().map(|it| (it.0, it.1 as f32)).collect());
            (solution, replies.map(|replies| self.with_each_decline(replies)))
        };
        // A proof costs so much that it pays to think harder first.
        let harder = Effort(4 * effort.0);
        let mut oracle = Oracle::new(self, harder, Pair::default());
        let (mut solution, mut replies) = prove(oracle.think(harder.work()), 0);
        for nth in 1..MOST_PROOFS {
            if solution.gap <= WORTH_PROVING_AGAIN {
                break;
            }
            oracle.learn(&replies);
            let mended;
            (mended, replies) = prove(oracle.think(harder.work() / 2), nth);
            let has_stalled = mended.gap > STILL_NARROWING * solution.gap;
            if mended.gap < solution.gap {
                solution = mended;
            }
            if has_stalled {
                break;
            }
        }
        solution
    }

    /// These mixtures with their value and the gap that a search finds, and its best replies.
    fn searched(&self, mixtures: Pair<Mixture>, effort: Effort, seed: u64) -> (Solution, Pair<Weighted>) {
        let value = self.value_of(mixtures.as_ref());
        let (gap, replies) = self.gap(&mixtures, value, effort.work_for_gap(), seed);
        (Solution { mixtures, value, gap, is_proven: false }, replies)
    }

    /// These plans with every choice of grabs to decline.
    fn with_each_decline(&self, mut plans: Weighted) -> Weighted {
        for unit in self.units.clone() {
            let declining = plans.iter().filter_map(|&(plan, score)| Some((self.declining(plan, unit)?, score)));
            plans.extend(declining.collect::<Vec<_>>());
        }
        plans
    }

    pub(super) fn weighted(&self, mixture: &Mixture) -> Weighted {
        self.plans_of(mixture).into_iter().map(|(plan, weight)| (plan, weight as f32)).collect()
    }

    /// The challenger's share of a win when these meet.
    pub fn value_of(&self, mixtures: Pair<&Mixture>) -> f64 {
        let own = self.weighted(mixtures.challenger);
        let search = Search::new(self, Corner::Challenger, self.weighted(mixtures.incumbent));
        let scores = search.scores(own.iter().map(|it| it.0)).plans;
        let payoff: f64 = own.iter().zip(scores).map(|(plan, score)| f64::from(plan.1 * score.1)).sum();
        self.share_of(Corner::Challenger, payoff as f32).clamp(0.0, 1.0)
    }

    /// What a search of so much work, from its own seed, gains over the mixtures' `value`.
    pub(super) fn gap(&self, mixtures: &Pair<Mixture>, value: f64, work: u64, seed: u64) -> Gap {
        let replies =
            Pair::from_fn(|monk| self.best_replies(monk, &mixtures[!monk], Some(&mixtures[monk]), work / 2, seed));
        let gain = |monk| replies[monk].first().map_or(0.0, |best| self.share_of(monk, best.1) - share(monk, value));
        (Corner::BOTH.map(gain).into_iter().fold(0.0, f64::max), replies)
    }

    /// The best replies found to a mixture, each with its payoff, best first.
    pub(super) fn best_replies(
        &self,
        monk: Corner,
        to: &Mixture,
        hints: Option<&Mixture>,
        work: u64,
        seed: u64,
    ) -> Weighted {
        const ELITE: usize = 48;
        let search = Search::new(self, monk, self.weighted(to));
        let hints: Vec<_> =
            hints.map_or_else(Vec::new, |hints| self.weighted(hints)).into_iter().map(|it| it.0).collect();
        let (mut best, mut spent) = (Weighted::new(), 0);
        // Waves take turns to start from the hints, for breadth, and from the best so far.
        for wave in 0.. {
            let elite: Vec<_> = best.iter().map(|it| it.0).collect();
            let par = best.last().filter(|_| best.len() == ELITE).map_or(f32::MIN, |it| it.1);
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
