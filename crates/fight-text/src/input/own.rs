//! A phrase that names one of a game master's own monsters, which a page keeps as tables and not in a file.

use affray_gate::{Faults, Form, Gate, Source, json};
use serde_json::Value;

use super::catalogue::Catalogue;
use super::{bestiary, phrase};

/// The place of the monster that a phrase names, if it is one of these, and a table for the phrase that needs no list.
/// The first of a name is meant, and outranks a built-in one. `rows` has the book, and any arms and powers.
pub fn spell(text: &str, own: &[Form], rows: &Form) -> Result<Option<(usize, Value)>, Faults> {
    let own = Vec::from_iter(own.iter().map(json::table));
    let bestiary = bestiary::built_in().clone().with_entries(own.iter().rev().cloned().collect());
    let catalogue = Gate::form(rows, Catalogue::of_draft)?.value;
    let spelt = Gate::check(&Source::new("the phrase", text), |gate| {
        let draft = phrase::draft(gate, &catalogue, &bestiary)?;
        let table = bestiary.fill_out(gate, &draft, true)?;
        let named = draft.text_of("monster").and_then(|name| bestiary.get(name)).map(json::json);
        let place = named.and_then(|named| own.iter().position(|it| json::json(it) == named));
        Some(place.map(|place| (place, json::json(&table))))
    });
    Ok(spelt.map_err(Faults::unplaced)?.value)
}
