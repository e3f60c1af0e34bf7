//! JSON into a draft, and back.

use serde_json::{Map, Value as Json};

use crate::source::clean;
use crate::{Entry, Node, Value};

/// Keys and values that nothing has checked yet, as a page sends them or a file has them.
pub type Form = Map<String, Json>;

/// JSON has no lines to point at, so each node's span is its number in reading order, up to the
/// number after its last descendant's. A `null` is a key not given.
pub fn node(json: &Json, count: &mut usize) -> Node {
    let start = *count;
    *count += 1;
    let value = match json {
        Json::Null => Value::List(Vec::new()),
        Json::Bool(flag) => Value::Flag(*flag),
        Json::Number(number) => Value::Number(number.to_string()),
        Json::String(text) => Value::Text(clean(text)),
        Json::Array(items) => Value::List(items.iter().map(|item| node(item, count)).collect()),
        Json::Object(table) => entries(table, count),
    };
    Node { value, span: start..*count }
}

/// The draft of a whole form, numbered as [`node`] numbers it.
pub fn table(table: &Form) -> Node {
    let mut count = 1;
    Node { value: entries(table, &mut count), span: 0..count }
}

fn entries(table: &Form, count: &mut usize) -> Value {
    let entries = table.iter().filter(|(_, json)| !json.is_null()).map(|(key, json)| {
        let node = node(json, count);
        Entry { key: key.clone(), key_span: node.span.clone(), node }
    });
    Value::Table(entries.collect())
}

/// A figure becomes a number only if nothing is lost by it: `+10` and `00` stay as written.
pub fn json(node: &Node) -> Json {
    match &node.value {
        Value::Flag(flag) => Json::Bool(*flag),
        Value::Text(text) | Value::Number(text) => match text.parse::<i32>() {
            Ok(number) if number.to_string() == *text => number.into(),
            _ => text.as_str().into(),
        },
        Value::List(items) => items.iter().map(json).collect(),
        Value::Table(entries) => entries.iter().map(|entry| (entry.key.clone(), json(&entry.node))).collect(),
    }
}
