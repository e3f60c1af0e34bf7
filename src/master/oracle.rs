//! The double oracle.
//!
//! Of up to 84⁶ plans, only a few hundred matter. Solve the game among those known, search for
//! better replies to the result, add them, and repeat.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::matrix::{Matrix, keep_marked};
use super::reply::{Search, Weighted};
use super::set_game::{Plan, SetGame, facing, share};
use super::{Effort, Mixture};
use crate::arena::{Corner, Pair};
use crate::dice::Seeded;

/// What else costs as much as a line followed by the search.
const MULTIPLICATIONS_A_LINE: u64 = 1500;
const VALUES_A_LINE: u64 = 6;
/// At full effort, a set whose gap is still over this gets up to half as much work again.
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

pub(super) struct Oracle<'a> {
    game: &'a SetGame<'a>,
    effort: Effort,
    plans: Pair<Vec<Plan>>,
    weights: Pair<Vec<f32>>,
    /// What each plan gains against the careless, in the challenger's terms.
    bonuses: Pair<Vec<f32>>,
    /// The careless plans that each monk hopes to meet, weighted by his boldness.
    hopes: Pair<Weighted>,
    matrix: Matrix,
    averages: Pair<BTreeMap<Plan, f32>>,
    /// The most that a reply gained, round by round.
    gaps: Vec<f32>,
    work: u64,
}

impl<'a> Oracle<'a> {
    pub fn new(game: &'a SetGame<'a>, effort: Effort, boldness: Pair<f32>) -> Self {
        let careless = Pair::from_fn(|monk| {
            let mut dice = Seeded::new(0);
            (0..CARELESS_PLANS).map(|_| game.careless_plan(monk, &mut dice)).collect::<Vec<_>>()
        });
        let hopes = Pair::from_fn(|monk| {
            let weight = boldness[monk] / CARELESS_PLANS as f32;
            careless[!monk].iter().filter(|_| weight > 0.0).map(|&plan| (plan, weight)).collect()
        });
        let (plans, weights, bonuses, averages, matrix) = Default::default();
        let gaps = vec![1.0; ROUNDS_TO_BE_SURE];
        let mut oracle = Self { game, effort, plans, weights, bonuses, hopes, matrix, averages, gaps, work: 0 };
        Corner::BOTH.into_iter().for_each(|monk| oracle.add(monk, careless[monk][..16].to_vec()));
        oracle
    }

    /// Goes round until the gap has closed, or about so much more work is done.
    pub fn think(&mut self, work: u64) -> Pair<Mixture> {
        let until = self.work + work;
        loop {
            self.balance();
            let lately = |rounds: usize| self.gaps[self.gaps.len() - rounds..].iter().copied().fold(0.0, f32::max);
            // What is left of the early, poor solutions can be exploited in full, so it must be as small.
            let faded = FADE.powi(self.gaps.iter().rev().take_while(|&&gap| gap < 0.02).count() as i32) < GOOD_ENOUGH;
            let more = if lately(3) > self.effort.scaled(STUBBORN) { work / 2 } else { 0 };
            if lately(ROUNDS_TO_BE_SURE) < GOOD_ENOUGH && faded || self.work >= until + more {
                break;
            }
            self.widen();
        }
        self.averages.as_ref().map(|plans| {
            let kept = plans.iter().filter(|plan| *plan.1 >= NEGLIGIBLE);
            Mixture::of(kept.map(|(&plan, &weight)| (self.game.orders(plan), weight.into())))
        })
    }

    /// Takes in replies that were found elsewhere, and the most that they gain.
    pub fn learn(&mut self, replies: &Pair<Weighted>, gap: f32) {
        Corner::BOTH.into_iter().for_each(|monk| self.add(monk, replies[monk].iter().map(|it| it.0).collect()));
        self.gaps.push(gap);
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

    /// Solves the game among the known plans, and adds the result to the average.
    fn balance(&mut self) {
        let solved = self.matrix.solve(&self.weights, ITERATIONS);
        self.work +=
            solved.work / MULTIPLICATIONS_A_LINE + u64::from(ITERATIONS) * self.plans.challenger.len() as u64 / 20;
        self.weights = solved.weights;
        for monk in Corner::BOTH {
            self.averages[monk].values_mut().for_each(|weight| *weight *= FADE);
            for (plan, weight) in self.mixture(monk) {
                *self.averages[monk].entry(plan).or_default() += (1.0 - FADE) * weight;
            }
        }
    }

    /// Adds the better replies that a search finds, and notes the most that any gains.
    fn widen(&mut self) {
        let (climbs, round) = (2 * (self.effort.0.isqrt() as usize).max(3) + 4, self.gaps.len() as u64);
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
        self.gaps.push(gap);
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
