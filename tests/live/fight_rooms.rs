//! A keyed room at a live table.

use affray_table::live::Role;
use serde_json::{Value, json};

use super::fight_table::Table;

fn room(mut encounter: Value, enemies: &[&str], by_hand: &[&str]) -> Table {
    let brand = "fighter 9, name Brand, hp 900, plate, d4";
    encounter["combatant"] = json!([&[brand], enemies].concat());
    Table::new(json!({ "encounter": encounter, "by_hand": by_hand }), 1)
}

#[test]
fn the_players_do_not_see_who_is_awaited() {
    let mut table = room(json!({}), &["2d4 kobolds, arrives 3", "ogre, hp 900, arrives 9"], &[]);
    let kobolds = table.all(Role::Gm).len() - 2;
    assert!((2..=8).contains(&kobolds));
    table.round(&[]);
    assert_eq!([&table.one("Kobold 2")["state"], &table.one("Kobold 2")["cue"]], ["awaited", "acts in round 3"]);
    assert!(!table.leaked().contains("Kobold") && table.view()["verdict"].is_null());
    table.round(&[]);
    assert_eq!(table.all(Role::Watcher).len(), 1 + kobolds);
    assert!(table.log(Role::Watcher).contains("Kobold 2 arrives.") && !table.leaked().contains("Ogre"));
    table.act(json!({ "type": "gm", "who": "Ogre", "rejoin": true }));
    assert_eq!(table.one("Ogre")["state"], "standing");
}

#[test]
fn a_cue_can_be_changed_or_called_off() {
    let mut table = room(json!({}), &["ogre, hp 900", "wolf, arrives 3"], &[]);
    table.round(&[]).edit("Wolf", json!({ "arrives": 9 }));
    table.act(json!({ "type": "reinforce", "combatants": ["troll, arrives 4"] }));
    assert_eq!([&table.one("Wolf")["cue"], &table.one("Troll")["cue"]], ["acts in round 9", "acts in round 4"]);
    table.act(json!({ "type": "gm", "who": "Wolf", "leave": true }));
    assert!(!table.leaked().contains("Wolf"));
}

#[test]
fn the_table_rolls_a_traps_save_and_loses_a_round_to_surprise() {
    let keys = json!({ "surprise": { "party": "6 in 6" }, "trap": { "name": "Gas", "damage": 7, "save": "poison" } });
    assert!(room(json!({ "trap": keys["trap"] }), &[], &["Brand"]).view()["verdict"].is_null());
    let mut table = room(keys, &["ogre, hp 900, wait"], &["Brand"]);
    assert_eq!(table.view()["prompt"]["purpose"], "Brand's save against poison, for Gas");
    table.act(json!({ "type": "roll", "total": 100 }));
    assert_eq!(table.one("Brand")["figures"]["hp"], 893);
    table.round(&[]);
    assert_eq!((&table.view()["round"], &table.one("Ogre")["figures"]["hp"]), (&json!(2), &json!(900)));
}
