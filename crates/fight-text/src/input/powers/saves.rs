//! An encounter's own table of saving throws.

use std::sync::Arc;

use affray_fight::{Die, SaveKind, SaveRow, SaveTable};
use affray_gate::{Fields, Gate, Node, Problem, Value};

use super::keys;
use crate::input::value;
use crate::limits;

/// From the file that `saves` names, or the table that it is.
pub fn read(encounter: &Fields<'_>, key: &str) -> Option<Arc<SaveTable>> {
    let (node, gate) = (encounter.node(key)?, encounter.gate);
    let table = match node.value {
        Value::Table(_) => table(gate, node),
        _ => gate.include(node, |gate| table(gate, &gate.toml()?)),
    };
    table.map(Arc::new)
}

/// A class that is not given keeps its built-in rows.
fn table(gate: &Gate, node: &Node) -> Option<SaveTable> {
    let fields = gate.fields(node, "the saving throws", keys::SAVES)?;
    let mut table = SaveTable::built_in().clone();
    for (class, rows) in [("fighter", &mut table.fighter), ("cleric", &mut table.cleric), ("mage", &mut table.mage)] {
        let given: Vec<_> = fields.rows(class, limits::LEVEL.into()).map(|node| row(gate, node)).collect();
        let Some(given) = given.into_iter().collect::<Option<Vec<_>>>().filter(|_| fields.has(class)) else { continue };
        if given.first().is_none_or(|row| row.level != 1) || !given.is_sorted_by(|a, b| a.level < b.level) {
            fields.fault(class, Problem::new(format!("the {class}'s rows must start at level 1, and rise")));
        }
        *rows = given;
    }
    Some(table)
}

fn row(gate: &Gate, node: &Node) -> Option<SaveRow> {
    let fields = gate.fields(node, "a row of saving throws", keys::SAVE_ROW)?;
    let level = fields.need("level", "1", value::whole(1..=limits::LEVEL));
    let [poison, wand, paralysis, breath, spell] =
        SaveKind::ALL.map(|kind| fields.need(kind.name(), "45", Ok).and_then(|_| chance(&fields, kind.name())));
    Some(SaveRow { level: level?, poison: poison?, wand: wand?, paralysis: paralysis?, breath: breath?, spell: spell? })
}

/// A percent chance to save, which is easily confused with the roll needed on d20.
pub(super) fn chance(fields: &Fields<'_>, key: &str) -> Option<i32> {
    let chance = i32::from(fields.get(key, value::chance)?);
    let is_marked = fields.node(key).and_then(Node::scalar).is_some_and(|text| text.ends_with('%'));
    if (1..20).contains(&chance) && !is_marked {
        let problem = Problem::new(format!("a save of {chance} is read as {chance}%, not as the roll needed on d20"));
        let help = format!("needing {chance} on d20 is {}; write {chance}% if you mean it", Die::chance_of(chance));
        fields.warn(key, problem.help(help));
    }
    Some(chance)
}
