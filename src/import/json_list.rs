//! JSON: a list of monsters, an object that holds such a list, or an object of them by name.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::Found;
use super::row::{Field, Row};
use crate::input::{Problem, Source, limits};

pub(super) fn looks_like(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), _) | (Some('['), Some('{' | ']')))
}

pub(super) fn read(source: &Source) -> Result<Found, Problem> {
    let text = &source.text;
    let bad = |error: serde_json::Error| Problem::new(format!("{} is not valid JSON: {error}", source.name));
    let mut found = Found::default();
    let (mut line, mut counted) = (1, 0);
    for (name, raw) in entries(text).map_err(bad)?.into_iter().take(limits::IMPORTED + 1) {
        let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let mut row = Row::at(line);
        match serde_json::from_str(raw.get()).map_err(bad)? {
            Json::Object(fields) => fields.iter().for_each(|(key, value)| match Field::called(key) {
                Some(field) => row.put(field, &flatten(value, if field == Field::Damage { "/" } else { ", " })),
                None if found.unused.len() < 30 && !found.unused.contains(key) => found.unused.push(key.clone()),
                None => {}
            }),
            _ => row.flaw = Some("it is not an object of keys and values".into()),
        }
        row.put(Field::Name, &name);
        found.rows.push(row);
    }
    Ok(found)
}

/// Each entry as written, so that its line can be found, with its key if it has one.
fn entries(text: &str) -> serde_json::Result<Vec<(String, &RawValue)>> {
    let list = |text| {
        serde_json::from_str::<Vec<&RawValue>>(text)
            .map(|items| items.into_iter().map(|raw| (String::new(), raw)).collect())
    };
    if text.trim_start().starts_with('[') {
        return list(text);
    }
    let mut fields: Vec<_> = serde_json::from_str::<BTreeMap<String, &RawValue>>(text)?.into_iter().collect();
    fields.sort_by_key(|field| field.1.get().as_ptr().addr());
    let is_one_monster = fields.iter().any(|(key, _)| matches!(Field::called(key), Some(Field::Ac | Field::HitDice)));
    match fields.iter().find(|(_, raw)| raw.get().starts_with('[') && looks_like(raw.get())) {
        _ if is_one_monster => Ok(vec![(String::new(), serde_json::from_str(text)?)]),
        Some((_, raw)) => list(raw.get()),
        None => Ok(fields),
    }
}

/// `[{"count": 2, "name": "claw", "damage": "1d3"}]` reads as a stat block's `2 claw (1d3)`.
fn flatten(value: &Json, between: &str) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(|item| flatten(item, between)).collect::<Vec<_>>().join(between),
        Json::Object(fields) => {
            let part = |wanted: &[Field]| {
                let field = fields.iter().find(|(key, _)| {
                    Field::called(key).is_some_and(|field| wanted.contains(&field))
                        || wanted[0] == Field::Count && *key == "number"
                });
                field.map_or(String::new(), |(_, value)| flatten(value, between))
            };
            match (
                part(&[Field::Count, Field::Attacks]),
                part(&[Field::Name, Field::Key("weapon")]),
                part(&[Field::Damage]),
            ) {
                (_, name, damage) if name.is_empty() && damage.is_empty() => value.to_string(),
                (count, name, damage) => format!("{count} {name} ({damage})").replace(" ()", ""),
            }
        }
        other => other.to_string(),
    }
}
