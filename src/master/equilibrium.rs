//! One set's equilibrium, by double oracle.
//!
//! Of up to 84⁶ plans, only a few hundred matter. Solve the game among those known, search for
//! better replies to the result, add them, and repeat.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::Mixture;
use super::matrix::{Matrix, keep_marked};
use super::reply::{Search, Weighted, rank};
use super::set_game::{Plan, SetGame, facing, share};
use crate::arena::{Corner, Pair};
use crate::dice::Seeded;

/// The work of a solve at full effort, in lines followed by the search.
const FULL_WORK: u64 = 5_500_000;
/// What else costs as much as one such line.
const MULTIPLICATIONS_A_LINE: u64 = 1500;
const VALUES_A_LINE: u64 = 6;
/// At full effort, a set whose gap is still over this gets up to twice the work.
const STUBBORN: f32 = 0.008;
/// A gap this small, round after round, is not worth more work.
const GOOD_ENOUGH: f32 = 0.001;
const ROUNDS_TO_BE_SURE: usize = 5;
/// A plan with less weight is left out of the mixture.
const NEGLIGIBLE: f32 = 1e-4;
/// A reply that falls this little short is kept too: it stops the mixture from drifting its way.
const NEAR_MISS: f32 = 0.04;
/// How many unused plans stay in the matrix.
const SPARE_PLANS: usize = 1000;
const ITERATIONS: u32 = 150;
/// Each round's solution has holes of its own, so the answer is their average, fading by this much.
const FADE: f32 = 0.7;
/// How many thoughtless plans stand for a careless opponent.
const CARELESS_PLANS: usize = 64;

/// How hard to think, in percent of the master's usual. It counts work, not time, so results replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effort(pub u32);

impl Effort {
    /// For live play: about a second a set.
    pub const FULL: Self = Self(100);
    /// For advice, which is asked for once and should bear an audit.
    pub const ADVICE: Self = Self(400);

    pub(super) fn work(self) -> u64 {
        FULL_WORK / 100 * u64::from(self.0)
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

struct Oracle<'a> {
    game: &'a SetGame<'a>,
    plans: Pair<Vec<Plan>>,
    weights: Pair<Vec<f32>>,
    /// What each plan gains against the careless, in the challenger's terms.
    bonuses: Pair<Vec<f32>>,
    /// The careless plans that each monk hopes to meet, weighted by his boldness.
    hopes: Pair<Weighted>,
    matrix: Matrix,
    work: u64,
}

impl SetGame<'_> {
    /// With some `boldness`, a monk also counts that share of his result against a careless
    /// opponent. It costs him at most that share of a win against a perfect one.
    pub fn solve(&self, effort: Effort, boldness: Pair<f32>) -> Pair<Mixture> {
        let mut oracle = Oracle::new(self, boldness);
        let climbs = 2 * (f64::from(effort.0).sqrt() as usize).max(3) + 4;
        let (mut averages, mut gaps) = (Pair::<BTreeMap<Plan, f32>>::default(), vec![1.0; ROUNDS_TO_BE_SURE]);
        for round in 0.. {
            oracle.balance();
            for monk in Corner::BOTH {
                averages[monk].values_mut().for_each(|weight| *weight *= FADE);
                oracle
                    .mixture(monk)
                    .into_iter()
                    .for_each(|(plan, weight)| *averages[monk].entry(plan).or_default() += (1.0 - FADE) * weight);
            }
            let lately = |rounds: usize| gaps[gaps.len() - rounds..].iter().copied().fold(0.0, f32::max);
            let stubborn = lately(3) > STUBBORN * 100.0 / effort.0 as f32;
            // What is left of the early, poor solutions can be exploited in full, so it must be as small.
            let faded = FADE.powi(gaps.iter().rev().take_while(|&&gap| gap < 0.02).count() as i32) < GOOD_ENOUGH;
            if lately(ROUNDS_TO_BE_SURE) < GOOD_ENOUGH && faded || oracle.work >= effort.work() << u32::from(stubborn) {
                break;
            }
            gaps.push(oracle.widen(climbs, round));
        }
        averages.map(|plans| {
            let kept = plans.into_iter().filter(|plan| plan.1 >= NEGLIGIBLE);
            Mixture::of(kept.map(|(plan, weight)| (self.orders(plan), weight.into())))
        })
    }

    /// The equilibrium itself, with its value and gap.
    pub fn solve_with_gap(&self, effort: Effort) -> Solution {
        let mixtures = self.solve(effort, Pair::default());
        let solution = Solution { value: self.value_of(mixtures.as_ref()), mixtures, gap: 0.0 };
        Solution { gap: self.gap(&solution, effort.work_for_gap(), 0), ..solution }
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

    /// The most that a search of so much work, from its own seed, gains for either monk.
    pub(super) fn gap(&self, solution: &Solution, work: u64, seed: u64) -> f64 {
        let gain = |monk| {
            let replies =
                self.best_replies(monk, &solution.mixtures[!monk], Some(&solution.mixtures[monk]), work / 2, seed);
            replies.first().map_or(0.0, |best| best.1 - share(monk, solution.value as f32))
        };
        Corner::BOTH.map(gain).into_iter().fold(0.0, f32::max).into()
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

impl<'a> Oracle<'a> {
    fn new(game: &'a SetGame<'a>, boldness: Pair<f32>) -> Self {
        let careless = Pair::from_fn(|monk| {
            let mut dice = Seeded::new(0);
            (0..CARELESS_PLANS).map(|_| game.careless_plan(monk, &mut dice)).collect::<Vec<_>>()
        });
        let hopes = Pair::from_fn(|monk| {
            let weight = boldness[monk] / CARELESS_PLANS as f32;
            careless[!monk].iter().filter(|_| weight > 0.0).map(|&plan| (plan, weight)).collect()
        });
        let (plans, weights, bonuses) = (Pair::default(), Pair::default(), Pair::default());
        let mut oracle = Self { game, plans, weights, bonuses, hopes, matrix: Matrix::default(), work: 0 };
        Corner::BOTH.into_iter().for_each(|monk| oracle.add(monk, careless[monk][..16].to_vec()));
        oracle
    }

    fn mixture(&self, monk: Corner) -> Weighted {
        let mut plans: Weighted = self.plans[monk]
            .iter()
            .copied()
            .zip(self.weights[monk].iter().copied())
            .filter(|it| it.1 >= NEGLIGIBLE)
            .collect();
        let total: f32 = plans.iter().map(|it| it.1).sum();
        plans.iter_mut().for_each(|it| it.1 /= total);
        plans
    }

    /// Solves the game among the known plans.
    fn balance(&mut self) {
        let solved = self.matrix.solve(&self.weights, ITERATIONS);
        self.work +=
            solved.work / MULTIPLICATIONS_A_LINE + u64::from(ITERATIONS) * self.plans.challenger.len() as u64 / 20;
        self.weights = solved.weights;
    }

    /// Adds the better replies that a search finds, and returns the most that any gains.
    fn widen(&mut self, climbs: usize, round: u64) -> f32 {
        let search = |monk: Corner| {
            let against = [self.mixture(!monk), self.hopes[monk].clone()].concat();
            let search = Search { game: self.game, monk, against: &against };
            let own = self.mixture(monk);
            let at_present: f32 = own.iter().map(|&(plan, weight)| weight * search.score(plan)).sum();
            let finds = search.climbs(climbs, &own.iter().map(|it| it.0).collect::<Vec<_>>(), at_present, round);
            let work = finds.work + (own.len() * against.len()) as u64 / VALUES_A_LINE;
            let gains: Weighted = finds.plans.into_iter().map(|(plan, score)| (plan, score - at_present)).collect();
            (gains, work)
        };
        let (challenger, incumbent) = rayon::join(|| search(Corner::Challenger), || search(Corner::Incumbent));
        let mut gap = 0f32;
        Corner::BOTH.into_iter().for_each(|monk| self.forget_the_worst(monk));
        for (monk, (gains, work)) in Corner::BOTH.into_iter().zip([challenger, incumbent]) {
            self.work += work;
            gap = gap.max(gains.first().map_or(0.0, |best| best.1));
            self.add(monk, gains.into_iter().filter(|it| it.1 > -NEAR_MISS).map(|it| it.0).collect());
        }
        gap
    }

    fn add(&mut self, monk: Corner, mut plans: Vec<Plan>) {
        let mut known: HashSet<_> = self.plans[monk].iter().copied().collect();
        plans.retain(|&plan| known.insert(plan));
        let row = |&plan: &Plan| {
            let hoped = Search { game: self.game, monk, against: &self.hopes[monk] }.score(plan);
            let bonus = if monk == Corner::Challenger { hoped } else { -hoped };
            let theirs = self.plans[!monk].iter().zip(&self.bonuses[!monk]);
            (
                bonus,
                theirs.map(|(&theirs, other)| self.game.value(facing(monk, plan, theirs)) + bonus + other).collect(),
            )
        };
        let (bonuses, rows): (Vec<f32>, Vec<Vec<f32>>) = plans.par_iter().map(row).unzip();
        self.work += (plans.len() * self.plans[!monk].len()) as u64 / VALUES_A_LINE;
        self.matrix.add(monk, rows);
        self.bonuses[monk].extend(bonuses);
        self.plans[monk].extend(plans);
        self.weights[monk].resize(self.plans[monk].len(), 0.0);
    }

    /// Keeps the matrix small, by dropping the unused plans that do worst.
    fn forget_the_worst(&mut self, monk: Corner) {
        let payoffs = self.matrix.payoffs(monk, &self.weights[!monk]);
        let mut unused: Vec<_> = (0..payoffs.len()).filter(|&place| self.weights[monk][place] < NEGLIGIBLE).collect();
        if unused.len() > SPARE_PLANS + SPARE_PLANS / 4 {
            unused.sort_by(|&a, &b| share(monk, payoffs[b]).total_cmp(&share(monk, payoffs[a])));
            let mut marks = vec![true; payoffs.len()];
            unused[SPARE_PLANS..].iter().for_each(|&place| marks[place] = false);
            self.matrix.keep(monk, &marks);
            keep_marked(&mut self.plans[monk], &marks);
            keep_marked(&mut self.weights[monk], &marks);
            keep_marked(&mut self.bonuses[monk], &marks);
        }
    }
}
