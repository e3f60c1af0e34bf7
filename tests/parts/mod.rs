//! Small parts that are best tried alone.

mod blame;
mod cache;
mod delta;
mod exchanges;
mod migrations;
mod mounts;
mod page_types;
mod scaling;
mod sharing;
mod small_game;
