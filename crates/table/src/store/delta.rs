//! The difference between two JSON values. Unlike JSON Patch, it keeps the order of an object's keys.
//!
//! Its serialized form is stored data, and `assets/js/client/state.js` applies it too.

use std::collections::BTreeMap;
use std::iter::zip;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// By an object's key, or an array's index.
type Members = BTreeMap<String, Delta>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Delta {
    /// `{KEY: DELTA}`: only these members changed.
    Members(Members),
    /// `[VALUE]`
    Replace([Value; 1]),
    /// `[KEYS, {KEY: DELTA}]`: an object now has just these keys, in this order. A new one starts as `null`.
    Keys(Vec<String>, Members),
    /// `[START, REMOVED, ITEMS, {INDEX: DELTA}]`: an array was spliced, and some items before `START` changed.
    Splice(usize, usize, Vec<Value>, Members),
}

impl Default for Delta {
    /// No change.
    fn default() -> Self {
        Self::Members(Members::new())
    }
}

impl Delta {
    /// `None` if the two are the same.
    pub fn between(old: &Value, new: &Value) -> Option<Self> {
        let delta = match (old, new) {
            (Value::Object(old), Value::Object(new)) => Self::between_objects(old, new),
            (Value::Array(old), Value::Array(new)) => Self::between_arrays(old, new),
            _ if old == new => return None,
            _ => Self::Replace([new.clone()]),
        };
        (delta != Self::default()).then_some(delta)
    }

    fn between_objects(old: &Map<String, Value>, new: &Map<String, Value>) -> Self {
        let changed = |(key, value): (&String, _)| {
            Self::between(old.get(key).unwrap_or(&Value::Null), value).map(|delta| (key.clone(), delta))
        };
        let members = new.iter().filter_map(changed).collect();
        if old.keys().eq(new.keys()) {
            Self::Members(members)
        } else {
            Self::Keys(new.keys().cloned().collect(), members)
        }
    }

    fn between_arrays(old: &[Value], new: &[Value]) -> Self {
        let is_same = |&(old, new): &_| Self::between(old, new).is_none();
        let is_spliced = old.len() != new.len();
        let tail = if is_spliced { zip(old.iter().rev(), new.iter().rev()).take_while(is_same).count() } else { 0 };
        let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
        let changed = |(index, (old, new)): (usize, _)| Self::between(old, new).map(|delta| (index.to_string(), delta));
        let members = zip(old, new).enumerate().filter_map(changed).collect();
        let start = old.len().min(new.len());
        if is_spliced {
            Self::Splice(start, old.len() - start, new[start..].to_vec(), members)
        } else {
            Self::Members(members)
        }
    }

    /// `None` if it was not made from a value of this shape.
    pub fn apply(self, value: &mut Value) -> Option<()> {
        let members = match self {
            Self::Members(members) => members,
            Self::Replace([new]) => {
                *value = new;
                return Some(());
            }
            Self::Keys(keys, members) => {
                let old = value.as_object_mut()?;
                *old = keys.into_iter().map(|key| (key.clone(), old.remove(&key).unwrap_or_default())).collect();
                members
            }
            Self::Splice(start, removed, items, members) => {
                let list = value.as_array_mut()?;
                let end = start.checked_add(removed).filter(|&end| end <= list.len())?;
                list.splice(start..end, items);
                members
            }
        };
        members.into_iter().try_for_each(|(key, delta)| match value {
            Value::Array(items) => delta.apply(items.get_mut(key.parse::<usize>().ok()?)?),
            _ => delta.apply(value.get_mut(key)?),
        })
    }
}
