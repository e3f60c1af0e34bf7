//! What an encounter's combatants may name, apart from monsters.

use std::borrow::Cow;

use affray_fight::Armoury;
use affray_gate::{Fields, Gate, Node};

use super::powers::Library;
use super::{armoury, keys, value};

#[derive(Clone, Debug)]
pub struct Catalogue {
    pub armoury: Cow<'static, Armoury>,
    pub powers: Library,
    /// Whether casters and monsters have their usual powers.
    pub usual_powers: bool,
}

impl Catalogue {
    pub fn built_in() -> Self {
        Self { armoury: Cow::Borrowed(armoury::built_in()), powers: Library::default(), usual_powers: true }
    }

    /// The built-in rows, those of the files that an encounter names, and its own.
    pub(super) fn of_draft(gate: &Gate, root: &Node) -> Option<Self> {
        Some(Self::of(root, &gate.fields(root, "an encounter", keys::ENCOUNTER)?))
    }

    pub(super) fn of(root: &Node, encounter: &Fields<'_>) -> Self {
        let named = encounter.node("power_file");
        let named = named.and_then(|node| encounter.gate.include(node, |gate| Library::default().with_file(gate)));
        Self {
            armoury: Cow::Owned(armoury::of(encounter)),
            powers: named.unwrap_or_default().with_rows(root, encounter),
            usual_powers: encounter.get("monster_powers", value::flag).unwrap_or(true),
        }
    }
}
