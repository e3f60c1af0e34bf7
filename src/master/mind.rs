//! The master's thinking about one bout, and his memory of positions already solved.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::exchanges::Exchanges;
use super::mixture::Orders;
use super::outlook::{HORIZON, Outlook};
use super::reply::Search;
use super::set_game::{SetGame, facing, share};
use super::{Effort, Mixture, Solution};
use crate::arena::{Bout, Corner, KickRun, Order, Pair, Range, Set, State, UNITS_IN_A_SET};
use crate::dice::Seeded;

/// In play the master also counts this share of his result against a careless opponent, so that of two
/// safe sets he writes the one that attacks. It is the most that this can cost him in a set.
pub const BOLDNESS: f32 = 0.01;
/// The share of a win that the master will risk, in a set, to close from out of range.
pub const SALLY_RISK: f64 = 0.05;
/// With a poorer outlook than this the master is behind, and keeps his distance.
const LEVEL: f64 = 0.4;
/// A smaller gain is not worth an order change.
const WORTH_CHANGING: f32 = 0.015;
/// About 100 MB of solved positions.
const MEMORY: usize = 2500;

/// Each value is worked out once, even if several threads ask together.
#[derive(Debug)]
struct Memo<K, V>(Mutex<HashMap<K, Arc<OnceLock<Arc<V>>>>>);

impl<K: Hash + Eq, V> Memo<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, key: K, work_out: impl FnOnce() -> V) -> Arc<V> {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if slots.len() >= MEMORY {
            slots.clear();
        }
        let slot = slots.entry(key).or_default().clone();
        drop(slots);
        slot.get_or_init(|| Arc::new(work_out())).clone()
    }
}

/// A set that does well against a given mixture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counter {
    pub orders: Orders,
    /// Its writer's share of a win.
    pub share: f64,
}

/// The master is given only a bout's public [`State`], so he has no way to look at an unread order.
///
/// Solving runs on the current rayon pool. Share a master between plain threads, not between that pool's
/// own tasks, which could be left waiting on each other.
#[derive(Debug)]
pub struct Master {
    bout: Bout,
    effort: Effort,
    table: Arc<Exchanges>,
    outlooks: Memo<u32, Outlook>,
    solved: Memo<State, Pair<Mixture>>,
    sallies: Memo<(State, Corner), Mixture>,
}

impl Master {
    pub fn new(bout: Bout, effort: Effort) -> Self {
        Self {
            table: Exchanges::of(bout.book),
            bout,
            effort,
            outlooks: Memo::new(),
            solved: Memo::new(),
            sallies: Memo::new(),
        }
    }

    pub fn bout(&self) -> &Bout {
        &self.bout
    }

    pub fn effort(&self) -> Effort {
        self.effort
    }

    fn outlook(&self, sets_played: u32) -> Arc<Outlook> {
        let left = self.bout.max_sets().saturating_sub(sets_played).min(HORIZON);
        self.outlooks.get(left, || Outlook::new(&self.bout, &self.table.stances, left))
    }

    /// The set in hand, from where it stands to the end of so many units.
    pub fn game(&self, state: &State, units: usize) -> SetGame<'_> {
        SetGame::new(&self.bout, state, self.table.clone(), &self.outlook(state.sets + 1), units)
    }

    /// A monk's share of a win from between sets, by the guess that the solver stands on.
    pub fn prospects(&self, state: &State, monk: Corner) -> f64 {
        let outlook = self.outlook(state.sets);
        share(monk, outlook.values(state.stance)[outlook.place(&self.bout, state.dpt)]).into()
    }

    /// The equilibrium of the next set, with no boldness in it.
    pub fn advice(&self, state: &State) -> Solution {
        self.game(state, UNITS_IN_A_SET).solve_with_gap(self.effort)
    }

    /// The gap of some advice, by a separate search with 20 times the effort of the one that it gives.
    pub fn audit(&self, state: &State, advice: &Solution) -> f64 {
        let (gap, _) =
            self.game(state, UNITS_IN_A_SET).gap(&advice.mixtures, advice.value, 20 * self.effort.work_for_gap(), 1);
        advice.gap.max(gap.into())
    }

    /// The best sets found for `monk` against this mixture of his opponent's, best first.
    pub fn counters(&self, state: &State, monk: Corner, to: &Mixture, hints: Option<&Mixture>) -> Vec<Counter> {
        let game = self.game(state, UNITS_IN_A_SET);
        let replies = game.best_replies(monk, to, hints, self.effort.work() / 4, 2);
        replies
            .into_iter()
            .map(|(plan, share)| Counter { orders: game.orders(plan), share: f64::from(share).clamp(0.0, 1.0) })
            .collect()
    }

    /// What the master draws a set from in play.
    pub fn mixture(&self, state: &State, monk: Corner) -> Mixture {
        let like = self.likeness(state);
        let solved =
            self.solved.get(like, || self.game(&like, UNITS_IN_A_SET).solve(self.effort, Pair::from_fn(|_| BOLDNESS)));
        let sally = (like.stance.range == Range::Out && self.prospects(&like, monk) >= LEVEL)
            .then(|| self.sallies.get((like, monk), || self.sally(&like, monk, &solved)));
        let plans = sally.as_deref().unwrap_or(&solved[monk]).plans().iter();
        let legal = Mixture::of(plans.copied().filter(|plan| self.bout.check(state, monk, &Set::of(plan.0)).is_ok()));
        if legal.plans().is_empty() { self.advice(state).mixtures[monk].clone() } else { legal }
    }

    /// The position that stands for this one in the memo. The turn limit is felt only roughly until
    /// it is near, and a run of one kick rules out so few plans that they can be struck out afterwards.
    pub fn likeness(&self, state: &State) -> State {
        let sets = match self.bout.max_sets().saturating_sub(state.sets) {
            _ if state.sets == 0 => 0,
            13.. => 1,
            left @ 4.. => state.sets + left % 4,
            _ => state.sets,
        };
        let runs = state.runs.map(|run| if run.units > 1 { run } else { KickRun::default() });
        State { sets, runs, ..*state }
    }

    /// Out of range, perfect play is to stay there. The master mixes in as much of a reckless solution as
    /// [`SALLY_RISK`] allows, so that he comes in sooner or later.
    fn sally(&self, state: &State, monk: Corner, solved: &Pair<Mixture>) -> Mixture {
        let game = self.game(state, UNITS_IN_A_SET);
        let reckless = game.solve(Effort(self.effort.0.div_ceil(3)), facing(monk, 3.0, 0.0));
        let (safe, reckless) = (&solved[monk], &reckless[monk]);
        let worst = self.counters(state, !monk, reckless, None).first().map_or(0.0, |counter| 1.0 - counter.share);
        let often =
            SALLY_RISK / (f64::from(share(monk, game.value_of(solved.as_ref()) as f32)) - worst).max(SALLY_RISK);
        let scaled = |mixture: &Mixture, scale: f64| {
            mixture.plans().iter().map(|&(orders, weight)| (orders, weight * scale)).collect::<Vec<_>>()
        };
        Mixture::of([scaled(safe, 1.0 - often), scaled(reckless, often)].concat())
    }

    /// The order to try a change to, now that the opponent's for this unit has been read.
    ///
    /// `set` is the monk's own, with the changes tried so far, and `at_start` the state when it began.
    /// What follows is unknown, so the rest of the set is weighed against careless play.
    pub fn change(&self, at_start: &State, now: &State, monk: Corner, set: &Set, theirs: Order) -> Option<Order> {
        const SEQUELS: usize = 48;
        let (game, unit) = (self.game(now, UNITS_IN_A_SET), usize::from(now.units));
        let (plan, mut dice) = (game.plan(set.intents().map(|intent| intent.order)), Seeded::new(0));
        let sequel = |_| {
            let mut sequel = game.careless_plan(!monk, &mut dice);
            sequel.0[unit] = self.table.place_of_order(theirs);
            (sequel, 1.0 / SEQUELS as f32)
        };
        let against: Vec<_> = (0..SEQUELS).map(sequel).collect();
        let scores = Search { game: &game, monk, against: &against }.scores_of_first_orders(plan);
        let enough = scores[usize::from(plan.0[unit])] + WORTH_CHANGING;
        let mut better: Vec<_> = self.table.orders.iter().copied().zip(scores).filter(|it| it.1 > enough).collect();
        better.sort_by(|a, b| b.1.total_cmp(&a.1));
        let is_legal =
            |&order: &Order| self.bout.check(at_start, monk, &set.with_change(now.units, Some(order))).is_ok();
        better.into_iter().map(|it| it.0).find(is_legal)
    }
}
