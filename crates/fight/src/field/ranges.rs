//! How far a missile carries.

use serde::{Deserialize, Serialize};

listed! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Band in ALL {
        PointBlank = "point blank",
        Short = "short",
        Long = "long",
    }
}

impl Band {
    /// Added to the chance to hit.
    pub fn modifier(self) -> i32 {
        [0, -5, -10][self as usize]
    }
}

/// The feet up to which each [`Band`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranges(pub [u16; Band::ALL.len()]);

impl Default for Ranges {
    /// A short bow's, for a missile that is given only its damage.
    fn default() -> Self {
        Self([60, 120, 240])
    }
}

impl Ranges {
    #[inline]
    pub fn longest(self) -> u16 {
        self.0[Band::Long as usize]
    }

    #[inline]
    pub fn band(self, feet: u16) -> Band {
        Band::ALL.into_iter().find(|&band| feet <= self.0[band as usize]).unwrap_or(Band::Long)
    }
}
