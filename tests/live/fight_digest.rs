//! The few lines that lead a round at a live table.

use affray_table::live::Role;
use serde_json::{Value, json};

use crate::live::fight_table::Table;

const BRAND: &str = "fighter 6, name Brand, hp 30, ac 4, d8";

fn on(field: &str, cast: Value, by_hand: &[&str]) -> Table {
    Table::new(json!({ "encounter": { "field": field, "combatant": cast }, "by_hand": by_hand }), 1)
}

#[test]
fn a_round_rolled_by_hand_is_summed_up_whole_with_the_spoiled_spell_first() {
    let cast = json!(["mage 3, name Pell, hp 20, ac 9, d4, sleep", "monster 3, name Bear, hp 9, ac 6, damage d4/d4"]);
    let mut table = on("brawl", cast, &["Pell", "Bear"]);
    table.act(json!({ "type": "declare", "who": "Pell", "power": "sleep" })).round(&[1, 3, 1]);
    assert!(table.digest(Role::Gm).is_empty(), "the round is not over");
    table.act(json!({ "type": "roll", "total": 4 }));
    assert_eq!(table.digest(Role::Gm), ["Spoiled: sleep (Pell).", "Wounded: Pell (−7)."]);
    assert_eq!(table.last_told(Role::Gm).digest.unwrap().earlier_steps, 4);
}

#[test]
fn the_fallen_are_not_also_wounded_and_morale_is_told() {
    let cast = json!([BRAND, "2 x monster 1, name Orc, side orcs, hp 5, ac 6, wait"]);
    let encounter = json!({ "field": "brawl", "combatant": cast, "house_rules": { "flee_at": { "orcs": "1/2" } } });
    let mut table = Table::new(json!({ "encounter": encounter, "by_hand": ["Brand"] }), 1);
    table.act(json!({ "type": "declare", "who": "Brand", "does": "attack", "target": "Orc 2" }));
    assert_eq!(table.round(&[100]).digest(Role::Gm), ["Nothing of note."]);
    assert_eq!(table.round(&[1, 8]).digest(Role::Watcher), ["Fell: Orc 2.", "Morale broke: orcs."]);
}

#[test]
fn a_crowd_is_counted_and_the_players_count_leaves_out_the_hidden() {
    let blast = json!({ "name": "blast", "when": "spell", "on": "enemies", "damage": 2 });
    let pell = json!({ "phrase": "mage 6, name Pell, hp 20, ac 9, d4", "powers": [blast] });
    let foes = ["monster 4, name Ogre, hp 30, ac 5, wait", "6 x monster 1, name Orc, hp 9, ac 6, wait"];
    let mut table = on("brawl", json!([pell, foes[0], foes[1]]), &[]);
    table.act(json!({ "type": "declare", "who": "Pell", "power": "blast" })).round(&[]);
    table.act(json!({ "type": "hide", "who": ["Pell", "Orc 3"], "hidden": true }));
    assert_eq!(table.digest(Role::Gm), ["Wounded: Ogre (−2) and Orc × 6.", "Used: blast (Pell)."]);
    assert_eq!(table.digest(Role::Watcher), ["Wounded: Ogre (−2) and Orc × 5."]);
}

#[test]
fn movement_is_told() {
    let cast = json!([BRAND, "monster 1, name Orc, hp 5, ac 6, wait"]);
    let mut table = Table::new(json!({ "encounter": { "field": "open", "distance": 30, "combatant": cast } }), 1);
    assert_eq!(table.round(&[]).digest(Role::Watcher), ["Closed: Brand."]);

    let mut table = on("doorway", json!([BRAND, "2 x monster 1, name Orc, hp 5, ac 6, d6"]), &["party", "monsters"]);
    assert_eq!(table.round(&[1, 8, 100]).digest(Role::Watcher), ["Fell: Orc 1.", "Stepped up: Orc 2."]);

    let cast =
        json!([BRAND, "mage 1, name Pell, hp 4, ac 9, wait, no powers", "3 x monster 1, name Orc, hp 5, ac 6, d6"]);
    let mut table = on("open", cast, &["party", "monsters"]);
    assert_eq!(table.round(&[100, 100, 100]).digest(Role::Watcher), ["Outflanked the line: Orc 3."]);
}
