//! What the pages ask outside any fight.

mod builder;
mod calculators;

pub use builder::{
    Choices, Draft, DraftOptions, Reviewed, UploadOptions, choices, draft, encounter, upload, upload_with, usual_powers,
};
pub use calculators::{Calculation, Grapple, Hit};
