//! What one combatant is proof against, and what gets through another's proof.

use std::collections::BTreeMap;

use affray_fight::{Defences, Die, RuleBook, SaveKind, SaveTable};
use affray_gate::{Fields, Gate, Node, Problem, Value};

use super::{keys, saves};
use crate::input::sheet::Sheet;

pub fn compile(gate: &Gate, sheet: &Sheet) -> Defences {
    let defences = Defences {
        saves: saves_as(sheet).into_iter().flatten().chain(sheet.save.or_default()).collect(),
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

fn saves_as(sheet: &Sheet) -> Option<[(SaveKind, i32); SaveKind::ALL.len()]> {
    let (class, folk) = sheet.save_as.value()?;
    Some(SaveKind::ALL.map(|kind| match &sheet.catalogue.book().matrix {
        Some(matrix) => (kind, Die::chance_of(matrix.row(class, folk).saves[kind as usize])),
        None => (kind, SaveTable::built_in().chance(class, kind).0),
    }))
}

/// One chance for every kind, or a table of some. Under a book with a matrix they are the rolls needed, unless one
/// is too high for that.
pub fn saves(fields: &Fields<'_>, key: &str, book: &RuleBook) -> Option<BTreeMap<SaveKind, i32>> {
    let by_kind = fields.node(key).filter(|node| matches!(node.value, Value::Table(_)));
    let by_kind = by_kind.and_then(|node| fields.gate.fields(node, "the saving throws", keys::SAVE_CHANCES));
    let place = |kind: SaveKind| by_kind.as_ref().map_or((fields, key), |table| (table, kind.name()));
    let bare = |kind| place(kind).0.node(place(kind).1).and_then(Node::scalar)?.trim().parse::<i32>().ok();
    let are_rolls =
        book.matrix.is_some() && SaveKind::ALL.into_iter().filter_map(bare).all(|it| (1..=20).contains(&it));
    let chance = |kind| {
        bare(kind).filter(|_| are_rolls).map(Die::chance_of).or_else(|| saves::chance(place(kind).0, place(kind).1))
    };
    Some(SaveKind::ALL.into_iter().filter_map(|kind| Some((kind, chance(kind)?))).collect())
}
