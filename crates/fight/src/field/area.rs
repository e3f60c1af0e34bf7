//! How far a power goes, and how many it has room for.

use serde::{Deserialize, Serialize};

use super::{Field, abreast_in};

/// The depth of ground that one rank stands on.
const FEET_OF_A_RANK: u16 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Range {
    /// An enemy whom its user could strike, or a friend at the same spot.
    Touch,
    Feet(u16),
}

impl Range {
    #[inline]
    pub fn feet(self) -> u16 {
        if let Self::Feet(feet) = self { feet } else { 0 }
    }
}

listed! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Shape in ALL {
        /// A burst. It alone catches friends.
        Radius = "radius",
        Line = "line",
        Cone = "cone",
        Cloud = "cloud",
        Across = "across",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub shape: Shape,
    pub feet: u16,
}

impl Area {
    /// The places that it covers on this field: in one rank, and in all.
    pub fn places(self, field: Field) -> (u16, u32) {
        let (wide, deep) = match self.shape {
            Shape::Radius => (self.feet.saturating_mul(2), self.feet.saturating_mul(2)),
            Shape::Line => (0, self.feet),
            // Its mean width.
            Shape::Cone => (self.feet / 4, self.feet),
            Shape::Cloud | Shape::Across => (self.feet, self.feet),
        };
        let abreast = abreast_in(wide).min(field.places().unwrap_or(u16::MAX));
        (abreast, u32::from(abreast) * u32::from((deep / FEET_OF_A_RANK).max(1)))
    }
}
