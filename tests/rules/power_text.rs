//! A power's words say all that its row does.

use affray_fight::{Defences, Power};
use affray_fight_text::report::power_text::{defences, describe};
use serde_json::{Value, from_value, json};

fn words(row: Value) -> String {
    describe(affray_fight::RuleBook::percentile(), &from_value(row).unwrap())
}

fn save(kind: &str, halves: bool) -> Value {
    json!({ "kind": kind, "bonus": 0, "per_level": 0, "halves": halves })
}

#[test]
fn rows_read_as_sentences() {
    assert_eq!(
        words(
            json!({ "when": "hit", "save": save("paralysis", false), "does": [{ "lay": [{ "condition": "paralysed" }] }], "rounds": "2d4" })
        ),
        "With each melee hit: paralysed for 2d4 rounds. A save against paralysis stops it."
    );
    assert_eq!(
        words(json!({
            "when": "breath", "on": "enemies", "at_most": "1d4+2", "uses": 3, "chance": 60,
            "save": save("breath", true), "does": [{ "damage": "own_hit_points" }], "kind": "fire",
        })),
        "A breath, on up to 1d4+2 enemies: fire damage equal to the user's hit points. \
         A save against breath halves it. 3 uses a day. Chosen in 60% of rounds."
    );
    assert_eq!(
        words(json!({ "when": "hit", "attacks": [1, 2], "all_hit": true, "does": [{ "damage": { "dice": "2d8" } }] })),
        "When melee attacks 1 and 2 hit one victim: 2d8 damage."
    );
    assert_eq!(
        words(json!({ "when": "round", "on": "self", "does": [{ "heal": "3" }], "stopped_by": ["fire", "acid"] })),
        "As each round ends: heals 3, but not wounds from fire or acid."
    );
    let does = json!([{ "cure": ["poison"] }, { "damage": { "dice": "2" } }, "slay", { "drain": 1 }, "flee", "seize"]);
    assert_eq!(
        words(json!({ "when": "hit", "does": does })),
        "With each melee hit: 2 damage; cures poison; the victim falls; the victim flees; it seizes the victim; \
         drains 1 level."
    );
}

#[test]
fn images_dispelling_and_a_limit_on_slaying_are_worded() {
    assert_eq!(
        words(json!({ "on": "self", "does": [{ "lay": [{ "images": 3 }] }] })),
        "A spell, on the user: 3 images (each takes one hit)."
    );
    assert_eq!(
        words(json!({ "on": "ally", "does": ["dispel"] })),
        "A spell, on the user or one ally: ends the harm that magic has laid."
    );
    assert_eq!(
        words(json!({ "when": "hit", "does": ["slay"], "slay_max_hd": 4 })),
        "With each melee hit: a victim of up to 4 HD falls."
    );
}

#[test]
fn ranges_and_areas_follow_the_effect() {
    let extent = |range: Value, area: Value| {
        let text = words(json!({ "on": "enemies", "does": ["slay"], "range": range, "area": area }));
        text.strip_prefix("A spell, on all enemies: the victim falls. Magic resistance does not apply. ")
            .unwrap()
            .to_owned()
    };
    assert_eq!(extent(json!("touch"), Value::Null), "By touch.");
    assert_eq!(
        extent(json!({ "feet": 0 }), json!({ "shape": "cone", "feet": 90 })),
        "From its user: a cone 90 feet long."
    );
    assert_eq!(
        extent(json!({ "feet": 240 }), json!({ "shape": "radius", "feet": 20 })),
        "Range 240 feet: a burst 20 feet in radius, which catches friends too."
    );
}

#[test]
fn every_key_of_a_row_changes_its_words() {
    let row = json!({ "when": "hit", "does": [{ "heal": "1d6" }, { "lay": [{ "condition": "asleep" }] }] });
    let changes = json!({
        "when": "shot", "attacks": [2], "all_hit": true, "first_round": true, "uses": 2, "chance": 50, "worth": 3,
        "on": "enemies", "at_most": "2", "hit_dice": "2d8", "max_hd": 4, "only": ["undead"], "except": ["undead"],
        "shots": 2, "magic": true, "save": save("wand", false), "kind": "cold", "does": ["slay"], "per_levels": 2,
        "stopped_by": ["fire"], "rounds": "3", "until_user_falls": true, "max_hd_over": 1, "rises": "2d6",
        "fighter_level": 2, "stroke": "sweep", "damage_bonus": -1, "range": "touch", "area": { "shape": "line", "feet": 60 },
    });
    let keys =
        json!(Power::default()).as_object().unwrap().clone().into_iter().chain(changes.as_object().unwrap().clone());
    for key in &Vec::from_iter(keys.map(|it| it.0).filter(|key| key != "name")) {
        let mut before = row.clone();
        if matches!(key.as_str(), "at_most" | "hit_dice") {
            before["on"] = "enemies".into();
        }
        let mut after = before.clone();
        after[key] = changes.get(key).unwrap_or_else(|| panic!("`{key}` needs words, and a change here")).clone();
        assert_ne!(words(before), words(after), "{key}");
    }
}

#[test]
fn defences_read_as_phrases() {
    let row = json!({ "needs_plus": 1, "hurt_by": ["silver"], "immune": ["cold", "asleep"], "magic_resistance": 50 });
    assert_eq!(
        defences(affray_fight::RuleBook::percentile(), &from_value(row).unwrap()),
        ["only silver or a +1 or better weapon hurts it", "immune to cold and asleep", "50% magic resistance"]
    );
    assert!(defences(affray_fight::RuleBook::percentile(), &Defences::default()).is_empty());
}
