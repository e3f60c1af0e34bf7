//! The computer monk.
//!
//! Between sets everything is public, so a bout is a series of matrix games whose moves are whole
//! sets. A [`Master`] solves each for a mixed strategy, and an [`Opponent`] plays from it.

pub mod contest;
mod equilibrium;
pub mod exchanges;
mod habits;
mod kills;
mod lines;
pub mod matrix;
mod memo;
mod mind;
mod mirror;
mod mixture;
mod opponent;
mod oracle;
mod proof;
mod reply;
mod set_game;
mod start;
pub mod values;
mod wounds;

pub use equilibrium::{Effort, Solution};
pub use mind::{BOLDNESS, Counter, HOPELESS, Master, SALLY_RISK};
pub use mirror::MIRRORS_MEMORY;
pub use mixture::{Mixture, Orders};
pub use opponent::{Opponent, Style};
pub use set_game::{Plan, SetGame, share};
pub use values::Repertoire;
