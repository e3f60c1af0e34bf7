//! What the pages ask outside any fight.

mod books;
mod builder;
mod calculators;

pub use books::{CheckedRules, RuleBookView, Under, carry, upload_rules};
pub use builder::{Choices, Draft, DraftOptions, Reviewed, choices, draft, encounter, upload, usual_powers};
pub use calculators::{Calculation, Grapple, Hit};
