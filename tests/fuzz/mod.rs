//! Bad input: mutated text for every parser, and the limits.
//!
//! The runs are seeded and quick. `AFFRAY_FUZZ=100 cargo test fuzz` makes them 100 times as long.

mod limits;
mod links;
mod mutate;
mod parsers;
