//! What the pages ask outside any fight.

mod builder;
mod calculators;

pub use builder::{Choices, Draft, DraftOptions, Reviewed, choices, draft, encounter, upload, usual_powers};
pub use calculators::{Calculation, Grapple, Hit};
