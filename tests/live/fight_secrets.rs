//! What the players of a live fight may see, and what combatants choose when they are told nothing.

use affray_fight_text::input::bestiary;
use affray_table::live::fight::LiveFight;
use affray_table::live::{Game, Role};
use serde_json::{Value, from_value, json};

use crate::live::fight_table::Table;

const BRAND: &str = "fighter 6, name Brand, hp 340, ac 4, d8";

fn hide(who: &str) -> Value {
    json!({ "type": "hide", "who": who, "hidden": true })
}

/// The combatants whose figures the players get.
fn on_show(table: &Table) -> Vec<String> {
    table.all(Role::Watcher).iter().filter(|it| it["figures"].is_object()).map(|it| it["name"].to_string()).collect()
}

/// As undo or redo does.
fn travel(from: &Table, to: &Table) -> Table {
    let mut arrived = to.clone();
    arrived.game.keep_from(&from.game);
    arrived
}

#[test]
fn what_players_see_does_not_move_with_undo_or_redo() {
    let start = Table::of(json!([BRAND, "monster 1, name Orc, hp 50, ac 6, d6"]), &[]);
    let mut joined = start.clone();
    joined.act(json!({ "type": "reinforce", "combatants": ["monster 2, name Lurker, ac 6, d6"] }));
    let mut secret = joined.clone();
    for action in [hide("Lurker"), hide("Orc"), json!({ "type": "figures", "side": "party", "open": false })] {
        assert!(!LiveFight::is_step(&from_value(action.clone()).unwrap()));
        secret.act(action);
    }
    let undone = travel(&secret, &start);
    let redone = travel(&undone, &joined);
    for table in [&undone, &redone] {
        let leaked = table.leaked();
        assert!(on_show(table).is_empty() && !leaked.contains("Orc") && !leaked.contains("Lurker"), "{leaked}");
    }
    let another = json!({ "type": "reinforce", "combatants": ["monster 2, name Wolf, ac 7, d6"] });
    assert!(undone.clone().act(another).leaked().contains("Wolf"), "he does not inherit the lurker's hiding");
}

#[test]
fn each_step_says_what_undo_would_take_back() {
    let mut table = Table::of(json!([BRAND, "4 x monster 1, name Orc, hp 50, ac 6, d6"]), &["Brand"]);
    let order = json!({ "type": "declare", "who": "Brand", "does": "attack", "target": "Orc 2" });
    for (action, summary) in [
        (order, "the order for Brand to attack Orc 2"),
        (json!({ "type": "gm", "who": "Orc", "damage": "2d6" }), "2d6 damage to 4 combatants"),
        (json!({ "type": "round" }), "the start of round 1"),
        (json!({ "type": "roll", "total": 7 }), "the roll of 7"),
        (json!({ "type": "finish" }), "the rest of round 1"),
    ] {
        assert_eq!(table.act(action).summary(), summary);
    }
}

#[test]
fn figures_are_secret_unless_the_side_is_plainly_the_players() {
    let villain = "fighter 4, name Voss, side bandits, hp 20, ac 5, d8";
    let hero = format!("{BRAND}, side heroes");
    assert!(on_show(&Table::of(json!([villain, hero]), &[])).is_empty());
    assert_eq!(on_show(&Table::of(json!(["orc", hero]), &[])).len(), 1);

    let mut table = Table::of(json!([villain, BRAND]), &[]);
    let newcomers = ["mage 9, name Morg, hp 20, ac 9, d4", "cleric 2, name Odo, side party, hp 9, ac 5, d6"];
    assert_eq!(on_show(table.act(json!({ "type": "reinforce", "combatants": newcomers }))), ["\"Brand\"", "\"Odo\""]);
    assert_eq!(on_show(table.act(json!({ "type": "figures", "side": "party", "open": true }))).len(), 3);
}

#[test]
fn nobody_picks_the_hidden_by_himself_and_a_turn_against_them_is_still_told() {
    for seed in 0..8 {
        let cast = json!([BRAND, "2 x monster 1, name Orc, hp 50, ac 6, wait"]);
        let mut table = Table::new(json!({ "encounter": { "combatant": cast }, "by_hand": ["Brand"] }), seed);
        assert_eq!(table.act(hide("Orc 1")).one("Brand")["plan"]["targets"], json!(["Orc 2"]));

        table.act(json!({ "type": "declare", "who": "Brand", "does": "attack", "target": "Orc 1" })).round(&[]);
        assert_eq!(table.view_for(Role::Watcher)["prompt"]["purpose"], "Brand's roll");
        table.act(json!({ "type": "roll", "total": 100 }));
        assert!(table.log(Role::Watcher).contains("Brand attacks someone unseen. Miss."));
        assert_eq!(table.all(Role::Watcher)[0]["plan"]["unseen_target"], true);
        assert!(!table.leaked().contains("Orc 1"));
    }
}

#[test]
fn hiding_and_showing_again_moves_no_target_even_through_an_undo() {
    let start =
        Table::of(json!(["6 x fighter 3, hp 20, ac 4, d8", "monster 4, name Ogre, hp 90, ac 5, d6", "orc"]), &[]);
    let mut hidden = start.clone();
    hidden.act(hide("Ogre"));
    assert_ne!(hidden.view()["sides"][0], start.view()["sides"][0]);
    assert_eq!(travel(hidden.clone().round(&[]), &start).view(), hidden.view());
    assert_eq!(hidden.act(json!({ "type": "hide", "who": "Ogre", "hidden": false })).view(), start.view());
}

#[test]
fn hiding_in_mid_round_changes_no_roll() {
    let cast = json!(["2 x fighter 1, name F, hp 9, ac 4, d8", "3 x monster 1, name Orc, hp 50, ac 6, wait"]);
    let mut table = Table::of(cast, &["party"]);
    let prompt = table.round(&[100]).view()["prompt"].clone();
    let target = table.one("F 2")["plan"]["targets"][0].as_str().unwrap().to_owned();
    assert_eq!(table.act(hide(&target)).view()["prompt"], prompt);
}

#[test]
fn a_side_with_a_hidden_member_is_seen_to_flee_and_to_win() {
    let cast = json!([BRAND, "3 x monster 1, name Orc, side orcs, hp 5, ac 6, wait"]);
    let encounter = json!({ "combatant": cast, "house_rules": { "flee_at": { "orcs": "1/3" } } });
    let mut table = Table::new(json!({ "encounter": encounter, "by_hand": ["Brand"] }), 1);
    let mut lost = table.act(hide("Orc 3")).clone();
    assert!(table.round(&[1, 8]).log(Role::Watcher).contains("Morale breaks: orcs flee."));
    lost.act(json!({ "type": "gm", "who": "Brand", "leave": true }));
    assert!(lost.log(Role::Watcher).contains("Winner: orcs"));
}

#[test]
fn a_free_ally_does_not_strike_a_captive_unless_told_to() {
    let cast = json!([BRAND, "fighter 20, name Hugh, hp 90, ac 4, hold", "monster 1, name Voss, hp 50, ac 6, wait"]);
    let mut table = Table::of(cast, &["party"]);
    table.act(json!({ "type": "declare", "who": "Hugh", "does": "hold" }));
    assert_eq!(table.round(&[100, 1]).one("Voss")["held"], true);
    assert_eq!(table.one("Brand")["plan"]["does"], "tie");
    assert_eq!(table.clone().round(&[100]).one("Brand")["plan"]["does"], "attack", "once the hold is broken");

    table.act(json!({ "type": "declare", "who": "Brand", "does": "attack", "target": "Voss" }));
    assert_eq!(table.round(&[100, 1]).one("Brand")["plan"]["does"], "attack");
}

#[test]
fn the_odds_keep_a_target_as_the_table_does() {
    // Brand fells with any hit. The post has 1 hit point and does nothing; the wall can never be hit.
    let cast = ["monster 0+1, name Post, ac 9, wait", "monster 0+1, name Wall, ac -10, wait"];
    let mut table = Table::of(json!(["fighter 1, name Brand, hp 9, ac 4, damage 5", cast[0], cast[1]]), &[]);
    table.act(json!({ "type": "declare", "who": "Brand", "does": "attack", "target": "Wall" }));
    assert_eq!(table.odds()["combatants"][1]["falls"]["chance"], 0.0);
}

const CASTERS: [&str; 2] =
    ["cleric 9, name Odo, hp 900, ac 9, d6, save 5", "mage 11, name Pell, hp 900, ac 9, d4, save 5"];

/// With everyone's figures shown, so that the players get every sum.
fn in_the_open(cast: Value) -> Table {
    let encounter = json!({ "combatant": cast });
    Table::new(json!({ "encounter": encounter, "open": ["party", "monsters"] }), 1)
}

fn monster_names() -> Vec<String> {
    bestiary::built_in().monsters(&Default::default()).into_iter().map(|monster| monster.name).collect()
}

#[test]
fn until_a_hidden_monster_acts_the_players_get_the_same_whichever_he_is() {
    let sent = |monster: &str| {
        let lurker = json!({ "monster": monster, "name": "Lurker", "side": "monsters" });
        let mut table = in_the_open(json!([CASTERS[0], CASTERS[1], "monster 1/2, name Rat, hp 3, ac 9, wait", lurker]));
        // The casters have chosen their deeds already, with him in sight.
        let beside_a_rat = table.act(hide("Lurker")).leaked();
        beside_a_rat + &table.act(json!({ "type": "gm", "who": "Rat", "leave": true })).leaked()
    };
    let usual = sent("orc");
    assert!(!usual.contains("\"does\":\"use\""), "no spell is worth a rat");
    for monster in monster_names() {
        assert_eq!(sent(&monster), usual, "{monster}");
    }
}

/// Puts another word in place of every name and label.
fn disguise(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(disguise),
        Value::Object(table) => table.iter_mut().for_each(|(key, value)| match (key.as_str(), value.as_str()) {
            ("name" | "group" | "label", Some(name)) => *value = name.chars().rev().collect::<String>().into(),
            _ => disguise(value),
        }),
        _ => {}
    }
}

#[test]
fn what_a_hidden_monster_does_is_told_alike_whatever_he_and_his_powers_are_called() {
    let play = |mut table: Table| {
        let mut sent = (0..4).map(|_| table.round_unless_over().leaked()).collect::<String>();
        for victim in table.all(Role::Gm).iter().filter(|it| it["hidden"] == false) {
            for effect in victim["effects"].as_array().unwrap() {
                table.act(json!({ "type": "gm", "who": victim["name"], "clear": effect["name"] }));
            }
        }
        sent += &table.leaked();
        sent
    };
    let mut marking = 0;
    for monster in monster_names() {
        let lurker = json!({ "monster": monster, "side": "monsters", "hidden": true, "str": "+90%" });
        let party =
            ["attack", "hold"].map(|deed| format!("fighter 3, name To {deed}, hp 900, ac 9, d4, save 5, {deed}"));
        let table = in_the_open(json!([party[0], party[1], "monster 20, name Post, hp 900, ac 9, wait", lurker]));
        let mut stored = json!(table.game);
        disguise(&mut stored["encounter"]["combatants"][3]);
        let mut twin = table.clone();
        twin.game = from_value(stored).unwrap();
        let sent = play(table);
        marking += usize::from(sent.contains(": something unseen ends."));
        assert_eq!(sent, play(twin), "{monster}");
    }
    assert!(marking >= 10, "only {marking} left a mark on anyone");
}

#[test]
fn an_aura_and_a_rot_are_named_only_while_their_maker_is_in_sight() {
    let powers = json!([{ "name": "lordly aura", "when": "always", "on": "enemies", "to_hit": -10, "rounds": 2 },
                        { "name": "mummy rot", "when": "hit", "each_round": 1 }]);
    let lurker = json!({ "phrase": "monster 30, name Lurker, hp 90, ac 5, d6", "powers": powers });
    let mut table = in_the_open(json!([BRAND, "monster 1, name Orc, hp 90, ac 6, wait", lurker]));
    table.act(json!({ "type": "declare", "who": "Brand", "does": "attack", "target": "Orc" }));
    table.act(json!({ "type": "dice", "who": "Brand", "by_hand": true })).round(&[100]);
    assert!(table.leaked().contains("- 10 (lordly aura)") && table.leaked().contains("mummy rot"));

    let brand = &table.act(hide("Lurker")).all(Role::Watcher)[0];
    assert_eq!(brand["effects"][0]["text"], "something unseen (-10 to hit)");
    assert_eq!(brand["plan"]["attacks"][0]["sum"], "44 = 24 (4 × fighter 6) - 10 (something unseen) + 30 (5 × AC 6)");
    let mut leaked = table.round(&[]).leaked() + &table.act(json!({ "type": "finish" })).leaked();
    leaked += &table.edit("Lurker", json!({ "powers": [] })).leaked();
    assert!(!leaked.contains("aura") && !leaked.contains("mummy"), "{leaked}");
    assert!(
        leaked.contains("Brand: something unseen ends.") && table.log(Role::Gm).contains("Brand: lordly aura ends.")
    );
}

#[test]
fn an_old_name_comes_back_to_the_players_neither_by_undo_nor_in_the_log() {
    let cast = json!([
        BRAND,
        "monster 8, name Vampire, hp 90, ac 2, d6, hidden",
        "monster 1, name Vampire Bat, hp 90, ac 6, d6"
    ]);
    let mut start = in_the_open(cast);
    start.act(json!({ "type": "declare", "who": "Vampire Bat", "does": "attack", "target": "Vampire" })).round(&[]);
    let mut renamed = start.clone();
    renamed.edit("Vampire", json!({ "name": "Stranger", "hidden": false }));
    let mut undone = travel(&renamed, &start);
    for table in [&renamed, &undone, &travel(&undone, &renamed)] {
        let leaked = table.leaked();
        assert!(
            leaked.contains("Stranger attacks Brand") && leaked.contains("Vampire Bat attacks Stranger"),
            "{leaked}"
        );
        assert!(!leaked.replace("Vampire Bat", "").contains("Vampire"), "{leaked}");
    }
    assert!(undone.clone().round(&[]).leaked().matches("Stranger attacks").count() == 2);
    assert_eq!(undone.one("Vampire")["known_as"], "Stranger");

    let before = undone.game.disclosure(Role::Watcher);
    assert!(!undone.act(json!({ "type": "unmask", "who": "Vampire" })).leaked().contains("Stranger"));
    assert_ne!(undone.game.disclosure(Role::Watcher), before, "an open phone must read the log again");
}
