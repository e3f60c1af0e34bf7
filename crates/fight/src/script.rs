//! What the game master says about one round, in a file or at a live table.

use std::sync::Arc;

use affray_dice::Dice;
use serde::{Deserialize, Serialize};

use crate::{Deed, Effect, Encounter, Id, Post, Power, PowerRef, is_default};

/// Who does what to whom.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Declaration {
    pub who: Id,
    pub deed: Deed,
    /// None, to leave the choice open; one; one for each attack; or all whom a power is to reach.
    #[serde(default)]
    pub targets: Vec<Id>,
    /// The power to use, or the manoeuvre that goes with an attack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub power: Option<PowerRef>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub latitude: Latitude,
}

impl Declaration {
    pub fn new(who: Id, deed: Deed, targets: Vec<Id>) -> Self {
        Self { who, deed, targets, power: None, latitude: Latitude::None }
    }

    /// What someone does who has been told nothing.
    #[inline]
    pub(crate) fn by_tactic(encounter: &Encounter, who: Id) -> Self {
        Self { latitude: Latitude::Reconsider, ..Self::new(who, encounter[who].tactic, Vec::new()) }
    }

    /// Like `clone_from`, but it keeps the room that it has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.targets.clone_from(&other.targets);
        *self = Self { targets: std::mem::take(&mut self.targets), ..*other };
    }
}

/// How much of a declaration was the combatant's own choice, and so may be thought better of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Latitude {
    #[default]
    None,
    Target,
    /// The deed, and its target too.
    Deed,
    /// Nothing is chosen yet. The deed is only his tactic.
    Reconsider,
}

/// What the game master can do to a combatant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GmAction {
    Damage(Dice),
    Heal(Dice),
    /// For so many rounds, or until it is cleared.
    Lay(Effect, Option<u16>),
    /// Ends the condition or modifier of this name.
    Clear(String),
    /// Cuts any ropes, and breaks any hold.
    Free,
    /// Takes the combatant out of the fight.
    Leave,
    /// Brings back one who has fled or left, or brings on one who is awaited.
    Rejoin,
    /// Puts the combatant in another post, so many feet from the enemy's front, or both. It rallies one who is routed.
    Move {
        post: Option<Post>,
        distance: Option<u16>,
    },
    /// A power with no user. One with nothing but a save is a call for that save.
    Power(Arc<Power>),
    /// Sets how many uses are left of the power of this name.
    Uses {
        power: String,
        left: u16,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intervention {
    /// One roll serves for all of them, as a fireball's does.
    pub on: Vec<Id>,
    #[serde(rename = "word")]
    pub action: GmAction,
    pub label: Option<String>,
}

impl Intervention {
    /// What the log calls one that has no name.
    pub const UNNAMED: &str = "the game master's ruling";
}

/// Anyone with no declaration follows his tactic.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Script {
    pub before: Vec<Intervention>,
    /// In order of `who`, at most one each.
    pub declarations: Vec<Declaration>,
    pub after: Vec<Intervention>,
}

impl Script {
    pub const EMPTY: &Self = &Self { before: Vec::new(), declarations: Vec::new(), after: Vec::new() };

    pub fn interventions(&self) -> impl Iterator<Item = &Intervention> {
        self.before.iter().chain(&self.after)
    }

    pub(crate) fn declaration_of(&self, who: Id) -> Option<&Declaration> {
        let place = self.declarations.binary_search_by_key(&who, |declaration| declaration.who).ok()?;
        Some(&self.declarations[place])
    }

    pub(crate) fn targets_of(&self, who: Id) -> Option<&[Id]> {
        Some(&self.declaration_of(who)?.targets)
    }
}
