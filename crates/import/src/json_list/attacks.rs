//! Attacks that JSON gives as objects, written as a stat block would have them.

use serde_json::Value as Json;

use super::flatten;
use crate::Form;
use crate::attacks::is_weapon;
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
            None if heads_a_part(key) => row.put_part(key, &text),
            _ => rest.push(format!("attack {key} {text}")),
        }
    }
    (!name.is_empty() || !harms.is_empty()).then(|| {
        rest.iter().for_each(|text| row.put(Field::Unknown, text));
        format!("{count} {name} ({})", harms.join(" + ")).replace(" ()", "")
    })
}

/// A Foundry actor's weapons are its attacks. Those of one pattern, which is a colour, are made together.
/// With no pattern, teeth and claws go together, and a hand weapon is used alone.
pub(super) fn put_items(row: &mut Row, items: &[Json]) {
    let mut routines: Vec<(String, Vec<String>)> = Vec::new();
    for item in items.iter().take(100) {
        let (name, data) = (flatten(&item["name"]), item.get("system").unwrap_or(&item["data"]));
        match item["type"].as_str() {
            Some("weapon") => {
                // The count may be in its name instead, and `@hp.value` is a formula that only Foundry can work out.
                let count = flatten(&data["counter"]["max"]).parse::<u32>().ok().filter(|&count| count > 1);
                let count = count.filter(|_| !pattern!(r"^\d|\(\d+\)$|[x×] ?\d+\)?$").is_match(&name));
                let count = count.map_or(String::new(), |count| format!("{count} x "));
                let damage = Some(flatten(&data["damage"])).filter(|it| !is_blank(it) && !it.starts_with('@'));
                let attack = format!("{count}{name} ({})", damage.as_deref().unwrap_or("special"));
                let colour = data["pattern"].as_str().filter(|it| *it != "transparent").map(str::to_owned);
                let pattern = colour.or(is_weapon(&name).then_some(name)).unwrap_or_default();
                match routines.iter_mut().find(|it| it.0 == pattern) {
                    Some((_, attacks)) => attacks.push(attack),
                    None => routines.push((pattern, vec![attack])),
                }
            }
            Some("ability" | "feature" | "spell") => row.put(Field::Special, &name),
            _ => {}
        }
    }
    let routines: Vec<_> = routines.into_iter().map(|(_, attacks)| attacks.join(" and ")).collect();
    row.put(Field::Attacks, &routines.join(" or "));
}
