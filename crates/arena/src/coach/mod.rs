//! What teaches the arena: a bout reviewed, a player's record and habits, and the lessons.

mod habits;
pub mod lessons;
mod outlook;
mod reader;
mod record;
mod review;

pub use habits::{Pattern, Tell, tells};
pub use outlook::{Threat, UnitOutlook};
pub use record::{Ending, Record, SavedBout};
pub use review::{Judged, Ledger, Review, ReviewedSet};
