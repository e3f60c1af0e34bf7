//! The percentile game in words: phrases and files in, and events and odds out.

pub mod doubts;
pub mod input;
pub mod limits;
pub mod party;
pub mod report;
pub mod search;
