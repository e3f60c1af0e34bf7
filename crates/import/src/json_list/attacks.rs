//! Attacks that JSON gives as objects, written as a stat block would have them.

use serde_json::Value as Json;

use super::fields::{flatten, put_ability};
use crate::Form;
use crate::row::{Field, Row, heads_a_part};
use crate::text::{is_blank, pattern};

/// `[{"count": 2, "name": "claw", "damage": "1d3"}]` is `2 claw (1d3)`.
pub(super) fn written(row: &mut Row, value: &Json) -> String {
    match value {
        Json::Array(items) => items.iter().map(|item| written(row, item)).collect::<Vec<_>>().join(", "),
        Json::Object(fields) if !fields.contains_key("value") => {
            attack(row, fields).unwrap_or_else(|| value.to_string())
        }
        other => flatten(other),
    }
}

/// `None` if it has neither a name nor damage. Keys that mean nothing to us go to the row's note.
fn attack(row: &mut Row, fields: &Form) -> Option<String> {
    let (mut count, mut name, mut harms, mut rest) = (String::new(), String::new(), Vec::new(), Vec::new());
    for (key, text) in fields.iter().map(|(key, value)| (key, flatten(value))).filter(|it| !is_blank(&it.1)) {
        let is_figure = text.parse::<u32>().is_ok();
        match Field::called(key) {
            Some(Field::Count | Field::Attacks) if is_figure => count = text,
            None if is_figure && pattern!(r"^(?:num|number|no|times|amount)$").is_match(key) => count = text,
            Some(Field::Name | Field::Key("weapon")) => name = text,
            Some(Field::Kind | Field::Attacks) if !fields.contains_key("name") => name = text,
            Some(Field::Damage) => harms.insert(0, text),
            Some(Field::Special) => harms.push(text),
            None if key == "effect" => harms.push(text),
            Some(Field::Description) => harms.push(damage_in(row, &name, &text)),
            None if heads_a_part(key) => row.put_part(key, &text),
            _ => rest.push(format!("attack {key} {text}")),
        }
    }
    (!name.is_empty() || !harms.is_empty()).then(|| {
        rest.iter().for_each(|text| row.put(Field::Unknown, text));
        format!("{count} {name} ({})", harms.join(" + ")).replace(" ()", "")
    })
}

/// The damage in an action's description, such as `+2 to hit, 2 (1d4) damage + poison`. A long one is read as a paragraph too.
fn damage_in(row: &mut Row, name: &str, text: &str) -> String {
    /// More than this is prose.
    const SHORT: usize = 50;
    let short = pattern!(r"(?:d20|[-+]\d+) to hit,? ?|\d+ \(([-+\dd ]+)\)").replace_all(text, "$1");
    if short.len() <= SHORT {
        return short.into_owned();
    }
    put_ability(row, name, text);
    pattern!(r"\d*d\d+(?: ?[-+] ?\d+\b)?").find(&short).map_or("special", |it| it.as_str()).to_owned()
}
