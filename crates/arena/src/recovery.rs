//! What it takes to mend after a bout.

use serde::{Deserialize, Serialize};

/// A monk needs either the days, or all of the spells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Recovery {
    pub days: u32,
    pub wish: u32,
    pub cure_serious: u32,
    pub cure_light: u32,
}

impl Recovery {
    /// The DPT that a day's rest mends.
    pub const DAY: u32 = 2;
    pub const WISH: u32 = 150;
    pub const CURE_SERIOUS: u32 = 50;
    pub const CURE_LIGHT: u32 = 10;

    /// The bill for this much lost DPT. Wishes come first, then serious cures, then light ones.
    pub fn of(lost: u32) -> Self {
        Self {
            days: lost.div_ceil(Self::DAY),
            wish: lost / Self::WISH,
            cure_serious: lost % Self::WISH / Self::CURE_SERIOUS,
            cure_light: (lost % Self::CURE_SERIOUS).div_ceil(Self::CURE_LIGHT),
        }
    }
}
