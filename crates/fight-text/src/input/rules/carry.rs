//! Taking a combatant's table from one book to another, where a bare figure may mean something else.

use std::collections::BTreeMap;
use std::sync::Arc;

use affray_fight::RuleBook;
use affray_gate::{Form, Gate};
use serde_json::json;

use super::{Chosen, descending};
use crate::input::Sheet;
use crate::input::catalogue::Catalogue;

/// Rewrites each such figure so that it keeps its meaning, and tells of any that cannot. A key that does not read is
/// left for the gate to report.
pub fn carry(entry: &mut Form, from: &Chosen, to: &RuleBook) -> Vec<String> {
    let (catalogue, written) = (Arc::new(Catalogue::under(from.clone())), entry.clone());
    let read = |key: &str| {
        let alone = json!({ key: written.get(key)? });
        Some(Gate::form(&alone, |gate, root| Sheet::of_draft(gate, root, &catalogue)).ok()?.value)
    };
    let (name, mut losses) = (written.get("name").and_then(|it| it.as_str()).unwrap_or("Someone"), Vec::new());
    if let Some(ac) = read("ac").and_then(|it| it.ac.value()) {
        entry.insert("ac".into(), ac.into());
        if descending(to, ac) != ac {
            losses.push(format!("{name}'s AC of {ac} will be read as ascending."));
        }
    }
    if from.book.die() == to.die() {
        return losses;
    }
    let abilities = [
        ("str", "Strength", "damage", read("str").and_then(|it| it.str.value())),
        ("dex", "Dexterity", "AC", read("dex").and_then(|it| it.dex.value())),
    ];
    for (key, called, also, ability) in abilities {
        let Some(ability) = ability else { continue };
        let percent = format!("{:+}%", ability.to_hit);
        if from.book.matrix.is_some() && !written[key].as_str().is_some_and(|it| it.ends_with('%')) {
            losses.push(format!("{name}'s {called} becomes {percent} to hit, with no bearing on {also}."));
        }
        entry.insert(key.into(), percent.into());
    }
    if let Some(saves) = read("save").and_then(|it| it.save.value()) {
        let by_kind = BTreeMap::from_iter(saves.iter().map(|(kind, chance)| (kind.name(), format!("{chance}%"))));
        let save = if written["save"].is_object() { json!(by_kind) } else { json!(by_kind.values().next()) };
        entry.insert("save".into(), save);
    }
    losses
}
