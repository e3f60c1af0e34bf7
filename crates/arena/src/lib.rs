//! John M. Seaton's arena of promotion, from The Dragon #2.
//!
//! A unit has two halves. The [`Exchange`] reads two orders against each other and needs no dice.
//! [`Bout::unit`] then lands the blows. A [`Driver`] takes it through a set.

mod action;
mod book;
mod bout;
mod change_roll;
pub mod coach;
mod corner;
mod driver;
mod event;
mod exchange;
pub mod ladder;
pub mod master;
mod monk;
mod order;
mod recovery;
mod set;
mod stance;
pub mod table;
mod transcript;
mod unit;
mod written;

pub use action::{Action, Kind};
pub use book::{Book, Guard, Ring, WrongRange};
pub use bout::{Bout, By, Outcome, State};
pub use change_roll::ChangeRoll;
pub use corner::{Corner, Pair};
pub use driver::Driver;
pub use event::{Ask, Choices, Event, Question};
pub use exchange::{Blow, Cause, Exchange, Force, Reading};
pub use monk::Monk;
pub use order::{Order, OrderError};
pub use recovery::Recovery;
pub use set::{Intent, KickRun, SETS_IN_A_TURN, Set, SetError, Tries, UNITS_IN_A_SET, Unit};
pub use stance::{Hold, Range, Stance};
pub use table::{Cell, Cells};
pub use transcript::{PlayedSet, PlayedUnit, Revealed, Transcript};
pub use written::{Halt, Written};
