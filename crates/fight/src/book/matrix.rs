//! The d20 game's tables of attacks, saving throws and ability scores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Calling, Class, Folk, HitDice, SaveKind};

listed! {
    /// A class, as the tables know it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Column in ALL {
        Fighter = "fighter",
        Cleric = "cleric",
        Mage = "mage",
        Thief = "thief",
        Dwarf = "dwarf",
        Halfling = "halfling",
        Elf = "elf",
    }
}

impl Column {
    /// A monster saves as a fighter.
    pub fn of(class: Class, folk: Option<Folk>) -> Self {
        match (class, folk) {
            (Class::Character(Calling::Fighter, _), Some(Folk::Dwarf)) => Self::Dwarf,
            (Class::Character(Calling::Fighter, _), Some(Folk::Hobbit)) => Self::Halfling,
            (Class::Character(Calling::Fighter, _) | Class::Monster(_), _) => Self::Fighter,
            (Class::Character(Calling::FighterMage, _), _) => Self::Elf,
            (Class::Character(Calling::Scout, _), _) => Self::Thief,
            (Class::Character(Calling::Cleric, _), _) => Self::Cleric,
            (Class::Character(Calling::Mage, _), _) => Self::Mage,
        }
    }
}

/// A class's numbers, from one level up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub level: u16,
    pub thac0: i32,
    pub saves: [i32; SaveKind::ALL.len()],
}

/// Each list rises, and a row holds until the next. The first also serves whatever is below it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Matrix {
    pub classes: BTreeMap<Column, Vec<Row>>,
    /// Hit dice, and their THAC0.
    pub monsters: Vec<(u16, i32)>,
    /// An ability score, and the points that it adds.
    pub scores: Vec<(u16, i32)>,
    /// Armour class is shown ascending, and THAC0 as an attack bonus.
    pub ascending_ac: bool,
}

impl Matrix {
    /// Turns an AC or a THAC0 into its ascending twin, or back.
    pub fn flipped(figure: i32) -> i32 {
        19 - figure
    }

    pub fn row(&self, class: Class, folk: Option<Folk>) -> Row {
        let rows = self.classes.get(&Column::of(class, folk)).map_or(&[][..], Vec::as_slice);
        reached(rows, class.level(), |row| row.level)
    }

    /// Part of a hit die counts as a whole one, and so does a plus.
    pub fn thac0(&self, class: Class, folk: Option<Folk>) -> i32 {
        let Class::Monster(HitDice { dice, per, plus }) = class else { return self.row(class, folk).thac0 };
        let whole = dice.div_ceil(per.get()) + u16::from(plus > 0 && dice % per == 0);
        reached(&self.monsters, whole, |row| row.0).1
    }

    pub fn points_for(&self, score: u16) -> i32 {
        reached(&self.scores, score, |row| row.0).1
    }
}

fn reached<T: Copy + Default>(rows: &[T], figure: u16, from: impl Fn(&T) -> u16) -> T {
    rows.iter().rfind(|row| from(row) <= figure).or(rows.first()).copied().unwrap_or_default()
}
