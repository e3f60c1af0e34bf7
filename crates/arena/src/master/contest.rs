//! Many bouts between two computer opponents.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};

use affray_dice::{Log, Seeded, Silent};

use super::{Master, Opponent};
use crate::{Bout, By, Choices, Corner, Driver, Event, Order, Pair, Question, Revealed, Set, State};

/// Where a book sets no limit, two computer monks are still stopped after so many sets: 100 turns, the longest limit
/// that a book can set. Otherwise two who cannot hurt each other would never finish.
pub const MOST_SETS: u32 = 1000;

/// Whole numbers, so that the order of the bouts cannot matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub bouts: u64,
    pub wins: Pair<u64>,
    pub all_fell: u64,
    pub stopped: u64,
    pub deaths: Pair<u64>,
    /// Counting a set that was cut short.
    pub sets: u64,
}

impl Results {
    pub fn count(&mut self, end: &State) {
        self.bouts += 1;
        match end.outcome.map(|outcome| (outcome.winner, outcome.by)) {
            Some((Some(winner), _)) => self.wins[winner] += 1,
            Some((None, By::Death)) => self.all_fell += 1,
            _ => self.stopped += 1,
        }
        Corner::BOTH.into_iter().for_each(|monk| self.deaths[monk] += u64::from(!end.is_alive(monk)));
        self.sets += u64::from(end.sets) + u64::from(end.outcome.is_some_and(|outcome| outcome.by != By::Stopped));
    }

    fn plus(self, other: Self) -> Self {
        Self {
            bouts: self.bouts + other.bouts,
            wins: Pair::from_fn(|monk| self.wins[monk] + other.wins[monk]),
            all_fell: self.all_fell + other.all_fell,
            stopped: self.stopped + other.stopped,
            deaths: Pair::from_fn(|monk| self.deaths[monk] + other.deaths[monk]),
            sets: self.sets + other.sets,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Contest<'a> {
    pub master: &'a Master,
    pub opponents: Pair<Opponent>,
    /// Between sets.
    pub start: State,
}

impl Contest<'_> {
    /// Each bout has a seed of its own, so the results are the same on any number of threads.
    pub fn run(&self, bouts: u64, seed: u64, after_each: &(impl Fn() + Sync)) -> Results {
        self.run_with(bouts, seed, |dice| {
            let mut shown = Pair::<Vec<Revealed>>::default();
            let end = self.bout(dice, |state, monk, dice| {
                // The other monk may have written this set already, and it is not yet read.
                let seen = &shown[!monk][..(state.sets - self.start.sets) as usize];
                let set = self.opponents[monk].write_having_seen(seen, self.master, state, monk, dice);
                shown[monk]
                    .push(Revealed { range: state.stance.range, orders: set.intents().map(|it| it.order).collect() });
                set
            });
            after_each();
            end
        })
    }

    /// Counts the ends of bouts played in some other way.
    pub fn run_with(&self, bouts: u64, seed: u64, play: impl Fn(&mut Seeded) -> State + Sync) -> Results {
        let next = AtomicU64::new(0);
        let worker = || {
            let mut results = Results::default();
            let indices =
                std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&index| index < bouts);
            indices.for_each(|index| results.count(&play(&mut Seeded::new(Seeded::nth_seed(seed, index)))));
            results
        };
        // Plain threads, because a bout may wait for a position that another is solving.
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..rayon::current_num_threads()).map(|_| scope.spawn(worker)).collect();
            let results = workers
                .into_iter()
                .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            results.fold(Results::default(), Results::plus)
        })
    }

    /// One bout to its end or to [`MOST_SETS`], with sets from `write` and all other choices from the opponents.
    pub fn bout(&self, dice: &mut Seeded, mut write: impl FnMut(&State, Corner, &mut Seeded) -> Set) -> State {
        let mut state = self.start;
        while state.outcome.is_none() && state.sets < MOST_SETS {
            let sets = Pair::from_fn(|monk| write(&state, monk, dice));
            let choices = ComputersChoices { contest: self, sets, set_began: state, unit_began: state };
            let Ok(()) = self.master.bout().play_set(&mut state, &mut ComputersSet { choices, dice, log: Silent });
        }
        state
    }
}

/// One set between two computer opponents.
struct ComputersSet<'a> {
    choices: ComputersChoices<'a>,
    dice: &'a mut Seeded,
    log: Silent,
}

impl Driver for ComputersSet<'_> {
    type Stop = Infallible;

    fn orders(&mut self, state: &State) -> Pair<Option<Order>> {
        self.choices.sets.as_ref().map(|set| set.intent(state.units).map(|intent| intent.order))
    }

    fn unit(&mut self, bout: &Bout, state: &mut State, orders: Pair<Order>) -> Result<(), Infallible> {
        self.choices.unit_began = *state;
        bout.unit(state, orders, &mut self.choices, self.dice, &mut self.log)
    }

    fn log(&mut self) -> &mut impl Log<Event> {
        &mut self.log
    }
}

struct ComputersChoices<'a> {
    contest: &'a Contest<'a>,
    /// With the changes tried so far.
    sets: Pair<Set>,
    set_began: State,
    unit_began: State,
}

impl Choices<Infallible> for ComputersChoices<'_> {
    fn changes(&mut self, orders: Pair<Order>) -> Result<Pair<Option<Order>>, Infallible> {
        let Self { contest: Contest { master, opponents, .. }, sets, set_began, unit_began } = self;
        Ok(Pair::from_fn(|monk| {
            let change = opponents[monk].change(master, set_began, unit_began, monk, &sets[monk], orders[!monk]);
            sets[monk].name_change(unit_began.units, change);
            change
        }))
    }

    fn says_yes(&mut self, monk: Corner, question: Question) -> Result<bool, Infallible> {
        Ok(self.contest.opponents[monk].says_yes(self.contest.master, &self.unit_began, monk, question))
    }
}
