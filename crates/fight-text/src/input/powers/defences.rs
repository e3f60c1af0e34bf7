//! What one combatant is proof against, and what gets through another's proof.

use std::collections::BTreeMap;

use affray_fight::{Defences, SaveKind};
use affray_gate::{Fields, Problem, Value};

use super::{Library, keys, saves, vocabulary};
use crate::input::value;

pub fn read(fields: &Fields<'_>, library: &Library) -> Defences {
    // The library is asked only for a key that is there, since its first use reads the built-in list.
    let harms = |key| {
        if fields.has(key) { library.words().harms(fields, key, |it| it == Defences::ALL_DAMAGE) } else { Vec::new() }
    };
    let defences = Defences {
        saves: own_saves(fields),
        immune: harms("immune"),
        resists: harms("resists"),
        needs_plus: fields.get("needs_plus", value::whole(0..=*value::PLUS.end())).unwrap_or(0),
        hurt_by: if fields.has("hurt_by") { library.words().kinds(fields, "hurt_by") } else { Vec::new() },
        magic_resistance: fields.get("magic_resistance", value::chance).unwrap_or(0),
        tags: vocabulary::words(fields, "tags", vocabulary::tag),
    };
    if !defences.hurt_by.is_empty() && !fields.has("needs_plus") && !defences.stop_all_damage() {
        let problem = Problem::new("`hurt_by` lists the exceptions to `needs_plus`, which is not given");
        fields.fault(
            "hurt_by",
            problem.help("give `needs_plus = 1` for any magic weapon, or make it immune to `damage`"),
        );
    }
    if let Some(both) = defences.resists.iter().find(|word| defences.immune.contains(word)) {
        fields.fault("resists", Problem::new(format!("`{both}` is in both `immune` and `resists`")).help("keep one"));
    }
    defences
}

/// What its weapons are made of, or charged with.
pub fn weapon_kind(fields: &Fields<'_>) -> Option<String> {
    fields.get("weapon_kind", |node| vocabulary::kind(value::text(node)?))
}

/// One chance for every kind, or a table of some.
fn own_saves(fields: &Fields<'_>) -> BTreeMap<SaveKind, i32> {
    let by_kind = fields.node("save").filter(|node| matches!(node.value, Value::Table(_)));
    let by_kind = by_kind.and_then(|node| fields.gate.fields(node, "the saving throws", keys::SAVE_CHANCES));
    let chance = |kind: SaveKind| match &by_kind {
        Some(table) => saves::chance(table, kind.name()),
        None => saves::chance(fields, "save"),
    };
    SaveKind::ALL.into_iter().filter_map(|kind| Some((kind, chance(kind)?))).collect()
}
