//! Saving throws: a stand-in, from the 1974 game.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{Calling, Class};

listed! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum SaveKind in ALL {
        Poison = "poison",
        Wand = "wand",
        Paralysis = "paralysis",
        Breath = "breath",
        Spell = "spell",
    }
}

/// The chances to save from one level up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveRow {
    pub level: u16,
    pub poison: i32,
    pub wand: i32,
    pub paralysis: i32,
    pub breath: i32,
    pub spell: i32,
}

impl SaveRow {
    pub fn chance(&self, kind: SaveKind) -> i32 {
        [self.poison, self.wand, self.paralysis, self.breath, self.spell][kind as usize]
    }
}

/// Each class's rows, in rising order of level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveTable {
    pub fighter: Vec<SaveRow>,
    pub cleric: Vec<SaveRow>,
    pub mage: Vec<SaveRow>,
}

impl SaveTable {
    pub const BUILT_IN_TEXT: &str = include_str!("../../data/saves.toml");

    pub fn built_in() -> &'static Self {
        static TABLE: LazyLock<SaveTable> =
            LazyLock::new(|| toml::from_str(SaveTable::BUILT_IN_TEXT).unwrap_or_default());
        &TABLE
    }

    /// The chance, and the class whose column gave it.
    pub fn chance(&self, class: Class, kind: SaveKind) -> (i32, Calling) {
        let level = class.level();
        let column = |rows: &[SaveRow]| rows.iter().rfind(|row| row.level <= level).map_or(0, |row| row.chance(kind));
        let (fighter, mage) = ((column(&self.fighter), Calling::Fighter), (column(&self.mage), Calling::Mage));
        match class {
            Class::Character(Calling::Cleric, _) => (column(&self.cleric), Calling::Cleric),
            Class::Character(Calling::Mage | Calling::Scout, _) => mage,
            Class::Character(Calling::FighterMage, _) if mage.0 > fighter.0 => mage,
            Class::Character(Calling::Fighter | Calling::FighterMage, _) | Class::Monster(_) => fighter,
        }
    }
}
