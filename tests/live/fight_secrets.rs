//! What the players of a live fight may see, and what combatants choose when they are told nothing.

use affray::live::fight::LiveFight;
use affray::live::{Game, Role};
use serde_json::{Value, from_value, json};

use crate::fight_table::Table;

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
