//! How far a missile carries.

use serde::{Deserialize, Serialize};

listed! {
    /// What a rule book may call one of a missile's ranges.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Band in ALL {
        PointBlank = "point blank",
        Short = "short",
        Medium = "medium",
        Long = "long",
    }
}

/// The feet up to which each of the three ranges goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranges(pub [u16; 3]);

impl Default for Ranges {
    /// A short bow's, for a missile that is given only its damage.
    fn default() -> Self {
        Self([60, 120, 240])
    }
}

impl Ranges {
    #[inline]
    pub fn longest(self) -> u16 {
        self.0[2]
    }

    /// Which of the three it is, counted from 0.
    #[inline]
    pub fn band(self, feet: u16) -> usize {
        self.0.iter().position(|&most| feet <= most).unwrap_or(2)
    }
}
