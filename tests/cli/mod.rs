//! The program, run as people and scripts run it.

mod arena_advise;
mod arena_match;
mod arena_play;
mod arena_review;
mod bad_input;
mod bestiary;
mod bout;
mod calculators;
mod day;
mod field;
mod fight;
mod generated;
mod goals;
mod import;
mod ladder;
mod limits;
mod manual;
mod odds;
mod powers;
mod program;
mod ratings;
mod saved_files;
mod sense;
mod shipped;
mod terminal;
mod words;
