//! JSON: a list of monsters, an object that holds such a list, an object of them by name, or one to a line.

mod attacks;
mod foundry;

use affray_gate::words::fold;
use affray_gate::{Problem, Source};
use serde_json::Value as Json;

use crate::description::Voice;
use crate::row::{Field, Row, heads_a_part};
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
        row.describe(&prose::without_markup(&text[..text.floor_char_boundary(limits::PROSE)]), Voice::Hearsay);
    }
}

/// The keys under which a virtual table, or a tidy author, keeps the figures.
fn is_wrapper(key: &str) -> bool {
    ["system", "data", "stats", "statblock", "attributes", "details", "combat", "scores", "attr", "abilityscores"]
        .contains(&key.to_lowercase().as_str())
}

fn is_monster(fields: &Form, depth: usize) -> bool {
    fields.iter().any(|(key, value)| match value {
        Json::Object(inner) if is_wrapper(key) && depth < 2 => is_monster(inner, depth + 1),
        _ => matches!(Field::called(key), Some(Field::Ac | Field::AscendingAc | Field::HitDice | Field::HitPoints)),
    })
}

pub(crate) fn put_all(row: &mut Row, fields: &Form, unused: &mut Vec<String>) {
    put_fields(row, fields, unused);
    drop_defaults(row);
    // A statblock's actions may only repeat its attacks, for a dice roller.
    if let Some(actions) = fields.get("actions").filter(|_| row.get(Field::Damage).is_none()) {
        let text = attacks::written(row, actions);
        row.set(Field::Attacks, &text);
    }
    if let Some(Json::Array(items)) = fields.get("items") {
        let dexterity = row.get(Field::Key("dex")).and_then(|it| it.parse().ok());
        foundry::put_items(row, items, dexterity);
    }
}

/// A virtual table keeps both armour classes, and leaves at its default whichever is not in use.
fn drop_defaults(row: &mut Row) {
    let figure = |field| row.get(field)?.parse::<i16>().ok();
    match (figure(Field::Ac), figure(Field::AscendingAc)) {
        (Some(0), Some(0)) => [Field::Ac, Field::AscendingAc].into_iter().for_each(|field| row.set(field, "")),
        (Some(9), Some(10)) if row.is_a_character() => {
            [Field::Ac, Field::AscendingAc].into_iter().for_each(|field| row.set(field, ""))
        }
        (Some(down @ (0 | 9)), Some(up @ 11..)) if !(19..=20).contains(&down.saturating_add(up)) => {
            row.set(Field::Ac, &format!("{} [{up}]", 19 - up));
            let reason = format!("its AC, {down}, disagrees with its ascending AC, {up}, and was taken to be unused");
            row.doubts.push((up.to_string(), reason));
        }
        _ => {}
    }
}

/// An ability with a name, and perhaps a paragraph.
fn put_ability(row: &mut Row, name: &str, text: &str) {
    match prose::without_markup(text).replace('\n', " ").trim() {
        "" => row.put(Field::Special, name),
        text => row.put(Field::Unknown, &format!("{}: {text}", name.trim_end_matches([':', '.']))),
    }
}

/// A biography may begin with lines of the stat block.
fn put_description(row: &mut Row, text: &str) {
    let mut prose = String::new();
    for line in prose::without_markup(text).lines() {
        let labelled = line.split_once(':').and_then(|(label, value)| Some((Field::called(label)?, value)));
        match labelled {
            Some((field @ (Field::Attacks | Field::Damage), value)) if row.get(field).is_none() => {
                row.put(field, value)
            }
            _ => prose += &format!("{line}\n"),
        }
    }
    row.describe(&prose, Voice::Description);
}

/// Each thing in a list of gear or spells, by its name and any damage. Spells may be kept by school or level.
fn things(value: &Json) -> Vec<String> {
    match value {
        Json::Array(items) => items.iter().flat_map(things).collect(),
        Json::Object(fields) => match under(fields, "name weapontype armourtype armortype shieldtype spellname") {
            Some(_) if fields.get("equipped") == Some(&Json::Bool(false)) => Vec::new(),
            Some(name) => vec![
                format!("{} ({})", name.replace(',', ""), under(fields, "damage dmg").unwrap_or_default())
                    .replace(" ()", ""),
            ],
            None => fields.values().filter(|it| it.is_array() || it.is_object()).flat_map(things).collect(),
        },
        Json::String(text) => vec![text.clone()],
        _ => Vec::new(),
    }
}

fn put_fields(row: &mut Row, fields: &Form, unused: &mut Vec<String>) {
    for (key, value) in fields {
        let is_scores = |inner: &Form| inner.keys().any(|key| ["str", "strength"].contains(&fold(key).as_str()));
        match (Field::called(key), value) {
            (None | Some(Field::Description), Json::Object(inner)) if is_wrapper(key) || is_wrapper(&fold(key)) => {
                put_fields(row, inner, unused)
            }
            (Some(Field::Special), Json::Object(inner)) if is_scores(inner) => put_fields(row, inner, unused),
            (None, Json::Array(_)) if key == "items" || key == "actions" => {}
            (Some(Field::Description), _) => put_description(row, &flatten(value)),
            (Some(field @ (Field::Gear | Field::Spells)), _) => things(value).iter().for_each(|it| row.put(field, it)),
            (Some(Field::Key("armor" | "shield" | "weapon")), Json::Object(_)) => {
                things(value).iter().for_each(|it| row.put(Field::Gear, it))
            }
            // Beside the other scores, `st` is strength and no saving throw.
            (Some(Field::Save), Json::Object(inner)) if inner.contains_key("score") => {
                row.put(Field::Key("str"), &flatten(value))
            }
            (Some(Field::Save), Json::Array(five)) if five.len() == 5 => {
                let saves = "DWPBS".chars().zip(five).map(|(letter, it)| format!("{letter}{}", flatten(it)));
                row.put(Field::Save, &saves.collect::<Vec<_>>().join(" "));
            }
            (None, _) if heads_a_part(key) => row.put_part(key, &flatten(value)),
            (Some(field @ (Field::Attacks | Field::Damage)), _) => {
                let text = attacks::written(row, value);
                row.put(field, &text);
            }
            (Some(Field::Ac), Json::Object(inner)) if let Some(ac) = under(inner, "descending desc dac") => {
                row.put(Field::Ac, &ac);
                row.put(Field::AscendingAc, &under(inner, "ascending asc aac").unwrap_or_default());
            }
            (Some(Field::HitDice), Json::Object(inner)) if let Some(text) = hit_dice(inner) => {
                row.put(Field::HitDice, &text)
            }
            (Some(Field::Special), Json::Array(items)) => {
                for item in items {
                    let text = item.as_object().and_then(|it| under(it, "desc description text")).unwrap_or_default();
                    put_ability(row, &flatten(item.get("name").unwrap_or(item)), &text);
                }
            }
            (Some(Field::Special), Json::Object(inner)) if !inner.contains_key("value") => {
                inner.iter().for_each(|(name, text)| put_ability(row, name, &flatten(text)));
            }
            (Some(Field::HitPoints), Json::Object(inner)) => {
                row.put(Field::HitDice, &inner.get("hd").map(flatten).unwrap_or_default());
                let full = ["max", "value", "average"].iter().find_map(|key| inner.get(*key)).filter(|hp| **hp != 0);
                row.put(Field::HitPoints, &full.map(flatten).unwrap_or_default());
            }
            (Some(Field::Save), Json::Object(inner)) if inner.contains_key("death") => {
                let kinds =
                    [("D", "death"), ("W", "wand wands"), ("P", "paralysis"), ("B", "breath"), ("S", "spell spells")];
                let saves = kinds.map(|(letter, kind)| format!("{letter}{}", under(inner, kind).unwrap_or_default()));
                row.put(Field::Save, &saves.join(" "));
            }
            (Some(Field::Move), Json::Object(inner)) => row.put(Field::Move, &speeds(inner)),
            (Some(Field::Fly), Json::Bool(false)) => {}
            (Some(Field::Morale), zero) if *zero == 0 => {}
            (Some(field), _) => row.put(field, &flatten(value)),
            (None, _) => {
                let is_words = |it: &Json| it.is_string() || it.is_boolean();
                if value.as_array().map_or(is_words(value), |items| items.iter().all(is_words)) {
                    row.overhear(key, &flatten(value));
                }
                unused.extend((unused.len() < 30 && !unused.contains(key)).then(|| key.clone()));
            }
        }
    }
}

/// One value of a list, as a stat block would print it.
fn flatten(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(flatten).collect::<Vec<_>>().join(", "),
        Json::Object(fields) if let Some(value) = fields.get("value").or(fields.get("score")) => flatten(value),
        other => other.to_string(),
    }
}

/// What an object has under the first of these keys that it has, however it is spelt.
fn under(fields: &Form, keys: &str) -> Option<String> {
    keys.split(' ').find_map(|wanted| Some(flatten(fields.iter().find(|(key, _)| fold(key) == wanted)?.1)))
}

/// `{"walk": 30, "fly": 60}`, or Foundry's `{"base": 120, "encounter": 40}`, whose base is a turn's.
fn speeds(fields: &Form) -> String {
    let given = |key: &str| under(fields, key).filter(|text| text.contains(|c: char| ('1'..='9').contains(&c)));
    let by_turn = given("base").filter(|_| fields.contains_key("encounter")).map(|base| format!("{base}' per turn"));
    given("details").or_else(|| given("value")).or(by_turn).unwrap_or_else(|| {
        let each =
            fields.iter().filter_map(|(key, value)| Some((key, given(&fold(key)).filter(|_| !value.is_object())?)));
        each.map(|(key, speed)| format!("{key} {speed}")).collect::<Vec<_>>().join(", ")
    })
}

/// `{"number": 4, "size": "d8", "mod": 1}` is `4d8+1`.
fn hit_dice(fields: &Form) -> Option<String> {
    let plus: i32 =
        under(fields, "mod modifier bonus plus").filter(|it| !it.is_empty()).map_or(Ok(0), |it| it.parse()).ok()?;
    let die = under(fields, "size die sides")
        .filter(|it| it.contains(char::is_numeric))
        .map_or(String::new(), |it| format!("d{}", it.trim_start_matches('d')));
    Some(match (under(fields, "number count dice")?.as_str(), plus) {
        ("0", _) => format!("{} hp", plus.max(1)),
        (count, 0) => format!("{count}{die}"),
        (count, _) => format!("{count}{die}{plus:+}"),
    })
}
