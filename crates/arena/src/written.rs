//! Playing out sets that are already written.

use affray_dice::{Log, Rolls};

use crate::{Ask, Bout, Corner, Driver, Event, Order, Pair, Set, SetError, State};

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
            for monk in Corner::BOTH {
                self.check(state, monk, sets[monk]).map_err(|error| Halt::Illegal { monk, error })?;
            }
            self.play_set(state, &mut AsWritten { sets, rolls, log }).map_err(Halt::Dice)?;
        }
        Ok(())
    }
}

/// Two sets that hold every choice of their writers.
pub(crate) struct AsWritten<'a, R, L> {
    pub sets: Pair<&'a Set>,
    pub rolls: &'a mut R,
    pub log: &'a mut L,
}

impl<R: Rolls<Ask>, L: Log<Event>> Driver for AsWritten<'_, R, L> {
    type Stop = R::Stop;

    fn orders(&mut self, state: &State) -> Pair<Option<Order>> {
        self.sets.map(|set| set.intent(state.units).map(|intent| intent.order))
    }

    fn unit(&mut self, bout: &Bout, state: &mut State, orders: Pair<Order>) -> Result<(), R::Stop> {
        let mut intents = Pair::from_fn(|monk| self.sets[monk].intent(state.units).unwrap_or(orders[monk].into()));
        bout.unit(state, orders, &mut intents, self.rolls, self.log)
    }

    fn log(&mut self) -> &mut impl Log<Event> {
        self.log
    }
}
