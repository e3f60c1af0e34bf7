//! The field at a live table: its picture, the game master's moves, and orders that need ground.

use affray_table::live::{Game, Role};
use serde_json::{Value, json};

use crate::live::fight_table::Table;

/// Nobody here falls within a few rounds. Brand runs 90 feet, and an orc 120.
const BRAND: &str = "fighter 5, name Brand, hp 900, chain, d8";
const WREN: &str = "fighter 5, name Wren, hp 900, leather, short bow";
const PELL: &str = "mage 5, name Pell, hp 900, ac 9, d4";

fn orcs(count: u32) -> Value {
    json!({ "name": "Orc", "side": "orcs", "count": count, "hd": 1, "hp": 900, "ac": 6, "damage": "1", "move": 40 })
}

fn on(field: &str, distance: impl Into<Value>, cast: Value) -> Table {
    seeded(field, distance, cast, 1)
}

fn seeded(field: &str, distance: impl Into<Value>, cast: Value, seed: u64) -> Table {
    Table::new(json!({ "encounter": { "field": field, "distance": distance.into(), "combatant": cast } }), seed)
}

fn gm(who: &str, entry: Value) -> Value {
    let mut action = json!({ "type": "gm", "who": who });
    action.as_object_mut().unwrap().extend(entry.as_object().unwrap().clone());
    action
}

fn declare(who: &str, does: &str, target: Option<&str>) -> Value {
    json!({ "type": "declare", "who": who, "does": does, "target": target })
}

impl Table {
    fn place(&self, name: &str, key: &str) -> Value {
        self.one(name)["place"][key].clone()
    }

    fn with_footing(&self, role: Role, footing: &str) -> Vec<String> {
        let all = self.all(role).into_iter().filter(|it| it["place"]["footing"] == footing);
        all.map(|it| it["name"].as_str().unwrap().to_owned()).collect()
    }

    fn obstacles(&self, name: &str) -> Value {
        self.one(name)["obstacles"].as_u64().map_or(Value::Null, |list| self.view()["obstacles"][list as usize].clone())
    }
}

#[test]
fn a_doorway_has_one_abreast_of_each_side_and_a_brawl_has_no_picture() {
    let table = on("doorway", 30, json!([BRAND, PELL, orcs(3)]));
    assert_eq!(table.view()["field"]["abreast"], 1);
    assert_eq!(table.with_footing(Role::Watcher, "abreast"), ["Brand", "Orc 1"]);
    assert_eq!([table.place("Brand", "at"), table.place("Orc 3", "at"), table.place("Brand", "distance")], [0, 30, 30]);
    assert_eq!([table.place("Pell", "post"), table.place("Orc 3", "post")], ["back", "front"]);
    assert!(table.view()["reminders"][0].as_str().unwrap().contains("30 feet apart; Pell stands behind"));

    let brawl = Table::of(json!([BRAND, orcs(3)]), &[]);
    assert!(brawl.view()["field"].is_null() && brawl.one("Brand")["place"].is_null());
    assert!(brawl.one("Brand")["deeds"]["close"].is_null() && table.one("Brand")["deeds"]["flee"] == 0);
}

#[test]
fn the_sides_close_and_strike_in_the_next_round() {
    let mut table = on("open", 240, json!([BRAND, orcs(1)]));
    assert_eq!(table.one("Brand")["plan"]["does"], "close");
    assert_eq!(table.round(&[]).place("Brand", "distance"), 240 - 90 - 120);
    assert!(!table.round(&[]).log(Role::Gm).contains("attacks"));
    assert_eq!(table.one("Brand")["plan"]["attacks"][0]["chance"], 20 + 30);
}

#[test]
fn an_order_to_attack_from_afar_closes_first_and_one_to_close_lapses() {
    let mut table = on("open", 60, json!([BRAND, BRAND.replace("Brand", "Hugh"), orcs(2)]));
    table.act(declare("Orc", "stand", None));
    assert_eq!(
        table.obstacles("Orc 1")[0],
        json!({ "why": "too far", "outranked": false, "closes": false, "targets": ["Brand", "Hugh"] })
    );
    table.act(declare("Brand", "attack", Some("Orc 2"))).act(declare("Hugh", "close", None));
    assert_eq!([&table.one("Brand")["plan"]["closing"], &table.obstacles("Brand")[0]["closes"]], [true, true]);
    table.round(&[]);
    assert_eq!(table.one("Brand")["plan"]["attacks"][0]["target"], "Orc 2");
    assert_eq!(table.one("Hugh")["plan"]["does"], "attack");
}

#[test]
fn an_archer_has_his_terms_and_draws_only_while_he_is_in_melee() {
    let mut foe = orcs(1);
    foe["cover"] = 20.into();
    let mut table = on("open", 100, json!([WREN, foe]));
    let shot = table.one("Wren")["plan"]["attacks"][0].take();
    assert_eq!(shot["chance"], 20 + 30 - 5 - 20);
    assert!(["short range", "cover"].iter().all(|term| shot["sum"].as_str().unwrap().contains(term)), "{shot}");

    assert_eq!(table.round(&[]).one("Wren")["plan"]["attacks"][0]["damage"], "1d3-1");
    assert!(table.round(&[]).log(Role::Watcher).contains("Wren fights bare-handed"));
    assert_eq!(table.act(gm("Wren", json!({ "distance": 30 }))).one("Wren")["plan"]["does"], "shoot");
    assert_eq!(table.summary(), "the move of Wren to 30 feet");
}

#[test]
fn those_who_wait_step_up_or_go_round_and_those_who_flee_get_away() {
    let mut table = on("doorway", 0, json!([BRAND, PELL, orcs(2)]));
    table.act(declare("Orc 1", "flee", None)).act(declare("Pell", "wait", None)).round(&[]);
    assert_eq!([table.one("Orc 1")["state"].take(), table.place("Orc 2", "footing")], ["fled", "abreast"]);

    // A line of one holds two.
    let mut table = on("open", 0, json!([BRAND, PELL, orcs(5)]));
    table.act(declare("Pell", "wait", None)).round(&[]);
    assert_eq!(table.with_footing(Role::Watcher, "rear").len(), 3);
}

#[test]
fn the_game_masters_word_outranks_the_ranks_but_not_a_ledge() {
    let mut table = on("doorway", 0, json!([BRAND, orcs(3)]));
    table.act(gm("Orc 3", json!({ "move": "out_of_reach" })));
    let obstacles = table.obstacles("Brand");
    assert_eq!([&obstacles[0]["targets"][0], &obstacles[1]["targets"][0]], ["Orc 2", "Orc 3"]);
    assert_eq!([&obstacles[0]["outranked"], &obstacles[1]["outranked"]], [true, false]);
    assert!(table.refusal(declare("Brand", "attack", Some("Orc 3"))).contains("out of his reach"));

    table.act(declare("Brand", "attack", Some("Orc 2")));
    assert_eq!(table.one("Brand")["plan"]["outranks"], json!(["Orc 2 is behind a front rank"]));
    assert!(table.round(&[]).log(Role::Gm).contains("Brand attacks Orc 2"));
}

#[test]
fn a_fireball_names_its_friends_and_is_not_kept_once_they_are_in_the_way() {
    let caster = json!({ "phrase": PELL, "powers": ["fireball"] });
    let mut table = on("corridor", 60, json!([BRAND, caster, orcs(6)]));
    assert_eq!(table.one("Pell")["plan"]["power"], "fireball");
    table.act(gm("Brand", json!({ "distance": 0 })));
    assert!(table.one("Pell")["plan"]["power"].is_null() && table.one("Pell")["powers"][0]["catches_friends"] == true);

    table.act(json!({ "type": "declare", "who": "Pell", "power": "fireball" }));
    let victims = table.one("Pell")["plan"]["threats"][0]["victims"].take();
    let friends = victims.as_array().unwrap().iter().filter(|it| it["friend"] == true);
    assert_eq!(Vec::from_iter(friends.map(|it| &it["name"])), ["Brand"]);
}

#[test]
fn the_hidden_leave_no_trace_in_the_players_picture() {
    let caster = json!({ "phrase": PELL, "powers": ["lightning bolt"] });
    let seen = |distance: Option<u16>| {
        let lurker =
            json!({ "phrase": "monster 9, name Lurker, side orcs, hp 999, ac 5, d6, hidden", "distance": distance });
        let cast = [json!(BRAND), caster.clone(), orcs(20)].into_iter().chain(distance.map(|_| lurker));
        let encounter = json!({ "field": "doorway", "distance": 30, "combatant": Value::from_iter(cast) });
        let mut table = Table::new(json!({ "encounter": encounter, "open": ["party", "orcs"] }), 1);
        table.act(declare("Brand", "wait", None)).act(declare("orcs", "wait", None));
        table.act(json!({ "type": "declare", "who": "Pell", "power": "lightning bolt" })).leaked()
    };
    for distance in [0, 30, 500] {
        assert_eq!(seen(Some(distance)), seen(None), "{distance}");
    }
    let ambush = |seed| seeded("open", "2d6x10", json!(["orc, hidden", BRAND]), seed).leaked();
    assert!((2..6).all(|seed| ambush(seed) == ambush(1)), "the distance to the hidden is a secret");
}

#[test]
fn newcomers_and_edits_take_the_places_that_they_are_given() {
    let mut table = on("open", 0, json!([BRAND, PELL, orcs(1)]));
    let wolf = json!({ "phrase": "wolf, side orcs", "distance": 50, "from_behind": true });
    table.act(json!({ "type": "reinforce", "combatants": [wolf, { "phrase": "ogre, side orcs", "distance": 90 }] }));
    assert_eq!(["Wolf", "Brand", "Ogre"].map(|it| table.place(it, "at")), [0, 50, 140]);

    table.act(gm("Ogre", json!({ "distance": 10 }))).edit("Ogre", json!({ "ac": 2 }));
    assert_eq!(table.place("Ogre", "distance"), 10, "he does not go back to where he came in");
    assert_eq!(table.edit("Ogre", json!({ "distance": 90 })).place("Ogre", "distance"), 90);
    assert_eq!(table.edit("Ogre", json!({ "side": "party" })).place("Ogre", "at"), 50, "he joins their front");
    assert_eq!(table.edit("Pell", json!({ "rank": "front" })).place("Pell", "footing"), "abreast");
    table.act(gm("Brand", json!({ "move": "out_of_reach" }))).edit("Brand", json!({ "cover": 25 }));
    assert_eq!([table.place("Brand", "post"), table.place("Brand", "cover")], [json!("out_of_reach"), json!(25)]);
    assert_eq!(table.clone().edit("Brand", json!({ "out_of_reach": null })).place("Brand", "post"), "front");

    let roster = json!([table.game.roster("party").unwrap(), table.game.roster("orcs").unwrap()]).to_string();
    assert!(["distance", "from_behind", "out_of_reach", "cover"].iter().all(|key| !roster.contains(key)), "{roster}");
}

#[test]
fn a_stalemate_ends_the_fight_until_someone_is_moved() {
    let mut table = on("open", 0, json!([{ "phrase": BRAND, "out_of_reach": true }, orcs(1)]));
    assert!(table.round(&[]).game.is_over());
    assert!(table.refusal(json!({ "type": "round" })).contains("nobody can get at an enemy"));
    assert!(table.act(gm("Brand", json!({ "move": "front" }))).round(&[]).log(Role::Gm).contains("Brand attacks"));
}

#[test]
fn an_export_has_the_tables_own_places_and_odds() {
    let party = ["fighter 4, hp 30, plate, spear", "fighter 3, hp 20, leather, short bow", "mage 5, hp 16, ac 9, d4"];
    let cases = [("doorway", "6 orcs"), ("open", "12 kobolds"), ("corridor", "3 stirges"), ("room", "2 ogres")];
    for (seed, (field, foe)) in (0..).zip(cases) {
        let cast = [&party[..], &[foe]].concat();
        let encounter =
            json!({ "field": field, "distance": "2d6x20", "combatant": cast, "house_rules": { "morale": 5 } });
        let mut table = Table::new(json!({ "encounter": encounter }), seed);
        let places = |table: &Table| Vec::from_iter(table.all(Role::Gm).iter().map(|it| it["place"].clone()));
        let as_set_up = Table::new(json!({ "file": table.game.export(Role::Gm).unwrap() }), seed + 9);
        assert_eq!(places(&as_set_up), places(&table), "the distance is rolled once");
        for round in 0..3 {
            let file = table.round_unless_over().game.export_present().unwrap();
            let again = Table::new(json!({ "file": file }), 1);
            assert_eq!(places(&again), places(&table), "{file}");
            if round == seed % 3 {
                assert_eq!(again.odds()["sides"], table.odds()["sides"], "{file}");
            }
        }
    }
}

#[test]
fn those_who_wait_for_room_still_go_round_in_an_export() {
    let mut table = on("open", 0, json!([BRAND, PELL, orcs(5)]));
    table.act(declare("Pell", "wait", None));
    let mut again = Table::new(json!({ "file": table.game.export_present().unwrap() }), 1);
    assert_eq!(again.round(&[]).with_footing(Role::Gm, "rear").len(), 3);
}

/// The table plays each round from its preview, and its odds play from the standing orders.
#[test]
fn the_table_plays_as_its_odds_say() {
    let cast = json!([
        "fighter 2, hp 9, chain, spear",
        "fighter 1, hp 5, leather, short bow",
        "4 x monster 1, hp 3, ac 7, d6"
    ]);
    const FIGHTS: u64 = 200;
    let wins = (0..FIGHTS).filter(|&seed| {
        let mut game = seeded("corridor", 150, cast.clone(), seed).game;
        while !game.is_over() {
            game = game.act(Role::Gm, &affray_table::live::fight::Action::Round).unwrap().next;
        }
        game.view(Role::Watcher).verdict.unwrap().contains("party")
    });
    let (played, said) = (wins.count() as f64 / FIGHTS as f64, on("corridor", 150, cast.clone()).odds());
    assert!((played - said["sides"][0]["wins"]["chance"].as_f64().unwrap()).abs() < 0.11, "{played} and {said}");
}
