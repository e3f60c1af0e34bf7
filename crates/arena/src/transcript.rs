//! A bout's past, set by set, for those who study it.

use affray_dice::{Entered, Log, Wanting};
use serde::{Deserialize, Serialize};

use crate::written::AsWritten;
use crate::{Ask, Bout, Corner, Driver, Event, Order, Pair, Range, Set, State, Written};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transcript {
    pub bout: Bout,
    pub sets: Vec<PlayedSet>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedSet {
    pub before: State,
    pub after: State,
    /// With any units that the bout's end left unread.
    pub written: Pair<Set>,
    /// Those that were read out.
    pub units: Vec<PlayedUnit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedUnit {
    pub before: State,
    /// As they were read out.
    pub orders: Pair<Order>,
    pub after_changes: Pair<Order>,
}

/// As much of one monk's set as the other has heard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revealed {
    /// At the set's start.
    pub range: Range,
    pub orders: Vec<Order>,
}

impl Transcript {
    /// Plays sets that the referee has accepted, for as long as their rolls last.
    pub fn new(bout: &Bout, written: &Written, rolls: &[u8]) -> Self {
        let rolls: Vec<_> = rolls.iter().copied().map(i32::from).collect();
        let (mut state, mut dice, mut played) = (bout.start(), Entered::new(&rolls, 0), Vec::new());
        for (challenger, incumbent) in std::iter::zip(&written.challenger, &written.incumbent) {
            let (before, sets) = (state, Pair { challenger, incumbent });
            let play = AsWritten { sets, rolls: &mut dice, log: &mut Vec::new() };
            let mut scribe = Scribe { play, units: Vec::new() };
            if before.outcome.is_some() || bout.play_set(&mut state, &mut scribe).is_err() {
                break;
            }
            played.push(PlayedSet { before, after: state, written: sets.map(Set::clone), units: scribe.units });
        }
        Self { bout: bout.clone(), sets: played }
    }

    /// How things stand after the last set.
    pub fn end(&self) -> State {
        self.sets.last().map_or_else(|| self.bout.start(), |set| set.after)
    }

    /// The oldest first.
    pub fn revealed(&self, monk: Corner) -> impl Iterator<Item = Revealed> {
        self.sets.iter().filter_map(move |set| set.revealed(monk))
    }

    /// For how many sets from the start this is the same bout as another. What was never read makes no difference.
    pub fn shared_sets(&self, other: &Self) -> usize {
        let pairs = std::iter::zip(&self.sets, &other.sets).filter(|_| self.bout.monks == other.bout.monks);
        pairs
            .take_while(|(a, b)| a.units == b.units && a.after.dpt == b.after.dpt && a.after.outcome == b.after.outcome)
            .count()
    }
}

impl PlayedSet {
    /// `None` if no unit was read.
    pub fn revealed(&self, monk: Corner) -> Option<Revealed> {
        let orders = Vec::from_iter(self.units.iter().map(|unit| unit.orders[monk]));
        (!orders.is_empty()).then_some(Revealed { range: self.before.stance.range, orders })
    }
}

/// Plays a written set, and notes each unit.
struct Scribe<'a, 'rolls> {
    play: AsWritten<'a, Entered<'rolls>, Vec<Event>>,
    units: Vec<PlayedUnit>,
}

impl Driver for Scribe<'_, '_> {
    type Stop = Wanting<Ask>;

    fn orders(&mut self, state: &State) -> Pair<Option<Order>> {
        self.play.orders(state)
    }

    fn unit(&mut self, bout: &Bout, state: &mut State, orders: Pair<Order>) -> Result<(), Self::Stop> {
        let before = *state;
        self.play.log.clear();
        self.play.unit(bout, state, orders)?;
        self.units.push(PlayedUnit { before, orders, after_changes: Event::after_changes(orders, self.play.log) });
        Ok(())
    }

    fn log(&mut self) -> &mut impl Log<Event> {
        self.play.log
    }
}
