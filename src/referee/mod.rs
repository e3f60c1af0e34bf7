//! Checked input put to the rules, with whatever goes amiss said in words.

pub mod bestiary;
pub mod bout;
pub mod doubts;
pub mod ladder;
pub mod rolls;
