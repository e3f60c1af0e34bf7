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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    fn text(old: Value, new: Value) -> String {
        serde_json::to_string(&Delta::between(&old, &new)).unwrap()
    }

    #[test]
    fn a_delta_holds_only_what_changed() {
        let orcs = |hp| json!({ "orcs": [{ "name": "Ug", "hp": 5 }, { "name": "Og", "hp": hp }] });
        assert_eq!(text(orcs(5), orcs(5)), "null");
        assert_eq!(text(orcs(5), orcs(4)), r#"{"orcs":{"1":{"hp":[4]}}}"#);
        assert_eq!(text(json!([1, 2, 3]), json!([1, 9, 2, 3])), "[1,0,[9],{}]");
        assert_eq!(text(json!({ "a": 1, "b": 2 }), json!({ "b": 2, "c": 3 })), r#"[["b","c"],{"c":[3]}]"#);
    }

    #[test]
    fn a_delta_of_another_shape_is_refused() {
        for delta in [r#"{"2":[0]}"#, r#"{"hp":[0]}"#, "[1,2,[],{}]", r#"[["a"],{}]"#] {
            assert_eq!(serde_json::from_str::<Delta>(delta).unwrap().apply(&mut json!([1, 2])), None, "{delta}");
        }
    }

    /// From so few keys and numbers that two of them have much in common.
    fn value() -> impl Strategy<Value = Value> {
        prop_oneof![Just(Value::Null), (0..2u8).prop_map(Value::from)].prop_recursive(3, 30, 4, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec(("[ab0]", inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_stored_delta_gives_the_new_value_with_its_keys_in_order(mut old in value(), new in value()) {
            let stored = serde_json::to_string(&Delta::between(&old, &new).unwrap_or_default()).unwrap();
            serde_json::from_str::<Delta>(&stored).unwrap().apply(&mut old).unwrap();
            prop_assert_eq!(old.to_string(), new.to_string());
        }
    }
}
