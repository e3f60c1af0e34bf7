//! JSON: a list of monsters, an object that holds such a list, an object of them by name, or one to a line.

use serde_json::Value as Json;

use super::row::{Field, Row};
use super::{Found, Table};
use crate::input::{Problem, Source, limits};

/// The lenient reader has no limit of its own.
const DEEPEST: usize = 128;

pub(super) fn looks_like(text: &str) -> bool {
    let lines = unfenced(text).lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let mut marks = lines.flat_map(str::chars).filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), _) | (Some('['), Some('{' | ']')))
}

/// Without the code fence that it was pasted in.
fn unfenced(text: &str) -> &str {
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced.map_or(text, |inside| inside.trim_start_matches(char::is_alphanumeric))
}

pub(super) fn read(source: &Source) -> Result<Found, Problem> {
    let root = parse(unfenced(&source.text))
        .map_err(|error| Problem::new(format!("{} is not valid JSON: {error}", source.name)))?;
    let (mut found, mut entries) = (Found::default(), Vec::new());
    gather("", &root, &mut entries);
    let mut finder = Finder { rest: &source.text, line: 1 };
    for (key, entry) in entries.into_iter().take(limits::IMPORTED + 1) {
        let mut row = Row::default();
        match entry {
            Json::Object(fields) => put_all(&mut row, fields, &mut found.unused),
            _ => row.flaw = Some("it is not an object of keys and values".into()),
        }
        row.put(Field::Name, key);
        let name = entry
            .as_object()
            .and_then(|it| it.iter().find(|(key, _)| Field::called(key) == Some(Field::Name))?.1.as_str());
        row.line = finder.line_of(name.unwrap_or(key));
        found.rows.push(row);
    }
    Ok(found)
}

/// Strictly, then as one value to a line, and then allowing comments, spare commas and bare keys.
fn parse(text: &str) -> Result<Json, String> {
    let values = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Json>, _>>();
    let mut depths = text.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(b"[{".contains(&byte))).saturating_sub(usize::from(b"]}".contains(&byte)));
        Some(*depth)
    });
    match values {
        Ok(values) => Ok(Json::Array(values)),
        Err(strict) if depths.any(|depth| depth > DEEPEST) => Err(strict.to_string()),
        Err(strict) => json5::from_str(text).map_err(|_| strict.to_string()),
    }
}

/// Finds each entry's line by its name, going through the text once.
struct Finder<'a> {
    rest: &'a str,
    line: usize,
}

impl Finder<'_> {
    fn line_of(&mut self, name: &str) -> usize {
        /// An entry with a long description is not longer than this.
        const AHEAD: usize = 100_000;
        let plain = name.split(|c: char| !c.is_ascii() || "\"\\/'&<>".contains(c)).next().unwrap_or("");
        let quoted = if plain == name { format!("\"{name}\"") } else { format!("\"{plain}") };
        let ahead = &self.rest[..self.rest.floor_char_boundary(AHEAD)];
        if let Some(place) = ahead.find(&quoted).filter(|_| !name.is_empty()) {
            self.line += self.rest[..place].matches('\n').count();
            self.rest = &self.rest[place + 1..];
        }
        self.line
    }
}

/// Every monster in a value, with its key if it has one.
fn gather<'a>(key: &'a str, value: &'a Json, entries: &mut Vec<(&'a str, &'a Json)>) {
    let holds_objects =
        |value: &Json| value.is_object() || value.as_array().is_some_and(|items| items.iter().any(Json::is_object));
    match value {
        Json::Array(items) => items.iter().for_each(|item| gather("", item, entries)),
        Json::Object(fields) if !is_monster(fields, 0) && fields.values().any(holds_objects) => {
            fields.iter().filter(|it| holds_objects(it.1)).for_each(|(key, value)| gather(key, value, entries));
        }
        _ => entries.push((key, value)),
    }
}

/// The keys under which a virtual table, or a tidy author, keeps the figures.
fn is_wrapper(key: &str) -> bool {
    ["system", "data", "stats", "statblock", "attributes", "details", "combat"].contains(&key.to_lowercase().as_str())
}

fn is_monster(fields: &Table, depth: usize) -> bool {
    fields.iter().any(|(key, value)| match value {
        Json::Object(inner) if is_wrapper(key) && depth < 2 => is_monster(inner, depth + 1),
        _ => matches!(Field::called(key), Some(Field::Ac | Field::AscendingAc | Field::HitDice | Field::HitPoints)),
    })
}

fn put_all(row: &mut Row, fields: &Table, unused: &mut Vec<String>) {
    for (key, value) in fields {
        match (Field::called(key), value) {
            (None, Json::Object(inner)) if is_wrapper(key) => put_all(row, inner, unused),
            (None, Json::Array(items)) if key == "items" => put_items(row, items),
            (Some(Field::HitPoints), Json::Object(inner)) => {
                row.put(Field::HitDice, &inner.get("hd").map(flatten).unwrap_or_default());
                let full = ["max", "value", "average"].iter().find_map(|key| inner.get(*key)).filter(|hp| **hp != 0);
                row.put(Field::HitPoints, &full.map(flatten).unwrap_or_default());
            }
            (Some(Field::Save), Json::Object(inner)) if inner.contains_key("death") => {
                let kinds = [("D", "death"), ("W", "wand"), ("P", "paralysis"), ("B", "breath"), ("S", "spell")];
                let saves =
                    kinds.map(|(letter, kind)| format!("{letter}{}", inner.get(kind).map(flatten).unwrap_or_default()));
                row.put(Field::Save, &saves.join(" "));
            }
            (Some(Field::Morale), zero) if *zero == 0 => {}
            (Some(field), _) => row.put(field, &flatten(value)),
            (None, _) if unused.len() < 30 && !unused.contains(key) => unused.push(key.clone()),
            (None, _) => {}
        }
    }
}

/// A Foundry actor's weapons are its attacks. Those of one pattern are made together.
fn put_items(row: &mut Row, items: &[Json]) {
    let (mut attacks, mut last_pattern) = (String::new(), None);
    for item in items.iter().take(100) {
        let (name, data) = (flatten(&item["name"]), item.get("system").unwrap_or(&item["data"]));
        match item["type"].as_str() {
            Some("weapon") => {
                let joint = match last_pattern.replace(&data["pattern"]) {
                    None => "",
                    Some(last) if *last == data["pattern"] => " and ",
                    Some(_) => " or ",
                };
                let count = data["counter"]["max"].as_u64().unwrap_or(1).max(1);
                attacks += &format!("{joint}{count} x {name} ({})", flatten(&data["damage"]));
            }
            Some("ability" | "feature" | "spell") => row.put(Field::Special, &name),
            _ => {}
        }
    }
    row.put(Field::Attacks, &attacks);
}

/// `[{"count": 2, "name": "claw", "damage": "1d3"}]` reads as a stat block's `2 claw (1d3)`.
fn flatten(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(flatten).collect::<Vec<_>>().join(", "),
        Json::Object(fields) if let Some(value) = fields.get("value") => flatten(value),
        Json::Object(fields) => {
            let part = |wanted: &[Field]| {
                let field = fields.iter().find(|(key, _)| {
                    Field::called(key).is_some_and(|field| wanted.contains(&field))
                        || wanted[0] == Field::Count && *key == "number"
                });
                field.map_or(String::new(), |(_, value)| flatten(value))
            };
            let effect = fields.get("effect").map_or(String::new(), flatten) + &part(&[Field::Special]);
            let damage = [part(&[Field::Damage]), effect]
                .into_iter()
                .filter(|it| !it.is_empty())
                .collect::<Vec<_>>()
                .join(" + ");
            match (part(&[Field::Count, Field::Attacks]), part(&[Field::Name, Field::Key("weapon")])) {
                (_, name) if name.is_empty() && damage.is_empty() => value.to_string(),
                (count, name) => format!("{count} {name} ({damage})").replace(" ()", ""),
            }
        }
        other => other.to_string(),
    }
}
