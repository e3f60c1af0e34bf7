//! What a position between sets is worth.
//!
//! A book's [`Repertoire`] holds the mixtures of solved sets, and how sets between them turn out.
//! That does not depend on the monks. For two particular monks, an `Outlook` works up from low DPT,
//! solving at each position the small game in which they choose among those mixtures.

mod outlook;
mod playout;
mod refuge;
mod repertoire;
pub mod small_game;
mod stakes;
mod survey;
mod track;

pub(super) use outlook::Outlook;
pub use repertoire::Repertoire;
pub(super) use stakes::{Stakes, start_of};
