//! The double oracle.
//!
//! Of up to 84⁶ plans, only a few hundred matter. Start from those of like positions, solve the game
//! among the plans known, search for better replies to the result, add them, and repeat.

use std::collections::{BTreeMap, HashSet};

use affray_dice::Seeded;
use rayon::prelude::*;

use super::Effort;
use super::lines::Player;
use super::matrix::{Matrix, keep_marked};
use super::mixture::place_at;
use super::reply::{Finds, Search};
use super::set_game::{Plan, SetGame, Weighted, normalised, rank};
use crate::{Corner, Pair};

/// Work is counted in lines followed through a unit. This many of the matrix's multiplications cost as much as one.
const MULTIPLICATIONS_A_LINE: u64 = 20;
/// A gap this small, round after round, is not worth more work.
const GOOD_ENOUGH: f32 = 0.003;
const ROUNDS_TO_BE_SURE: usize = 5;
/// In play, a gap of this share of a win gets the effort's work: a narrower one less, and a wider one more.
const WIDE: f32 = 0.015;
/// Gaps of about this share of a win are narrow: rounds that have them soon outweigh all that went before.
const NARROW: f32 = 0.004;
/// A reply that falls short by less than this is kept, as it may soon be needed.
const NEAR_MISS: f32 = 0.15;
/// A plan with less weight is left out of the mixture.
const NEGLIGIBLE: f32 = 1e-4;
/// How many random plans stand for a careless opponent.
const CARELESS_PLANS: usize = 32;

pub(super) struct Oracle<'a> {
    game: &'a SetGame<'a>,
    effort: Effort,
    plans: Pair<Vec<Plan>>,
    weights: Pair<Vec<f32>>,
    /// What each plan gains for its writer against the careless.
    bonuses: Pair<Vec<f32>>,
    /// The careless plans that each monk hopes to meet, weighted by his boldness.
    careless_foes: Pair<Weighted>,
    /// Plans of like positions that are not yet in the matrix.
    reserves: Pair<Vec<Plan>>,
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
        let careless_foes = Pair::from_fn(|monk| {
            let weight = boldness[monk] / CARELESS_PLANS as f32;
            careless[!monk].iter().filter(|_| weight > 0.0).map(|&plan| (plan, weight)).collect()
        });
        let (plans, weights, bonuses, reserves, averages, matrix) = Default::default();
        let gaps = vec![1.0; ROUNDS_TO_BE_SURE];
        let mut oracle =
            Self { game, effort, plans, weights, bonuses, careless_foes, reserves, matrix, averages, gaps, work: 0 };
        let mut guesses = game.stakes.guesses(&game.state);
        for monk in Corner::BOTH {
            let guess = &mut guesses[monk];
            guess.retain(|it| game.units.len() == it.0.0.len() && game.is_legal(monk, it.0));
            let spare = guess.split_off(guess.len().min(oracle.room()));
            oracle.reserves[monk] = spare.into_iter().map(|it| it.0).collect();
            oracle.add(monk, guess.iter().map(|it| it.0).chain(careless[monk][..4].iter().copied()).collect());
            oracle.weights[monk].iter_mut().zip(normalised(guess.clone())).for_each(|(weight, it)| *weight = it.1);
        }
        oracle
    }

    /// Scales a size by the square root of the effort, so that more effort means both larger rounds and more of them.
    fn scaled(&self, size: f32) -> usize {
        (size * (self.effort.0 as f32).sqrt()) as usize
    }

    /// Beyond the effort of play, slighter plans and gaps count, by up to ten times.
    fn finer(&self, threshold: f32) -> f32 {
        threshold / (self.effort.0 as f32 / Effort::FULL.0 as f32).clamp(1.0, 10.0)
    }

    /// How many plans a side starts with, and how many unused ones it keeps.
    fn room(&self) -> usize {
        self.scaled(30.0).min(500)
    }

    /// Goes round until the gap has closed, or about so much more work is done.
    pub fn think(&mut self, work: u64) -> Pair<Weighted> {
        self.think_for(|_| work)
    }

    /// Spends less than the effort's work where the gap is narrow, and more where much hangs on the set.
    pub fn think_as_needed(&mut self) -> Pair<Weighted> {
        let work = self.effort.work() as f32;
        let wide = WIDE * (Effort::FULL.0 as f32 / self.effort.0 as f32).max(1.0);
        self.think_for(|gap| (work * (gap / wide).powi(2).clamp(0.7, 10.0)) as u64)
    }

    /// `allowance` turns the gap of the last few rounds into the work that may be done in all.
    fn think_for(&mut self, allowance: impl Fn(f32) -> u64) -> Pair<Weighted> {
        let before = self.work;
        loop {
            self.balance();
            let has_closed = self.gaps.iter().rev().take(ROUNDS_TO_BE_SURE).all(|&gap| gap < GOOD_ENOUGH);
            if has_closed || self.work - before >= allowance(self.gap_of_last(ROUNDS_TO_BE_SURE)) {
                break;
            }
            self.widen();
            self.add_to_average();
        }
        self.add_to_average();
        self.averages.as_ref().map(|plans| {
            let plans = normalised(plans.clone().into_iter().collect());
            normalised(plans.into_iter().filter(|it| it.1 >= self.finer(NEGLIGIBLE) / 2.0).collect())
        })
    }

    /// The mean over so many rounds, as a share of a win.
    fn gap_of_last(&self, rounds: usize) -> f32 {
        self.gaps.iter().rev().take(rounds).sum::<f32>() / rounds as f32 * self.game.spread as f32
    }

    /// Takes in replies that were found elsewhere.
    pub fn learn(&mut self, replies: &Pair<Weighted>) {
        Corner::BOTH.into_iter().for_each(|monk| self.add(monk, replies[monk].iter().map(|it| it.0).collect()));
        self.gaps.push(1.0);
    }

    fn mixture(&self, monk: Corner, least: f32) -> Weighted {
        let plans = self.plans[monk].iter().copied().zip(self.weights[monk].iter().copied());
        normalised(plans.filter(|it| it.1 >= least).collect())
    }

    /// Solves the game among the known plans.
    fn balance(&mut self) {
        // The more that the last solution lost, the more evenly this one starts. A broad mixture leaves less to a
        // reply that is not yet known.
        let doubt = if self.gaps.len() > ROUNDS_TO_BE_SURE { 0.01 * self.gap_of_last(1).min(0.2) } else { 0.0 };
        let guess = self.weights.as_ref().map(|weights| weights.iter().map(|weight| weight + doubt).collect());
        let solved = self.matrix.solve(&guess, (self.effort.0.saturating_mul(7) / 5).clamp(60, 700));
        self.work += solved.work / MULTIPLICATIONS_A_LINE;
        self.weights = solved.weights;
    }

    /// Each round's solution can be exploited in a different way, so the answer is an average of them. A round
    /// counts for more the less it lost, and earlier ones fade once the search finds little to exploit.
    fn add_to_average(&mut self) {
        let lately = self.gap_of_last(ROUNDS_TO_BE_SURE);
        let (fade, say) = (lately / (lately + self.finer(NARROW)), 1.0 / (self.gap_of_last(1) + 2.0 * NARROW));
        for monk in Corner::BOTH {
            self.averages[monk].values_mut().for_each(|weight| *weight *= fade);
            for (plan, weight) in self.mixture(monk, self.finer(NEGLIGIBLE)) {
                *self.averages[monk].entry(plan).or_default() += say * weight;
            }
        }
    }

    /// Adds the better replies that a search finds, and notes the most that any gains.
    fn widen(&mut self) {
        let (challenger, incumbent) = rayon::join(|| self.gains(Corner::Challenger), || self.gains(Corner::Incumbent));
        let mut gap = 0f32;
        Corner::BOTH.into_iter().for_each(|monk| self.forget_the_worst(monk));
        for (monk, Finds { plans, work }) in Corner::BOTH.into_iter().zip([challenger, incumbent]) {
            self.work += work;
            gap = gap.max(plans.first().map_or(0.0, |best| best.1));
            self.add(monk, plans.into_iter().filter(|it| it.1 > -NEAR_MISS).map(|it| it.0).collect());
        }
        self.gaps.push(gap);
    }

    /// The best of some climbs and of the next few reserves, each with what it gains over the monk's own mixture.
    fn gains(&self, monk: Corner) -> Finds {
        const SAMPLE: usize = 8;
        let (climbs, round) = (self.scaled(1.0).min(30) + 2, self.gaps.len() - ROUNDS_TO_BE_SURE);
        let against = [self.mixture(!monk, 2.0 * self.finer(NEGLIGIBLE)), self.careless_foes[monk].clone()].concat();
        let (search, own) = (Search::new(self.game, monk, against), self.mixture(monk, NEGLIGIBLE));
        // The plans of a solved mixture all score alike, so a few stand for it.
        let mut dice = Seeded::new(round as u64);
        let sample = search.scores((0..SAMPLE).map(|_| drawn(&own, &mut dice)));
        let par = sample.plans.iter().map(|it| it.1).sum::<f32>() / SAMPLE as f32;
        let reserves = self.reserves[monk].iter().copied().cycle();
        let recalled = search.scores(reserves.skip(round * 8 * climbs).take(8 * climbs));
        let climbed = search.climbs(climbs, &own.iter().map(|it| it.0).collect::<Vec<_>>(), par, round as u64);
        let mut plans = climbed.plans.into_iter().chain(recalled.plans).map(|it| (it.0, it.1 - par)).collect();
        rank(&mut plans);
        plans.truncate(6 * climbs);
        Finds { plans, work: sample.work + recalled.work + climbed.work }
    }

    fn add(&mut self, monk: Corner, mut plans: Vec<Plan>) {
        let mut known: HashSet<_, foldhash::fast::FixedState> = self.plans[monk].iter().copied().collect();
        plans.retain(|&plan| known.insert(plan));
        let view = &self.game.views[monk];
        let careless_foes = view.open(self.careless_foes[monk].iter().copied());
        let theirs = view.open(self.plans[!monk].iter().map(|&plan| (plan, 1.0)));
        let sign = if monk == Corner::Challenger { 1.0 } else { -1.0 };
        let row = |player: &mut Player<'_>, &plan: &Plan| {
            let (bonus, mut row) = (player.score(plan, &careless_foes), player.payoffs(plan, &theirs));
            row.iter_mut().zip(&self.bonuses[!monk]).for_each(|(cell, other)| *cell = sign * (*cell + bonus - other));
            (bonus, row)
        };
        let (bonuses, rows): (Vec<f32>, Vec<_>) = plans.par_iter().map_init(|| Player::new(view), row).unzip();
        self.work += (plans.len() * (theirs.len() + careless_foes.len()) * (self.game.units.len() + 4)) as u64;
        self.matrix.add(monk, rows);
        self.bonuses[monk].extend(bonuses);
        self.plans[monk].extend(plans);
        self.weights[monk].resize(self.plans[monk].len(), 0.0);
    }

    /// Keeps the matrix small, by dropping the unused plans that do worst.
    fn forget_the_worst(&mut self, monk: Corner) {
        let spare = self.room();
        let mut unused: Vec<_> =
            (0..self.plans[monk].len()).filter(|&it| self.weights[monk][it] < NEGLIGIBLE).collect();
        if unused.len() > spare + spare / 4 {
            let payoffs = self.matrix.payoffs(monk, &self.weights[!monk]);
            unused.sort_by(|&a, &b| payoffs[b].total_cmp(&payoffs[a]));
            if monk == Corner::Incumbent {
                unused.reverse();
            }
            let mut marks = vec![true; payoffs.len()];
            unused[spare..].iter().for_each(|&place| marks[place] = false);
            self.matrix.keep(monk, &marks);
            keep_marked(&mut self.plans[monk], &marks);
            keep_marked(&mut self.weights[monk], &marks);
            keep_marked(&mut self.bonuses[monk], &marks);
        }
    }
}

fn drawn(plans: &Weighted, dice: &mut Seeded) -> Plan {
    plans[place_at(dice.fraction() as f32, plans.iter().map(|plan| plan.1)).unwrap_or(0)].0
}
