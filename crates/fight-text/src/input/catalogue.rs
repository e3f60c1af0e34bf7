//! What an encounter's combatants may name, apart from monsters.

use std::borrow::Cow;

use affray_fight::Armoury;
use affray_gate::{Fields, Node};

use super::powers::Library;
use super::{armoury, value};

#[derive(Clone, Debug)]
pub struct Catalogue {
    pub armoury: Cow<'static, Armoury>,
    pub powers: Library,
    /// Whether casters and monsters have their usual powers.
    pub usual_powers: bool,
}

impl Catalogue {
    pub fn built_in() -> Self {
        Self { armoury: Cow::Borrowed(armoury::built_in()), powers: Library::built_in().clone(), usual_powers: true }
    }

    /// The built-in rows, those of the files that an encounter names, and its own.
    pub(super) fn of(root: &Node, encounter: &Fields<'_>) -> Self {
        let built_in = || Library::built_in().clone();
        let named = encounter.node("power_file");
        let named = named.and_then(|node| encounter.gate.include(node, |gate| built_in().with_file(gate)));
        Self {
            armoury: Cow::Owned(armoury::of(encounter)),
            powers: named.unwrap_or_else(built_in).with_rows(root, encounter),
            usual_powers: encounter.get("monster_powers", value::flag).unwrap_or(true),
        }
    }
}
