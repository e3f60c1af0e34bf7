//! The engines against the rules. Expected values are worked from the rules, not taken from a run.

mod mat;
mod scene;

mod allocation;
mod bout;
mod club_book;
mod d20;
mod dice;
mod field;
mod grappling;
mod ground_text;
mod holds;
mod house_rules;
mod ladder;
mod morale;
mod orders;
mod power_text;
mod powers;
mod properties;
mod round;
mod script;
mod seeds;
mod sense;
mod table;
mod to_hit;
mod unit;
