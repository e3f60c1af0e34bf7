//! What an encounter's combatants may name, apart from monsters.

use std::borrow::Cow;
use std::sync::Arc;

use affray_fight::{Armoury, RuleBook};
use affray_gate::{Fields, Gate, Node};

use super::powers::Library;
use super::rules::{self, Chosen};
use super::{armoury, keys, value};

#[derive(Clone, Debug)]
pub struct Catalogue {
    pub armoury: Cow<'static, Armoury>,
    pub powers: Library,
    /// Whether casters and monsters have their usual powers.
    pub usual_powers: bool,
    pub rules: Chosen,
}

impl Catalogue {
    pub fn built_in() -> Self {
        Self::under(Chosen::default())
    }

    pub fn under(rules: Chosen) -> Self {
        Self { armoury: Cow::Borrowed(armoury::built_in()), powers: Library::default(), usual_powers: true, rules }
    }

    pub fn book(&self) -> &Arc<RuleBook> {
        &self.rules.book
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
            rules: encounter.node(rules::KEY).and_then(|node| Chosen::read(encounter.gate, node)).unwrap_or_default(),
        }
    }
}
