//! Checked input put to the rules, with whatever goes amiss said in words.

pub mod bout;
pub mod ladder;
