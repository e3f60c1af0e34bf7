//! JSON: a list of monsters, an object that holds such a list, an object of them by name, or one to a line.

mod attacks;
mod fields;
mod foundry;

use affray_gate::{Problem, Source};
use serde_json::Value as Json;

pub(crate) use fields::put_all;
use fields::{is_wrapper, under};

use crate::description::Voice;
use crate::row::{Field, Row};
use crate::text::pattern;
use crate::{Form, Found, limits, prose};

/// How deeply JSON may nest. json5 has no limit of its own.
const DEEPEST: usize = 128;

pub(crate) fn looks_like(text: &str) -> bool {
    let lines = unfenced(text).lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let mut marks = lines.flat_map(str::chars).filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), _) | (Some('['), Some('{' | ']')))
}

/// The text without any Markdown code fence around it, or the script that gives it a name.
fn unfenced(text: &str) -> &str {
    let start = &text[..text.floor_char_boundary(2000)];
    if let Some(found) =
        pattern!(r"^(?:\s*//.*\n)*\s*(?:export default|(?:export )?(?:const|let|var) \w+ ?=|module\.exports ?=)")
            .find(start)
    {
        return &text[found.end()..text.rfind(['}', ']']).map_or(0, |last| last + 1).max(found.end())];
    }
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced.map_or(text, |inside| inside.trim_start_matches(char::is_alphanumeric))
}

pub(crate) fn read(source: &Source) -> Result<Found, Problem> {
    let root = parse(unfenced(&source.text))
        .map_err(|error| Problem::new(format!("{} is not valid JSON: {error}", source.name)))?;
    let (mut found, mut entries) = (Found::default(), Vec::new());
    gather("", &root, None, &mut entries);
    let mut line_of = finder(&source.text);
    for Entry { key, value: entry, family } in entries.into_iter().take(limits::IMPORTED + 1) {
        let mut row = Row::default();
        match entry {
            Json::Object(fields) => put_all(&mut row, fields, &mut found.unused),
            _ => row.flaw = Some("it is not an object of keys and values".into()),
        }
        if let Some(family) = family {
            join(&mut row, family, entry);
        }
        row.put(Field::Name, key);
        let name = entry
            .as_object()
            .and_then(|it| it.iter().find(|(key, _)| Field::called(key) == Some(Field::Name))?.1.as_str());
        row.line = line_of(name.unwrap_or(key));
        found.rows.push(row);
    }
    Ok(found)
}

/// Reads strict JSON, or else one value to a line, or else JSON5 with its comments, spare commas and bare keys.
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
fn finder(mut rest: &str) -> impl FnMut(&str) -> usize {
    let mut line = 1;
    move |name| {
        /// An entry with a long description is not longer than this.
        const AHEAD: usize = 100_000;
        let plain = name.split(|c: char| !c.is_ascii() || "\"\\/'&<>".contains(c)).next().unwrap_or("");
        let quoted = if plain == name { format!("\"{name}\"") } else { format!("\"{plain}") };
        let ahead = &rest[..rest.floor_char_boundary(AHEAD)];
        if let Some(place) = ahead.find(&quoted).filter(|_| !name.is_empty()) {
            line += rest[..place].matches('\n').count();
            rest = &rest[place + 1..];
        }
        line
    }
}

struct Entry<'a> {
    key: &'a str,
    value: &'a Json,
    /// The named object that it is a variant of.
    family: Option<&'a Form>,
}

/// Every monster in a value, with its key if it has one.
fn gather<'a>(key: &'a str, value: &'a Json, family: Option<&'a Form>, entries: &mut Vec<Entry<'a>>) {
    let holds_objects =
        |value: &Json| value.is_object() || value.as_array().is_some_and(|items| items.iter().any(Json::is_object));
    match value {
        Json::Array(items) => items.iter().for_each(|item| gather("", item, family, entries)),
        Json::Object(fields) if !is_monster(fields, 0) && fields.values().any(holds_objects) => {
            let (own, known) = (Some(fields).filter(|it| it.get("name").is_some_and(Json::is_string)), entries.len());
            fields
                .iter()
                .filter(|it| holds_objects(it.1))
                .for_each(|(key, value)| gather(key, value, own.or(family), entries));
            // The parts of something that is no monster are not each worth a complaint.
            if own.is_some()
                && !entries[known..].iter().any(|it| it.value.as_object().is_some_and(|it| is_monster(it, 0)))
            {
                entries.splice(known.., [Entry { key, value, family }]);
            }
        }
        _ => entries.push(Entry { key, value, family }),
    }
}

/// A variant with no name of its own has its family's. What that says may be true of only some of them.
fn join(row: &mut Row, family: &Form, variant: &Json) {
    let own = variant.as_object().and_then(|it| under(it, "variant subtype type size"));
    if let Some(own) = own.filter(|_| row.get(Field::Name).is_none()) {
        row.put(Field::Name, &format!("{}, {own}", under(family, "name").unwrap_or_default()));
        let text = under(family, "description desc text").unwrap_or_default();
        row.is_clipped |= text.len() > limits::PROSE;
        row.describe(&prose::without_markup(&text[..text.floor_char_boundary(limits::PROSE)]), Voice::Hearsay);
    }
}

fn is_monster(fields: &Form, depth: usize) -> bool {
    fields.iter().any(|(key, value)| match value {
        Json::Object(inner) if is_wrapper(key) && depth < 2 => is_monster(inner, depth + 1),
        _ => matches!(Field::called(key), Some(Field::Ac | Field::AscendingAc | Field::HitDice | Field::HitPoints)),
    })
}
