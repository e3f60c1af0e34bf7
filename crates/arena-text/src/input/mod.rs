//! The arena's files and forms: bouts, books, monks and the ladder.

pub mod book;
pub mod bout;
pub mod keys;
pub mod ladder;
pub mod ladder_keys;
pub mod monks;
pub mod set;
