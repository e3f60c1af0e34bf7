//! What the game master says about one round, in a file or at a live table.

use serde::{Deserialize, Serialize};

use super::{Deed, Effect, Id};
use crate::dice::Dice;

/// Who does what to whom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declaration {
    pub who: Id,
    pub deed: Deed,
    /// None, to choose as he usually does; one; or one for each of his attacks.
    #[serde(default)]
    pub targets: Vec<Id>,
}

/// What the phases that the engine does not roll can do to a combatant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Word {
    Damage(Dice),
    Heal(Dice),
    /// For so many rounds, or until it is cleared.
    Lay(Effect, Option<u16>),
    /// Ends the condition or modifier of this name.
    Clear(String),
    /// Cuts his ropes and breaks any hold on him.
    Free,
    /// Takes him out of the fight.
    Leave,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intervention {
    /// One roll serves for all of them, as a fireball's does.
    pub on: Vec<Id>,
    pub word: Word,
    pub label: Option<String>,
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

    pub(super) fn targets_of(&self, who: Id) -> &[Id] {
        let place = self.declarations.binary_search_by_key(&who, |declaration| declaration.who);
        place.map_or(&[], |place| &self.declarations[place].targets)
    }
}
