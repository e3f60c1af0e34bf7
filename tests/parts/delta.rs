use affray_table::store::Delta;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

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
