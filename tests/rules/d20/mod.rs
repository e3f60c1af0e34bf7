//! The d20 rule book, against the figures and rules that it was written from.

mod round;
mod tables;
