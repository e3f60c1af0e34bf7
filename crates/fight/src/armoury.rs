//! Armour and weapons. The rules point to a list that they do not print, so these are data.

use affray_dice::Dice;
use serde::Serialize;

use crate::{Mail, Ranges};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Armour {
    pub name: String,
    pub ac: i32,
    pub mail: Option<Mail>,
    /// Its wearer's feet a round.
    pub speed: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Weapon {
    pub name: String,
    pub melee: Option<Dice>,
    pub missile: Option<Dice>,
    pub ranges: Ranges,
    /// It strikes from the second rank.
    pub long: bool,
    /// It can be set against a runner.
    pub sets: bool,
    /// It leaves no hand for a shield. Bows count.
    pub two_handed: bool,
    /// Added to the AC of whoever wields it.
    pub ac: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Armoury {
    pub armour: Vec<Armour>,
    pub weapons: Vec<Weapon>,
}

impl Armour {
    /// The wearer's AC, given what is in his hands.
    pub fn ac_with(&self, shield: bool, weapons: &[&Weapon]) -> i32 {
        let shielded = shield && !weapons.iter().any(|weapon| weapon.two_handed);
        self.ac - i32::from(shielded) + weapons.first().map_or(0, |weapon| weapon.ac)
    }
}
