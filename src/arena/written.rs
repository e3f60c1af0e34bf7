//! Playing out sets that are already written.

use super::{Ask, Bout, Corner, Event, Pair, Set, SetError, State, Unit};
use crate::dice::{Log, Rolls};

/// Each monk's sets, in order.
pub type Written = Pair<Vec<Set>>;

/// Why written sets could not be played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt<Stop> {
    Dice(Stop),
    /// A run of kicks can depend on how a change in the set before turned out.
    Illegal {
        monk: Corner,
        error: SetError,
    },
}

impl Bout {
    /// Plays until the bout ends or either monk's sets run out.
    pub fn play<R: Rolls<Ask>>(
        &self,
        state: &mut State,
        written: &Written,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), Halt<R::Stop>> {
        while state.outcome.is_none()
            && let Some(sets) = written.as_ref().map(|sets| sets.get(state.sets as usize)).both()
        {
            self.play_set(state, sets, rolls, log)?;
        }
        Ok(())
    }

    pub fn play_set<R: Rolls<Ask>>(
        &self,
        state: &mut State,
        sets: Pair<&Set>,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), Halt<R::Stop>> {
        for monk in Corner::BOTH {
            self.check(state, monk, sets[monk]).map_err(|error| Halt::Illegal { monk, error })?;
        }
        log.note(|| Event::Set { number: state.sets + 1 });
        for units in std::iter::zip(&sets.challenger.0, &sets.incumbent.0) {
            match units {
                _ if state.outcome.is_some() => break,
                // If both give up at once, the challenger is heard first.
                (Unit::Concede, _) => state.concede(Corner::Challenger, log),
                (_, Unit::Concede) => state.concede(Corner::Incumbent, log),
                (&Unit::Fight(challenger), &Unit::Fight(incumbent)) => {
                    let mut intents = Pair { challenger, incumbent };
                    let (orders, changes) = (intents.map(|it| it.order), intents.map(|it| it.change));
                    self.unit(state, orders, changes, &mut intents, rolls, log).map_err(Halt::Dice)?;
                }
            }
        }
        Ok(())
    }
}
