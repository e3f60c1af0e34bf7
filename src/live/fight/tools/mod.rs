//! What the pages ask outside any fight.

mod builder;
mod calculators;

pub use builder::{Choices, Draft, Reviewed, Upload, choices, draft, encounter, upload};
pub use calculators::{Calculation, Grapple, Hit};
