//! What a table hands on: the fight as things stand, and a roster.

use affray_fight::Fight;
use affray_fight::odds::{Sampling, Size, Unwatched, simulate};
use affray_fight_text::input::encounter;
use affray_gate::Source;
use affray_table::live::{Game, Role};
use serde_json::{Value, json};

use crate::live::fight_table::Table;

fn reopened(table: &Table) -> Table {
    Table::new(json!({ "file": table.game.export_present().unwrap() }), 1)
}

/// Without the number of the round, which starts again.
fn odds(table: &Table) -> Value {
    let mut odds = table.odds();
    odds.as_object_mut().map(|odds| odds.remove("round"));
    odds
}

#[test]
fn a_first_round_power_does_not_fire_again() {
    let cast = json!([
        "fighter 3, name Ann, hp 30, ac 4, d6",
        { "name": "Double", "side": "monsters", "monster": "Doppelganger", "hp": 14 },
    ]);
    let mut table = Table::of(cast, &[]);
    table.round(&[]).round(&[]);
    let file = table.game.export_present().unwrap();
    let encounter = encounter::read(&Source::new("the export", &file)).unwrap().value.encounter;
    let by_file = simulate(&Fight::new(&encounter), Sampling { size: Size::Trials(40_000), seed: 1 }, &Unwatched);
    let at_table = table.odds()["sides"][0]["wins"]["chance"].as_f64().unwrap();
    assert!((by_file.wins[0] - at_table).abs() < 0.015, "{} and {at_table}\n{file}", by_file.wins[0]);
    assert_eq!(odds(&reopened(&table)), odds(&table));
}

/// The odds have a fixed seed, so they are the same to the last digit only if nothing was forgotten.
#[test]
fn an_export_has_the_tables_own_odds_whatever_has_happened() {
    let party = [
        "fighter 4, name Brand, hp 30, ac 4, d8, tactic grapple",
        "cleric 5, name Dagna, hp 24, ac 3, d6",
        "mage 5, name Pell, hp 16, ac 9, d4",
        "thief 3, name Wren, hp 12, ac 7, d6, tactic tie",
    ];
    let foes = ["3 ghouls", "troll", "mummy", "2 wights", "6 orcs", "giant spider", "stone golem", "4 stirges"];
    for (seed, foe) in (0..).zip(foes) {
        let cast = [&party[..], &[foe]].concat();
        let mut table = Table::new(json!({ "encounter": { "combatant": cast, "house_rules": { "morale": 9 } } }), seed);
        table.act(json!({ "type": "gm", "who": "Wren", "condition": "slowed", "rounds": 4 }));
        table.round(&[]).round_unless_over().round_unless_over();
        let again = reopened(&table);
        assert_eq!(odds(&again), odds(&table), "{}", table.game.export_present().unwrap());
    }
}

#[test]
fn an_export_keeps_a_hold_and_its_rope() {
    let mut table = Table::new(json!({ "file": include_str!("../../examples/captain.toml"), "by_hand": ["party"] }), 1);
    table.act(json!({ "type": "declare", "who": "Captain Voss", "does": "wait" })).round(&[1]).round(&[1]);
    let mut again = reopened(&table);
    assert_eq!(again.view()["grapples"], table.view()["grapples"]);
    again.act(json!({ "type": "dice", "who": "party", "by_hand": true })).round(&[1]);
    assert_eq!(again.one("Captain Voss")["state"], "tied");
    assert_eq!(reopened(&again).one("Captain Voss")["state"], "tied");
}

#[test]
fn a_fight_that_was_taken_up_can_be_edited_and_reinforced() {
    let mut table = Table::of(json!(["fighter 9, name Brand, hp 90, ac 2, d8", "3 orcs"]), &[]);
    table.act(json!({ "type": "gm", "who": "Orc 1", "damage": 20 }));
    let mut again = reopened(&table);
    again.edit("Brand", json!({ "name": "Sir Brand" })).act(json!({ "type": "reinforce", "combatants": ["ogre"] }));
    assert_eq!(reopened(&again).one("Orc 1")["state"], table.one("Orc 1")["state"]);
    Table::new(json!({ "file": again.game.export(Role::Gm).unwrap() }), 1);
}

#[test]
fn a_roster_keeps_the_dying_the_hidden_and_a_curse() {
    let cast = [
        "fighter 3, name Ann, hp 10, ac 4, d6",
        "fighter 3, name Bo, hp 10, ac 4, d6",
        "thief 3, name Cy, hp 10, ac 7, d6, hidden",
        "orc",
    ];
    let mut table = Table::new(json!({ "encounter": { "combatant": cast, "house_rules": { "dying": true } } }), 1);
    table
        .act(json!({ "type": "gm", "who": "Ann", "damage": 11 }))
        .act(json!({ "type": "gm", "who": "Bo", "damage": 99 }));
    table.act(json!({ "type": "gm", "who": "Cy", "power": { "name": "hex", "to_hit": -20, "kind": "curse" } }));
    table.act(json!({ "type": "gm", "who": "Cy", "label": "dust", "to_hit": -5, "rounds": 2 }));
    let roster = json!(table.game.roster("party").unwrap());
    assert_eq!([&roster[0]["name"], &roster[0]["hp"], &roster[1]["name"]], [&json!("Ann"), &json!(1), &json!("Cy")]);
    assert_eq!(roster[1]["hidden"], true);

    // 3 × thief 3 + 5 × AC 9, and the curse.
    let mut next = Table::of(json!([roster[1], "monster 1, hp 5, ac 9, d4"]), &[]);
    let chance = |table: &Table| table.one("Cy")["plan"]["attacks"][0]["chance"].clone();
    assert_eq!([chance(&next), chance(&reopened(&next))], [9 + 45 - 20; 2]);
    assert_eq!(json!(next.game.roster("party").unwrap())[0], roster[1]);
    next.act(json!({ "type": "gm", "who": "Cy", "power": { "name": "blessing", "on": "ally", "cures": "curse" } }));
    assert_eq!(chance(&next), 9 + 45);
    assert!(!next.game.roster("party").unwrap()[0].effects.is_given());
}

#[test]
fn the_odds_expect_that_the_hidden_will_be_shown() {
    let party = ["fighter 4, hp 22, plate, sword", "mage 5, hp 14, ac 9, dagger"];
    let wins = |orcs| Table::of(json!([party[0], party[1], orcs]), &[]).odds()["sides"][0]["wins"]["chance"].as_f64();
    let [seen, hidden] = ["10 orcs", "10 orcs, hidden"].map(|orcs| wins(orcs).unwrap());
    assert!(hidden > seen * 0.6, "{seen} and {hidden}");
}

#[test]
fn the_game_master_alone_is_warned_and_only_once() {
    let mut table = Table::of(json!(["fighter 3, name Ann, hp 10, ac 4, d6, prone", "2 orcs"]), &[]);
    let warnings = |table: &Table, role| table.log(role).matches("counts only in grappling").count();
    assert_eq!(warnings(&table, Role::Gm), 1);
    table.edit("Ann", json!({ "ac": 2 }));
    assert_eq!(warnings(&table, Role::Gm), 1);
    table.act(json!({ "type": "gm", "who": "Orc 1", "condition": "prone" }));
    assert_eq!([warnings(&table, Role::Gm), warnings(&table, Role::Watcher)], [2, 0]);
}

#[test]
fn one_who_has_joined_the_side_of_his_target_is_exported_without_it() {
    let cast = json!(["fighter 3, name Ann, hp 9, ac 4, d6, target Orc", "fighter 1, name Bo, hp 9, ac 4, d6", "orc"]);
    let mut table = Table::of(cast, &[]);
    table.edit("Ann", json!({ "side": "monsters" }));
    assert!(!reopened(&table).game.editable("Ann").unwrap().target.is_given());
}
