//! What people write: phrases and files in, checked values out.
//!
//! The [`gate`] knows no game. Each game's readers pass their drafts through it.

pub mod arena;
pub mod fight;
pub mod gate;
pub mod limits;
pub mod rolls;

pub use gate::{Checked, Fault, FaultView, Faults, Field, Gate, Problem, Source, value};
