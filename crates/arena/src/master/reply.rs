//! The search for a best reply to a mixture: hill climbing, one unit at a time.
//!
//! It can miss, so what it finds is a lower bound on what a best reply would gain.

use affray_dice::Seeded;
use rayon::prelude::*;

use super::kills;
use super::lines::{Line, Player};
use super::mixture::place_at;
use super::set_game::{Plan, SetGame, Weighted, rank};
use super::start::ClimbStart;
use crate::Corner;

/// The share of climbs that start from a reply that kills, and of how many such replies that is the best.
const FROM_KILLS: f64 = 0.6;
const KILLS_TRIED: usize = 12;
/// A smaller gain is rounding.
const WORTHWHILE: f32 = 1e-5;
const MAX_SWEEPS: usize = 6;
/// A climb is given up if it is this far under par after its first free sweep, or after a later one.
const TOO_FAR_BEHIND: [f32; 2] = [0.3, 0.06];
/// How many of the other good orders for a unit are kept, besides the best.
const RUNNERS_UP: usize = 3;
/// The cost of a climb, in lines, however small the mixture.
const CLIMB_OVERHEAD: u64 = 5000;

/// Scores are the monk's payoffs, summed by the weights of the opposing plans.
pub(super) struct Search<'a> {
    game: &'a SetGame<'a>,
    monk: Corner,
    against: Vec<Line>,
}

/// What some climbs found.
#[derive(Debug, Default)]
pub(super) struct Finds {
    /// Plans and their scores, the best first.
    pub plans: Weighted,
    /// Lines followed through a unit, which is what the time goes on.
    pub work: u64,
}

impl<'a> Search<'a> {
    pub fn new(game: &'a SetGame<'a>, monk: Corner, against: impl IntoIterator<Item = (Plan, f32)>) -> Self {
        Self { game, monk, against: game.views[monk].open(against) }
    }

    fn player(&self) -> Player<'a> {
        Player::new(&self.game.views[self.monk])
    }

    /// These plans, in the same order, each with its score.
    pub fn scores(&self, plans: impl IntoIterator<Item = Plan>) -> Finds {
        let mut player = self.player();
        let plans = plans.into_iter().map(|plan| (plan, player.score(plan, &self.against))).collect();
        Finds { plans, work: player.work }
    }

    /// The score with each of the book's orders in the game's first unit.
    pub fn scores_of_first_orders(&self, plan: Plan) -> Vec<f32> {
        self.player().scores_of_orders(plan, self.game.units.start, &self.against)
    }

    /// Climbs from variations on these plans, and now and then from nowhere in particular.
    /// A climb that stays well under `par` is given up.
    pub fn climbs(&self, count: usize, from: &[Plan], par: f32, seed: u64) -> Finds {
        let climb = |player: &mut Player<'a>, index: usize| {
            let (mut dice, before) = (Seeded::new(Seeded::nth_seed(seed, index as u64)), player.work);
            let (kill, work) = if dice.fraction() < FROM_KILLS { self.kill(player, &mut dice) } else { (None, 0) };
            let start = match kill {
                Some(plan) => ClimbStart::keeping(plan, 0),
                None => ClimbStart::drawn(self.game, self.monk, from, &mut dice),
            };
            (self.climb(player, start, par), player.work - before + work + CLIMB_OVERHEAD)
        };
        let (plans, works): (Vec<_>, Vec<_>) = (0..count).into_par_iter().map_init(|| self.player(), climb).unzip();
        let mut finds = Finds { plans: plans.concat(), work: works.iter().sum() };
        rank(&mut finds.plans);
        finds
    }

    /// The best of some replies that are worked out against one or two of the opposing plans, and the work that it took.
    fn kill(&self, player: &mut Player<'_>, dice: &mut Seeded) -> (Option<Plan>, u64) {
        let total: f32 = self.against.iter().map(|line| line.weight).sum();
        let count = 1 + dice.lot(2);
        let draw = |_| place_at(total * dice.fraction() as f32, self.against.iter().map(|line| line.weight));
        let theirs: Vec<_> = (0..count).filter_map(draw).map(|place| self.against[place].theirs).collect();
        let (plans, work) = kills::replies(self.game, self.monk, &theirs, KILLS_TRIED, dice);
        let scored = plans.into_iter().map(|plan| (plan, player.score(plan, &self.against)));
        (scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0), work)
    }

    /// Gives each unit in turn its best order, round and round, until none changes. Returns the plans on the way.
    fn climb(&self, player: &mut Player<'_>, ClimbStart { mut plan, kept, grace }: ClimbStart, par: f32) -> Weighted {
        let (units, mut found, mut unchanged) = (self.game.units.clone(), Weighted::new(), 0);
        for sweep in 0..MAX_SWEEPS {
            let mut lines = self.against.clone();
            for unit in units.clone() {
                if sweep > grace || !kept[unit] {
                    let scores = player.scores_of_orders(plan, unit, &lines);
                    let best = self.best_change(plan, unit, &scores);
                    let good = (0..).zip(scores.iter().copied()).filter(|it| it.1 > par);
                    let good = good.map(|(order, score)| (plan.with(unit, order), score));
                    found.extend(good.filter(|it| self.game.is_legal(self.monk, it.0)).take(RUNNERS_UP));
                    unchanged = if best.is_none() { unchanged + 1 } else { 1 };
                    let best = best.unwrap_or((plan, scores[usize::from(plan.0[unit])]));
                    plan = best.0;
                    found.push(best);
                    if unchanged >= units.len() && sweep > grace {
                        return found;
                    }
                }
                player.play_unit(&mut lines, plan, unit);
            }
            if sweep >= grace && found.last().is_some_and(|last| last.1 < par - TOO_FAR_BEHIND[(sweep - grace).min(1)])
            {
                break;
            }
        }
        found
    }

    /// The best legal plan that differs in this unit, if any scores more.
    fn best_change(&self, plan: Plan, unit: usize, scores: &[f32]) -> Option<(Plan, f32)> {
        let enough = scores[usize::from(plan.0[unit])] + WORTHWHILE;
        let mut better: Vec<(u8, f32)> = (0..).zip(scores.iter().copied()).filter(|it| it.1 > enough).collect();
        better.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut changed = better.into_iter().map(|(order, score)| (plan.with(unit, order), score));
        changed.find(|it| self.game.is_legal(self.monk, it.0))
    }
}
