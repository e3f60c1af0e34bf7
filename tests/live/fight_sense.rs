//! Those who are left to themselves at the table: they choose as everywhere else, and the game master is told why.

use std::collections::BTreeSet;

use affray_dice::{Rolls, Seeded};
use affray_fight::Fight;
use affray_fight::odds::{Sampling, Size, Unwatched, simulate};
use affray_fight_text::input::encounter;
use affray_gate::Source;
use affray_table::live::fight::LiveFight;
use affray_table::live::{Game, Role};
use serde_json::{Value, from_value, json};

use crate::live::fight_table::Table;

/// A party and its enemies, of about a match.
fn random_fight(seed: u64) -> Value {
    let mut dice = Seeded::new(seed);
    let mut any = |of: &[&'static str]| {
        let Ok(place) = Rolls::<()>::pick(&mut dice, of.len());
        of[place]
    };
    let targets = ["sensible", "sensible", "random", "weakest", "nearest"];
    let second = ["mage 2, hp 7, ac 9, dagger", "scout 3, hp 12, leather, long bow", "cleric 3, hp 13, chain, mace"];
    let cast = [
        format!("fighter 3, hp 16, chain, sword, target {}", any(&targets)),
        any(&second).to_owned(),
        format!("{}, target {}", any(&["4 orcs", "3 gnolls", "2 ghouls", "5 goblins"]), any(&targets)),
        any(&["hobgoblin", "zombie", "wolf"]).to_owned(),
    ];
    let mut fight = json!({ "field": any(&["brawl", "open", "corridor"]), "combatant": cast });
    if fight["field"] != "brawl" {
        fight["distance"] = any(&["0", "60"]).into();
    }
    fight
}

fn wins_by_file(file: &str) -> f64 {
    let encounter = encounter::read(&Source::new("the export", file)).unwrap().value.encounter;
    simulate(&Fight::new(&encounter), Sampling { size: Size::Trials(10_000), seed: 1 }, &Unwatched).wins[0]
}

fn wins_at(table: &LiveFight) -> f64 {
    let by_verdict = || f64::from(json!(table.view(Role::Gm))["verdict"].to_string().contains("Winner: party"));
    table.odds().map_or_else(by_verdict, |odds| json!(odds)["sides"][0]["wins"]["chance"].as_f64().unwrap())
}

fn after_a_round(table: &LiveFight) -> LiveFight {
    table.act(Role::Gm, &from_value(json!({ "type": "round" })).unwrap()).unwrap().next
}

/// Whether the mean of some samples is within four of its standard errors of a figure, which has its own.
#[track_caller]
fn assert_agrees(samples: &[f64], figure: f64, fight: &Value) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let error = (samples.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / count / (count - 1.0)).sqrt();
    assert!((mean - figure).abs() < 4.0 * error + 0.02, "{mean} ± {error} and {figure} in {fight}");
}

/// A table has rolled its hit points and made its first choices, so it is the mean of many that must agree.
#[test]
fn the_table_its_odds_and_those_of_its_file_agree() {
    let scale = std::env::var("AFFRAY_FUZZ").map_or(1, |it| it.parse().unwrap());
    for fight in (0..2 * scale).map(random_fight) {
        let table = |seed| Table::new(json!({ "encounter": fight }), seed).game;
        let by_file = wins_by_file(&table(0).export(Role::Gm).unwrap());
        let played = (0..150).map(|seed| {
            let mut rounds = std::iter::successors(Some(table(seed)), |it| (!it.is_over()).then(|| after_a_round(it)));
            wins_at(&rounds.find(|it| it.is_over()).unwrap())
        });
        assert_agrees(&Vec::from_iter(played), by_file, &fight);
        assert_agrees(&Vec::from_iter((0..8).map(|seed| wins_at(&table(seed)))), by_file, &fight);
    }
}

#[test]
fn an_export_as_things_stand_keeps_the_foes_and_the_fights_to_come() {
    let mut any_foe = false;
    for seed in 0..6 {
        let mut fight = random_fight(seed);
        fight["fights_to_come"] = 2.into();
        let mut table = Table::new(json!({ "encounter": fight }), seed);
        let file = table.round(&[]).round_unless_over().game.export_present().unwrap();
        any_foe |= file.contains("foe = ");
        assert!(file.contains("fights_to_come = 2"));
        if !table.game.is_over() {
            let (at_table, by_file) = (wins_at(&table.game), wins_by_file(&file));
            assert!((at_table - by_file).abs() < 0.03, "{at_table} and {by_file}\n{file}");
            assert_eq!(wins_at(&Table::new(json!({ "file": file }), 1).game), at_table, "{file}");
        }
    }
    assert!(any_foe);
}

/// Ann's targets in twelve rounds, in which nobody can fall.
fn targets(table: &mut Table) -> BTreeSet<String> {
    (0..12).map(|_| table.round(&[]).one("Ann")["plan"]["targets"][0].as_str().unwrap().to_owned()).collect()
}

fn against_posts(ann: &str) -> Table {
    let posts = json!({ "name": "Post", "side": "monsters", "count": 4, "hd": 1, "hp": 500, "ac": 9, "damage": "1" });
    Table::of(json!([format!("fighter 3, name Ann, hp 500, ac 4, d6, {ann}"), posts]), &[])
}

#[test]
fn a_foe_is_kept_unless_the_target_is_random_and_an_order_outranks_both() {
    assert_eq!(targets(&mut against_posts("target sensible")).len(), 1);
    assert_eq!(targets(&mut against_posts("target nearest")).len(), 1);
    let mut table = against_posts("target random");
    assert!(targets(&mut table).len() > 1);
    table.act(json!({ "type": "declare", "who": "Ann", "does": "attack" }));
    assert!(targets(&mut table).len() > 1, "the deed was ordered, and not its target");
    table.act(json!({ "type": "declare", "who": "Ann", "does": "attack", "target": "Post 3" }));
    assert_eq!(targets(&mut table), ["Post 3".to_owned()].into());
}

#[test]
fn a_new_way_of_choosing_forgets_the_foe() {
    let mut table = against_posts("target Post 1");
    table.round(&[]).act(json!({ "type": "gm", "who": "Post 2", "damage": 300 }));
    assert_eq!(table.edit("Ann", json!({ "target": "weakest" })).one("Ann")["plan"]["targets"], json!(["Post 2"]));
}

#[test]
fn the_game_master_alone_is_told_why_and_a_kept_foe_needs_no_line() {
    let mut table = against_posts("target nearest");
    table.act(json!({ "type": "figures", "side": "monsters", "open": true }));
    assert_eq!(table.one("Ann")["plan"]["reasons"], json!(["Ann goes for the nearest."]));
    assert!(!table.leaked().contains("nearest"));
    table.round(&[]).round(&[]).round(&[]);
    assert_eq!(table.log(Role::Gm).matches("Ann goes for the nearest.").count(), 1);
    assert!(!table.leaked().contains("nearest"));
}

#[test]
fn a_side_that_cannot_hurt_the_enemy_is_seen_to_give_up_unless_it_is_ordered_on() {
    let statue = json!({ "name": "Statue", "side": "monsters", "hd": 1, "ac": 5, "damage": "1", "needs_plus": 1 });
    let start = Table::of(json!(["2 fighter 3, hp 30, ac 4, d6", statue]), &[]);
    let mut table = start.clone();
    table.round(&[]);
    assert!(table.log(Role::Gm).contains("Fighter 1 and 2 give up the fight, unable to hurt the enemy."));
    assert!(table.digest(Role::Gm).contains(&"Gave up, unable to hurt the enemy: Fighter 1 and Fighter 2.".into()));
    let verdict = "Winner: monsters, after 1 round. Gave up, unable to hurt the enemy: party.";
    assert!(table.view()["verdict"] == verdict && table.log(Role::Gm).contains(verdict));
    assert!(table.leaked().contains("Fighter 1 and 2 give up the fight.") && !table.leaked().contains("unable"));

    let mut table = start;
    table.act(json!({ "type": "declare", "who": "party", "does": "attack" })).round(&[]).round(&[]);
    assert!(!table.game.is_over() && !table.log(Role::Gm).contains("give up"));
}

#[test]
fn a_side_that_out_shoots_the_enemy_is_seen_to_stand_fast() {
    let cast = ["fighter 3, name Ann, hp 30, ac 4, d6", "3 scout 3, hp 20, leather, long bow", "ogre"];
    let mut table = Table::new(json!({ "encounter": { "field": "open", "distance": 150, "combatant": cast } }), 1);
    assert!(table.round(&[]).log(Role::Gm).contains("Ann stands fast, on the side that shoots better."));
    assert!(table.digest(Role::Watcher).contains(&"Stood fast: Ann.".into()));
}

#[test]
fn it_is_said_once_that_a_power_is_kept_or_that_an_archer_fights_hand_to_hand() {
    let post = json!({ "name": "Post", "side": "monsters", "hd": 1, "hp": 60, "ac": 9, "damage": "1" });
    let cast =
        json!(["mage 3, hp 300, ac 9, dagger, rank front", "scout 3, hp 300, leather, long bow, rank front", post]);
    let mut table = Table::new(json!({ "encounter": { "field": "open", "combatant": cast } }), 1);
    let log = table.round(&[]).round(&[]).round(&[]).log(Role::Gm);
    for once in ["the fight looks won", "nobody shoots in a melee", "Too close to shoot"] {
        assert_eq!(log.matches(once).count(), 1, "{once} in {log}");
    }
}
