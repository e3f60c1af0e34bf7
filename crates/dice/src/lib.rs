//! Dice: how they are written, and where their rolls come from.
//!
//! The rules ask a [`Rolls`] for outcomes and tell a [`Log`] what happened. That is all the two
//! rule sets share.

mod distribution;
mod entered;
mod exhaustive;
mod interval;
mod log;
mod notation;
mod range;
mod roaming;
mod rolls;
pub mod seeded;
mod throw;

pub use distribution::{Distribution, MAX_TOTALS, TooManyTotals};
pub use entered::{Entered, Wanted, Wanting};
pub use exhaustive::Exhaustive;
pub use interval::{Chance, Interval};
pub use log::{Log, Silent};
pub use notation::{Dice, DiceError, Group, Rolled};
pub use roaming::Roaming;
pub use rolls::{Check, Need, Rolls};
pub use seeded::Seeded;
pub use throw::{Keep, Throw};
