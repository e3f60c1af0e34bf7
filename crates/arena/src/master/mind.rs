//! The master's thinking about one bout, and his memory of positions already solved.

use std::sync::Arc;

use affray_dice::Seeded;

use super::exchanges::Exchanges;
use super::memo::Memo;
use super::mixture::{Grabs, Orders, written};
use super::proof::MOST_ORDERS;
use super::reply::Search;
use super::set_game::{SetGame, share};
use super::values::{Outlook, Repertoire, Stakes, start_of};
use super::{Effort, Mixture, Solution};
use crate::{Bout, Corner, Force, KickRun, Order, Pair, Range, Set, State, UNITS_IN_A_SET};

/// In play the master also counts this share of his result against a careless opponent, so that of two
/// safe sets he writes the one that attacks. It is the most that this can cost him in a set.
pub const BOLDNESS: f32 = 0.01;
/// The share of a win that the master will risk to close from out of range, and the most sets in which he does.
pub const SALLY_RISK: f64 = 0.03;
const MOST_SALLIES: f64 = 1.0 / 3.0;
/// With a smaller share of a win than this, and one blow from death, the master concedes.
pub const HOPELESS: f64 = 0.01;
/// Advice breaks ties by the lead, too slightly to move its value.
const ADVICE_TIE_BREAK: f64 = Stakes::TIE_BREAK / 20.0;
/// A smaller gain in payoff is not worth an order change.
const WORTH_CHANGING: f32 = 0.08;
/// Solved positions take about 25 kB each, and outlooks up to 1.5 MB.
const POSITIONS_KEPT: usize = 4000;
const OUTLOOKS_KEPT: usize = 32;

/// A set that does well against a given mixture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counter {
    pub orders: Orders,
    /// Its writer's share of a win.
    pub share: f64,
    grabs: Grabs,
}

impl Counter {
    /// With any `/nograb`, which it has only against a mixture that has one.
    pub fn set(&self) -> Set {
        written(self.orders, self.grabs)
    }
}

/// The master is given only a bout's public [`State`], so he has no way to look at an unread order.
///
/// Solving runs on the current rayon pool. Share a master between plain threads, not between that pool's
/// own tasks, which could be left waiting on each other.
#[derive(Debug)]
pub struct Master {
    bout: Bout,
    effort: Effort,
    outlooks: Memo<(Pair<i32>, Option<u32>), Outlook>,
    solved: Memo<State, Pair<Mixture>>,
    sallies: Memo<(State, Corner), Mixture>,
}

impl Master {
    pub fn new(bout: Bout, effort: Effort) -> Self {
        Self {
            bout,
            effort,
            outlooks: Memo::new(OUTLOOKS_KEPT),
            solved: Memo::new(POSITIONS_KEPT),
            sallies: Memo::new(POSITIONS_KEPT),
        }
    }

    pub fn bout(&self) -> &Bout {
        &self.bout
    }

    pub fn effort(&self) -> Effort {
        self.effort
    }

    fn outlook(&self, state: &State) -> Arc<Outlook> {
        let key @ (from, sets_left) = Outlook::key(&self.bout, state);
        let work_out = || Outlook::new(&self.bout, Repertoire::of(self.bout.book, self.effort), from, sets_left);
        self.outlooks.get(key, work_out)
    }

    /// The set in hand, from where it stands to the end of so many units.
    pub fn game(&self, state: &State, units: usize) -> SetGame<'_> {
        self.game_with_lead(state, units, 0.0)
    }

    fn game_with_lead(&self, state: &State, units: usize, lead: f64) -> SetGame<'_> {
        let outlook = self.outlook(&State { sets: state.sets.saturating_add(1), ..*state });
        SetGame::new(Stakes::new(&self.bout, outlook).with_lead(lead), state, units)
    }

    /// The set as the master plays it: where the chances are the same, he would rather be ahead.
    fn game_in_play(&self, state: &State) -> SetGame<'_> {
        self.game_with_lead(state, UNITS_IN_A_SET, Stakes::TIE_BREAK)
    }

    /// A monk's share of a win from between sets, if both play well.
    pub fn prospects(&self, state: &State, monk: Corner) -> f64 {
        let start = start_of(&Exchanges::of(self.bout.book), state);
        let value = || share(monk, self.outlook(state).values(&self.bout, state.dpt)[start]);
        state.outcome.map_or_else(value, |outcome| outcome.share(monk))
    }

    /// Whether to concede in place of the next set: the bout is lost, and one blow could end it.
    pub fn gives_up(&self, state: &State, monk: Corner) -> bool {
        let heaviest = self.bout.monks[!monk].damage(Force::Triple.multiplier(), state.half_strength[!monk]);
        state.dpt[monk] <= heaviest && self.prospects(state, monk) < HOPELESS
    }

    /// The equilibrium of the next set, with no boldness in it.
    pub fn advice(&self, state: &State) -> Solution {
        self.stand_off(state).unwrap_or_else(|| self.searched_advice(state))
    }

    /// Where both monks can run away for ever, that is the equilibrium, and there is nothing to search for.
    fn stand_off(&self, state: &State) -> Option<Solution> {
        let table = Exchanges::of(self.bout.book);
        let refuges = self.outlook(state).refuges[start_of(&table, state)];
        let plans = Pair { challenger: refuges.challenger?, incumbent: refuges.incumbent? };
        let mixtures = plans.map(|plan| Mixture::of([(plan.0.map(|place| table.orders[usize::from(place)]), 1.0)]));
        Some(Solution { mixtures, value: 0.5, gap: 0.0, is_proven: false })
    }

    fn searched_advice(&self, state: &State) -> Solution {
        let game = self.game_with_lead(state, UNITS_IN_A_SET, ADVICE_TIE_BREAK);
        game.solve_with_gap(self.effort, &self.game(state, UNITS_IN_A_SET))
    }

    /// Whether every reply can be tried. Compound orders are too many, and order changes are not plans at all.
    pub fn can_prove(&self) -> bool {
        !self.bout.book.order_changes && self.bout.book.orders().len() <= MOST_ORDERS
    }

    /// Advice with a proven gap where that can be had, and plain advice elsewhere.
    pub fn proven_advice(&self, state: &State) -> Solution {
        if !self.can_prove() {
            return self.advice(state);
        }
        let game = self.game_with_lead(state, UNITS_IN_A_SET, ADVICE_TIE_BREAK).with_declines();
        game.solve_with_proof(self.effort, &self.game(state, UNITS_IN_A_SET).with_declines())
    }

    /// The gap of some advice, by a separate search with 20 times the effort of the one that it gives.
    pub fn audit(&self, state: &State, advice: &Solution) -> f64 {
        let (gap, _) =
            self.game_of(state, advice).gap(&advice.mixtures, advice.value, 20 * self.effort.work_for_gap(), 1);
        advice.gap.max(gap)
    }

    /// The game that some advice solves. Only proven advice declines grabs.
    pub fn game_of(&self, state: &State, advice: &Solution) -> SetGame<'_> {
        let game = self.game(state, UNITS_IN_A_SET);
        if advice.is_proven { game.with_declines() } else { game }
    }

    /// The challenger's share of a win when these meet.
    pub fn value_of(&self, state: &State, mixtures: Pair<&Mixture>) -> f64 {
        self.game_for(state, &[mixtures.challenger, mixtures.incumbent]).value_of(mixtures)
    }

    /// The plain game would count a declined grab as tried.
    fn game_for(&self, state: &State, mixtures: &[&Mixture]) -> SetGame<'_> {
        let game = self.game(state, UNITS_IN_A_SET);
        if mixtures.iter().any(|it| it.declines_a_grab()) { game.with_declines() } else { game }
    }

    /// The best sets found for `monk` against this mixture of his opponent's, best first.
    pub fn counters(&self, state: &State, monk: Corner, to: &Mixture, hints: Option<&Mixture>) -> Vec<Counter> {
        let game = self.game_for(state, &[to]);
        let replies = game.best_replies(monk, to, hints, self.effort.work() / 4, 2);
        replies
            .into_iter()
            .map(|it| Counter {
                orders: game.orders(it.0),
                share: game.share_of(monk, it.1).clamp(0.0, 1.0),
                grabs: game.grabs(it.0),
            })
            .collect()
    }

    /// What the master draws a set from in play.
    pub fn mixture(&self, state: &State, monk: Corner) -> Mixture {
        let like = self.memo_key(state);
        let solved = self.solved.get(like, || self.game_in_play(&like).solve(self.effort, Pair::from_fn(|_| BOLDNESS)));
        let sally = (like.stance.range == Range::Out && !self.is_behind(&like, monk))
            .then(|| self.sallies.get((like, monk), || self.sally(&like, monk, &solved)));
        let plans = sally.as_deref().unwrap_or(&solved[monk]).plans().iter();
        let legal = Mixture::of(plans.copied().filter(|plan| self.bout.check(state, monk, &Set::of(plan.0)).is_ok()));
        if legal.plans().is_empty() { self.advice(state).mixtures[monk].clone() } else { legal }
    }

    /// Like states share a solution under this key. The set's number matters only as the turn limit
    /// nears, and a short run of one kick rules out so few plans that they can be struck out afterwards.
    pub fn memo_key(&self, state: &State) -> State {
        let sets = if Outlook::key(&self.bout, &State { sets: state.sets + 1, ..*state }).1.is_some() {
            state.sets
        } else {
            state.sets.min(1)
        };
        let runs = state.runs.map(|run| if run.units < KickRun::MOST { KickRun::default() } else { run });
        State { sets, runs, ..*state }
    }

    fn is_behind(&self, state: &State, monk: Corner) -> bool {
        self.prospects(state, monk) < 0.4 || state.half_strength[monk] && !state.half_strength[!monk]
    }

    /// Out of range, perfect play is to stay there. The master mixes in as much of a reckless solution as
    /// [`SALLY_RISK`] allows, so that he comes in sooner or later.
    fn sally(&self, state: &State, monk: Corner, solved: &Pair<Mixture>) -> Mixture {
        let (game, effort) = (self.game_in_play(state), Effort(self.effort.0.div_ceil(6)));
        let reckless = game.solve(effort, Pair::facing(monk, 3.0, 0.0));
        let (safe, reckless) = (&solved[monk], &reckless[monk]);
        let counters = game.best_replies(!monk, reckless, None, effort.work(), 2);
        let worst = counters.first().map_or(0.0, |counter| 1.0 - game.share_of(!monk, counter.1));
        let risk = share(monk, game.value_of(solved.as_ref())) - worst;
        let often = (SALLY_RISK / risk.max(SALLY_RISK)).min(MOST_SALLIES);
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
        let (game, unit) = (self.game_in_play(now), usize::from(now.units));
        let (plan, mut dice) = (game.plan(set.intents().map(|intent| intent.order)), Seeded::new(0));
        let sequel = |_| {
            let mut sequel = game.careless_plan(!monk, &mut dice);
            sequel.0[unit] = game.table.place_of_order(theirs);
            (sequel, 1.0 / SEQUELS as f32)
        };
        let scores = Search::new(&game, monk, (0..SEQUELS).map(sequel)).scores_of_first_orders(plan);
        let enough = scores[usize::from(plan.0[unit])] + WORTH_CHANGING;
        let mut better: Vec<_> = game.table.orders.iter().copied().zip(scores).filter(|it| it.1 > enough).collect();
        better.sort_by(|a, b| b.1.total_cmp(&a.1));
        let is_legal =
            |&order: &Order| self.bout.check(at_start, monk, &set.with_change(now.units, Some(order))).is_ok();
        better.into_iter().map(|it| it.0).find(is_legal)
    }
}
