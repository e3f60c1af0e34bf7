//! The search for a best reply to a mixture: hill climbing, one unit at a time.
//!
//! It can miss, so what it finds is a lower bound on what a best reply would gain.

use rayon::prelude::*;

use super::set_game::{Landed, Plan, SetGame, facing, share};
use super::start::Start;
use super::wounds::Health;
use crate::arena::Corner;
use crate::dice::Seeded;

/// A smaller gain is rounding.
const WORTHWHILE: f32 = 1e-6;
const MAX_SWEEPS: usize = 6;
/// How far under par a plan may be after its first sweep, and after later ones.
const HOPELESS: [f32; 2] = [0.05, 0.01];
/// The cost of a climb, in lines, however small the mixture.
const CLIMB_OVERHEAD: u64 = 200;

/// Plans and their weights, which need not sum to 1.
pub(super) type Weighted = Vec<(Plan, f32)>;

/// One way that the units so far can have gone against one opposing plan.
#[derive(Clone, Copy)]
struct Line {
    theirs: Plan,
    weight: f32,
    health: Health,
    stance: u8,
}

pub(super) struct Search<'a> {
    pub game: &'a SetGame<'a>,
    pub monk: Corner,
    pub against: &'a [(Plan, f32)],
}

/// What some climbs found.
#[derive(Debug, Default)]
pub(super) struct Finds {
    /// Plans and their scores, the best first.
    pub plans: Weighted,
    /// Lines followed through a unit, which is what the time goes on.
    pub work: u64,
}

impl Search<'_> {
    /// The weighted sum of the monk's share of a win.
    pub fn score(&self, plan: Plan) -> f32 {
        let each = |&(theirs, weight): &(Plan, f32)| {
            weight * share(self.monk, self.game.value(facing(self.monk, plan, theirs)))
        };
        self.against.iter().map(each).sum()
    }

    /// Climbs from variations on these plans, and now and then from nowhere in particular.
    /// A climb that stays well under `par` is given up.
    pub fn climbs(&self, count: usize, from: &[Plan], par: f32, seed: u64) -> Finds {
        let climb = |index: usize| {
            let mut dice = Seeded::new(Seeded::nth_seed(seed, index as u64));
            self.climb(Start::drawn(self.game, self.monk, from, &mut dice), par)
        };
        let mut finds = Finds::default();
        for climbed in (0..count).into_par_iter().with_max_len(1).map(climb).collect::<Vec<_>>() {
            finds.plans.extend(climbed.plans);
            finds.work += climbed.work + CLIMB_OVERHEAD;
        }
        rank(&mut finds.plans);
        finds
    }

    /// Gives each unit in turn its best order, round and round, until none changes.
    fn climb(&self, Start { mut plan, kept, grace }: Start, par: f32) -> Finds {
        let (units, units_a_line) = (self.game.units.clone(), self.game.table.units_a_line());
        let (mut finds, mut unchanged) = (Finds::default(), 0);
        for sweep in 0..MAX_SWEEPS {
            let (mut lines, mut ended, mut score) = (self.opening_lines(), 0.0, None);
            for unit in units.clone() {
                if sweep > grace || !kept[unit] {
                    finds.work += (lines.len() * (units.end - unit)) as u64 / units_a_line;
                    let scores = self.scores_of_orders(plan, unit, &lines);
                    let (before, now) = (plan, scores[usize::from(plan.0[unit])]);
                    let best = self.best_change(plan, unit, &scores).unwrap_or((plan, now));
                    (plan, score) = (best.0, Some(ended + best.1));
                    unchanged = if plan == before { unchanged + 1 } else { 1 };
                    if unchanged >= units.len() && sweep > grace {
                        finds.plans.push((plan, ended + best.1));
                        return finds;
                    }
                }
                ended += self.advance(&mut lines, plan, unit);
            }
            finds.plans.extend(score.map(|score| (plan, score)));
            if sweep >= grace && score.is_some_and(|score| score < par - HOPELESS[(sweep - grace).min(1)]) {
                break;
            }
        }
        finds
    }

    /// The best legal plan that differs in this unit, if any scores more.
    fn best_change(&self, plan: Plan, unit: usize, scores: &[f32]) -> Option<(Plan, f32)> {
        let enough = scores[usize::from(plan.0[unit])] + WORTHWHILE;
        let mut better: Vec<(u8, f32)> = (0..).zip(scores.iter().copied()).filter(|it| it.1 > enough).collect();
        better.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut changed = better.into_iter().map(move |(order, score)| {
            let mut changed = plan;
            changed.0[unit] = order;
            (changed, score)
        });
        changed.find(|it| self.game.is_legal(self.monk, it.0))
    }

    /// Plays a unit in every line, and returns the score of those that it ends.
    fn advance(&self, lines: &mut Vec<Line>, plan: Plan, unit: usize) -> f32 {
        let (mut next, mut ended) = (Vec::with_capacity(2 * lines.len()), 0.0);
        for &line in lines.iter() {
            let step = self.game.table.step(line.stance, facing(self.monk, plan.0[unit], line.theirs.0[unit]));
            let mut go_on =
                |chance, stance, health| next.push(Line { weight: line.weight * chance, stance, health, ..line });
            match self.game.land(step, line.health, &mut go_on) {
                Landed::Over(value) => ended += line.weight * share(self.monk, value),
                Landed::Free(chance, health) => go_on(chance, step.stance, health),
            }
        }
        *lines = next;
        ended
    }

    fn opening_lines(&self) -> Vec<Line> {
        self.against
            .iter()
            .map(|&(theirs, weight)| Line { theirs, weight, health: 0, stance: self.game.stance })
            .collect()
    }

    /// The score with each of the book's orders in the game's first unit.
    pub fn scores_of_first_orders(&self, plan: Plan) -> Vec<f32> {
        self.scores_of_orders(plan, self.game.units.start, &self.opening_lines())
    }

    fn scores_of_orders(&self, plan: Plan, unit: usize, lines: &[Line]) -> Vec<f32> {
        let (game, monk) = (self.game, self.monk);
        let (mut scores, mut values) = (vec![0.0; game.table.orders.len()], [0.0; 256]);
        for line in lines {
            let (options, plans) =
                (game.table.options(monk, line.stance, line.theirs.0[unit]), facing(monk, plan, line.theirs));
            for (value, &step) in values.iter_mut().zip(&options.steps) {
                *value = line.weight * share(monk, game.value_after(&plans, unit, step, line.health));
            }
            scores.iter_mut().zip(&options.of_order).for_each(|(score, &place)| *score += values[usize::from(place)]);
        }
        scores
    }
}

/// Best first, and each plan once.
pub(super) fn rank(plans: &mut Weighted) {
    plans.sort_by_key(|found| found.0);
    plans.dedup_by_key(|found| found.0);
    plans.sort_by(|a, b| b.1.total_cmp(&a.1));
}
