//! A step stores and sends what changed.

use std::fs;
use std::path::Path;

use affray_table::store::FILE;
use serde_json::{Value, json};

use crate::server::client::{Client, Running, request};
use crate::server::games::{annotated_horde, long_fight, round, seen, table};

fn on_disk(data: &Path) -> u64 {
    ["", "-wal"]
        .iter()
        .filter_map(|ending| fs::metadata(data.join(format!("{FILE}{ending}"))).ok())
        .map(|it| it.len())
        .sum()
}

fn wound(who: &str) -> Value {
    json!({ "type": "gm", "who": who, "damage": 1 })
}

fn since(state: &Value) -> String {
    format!("?since={}", state["bookmark"].as_str().unwrap())
}

fn steps(state: &Value) -> Vec<u64> {
    state["log"].as_array().unwrap().iter().map(|entry| entry["seq"].as_u64().unwrap()).collect()
}

fn catch_up(client: &Client, seat: &str, held: &Value) -> Value {
    client.get(&format!("{seat}{}", since(held))).json()
}

#[test]
fn one_point_of_damage_among_300_writes_and_sends_little() {
    let (client, table) = table(&[]);
    let gm = client.start("fight", &annotated_horde())("gm");
    let held = client.get(&format!("{gm}?since=")).json();
    let before = on_disk(table.data.path());
    let mut wounding = request(&held, wound("Orc 7"));
    wounding["since"] = held["bookmark"].clone();
    let answer = client.post(&format!("{gm}/actions"), &wounding);
    let written = on_disk(table.data.path()) - before;
    assert!((1..30_000).contains(&written), "{written}");
    assert!(answer.text.len() < 2000, "{}", answer.text);
    assert!(answer.json()["view"].is_null() && steps(&answer.json()) == [2]);
}

#[test]
fn a_client_is_sent_only_the_steps_that_it_lacks() {
    let (client, _table) = table(&[]);
    let gm = client.start("fight", &long_fight())("gm");
    (0..30).for_each(|_| drop(client.act(&gm, round()).json()));
    let held = client.get(&format!("{gm}?since=")).json();
    assert_eq!((&held["continues"], &held["view"]), (&json!(false), &client.get(&gm).json()["view"]));
    let same = catch_up(&client, &gm, &held);
    assert_eq!((steps(&same), &same["view_delta"], &same["continues"]), (vec![], &json!({}), &json!(true)));

    // Steps 30 and 31 are taken back and replaced, so the client's own are no longer the game's.
    (0..2).for_each(|_| drop(client.step(&gm, "undo").json()));
    (0..3).for_each(|_| drop(client.act(&gm, wound("Ogre")).json()));
    let news = catch_up(&client, &gm, &held);
    assert_eq!((steps(&news), &news["continues"]), (vec![30, 31, 32], &json!(true)));
    assert_eq!(news["view"], client.get(&gm).json()["view"]);

    (0..25).for_each(|_| drop(client.act(&gm, round()).json()));
    assert_eq!(catch_up(&client, &gm, &held)["continues"], false, "it has missed more than a state holds");
    assert_eq!(client.get(&format!("{gm}?since=nonsense")).json()["continues"], false);
}

#[test]
fn long_steps_come_a_few_at_a_time_to_those_who_ask() {
    let (client, _table) = table(&[]);
    let gm = client.start("fight", &annotated_horde())("gm");
    (0..3).for_each(|_| drop(client.act(&gm, round()).json()));
    assert_eq!(steps(&client.get(&format!("{gm}?since=")).json()), [4]);
    assert_eq!(steps(&client.get(&format!("{gm}/log?before=4&compact=true")).json()), [3]);
    assert!(steps(&client.get(&gm).json()).ends_with(&[2, 3, 4]));
}

#[test]
fn every_step_of_a_long_game_reads_back_after_a_restart() {
    let (client, table) = table(&[]);
    let gm = client.start("fight", &long_fight())("gm");
    let states: Vec<_> =
        (0..40).map(|nth| client.act(&gm, if nth % 3 == 0 { wound("Brand") } else { round() }).json()).collect();
    let data = table.kill();
    let db = rusqlite::Connection::open(data.path().join(FILE)).unwrap();
    let whole: u32 = db.query_row("SELECT count(*) FROM steps WHERE base = seq", [], |row| row.get(0)).unwrap();
    assert!((2..20).contains(&whole), "both whole snapshots and deltas are read: {whole}");
    let server = Running::on(data.path(), &[]);
    for state in states.iter().rev() {
        assert_eq!(seen(&server.client.get(&gm).json()), seen(state));
        server.client.step(&gm, "undo").json();
    }
}

#[test]
fn a_deleted_game_gives_its_disk_back() {
    let (client, table) = table(&[]);
    let large = client.post("/api/fights", &annotated_horde()).json();
    let gm = client.start("fight", &long_fight())("gm");
    assert!(on_disk(table.data.path()) > 500_000);
    client.send("DELETE", &format!("/api/games/{}", large["id"]), "").json();
    assert!(on_disk(table.data.path()) < 100_000);
    client.act(&gm, round()).json();
}
