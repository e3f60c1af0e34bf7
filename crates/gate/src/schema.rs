//! The gate's keys as JSON Schema, in draft 7, which the TOML editors read.

use serde_json::{Map, Value as Json, json};

use crate::key::{Key, Shape};

/// The schema of a kind of file.
pub fn of(title: &str, file: &Shape) -> Json {
    joined(json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": title }), schema(file))
}

fn schema(shape: &Shape) -> Json {
    match *shape {
        Shape::Text => json!({ "type": "string" }),
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Whole(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
        Shape::Notation(shape, _) => schema(shape),
        // In quotes, a number can be larger than TOML or JavaScript holds.
        Shape::Natural => json!({ "type": ["integer", "string"], "minimum": 0, "pattern": "^[0-9]+$" }),
        Shape::Figure => json!({ "type": ["string", "number"] }),
        Shape::Word(word) => json!({ "const": word }),
        Shape::Choice(words) => json!({ "enum": words() }),
        Shape::Many(item) => json!({ "anyOf": [{ "type": "array", "items": schema(item) }, schema(item)] }),
        Shape::Either(shapes) => json!({ "anyOf": shapes.iter().map(schema).collect::<Json>() }),
        Shape::Named(value) => json!({ "type": "object", "additionalProperties": schema(value) }),
        Shape::Table(keys, needs) => table(keys, needs),
    }
}

fn table(keys: &[Key], needs: &[&str]) -> Json {
    let mut properties = Map::new();
    for key in keys {
        let described = joined(json!({ "description": key.about }), schema(&key.shape));
        properties.extend(key.spellings.split('|').map(|spelling| (spelling.to_owned(), described.clone())));
    }
    let mut table = json!({ "type": "object", "properties": properties, "additionalProperties": false });
    let (choices, required): (Vec<&str>, Vec<&str>) = needs.iter().partition(|need| need.contains('|'));
    if !required.is_empty() {
        table["required"] = required.into();
    }
    if !choices.is_empty() {
        let one_of = |keys: &str| keys.split('|').map(|key| json!({ "required": [key] })).collect::<Json>();
        table["allOf"] = choices.into_iter().map(|keys| json!({ "anyOf": one_of(keys) })).collect();
    }
    table
}

fn joined(mut first: Json, second: Json) -> Json {
    if let (Json::Object(first), Json::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}
