//! How one combatant stands.

use affray_dice::Dice;
use serde::{Deserialize, Serialize};

use crate::to_hit::Posture;
use crate::{Condition, Conditions, Deed, Id, Place, Side, is_default};

listed! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Fate in ALL {
        #[default]
        Standing,
        Fallen,
        Tied,
        Fled,
        /// He has yet to arrive.
        Awaited,
        /// The dice for his entry's number left him out.
        Absent,
    }
}

impl Fate {
    /// Still there to be struck.
    #[inline]
    pub fn is_present(self) -> bool {
        matches!(self, Self::Standing | Self::Tied)
    }

    /// Whether he has been in the fight at all.
    #[inline]
    pub fn took_part(self) -> bool {
        !matches!(self, Self::Awaited | Self::Absent)
    }
}

/// What a combatant has declared, and what has come of it so far this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Turn {
    pub deed: Deed,
    pub target: Id,
    /// A script or an order has spoken, so the tactic does not.
    pub ordered: bool,
    /// The targets are the list that the script or the order holds.
    pub listed: bool,
    /// Hit in the melee phase. Noted only in a round with grappling.
    pub struck: bool,
    /// This round's grapple on this combatant succeeded.
    pub gripped: bool,
    pub hurt: Hurt,
}

listed! {
    /// When damage was taken this round. Noted only for sleepers and for those about to use a power.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) enum Hurt in ALL {
        #[default]
        Never,
        InThisPhase,
        Earlier,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
// One cache line, and a power of two, so that finding one is a shift.
#[repr(align(64))]
pub struct Status {
    pub hp: i32,
    pub max_hp: i32,
    pub fate: Fate,
    pub conditions: Conditions,
    /// The victim being held. This is the one record of a hold.
    pub holding: Option<Id>,
    /// Whoever has spent one round tying this combatant.
    pub roped_by: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: Place,
    #[serde(default, skip_serializing_if = "is_default")]
    pub foe: Foe,
    /// His hit points are still to be rolled.
    #[serde(skip)]
    pub(crate) is_unrolled: bool,
    #[serde(skip)]
    pub(crate) turn: Turn,
    #[serde(skip)]
    pub(crate) derived: Derived,
}

/// The enemy whom someone is fighting, if any. It takes half the room of an `Option<Id>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Option<Id>", into = "Option<Id>")]
pub struct Foe(u16);

impl Foe {
    #[inline(always)]
    pub fn get(self) -> Option<Id> {
        self.0.checked_sub(1).map(Id)
    }
}

impl From<Option<Id>> for Foe {
    #[inline(always)]
    fn from(id: Option<Id>) -> Self {
        Self(id.map_or(0, |id| id.0.wrapping_add(1)))
    }
}

impl From<Foe> for Option<Id> {
    fn from(foe: Foe) -> Self {
        foe.get()
    }
}

/// What follows from the situation, kept for speed. Only the board writes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Derived {
    pub holders: u16,
    /// How many have declared melee attacks on this combatant. Counted only on a field.
    pub engaged_by: u16,
    /// The attacker's half of a to-hit sum, by [`super::Reach`].
    pub aim: [i32; 2],
    /// The target's half.
    pub exposure: i32,
    pub side: Side,
    /// The coming deed, if it is sure to be a plain blow or shot; otherwise `Wait`.
    pub habit: Deed,
    /// A hit by this combatant may do more than wound: it has a kind, carries a power, or subdues.
    pub strikes_oddly: bool,
    /// Some kinds of harm need a closer look, for a ward or for regeneration's sake.
    pub is_guarded: bool,
    /// A plain weapon does less than usual, or meets an image.
    pub blunts_weapons: bool,

    /// This phase has left something to take hold.
    pub unsettled: bool,
}

const _: () = assert!(size_of::<Status>() == 64, "move what no plain blow reads to the board's `Cold`");

impl Status {
    #[inline]
    pub fn is_standing(&self) -> bool {
        self.fate == Fate::Standing
    }

    #[inline]
    pub fn is_held(&self) -> bool {
        self.derived.holders > 0
    }

    #[inline]
    pub fn is_helpless(&self) -> bool {
        self.conditions.any_helpless()
    }

    /// Standing, and neither helpless nor charmed. A side with nobody active has lost.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.is_standing() & (self.conditions.0 & Conditions::INACTIVE.0 == 0)
    }

    #[inline]
    pub fn can_act(&self) -> bool {
        self.is_active() && !self.is_held()
    }

    /// There to be struck.
    #[inline]
    pub(crate) fn is_in_reach(&self) -> bool {
        self.fate.is_present() && !self.conditions.has(Condition::Swallowed)
    }

    /// There to be seized or tied, or to be caught by a power.
    #[inline]
    pub(crate) fn is_at_large(&self) -> bool {
        self.is_standing() && self.is_in_reach()
    }

    /// Whether a plain hit may do less than wound, or more: wake a sleeper, or spoil a spell.
    #[inline(always)]
    pub(crate) fn is_struck_oddly(&self) -> bool {
        self.derived.blunts_weapons | self.conditions.any_sleep() | (self.turn.deed == Deed::Use)
    }

    pub(crate) fn can_be_tied(&self) -> bool {
        self.is_at_large() && (self.is_held() || self.is_helpless())
    }

    /// Returns the hit points left. The floor leaves room for the largest blow without overflow.
    #[inline]
    pub(crate) fn lose(&mut self, points: i32) -> i32 {
        self.hp = self.hp.max(-Dice::MAX_TOTAL) - points;
        self.hp
    }

    #[inline]
    pub(crate) fn posture(&self) -> Posture {
        Posture { held: self.is_held() || self.fate == Fate::Tied, empty_handed: self.turn.deed.takes_both_hands() }
    }
}
