//! Sums that can explain themselves.

use serde::Serialize;

use crate::{Band, Calling, Column, Condition, Folk, Mail};

/// Why a term is in a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Reason {
    Level {
        rate: i32,
        class: Calling,
        level: u16,
    },
    HitDice {
        rate: i32,
        dice: String,
    },
    HitDicePlus,
    Thac0 {
        thac0: i32,
    },
    NaturalWeapons,
    ArmorClass {
        rate: i32,
        ac: i32,
    },
    Strength {
        rate: i32,
        bonus: i32,
    },
    Dexterity,
    MagicWeapon {
        plus: i32,
    },
    MagicArmor {
        plus: i32,
    },
    Defense,
    Held,
    Range {
        band: Band,
        feet: u16,
    },
    Cover,
    FromTheRear,
    /// A thief strikes from behind unseen.
    Backstab,
    /// The target is running from a melee.
    Runner,
    Mail {
        mail: Mail,
    },
    Folk {
        folk: Folk,
    },
    Size {
        steps: i32,
    },
    Legs {
        legs: u16,
    },
    Armed,
    Condition {
        condition: Condition,
    },
    Modifier {
        label: String,
    },
    Helpless {
        condition: Condition,
    },
    SaveTable {
        class: Calling,
        level: u16,
    },
    SaveMatrix {
        class: Column,
        level: u16,
    },
    OwnSave,
    SaveBonus,
    LevelsOver {
        rate: i32,
        levels: i32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Term {
    pub value: i32,
    #[serde(flatten)]
    pub reason: Reason,
}

/// A total and the terms that made it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Sum {
    pub total: i32,
    pub terms: Vec<Term>,
}

/// Something to add terms to: a [`Sum`] for the log, or a bare number for the simulator.
pub trait Tally: Default {
    fn add(&mut self, value: i32, reason: impl FnOnce() -> Reason);

    /// A total that was worked out earlier, if that is all that is wanted.
    fn known(total: i32) -> Option<Self>;

    /// Leaves out a term of 0.
    fn add_any(&mut self, value: i32, reason: impl FnOnce() -> Reason) {
        if value != 0 {
            self.add(value, reason);
        }
    }

    fn add_if(&mut self, applies: bool, value: i32, reason: impl FnOnce() -> Reason) {
        if applies {
            self.add_any(value, reason);
        }
    }
}

impl Tally for i32 {
    #[inline(always)]
    fn known(total: i32) -> Option<Self> {
        Some(total)
    }

    fn add(&mut self, value: i32, _: impl FnOnce() -> Reason) {
        *self += value;
    }
}

impl Tally for Sum {
    fn known(_: i32) -> Option<Self> {
        None
    }

    fn add(&mut self, value: i32, reason: impl FnOnce() -> Reason) {
        self.total += value;
        self.terms.push(Term { value, reason: reason() });
    }
}
