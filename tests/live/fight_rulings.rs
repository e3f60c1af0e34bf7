//! The game master's orders, rulings and edits do what he means, or say why not.

use affray_table::live::{Game, Role};
use serde_json::{Value, json};

use crate::live::fight_table::Table;

const BRAND: &str = "fighter 5, name Brand, hp 30, ac 4, d8";
const ODO: &str = "cleric 3, name Odo, hp 16, ac 3, d6, cure light wounds x2";
const ORCS: &str = "2 x monster 1, name Orc, side orcs, hp 90, ac 6, wait";

fn gm(who: &str, mut entry: Value) -> Value {
    (entry["type"], entry["who"]) = ("gm".into(), who.into());
    entry
}

fn casts(who: &str, power: &str) -> Value {
    json!({ "type": "declare", "who": who, "power": power })
}

fn with_the_dying(cast: Value) -> Table {
    Table::new(json!({ "encounter": { "combatant": cast, "house_rules": { "dying": 10 } }, "by_hand": ["party"] }), 1)
}

#[test]
fn an_edit_shows_the_drained_level_and_takes_another_as_it_is_given() {
    let mut drained = Table::of(json!([BRAND, "monster 0+hp, name Golem, hp 50, ac 6, wait"]), &[]);
    for who in ["Brand", "Golem"] {
        drained.act(gm(who, json!({ "power": { "name": "chill", "drain": 1 } })));
    }
    assert_eq!(drained.game.editable("Brand").unwrap().level.value(), Some(4));
    let after = |who, changes| {
        let figures = &drained.clone().edit(who, changes).one(who)["figures"];
        json!([figures["class"], figures["drained"]])
    };
    assert_eq!(after("Brand", json!({ "ac": 2 })), json!(["fighter 4", 1]));
    assert_eq!(after("Brand", json!({ "level": "4" })), json!(["fighter 4", 1]));
    assert_eq!(after("Brand", json!({ "level": 3 })), json!(["fighter 3", null]));
    assert_eq!(after("Brand", json!({ "level": 5 })), json!(["fighter 5", null]));
    assert_eq!(after("Golem", json!({ "ac": 2 })), json!([drained.one("Golem")["figures"]["class"], 1]));
}

#[test]
fn reinforcements_start_a_side_only_if_that_is_meant() {
    let table = Table::of(json!([BRAND, ORCS]), &[]);
    let wolf = |side: &str, new_side: Option<bool>| json!({ "type": "reinforce", "combatants": [{ "phrase": "wolf", "side": side }], "new_side": new_side });
    let sides = |action| table.clone().act(action).view()["sides"].as_array().unwrap().len();
    assert!(table.refusal(wolf("orks", None)).contains("did you mean `orcs`?"));
    assert!(table.refusal(wolf("wolves", Some(false))).contains("choose from: party, orcs"));
    assert_eq!([wolf("Orcs", Some(false)), wolf("wolves", None), wolf("orks", Some(true))].map(sides), [2, 3, 3]);
}

#[test]
fn a_made_up_power_may_help() {
    let mut table = Table::of(json!([BRAND, ORCS]), &[]);
    table.act(gm("Brand", json!({ "damage": 9 })));
    table.act(gm("Brand", json!({ "power": { "name": "shrine", "when": "item", "to_hit": 10, "heal": 4 } })));
    let brand = table.one("Brand");
    assert_eq!(
        json!([brand["figures"]["hp"], brand["plan"]["attacks"][0]["chance"]]),
        json!([30 - 9 + 4, 20 + 30 + 10])
    );
}

#[test]
fn an_ordered_cure_goes_to_the_worst_hurt_however_slight_the_wound() {
    let mut table = Table::of(json!([ODO, BRAND, "scout 2, name Wren, hp 10, ac 7, d6", ORCS]), &[]);
    let patient =
        |table: &Table| table.clone().act(casts("Odo", "cure light wounds")).one("Odo")["plan"]["targets"].clone();
    assert_eq!(patient(table.act(gm("Brand", json!({ "damage": 3 })))), json!(["Brand"]));
    assert_eq!(patient(table.act(gm("Wren", json!({ "damage": 2 })))), json!(["Wren"]));
}

#[test]
fn a_standing_order_outlasts_a_casting_in_play_and_in_the_odds() {
    let bolt = json!({ "name": "bolt", "when": "spell", "uses": 1, "damage": 900 });
    let spark = json!({ "name": "spark", "when": "spell", "uses": 1, "damage": 1 });
    let pell = json!({ "phrase": "mage 6, name Pell, hp 20, ac 9, d4", "powers": [bolt, spark] });
    let mut table = Table::of(json!([pell, "monster 1, name Wall, hp 90, ac -10, wait"]), &[]);
    table.act(json!({ "type": "declare", "who": "Pell", "does": "attack" })).act(casts("Pell", "spark"));
    let plan = table.one("Pell")["plan"].clone();
    assert_eq!(json!([plan["power"], plan["ordered"], plan["scripted"]]), json!(["spark", true, false]));
    assert_eq!(table.odds()["sides"][0]["wins"]["chance"], 0.0, "only the bolt could fell the wall");

    let pell = table.round(&[]).round(&[]).one("Pell");
    assert_eq!(
        json!([pell["plan"]["does"], pell["powers"][0]["left"], pell["powers"][1]["left"]]),
        json!(["attack", 1, 0])
    );
}

#[test]
fn the_dying_roll_a_save_that_is_called_and_the_dead_are_said_not_to() {
    let mut table = with_the_dying(json!([BRAND, ODO, ORCS]));
    table.act(gm("Brand", json!({ "damage": 32 }))).act(gm("Brand", json!({ "save": "poison", "damage": 3 })));
    assert_eq!(table.view()["prompt"]["who"], "Brand");
    assert_eq!(table.act(json!({ "type": "roll", "total": 100 })).one("Brand")["figures"]["hp"], 30 - 32 - 3);

    table.act(gm("Orc 1", json!({ "damage": 90 }))).act(gm("Orc 1", json!({ "save": "poison" })));
    assert!(table.log(Role::Gm).contains("Orc 1 is beyond the reach of poison."));
}

#[test]
fn a_condition_is_not_laid_on_the_immune_and_the_log_says_so() {
    let ghost =
        json!({ "phrase": "monster 1, name Ghost, side orcs, hp 9, ac 6, wait", "immune": ["asleep", "blinded"] });
    let mut table = Table::of(json!([BRAND, ORCS, ghost]), &[]);
    for condition in ["asleep", "blinded"] {
        table.act(gm("orcs", json!({ "condition": condition })));
        assert!(
            table
                .log(Role::Gm)
                .contains(&format!("Ghost is proof against the game master's ruling: immune to {condition}."))
        );
    }
    assert_eq!(["Orc 1", "Ghost"].map(|name| table.one(name)["effects"].as_array().unwrap().len()), [2, 0]);
}

#[test]
fn a_condition_of_the_game_masters_own_is_shown_timed_exported_and_cleared() {
    let flash = json!({ "name": "flash", "condition": "dazzled" });
    let rounds = json!([{ "gm": [{ "who": "Orc 1", "condition": "blinded", "rounds": 2 }] },
                        { "gm": [{ "who": "Orc 2", "power": flash }] }, { "gm": [{ "who": "Orc 2", "clear": "dazzled" }] }]);
    let mut table = Table::new(json!({ "encounter": { "combatant": [BRAND, ORCS], "round": rounds } }), 1);
    assert_eq!(
        table.all(Role::Watcher)[1]["effects"],
        json!([{ "name": "blinded", "text": "blinded", "rounds": null }])
    );
    assert!(table.refusal(gm("Brand", json!({ "condition": "paralised" }))).contains("did you mean `paralysed`?"));

    let mut resumed = Table::new(json!({ "file": table.game.export_present().unwrap() }), 1);
    for table in [&mut table, &mut resumed] {
        let effects =
            |table: &Table| json!(["Orc 1", "Orc 2"].map(|name| table.one(name)["effects"][0]["text"].clone()));
        assert_eq!(effects(table.round(&[])), json!(["blinded", "dazzled"]));
        assert_eq!(effects(table.round(&[])), json!([null, null]));
    }
}

#[test]
fn after_the_win_the_party_cures_and_ties_and_does_nothing_unasked() {
    let mut table = with_the_dying(json!([BRAND, ODO, "scout 2, name Wren, hp 10, ac 7, d6", ORCS]));
    table.act(json!({ "type": "declare", "who": "Brand", "does": "attack", "target": "Orc 1" }));
    table.act(gm("Wren", json!({ "damage": 11 }))).act(gm("orcs", json!({ "condition": "asleep" })));
    let verdict = table.view()["verdict"].clone();
    assert!(table.refusal(json!({ "type": "round" })).contains("order someone to cure or tie"));

    assert_eq!(table.act(casts("Odo", "cure light wounds")).view()["aftermath"], true);
    assert_eq!(table.round(&[6]).one("Wren")["figures"]["hp"], 10 - 11 + 6 + 1);
    assert_eq!(json!([table.view()["aftermath"], table.one("Orc 1")["figures"]["hp"]]), json!([null, 90]));

    table.act(json!({ "type": "declare", "who": "Brand", "does": "tie" }));
    // Two rounds for each.
    (0..4).for_each(|_| _ = table.round(&[]));
    assert_eq!(["Orc 1", "Orc 2"].map(|name| table.one(name)["state"].clone()), ["tied", "tied"]);
    assert_eq!(json!([table.view()["verdict"], table.view()["aftermath"]]), json!([verdict, null]));
    assert_eq!((table.log(Role::Gm).matches("Winner").count(), &table.one("Odo")["powers"][0]["left"]), (1, &json!(1)));
}

#[test]
fn one_who_fled_comes_back_with_his_wounds_and_the_fight_goes_on() {
    let mut table = Table::of(json!([BRAND, ORCS]), &[]);
    table.act(gm("Orc 1", json!({ "damage": 90 }))).act(gm("Orc 2", json!({ "damage": 7 })));
    assert!(table.act(gm("orcs", json!({ "leave": true }))).game.is_over());
    assert!(!table.act(gm("orcs", json!({ "rejoin": true }))).game.is_over());
    assert_eq!(json!([table.one("Orc 1")["state"], table.one("Orc 2")["figures"]["hp"]]), json!(["fallen", 83]));
    assert_eq!(table.one("Brand")["plan"]["targets"], json!(["Orc 2"]));
    assert!(table.log(Role::Watcher).contains("Orc 2 comes back to the fight."));
}

#[test]
fn a_phrase_takes_no_armour_and_two_weapons_and_mends_a_misspelt_plural() {
    let table = Table::of(json!([BRAND, ORCS]), &[]);
    let joins = |phrase: &str| json!({ "type": "reinforce", "combatants": [phrase] });
    for arms in ["long sword, short bow", "short bow, long sword"] {
        let mut table = table.clone();
        table.act(joins(&format!("scout 4, name Wren, hp 9, no armour, no shield, {arms}")));
        assert_eq!(
            json!([table.one("Wren")["figures"]["ac"], table.one("Wren")["plan"]["attacks"][0]["damage"]]),
            json!([9, "1d8"])
        );
        table.act(json!({ "type": "declare", "who": "Wren", "does": "shoot" }));
        assert_eq!(table.one("Wren")["plan"]["attacks"][0]["damage"], "1d6");
    }
    for (phrase, mend) in [
        ("8 orks", "did you mean `Orc`?"),
        ("fighter 1, hp 9, chain, long sword, mace", "one weapon too many"),
        ("fighter 1, hp 9, chain, silver dagger, long bow", "both weapons"),
    ] {
        assert!(table.refusal(joins(phrase)).contains(mend), "{}", table.refusal(joins(phrase)));
    }
}

#[test]
fn one_who_is_given_the_name_of_a_group_is_meant_by_it_alone() {
    let cast = json!(["fighter 3, name Ann, hp 9, ac 4, d6", "fighter 1, name Bo, hp 9, ac 4, d6", "2 orcs, hp 8"]);
    let mut table = Table::of(cast, &[]);
    table.edit("Ann", json!({ "name": "Orc" })).act(json!({ "type": "gm", "who": "Orc", "damage": 2 }));
    assert_eq!(["Orc", "Bo", "Orc 1"].map(|name| table.one(name)["figures"]["hp"].clone()), [7, 9, 8]);
}
