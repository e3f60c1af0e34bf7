//! What a combatant is proof against.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wards;
use crate::SaveKind;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Defences {
    /// Chances to save, in place of the table's.
    pub saves: BTreeMap<SaveKind, i32>,
    /// Kinds of harm, names of conditions, or [`Defences::ALL_DAMAGE`].
    pub immune: Vec<String>,
    /// Kinds that do half damage, and conditions that last half as long.
    pub resists: Vec<String>,
    /// The least magic weapon that can do any harm.
    pub needs_plus: i32,
    /// The kinds, such as silver, that get past `needs_plus` or an immunity to all damage.
    pub hurt_by: Vec<String>,
    /// The percent chance that an enemy's magic fails.
    pub magic_resistance: u8,
    /// What sort of creature this is, such as undead, for the powers that ask.
    pub tags: Vec<String>,
}

impl Defences {
    /// The word for damage of every kind, and of none.
    pub const ALL_DAMAGE: &str = "damage";

    /// Whether only the kinds in `hurt_by` do any damage.
    pub fn stop_all_damage(&self) -> bool {
        wards::stops_damage(None, self)
    }

    /// Whether a blow from a plain weapon would do less than usual.
    pub(crate) fn blunt_plain_weapons(&self) -> bool {
        self.needs_plus > 0 || wards::against_damage(None, self).is_some()
    }
}

/// Why something did less than it might have. Play borrows its words, so that finding one allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "ward", content = "against", rename_all = "snake_case")]
pub enum Ward<Word = String> {
    /// To this kind or condition.
    Immune(Word),
    /// This kind or condition, which is halved.
    Resists(Word),
    /// Only a weapon of this plus can hurt.
    NeedsPlus(i32),
    /// The power is not for this sort of creature.
    WrongSort,
    /// The power affects nobody of more hit dice than this.
    TooStrong(u16),
    /// The book's table gives this cleric no chance.
    BeyondTurning,
    /// The game master has named one who is dead, gone or swallowed.
    OutOfReach,
    /// The blow met an image.
    Image,
}
