//! Whatever the builder writes passes the published schema.

use affray_fight_text::input::Description;
use affray_fight_text::input::encounter::{self, Described};
use affray_fight_text::input::keys;
use affray_gate::{Source, schema};
use serde_json::{Value, json};

/// As much of draft 7 as the schemas use. Any other keyword fails the test.
fn passes(value: &Value, schema: &Value) -> bool {
    let list = |rule: &Value| rule.as_array().cloned().unwrap_or_else(|| vec![rule.clone()]);
    let entries = || value.as_object().into_iter().flatten();
    schema.as_object().unwrap().iter().all(|(keyword, rule)| match keyword.as_str() {
        "$schema" | "title" | "description" => true,
        "type" => list(rule).iter().any(|kind| match kind.as_str().unwrap() {
            "string" => value.is_string(),
            "boolean" => value.is_boolean(),
            "integer" => value.is_i64() || value.is_u64(),
            "number" => value.is_number(),
            "array" => value.is_array(),
            _ => value.is_object(),
        }),
        "const" | "enum" => list(rule).contains(value),
        "minimum" => !value.is_number() || value.as_f64() >= rule.as_f64(),
        "maximum" => value.as_f64() <= rule.as_f64(),
        "pattern" => {
            value.as_str().is_none_or(|it| regex_lite::Regex::new(rule.as_str().unwrap()).unwrap().is_match(it))
        }
        "anyOf" => list(rule).iter().any(|schema| passes(value, schema)),
        "allOf" => list(rule).iter().all(|schema| passes(value, schema)),
        "items" => value.as_array().into_iter().flatten().all(|item| passes(item, rule)),
        "required" => !value.is_object() || list(rule).iter().all(|key| value.get(key.as_str().unwrap()).is_some()),
        "properties" => entries().all(|(key, value)| rule.get(key).is_none_or(|schema| passes(value, schema))),
        "additionalProperties" => entries()
            .filter(|(key, _)| schema["properties"].get(key).is_none())
            .all(|(_, value)| rule.is_object() && passes(value, rule)),
        other => panic!("the schema uses `{other}`"),
    })
}

fn file_passes(text: &str) -> bool {
    passes(&toml::from_str(text).unwrap(), &schema::of("", &keys::ENCOUNTER_FILE))
}

#[test]
fn a_form_full_of_loose_values_is_written_as_the_schema_asks() {
    let form = json!({
        "Title": 1984,
        "seed": "4000000000",
        "Max Rounds": "+20",
        "house_rules": { "Back Rank": "yes", "max_attackers": "03", "flee_at": { "7": 0.5 } },
        "combatant": [
            "2 x Thief 5, hp 12, Leather, shield +1, Sword, Dwarf, size +1, weapon +1, Hasted, rank Back, Tactic Hold",
            { "phrase": "red dragon, hp 70, AC −1 [20]", "side": 7, "name": 42, "note": 1, "hidden": "No" },
            { "name": "Wren", "side": "party", "class": "Magic User", "level": "02", "hp": "6.0", "ac": "+9", "damage": 2,
              "target": 42, "modifiers": { "Label": 5, "To Hit": "+5%" } },
        ],
        "rounds": { "Declare": { "Who": 42, "Does": "WAIT" }, "GM": [{ "who": "Wren", "Condition": "Prone", "rounds": "2", "when": "After" }] },
    });
    assert!(!passes(&form, &schema::of("", &keys::ENCOUNTER_FILE)));
    let Described { description, encounter } = Description::of_form(form.as_object().unwrap()).unwrap().value;
    let file = description.toml().unwrap();
    assert!(file_passes(&file), "{file}");
    assert_eq!(encounter::read(&Source::new("", &file)).unwrap().value.encounter, encounter);
}

#[test]
fn the_examples_pass_and_mean_the_same_when_written_again() {
    let examples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
    // A party alone is no fight.
    let fights = examples.map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("party.toml"));
    let texts = fights.filter_map(|path| std::fs::read_to_string(path).ok());
    let (parties, texts): (Vec<_>, Vec<_>) =
        texts.filter(|text| text.contains("[[combatant]]")).partition(|text| text.starts_with("# A party"));
    assert!(parties.iter().all(|text| file_passes(text)));
    assert!(texts.len() >= 3);
    for text in texts.iter().map(String::as_str).chain([include_str!("../../data/new-fight.toml")]) {
        let Described { description, encounter } = encounter::read(&Source::new("", text)).unwrap().value;
        let again = description.toml().unwrap();
        assert!(file_passes(text) && file_passes(&again), "{again}");
        assert_eq!(encounter::read(&Source::new("", &again)).unwrap().value.encounter, encounter);
    }
}
