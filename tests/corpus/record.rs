//! Reads the record, and compares today's answers with it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use flate2::read::GzDecoder;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub fn bytes(name: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/corpus/released/{name}.gz"));
    let mut bytes = Vec::new();
    GzDecoder::new(File::open(path).unwrap()).read_to_end(&mut bytes).unwrap();
    bytes
}

pub fn cases<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let cases: Vec<T> = serde_json::from_slice(&bytes(name)).unwrap();
    assert!(!cases.is_empty());
    cases
}

/// The first place where `now` departs from `then`. An object may have gained fields, and a probability may have
/// been summed in another order.
pub fn difference(now: &Value, then: &Value) -> Option<String> {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().find_map(|(key, then)| {
            let found = now.get(key).map_or_else(|| Some(" is gone".into()), |now| difference(now, then));
            found.map(|rest| format!(".{key}{rest}"))
        }),
        (Value::Array(now), Value::Array(then)) => {
            let mut pairs = now.iter().zip(then).enumerate();
            let found = pairs.find_map(|(at, (now, then))| Some(format!("[{at}]{}", difference(now, then)?)));
            found.or_else(|| (now.len() != then.len()).then(|| format!(" has {}, and had {}", now.len(), then.len())))
        }
        (Value::Number(now), Value::Number(then)) if then.is_f64() && (now.as_f64()? - then.as_f64()?).abs() < 1e-9 => {
            None
        }
        _ => (now != then).then(|| format!(" is {now}, and was {then}")),
    }
}

#[test]
fn only_new_fields_and_rounding_are_forgiven() {
    let then = json!({ "list": [1, 0.5], "nothing": null });
    assert_eq!(difference(&json!({ "list": [1, 0.5 + 1e-12], "nothing": null, "new": 1 }), &then), None);
    for (now, found) in [
        (json!({ "list": [1, 0.5] }), ".nothing is gone"),
        (json!({ "list": [1, 0.6], "nothing": null }), ".list[1] is 0.6, and was 0.5"),
        (json!({ "list": [1], "nothing": null }), ".list has 1, and had 2"),
    ] {
        assert_eq!(difference(&now, &then).as_deref(), Some(found));
    }
}
