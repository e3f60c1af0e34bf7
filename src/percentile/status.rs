//! How one combatant stands.

use serde::{Deserialize, Serialize};

use super::to_hit::Posture;
use super::{Conditions, Deed, Id, Side};
use crate::dice::Dice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    #[default]
    Standing,
    Fallen,
    Tied,
    Fled,
}

impl Fate {
    pub const ALL: [Self; 4] = [Self::Standing, Self::Fallen, Self::Tied, Self::Fled];

    /// Still there to be struck.
    #[inline]
    pub fn is_present(self) -> bool {
        matches!(self, Self::Standing | Self::Tied)
    }
}

/// What a combatant has declared, and what has come of it so far this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct Turn {
    pub deed: Deed,
    pub target: Id,
    /// The script spoke for him, so his tactic does not.
    pub scripted: bool,
    /// Each attack goes to its own target, which the script holds.
    pub split: bool,
    /// Hit in the melee phase. Noted only in a round with grappling.
    pub struck: bool,
    /// This round's grapple on him succeeded.
    pub gripped: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
// A power of two, so that finding one is a shift.
#[repr(align(64))]
pub struct Status {
    pub hp: i32,
    pub max_hp: i32,
    pub fate: Fate,
    pub conditions: Conditions,
    /// The victim that he has hold of. This is the one record of a hold.
    pub holding: Option<Id>,
    /// Whoever has spent one round tying him.
    pub roped_by: Option<Id>,
    #[serde(skip)]
    pub(super) turn: Turn,

    // The rest follows from the above, and is kept for speed.
    #[serde(skip)]
    pub(super) holders: u16,
    /// How many have declared melee attacks on him. Counted only under a cap.
    #[serde(skip)]
    pub(super) engaged_by: u16,
    /// His half of a to-hit sum as the attacker, by [`super::Reach`].
    #[serde(skip)]
    pub(super) aim: [i32; 2],
    #[serde(skip)]
    pub(super) side: Side,
    /// His tactic, if it is to strike at any enemy at random; otherwise `Wait`.
    #[serde(skip)]
    pub(super) habit: Deed,
    /// His half as the target.
    #[serde(skip)]
    pub(super) exposure: i32,
}

impl Status {
    #[inline]
    pub fn is_standing(&self) -> bool {
        self.fate == Fate::Standing
    }

    #[inline]
    pub fn is_held(&self) -> bool {
        self.holders > 0
    }

    /// Returns the hit points left. The floor leaves room for the largest blow without overflow.
    #[inline]
    pub(super) fn wound(&mut self, damage: i32) -> i32 {
        self.hp = self.hp.max(-Dice::MAX_TOTAL) - damage;
        self.hp
    }

    pub(super) fn posture(&self) -> Posture {
        Posture { held: self.is_held() || self.fate == Fate::Tied, empty_handed: self.turn.deed.takes_both_hands() }
    }
}
