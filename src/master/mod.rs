//! The computer monk.
//!
//! Between sets everything is public, so a bout is a series of matrix games whose moves are whole
//! sets. A [`Master`] solves each for a mixed strategy, and an [`Opponent`] plays from it.

pub mod contest;
mod equilibrium;
mod exchanges;
mod habits;
pub mod matrix;
mod mind;
mod mirror;
mod mixture;
mod opponent;
mod oracle;
mod outlook;
mod reply;
mod set_game;
mod start;
mod wounds;

pub use equilibrium::{Effort, Solution};
pub use mind::{BOLDNESS, Counter, Master, SALLY_RISK};
pub use mirror::MIRRORS_MEMORY;
pub use mixture::{Mixture, Orders};
pub use opponent::{Opponent, Style};
pub use set_game::{Plan, SetGame};
