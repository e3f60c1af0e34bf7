//! The keys of one JSON object, as the fields of a row.

use affray_gate::words::fold;
use serde_json::Value as Json;

use super::{attacks, foundry};
use crate::description::Voice;
use crate::row::{Field, Row, heads_a_part};
use crate::text::pattern;
use crate::{Form, prose};

/// The keys under which a virtual table, or a tidy author, keeps the figures.
pub(super) fn is_wrapper(key: &str) -> bool {
    ["system", "data", "stats", "statblock", "attributes", "details", "combat", "scores", "attr", "abilityscores"]
        .contains(&key.to_lowercase().as_str())
}

pub(crate) fn put_all(row: &mut Row, fields: &Form, unused: &mut Vec<String>) {
    put_fields(row, fields, unused);
    drop_defaults(row);
    // A list of damage beside a list of attacks either repeats their dice, or gives a choice of weapons.
    if let (Some(Json::Array(attacks)), Some(Json::Array(damage))) = (fields.get("attacks"), fields.get("damage")) {
        if attacks.iter().any(|it| pattern!(r"d\d").is_match(&flatten(it))) {
            row.set(Field::Damage, "");
        } else if attacks.len() == 1 && !flatten(&attacks[0]).starts_with(char::is_numeric) {
            row.set(Field::Damage, &Vec::from_iter(damage.iter().map(flatten)).join(" or "));
        }
    }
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
pub(super) fn put_ability(row: &mut Row, name: &str, text: &str) {
    match prose::without_markup(text).replace('\n', " ").trim() {
        "" if name.contains(": ") => row.put(Field::Unknown, name),
        "" if name.ends_with('.') || name.split(' ').count() > 5 => row.describe(name, Voice::Description),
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
            (None | Some(Field::Description), Json::Object(inner)) if is_wrapper(&fold(key)) => {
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
pub(super) fn flatten(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(flatten).collect::<Vec<_>>().join(", "),
        Json::Object(fields) if let Some(value) = fields.get("value").or(fields.get("score")) => flatten(value),
        other => other.to_string(),
    }
}

/// What an object has under the first of these keys that it has, however it is spelt.
pub(super) fn under(fields: &Form, keys: &str) -> Option<String> {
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
