//! The figures that the rules read from one combatant.

use std::sync::{Arc, LazyLock};

use affray_dice::Dice;
use serde::{Deserialize, Serialize};

use crate::{Class, Conditions, Defences, Modifier, Power, PowerRef, Ranges, RuleBook, is_default};

/// How an attack gets there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    Melee,
    Missile,
}

/// Armour that hinders a grappler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mail {
    Chain,
    Plate,
}

/// The peoples who grapple at a penalty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Folk {
    Dwarf,
    Elf,
    Hobbit,
}

/// What a combatant fights with at one reach.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arm {
    /// The damage of each of a round's attacks. Empty if there is no attacking this way.
    pub attacks: Vec<Dice>,
    /// A magic weapon's plus.
    pub plus: i32,
    /// Such as silver or fire.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<String>,
    /// Of a missile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ranges: Ranges,
    /// It strikes from the second rank.
    #[serde(default, skip_serializing_if = "is_default")]
    pub long: bool,
    /// It can be set against a runner.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sets: bool,
    /// A missile weapon that is carried beside another, so that one who cannot get to the front shoots it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spare: bool,
    /// Where sides take turns, it strikes after all of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slow: bool,
}

/// What PrinceCon gives a bare hand.
static FISTS: LazyLock<Arm> =
    LazyLock::new(|| Arm { attacks: "1d3-1".parse().into_iter().collect(), ..Arm::default() });

/// Bonuses are percentages, and pluses are points of AC.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub class: Class,
    /// In place of the table's, under a book that has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub thac0: Option<i32>,
    pub strength: i32,
    pub dexterity: i32,
    /// Dexterity's defensive bonus.
    pub defense: i32,
    pub ac: i32,
    /// The AC with weapon and shield put away.
    pub ac_empty_handed: i32,
    pub armour_plus: i32,
    pub mail: Option<Mail>,
    /// With a weapon, as opposed to teeth and claws.
    pub armed: bool,
    pub melee: Arm,
    pub missile: Arm,
    pub folk: Option<Folk>,
    /// Steps of a foot, or of 50 lb, over man-size.
    pub size: i32,
    pub legs: u16,
    /// Feet a round, on the ground.
    #[serde(default = "Profile::usual_speed")]
    pub speed: u16,
    /// Feet a round in the air, or 0 for one who cannot fly.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fly: u16,
    /// Those in force as the fight begins.
    pub conditions: Conditions,
    /// Those that last the whole fight.
    pub modifiers: Vec<Modifier>,
    /// In order of preference.
    #[serde(default, skip_serializing_if = "is_default")]
    pub powers: Vec<Arc<Power>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub defences: Defences,
}

impl Profile {
    /// Man-sized, empty-handed, with no bonuses.
    pub fn plain(class: Class, ac: i32) -> Self {
        Self {
            class,
            thac0: None,
            strength: 0,
            dexterity: 0,
            defense: 0,
            ac,
            ac_empty_handed: ac,
            armour_plus: 0,
            mail: None,
            armed: false,
            melee: Arm::default(),
            missile: Arm::default(),
            folk: None,
            size: 0,
            legs: 2,
            speed: Self::usual_speed(),
            fly: 0,
            conditions: Conditions::default(),
            modifiers: Vec::new(),
            powers: Vec::new(),
            defences: Defences::default(),
        }
    }

    /// That of one whose armour is not named.
    pub const fn usual_speed() -> u16 {
        30
    }

    /// His THAC0, under a book that has one, once a drain has left him this class. His own worsens as the table's does.
    pub fn thac0_as(&self, book: &RuleBook, class: Class) -> Option<i32> {
        let of = |class| Some(book.matrix.as_ref()?.thac0(class, self.folk));
        Some(self.thac0.unwrap_or(of(self.class)?) + of(class)? - of(self.class)?)
    }

    /// The places that he takes in a front.
    #[inline]
    pub fn places(&self) -> u16 {
        if self.size >= 2 { 2 } else { 1 }
    }

    /// In any letter case.
    pub fn power_called(&self, name: &str) -> Option<PowerRef> {
        let place = self.powers.iter().position(|power| power.name.to_lowercase() == name.to_lowercase())?;
        u8::try_from(place).ok().map(PowerRef::Own)
    }

    /// Whether he was given something to attack with this way.
    pub fn is_armed_for(&self, reach: Reach) -> bool {
        !if reach == Reach::Melee { &self.melee } else { &self.missile }.attacks.is_empty()
    }

    /// One who has only a missile weapon fights with his hands.
    #[inline]
    pub fn arm(&self, reach: Reach) -> &Arm {
        match reach {
            Reach::Melee if self.melee.attacks.is_empty() && !self.missile.attacks.is_empty() => &FISTS,
            Reach::Melee => &self.melee,
            Reach::Missile => &self.missile,
        }
    }
}
