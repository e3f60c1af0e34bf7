//! A monk's figures.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Monk {
    pub name: String,
    #[serde(rename = "str")]
    pub strength: u8,
    #[serde(rename = "con")]
    pub constitution: u8,
    #[serde(rename = "dex")]
    pub dexterity: u8,
    #[serde(rename = "int")]
    pub intelligence: u8,
    pub level: u8,
}

impl Monk {
    /// Names match in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    /// Damage Points Taken: what the monk can take.
    pub fn dpt(&self) -> i32 {
        i32::from(self.strength) * i32::from(self.constitution) + 10 * i32::from(self.level)
    }

    /// Damage Points Given: a normal blow.
    pub fn dpg(&self) -> i32 {
        i32::from(self.strength) + i32::from(self.dexterity) + i32::from(self.intelligence) / 2
    }

    #[inline]
    pub fn damage(&self, multiplier: u8, half_strength: bool) -> i32 {
        i32::from(multiplier) * self.dpg() / if half_strength { 2 } else { 1 }
    }
}
