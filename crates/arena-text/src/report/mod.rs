//! Bouts, the master's advice and the ladder, in words and as files.

pub mod advice;
pub mod books;
pub mod bout;
pub mod bout_file;
pub mod cards;
pub mod contest;
pub mod ladder;
pub mod lesson;
pub mod record;
pub mod review;
mod unit;
mod why;
