//! The arena in words: bouts, books and ladders in, and events and advice out.

pub mod input;
pub mod limits;
pub mod referee;
pub mod report;
