//! Stores a list of like things compactly: each leaves out what it shares with the one before.
//!
//! A snapshot is kept with every action, and the tenth orc differs from the ninth only in name.
//! It serves a struct whose lists hold structs, which always have the same keys.

use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

pub fn serialize<S: Serializer>(whole: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    let mut whole = serde_json::to_value(whole).map_err(S::Error::custom)?;
    for list in lists(&mut whole) {
        for place in (1..list.len()).rev() {
            let (earlier, later) = list.split_at_mut(place);
            leave_out(&mut later[0], &earlier[place - 1]);
        }
    }
    whole.serialize(serializer)
}

pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut whole = Value::deserialize(deserializer)?;
    for list in lists(&mut whole) {
        for place in 1..list.len() {
            let (earlier, later) = list.split_at_mut(place);
            put_back(&mut later[0], &earlier[place - 1]);
        }
    }
    serde_json::from_value(whole).map_err(D::Error::custom)
}

fn lists(whole: &mut Value) -> impl Iterator<Item = &mut Vec<Value>> {
    whole.as_object_mut().into_iter().flat_map(|fields| fields.values_mut()).filter_map(Value::as_array_mut)
}

fn leave_out(item: &mut Value, before: &Value) {
    if let Some(fields) = item.as_object_mut() {
        fields.retain(|key, value| before.get(key) != Some(value));
        fields.iter_mut().for_each(|(key, value)| leave_out(value, &before[key]));
    }
}

fn put_back(item: &mut Value, before: &Value) {
    let (Some(fields), Some(before)) = (item.as_object_mut(), before.as_object()) else { return };
    // A key of its own makes it another variant of an enum, which shares nothing.
    if fields.keys().all(|key| before.contains_key(key)) {
        for (key, shared) in before {
            fields.entry(key).and_modify(|value| put_back(value, shared)).or_insert_with(|| shared.clone());
        }
    }
}
