//! The course of a set, whoever is playing it: a file, two computer opponents, or people at a live table.

use affray_dice::Log;

use crate::{Bout, Corner, Event, Order, Pair, State};

/// Supplies a set's orders, and the choices and dice of each unit.
pub trait Driver {
    /// Why a unit could not be finished.
    type Stop;

    /// Each monk's order for the coming unit, or `None` for one who concedes in its place.
    fn orders(&mut self, state: &State) -> Pair<Option<Order>>;

    /// Runs [`Bout::unit`] on those orders.
    fn unit(&mut self, bout: &Bout, state: &mut State, orders: Pair<Order>) -> Result<(), Self::Stop>;

    fn log(&mut self) -> &mut impl Log<Event>;
}

impl Bout {
    /// Plays a set of legal orders, to its end or the bout's.
    pub fn play_set<D: Driver>(&self, state: &mut State, driver: &mut D) -> Result<(), D::Stop> {
        driver.log().note(|| Event::Set { number: state.sets + 1 });
        self.resume_set(state, driver)
    }

    /// Goes on with a set that has been announced, from the start of any of its units.
    pub fn resume_set<D: Driver>(&self, state: &mut State, driver: &mut D) -> Result<(), D::Stop> {
        let set = state.sets;
        while state.outcome.is_none() && state.sets == set {
            match driver.orders(state) {
                // If both give up at once, the challenger is heard first.
                Pair { challenger: None, .. } => state.concede(Corner::Challenger, driver.log()),
                Pair { incumbent: None, .. } => state.concede(Corner::Incumbent, driver.log()),
                Pair { challenger: Some(challenger), incumbent: Some(incumbent) } => {
                    driver.unit(self, state, Pair { challenger, incumbent })?;
                }
            }
        }
        Ok(())
    }
}
