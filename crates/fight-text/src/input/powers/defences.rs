//! What one combatant is proof against, and what gets through another's proof.

use std::collections::BTreeMap;

use affray_fight::{Defences, SaveKind};
use affray_gate::{Fields, Gate, Problem, Value};

use super::{keys, saves};
use crate::input::sheet::Sheet;

pub fn compile(gate: &Gate, sheet: &Sheet) -> Defences {
    let defences = Defences {
        saves: sheet.save.or_default(),
        immune: sheet.immune.or_default(),
        resists: sheet.resists.or_default(),
        needs_plus: sheet.needs_plus.or_default(),
        hurt_by: sheet.hurt_by.or_default(),
        magic_resistance: sheet.magic_resistance.or_default(),
        tags: sheet.tags.or_default(),
    };
    if !defences.hurt_by.is_empty() && !sheet.needs_plus.is_given() && !defences.stop_all_damage() {
        let problem = Problem::new("`hurt_by` lists the exceptions to `needs_plus`, which is not given");
        let help = "give `needs_plus = 1` for any magic weapon, or make it immune to `damage`";
        sheet.hurt_by.fault(gate, problem.help(help));
    }
    if let Some(both) = defences.resists.iter().find(|word| defences.immune.contains(word)) {
        sheet.resists.fault(gate, Problem::new(format!("`{both}` is in both `immune` and `resists`")).help("keep one"));
    }
    defences
}

/// One chance for every kind, or a table of some.
pub fn saves(fields: &Fields<'_>, key: &str) -> Option<BTreeMap<SaveKind, i32>> {
    let by_kind = fields.node(key).filter(|node| matches!(node.value, Value::Table(_)));
    let by_kind = by_kind.and_then(|node| fields.gate.fields(node, "the saving throws", keys::SAVE_CHANCES));
    let chance = |kind: SaveKind| match &by_kind {
        Some(table) => saves::chance(table, kind.name()),
        None => saves::chance(fields, key),
    };
    Some(SaveKind::ALL.into_iter().filter_map(|kind| Some((kind, chance(kind)?))).collect())
}
