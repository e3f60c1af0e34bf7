//! Ranks, width, distance and movement. A fighter of level 1 hits AC 9 on 49.

mod movement;
mod powers;
mod properties;
mod ranks;
