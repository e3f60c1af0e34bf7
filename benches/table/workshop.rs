//! How soon the workshop answers, and whether its sums hold up a table.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use serde_json::{Value, json};

use super::client::{Client, Running};
use super::{on_disk, play, setup, spread, timed};

/// Four characters with their spells, through four stages.
fn adventure(orcs: u32) -> Value {
    json!({
        "party": [
            "2 x fighter 5, hp 28, plate, shield, long sword",
            "cleric 4, hp 18, plate, shield, mace",
            "mage 4, hp 11, ac 9, dagger",
        ],
        "stage": [
            { "against": [format!("{orcs} orcs")] },
            { "against": ["2 ogres"] },
            { "against": ["4 ghouls"], "rest": { "heal": "1d3" } },
            { "against": ["4 gnolls", "cleric 4, name Priest, hp 18, chain, mace, wanted alive"] },
        ],
    })
}

/// Each request has another count, as when a designer steps one up. The first is to a server just started.
pub fn first_estimate() {
    let data = on_disk();
    let server = Running::on(data.path(), &[]);
    let ask = |orcs| {
        let question = json!({ "adventure": adventure(orcs), "pass": 0 });
        let (wait, answer) = timed(|| server.client.post("/api/workshop/forecast", &question));
        assert_eq!(answer.status, 200, "{}", answer.text);
        wait
    };
    println!("The workshop's first estimate, target 200 ms: {}", spread((1..=30).map(ask).collect()));
}

/// One designer asks for full forecasts and another for balancing, without a pause, while a table plays.
pub fn play_during_sums() {
    let data = on_disk();
    let server = Running::on(data.path(), &[]);
    let (port, gm) = (server.client.port, server.client.start("fight", &setup())("gm"));
    let is_over = AtomicBool::new(false);
    let keep_asking = |route: &str, question: Value| {
        let (client, path) = (Client::at(port), format!("/api/workshop/{route}"));
        let answers = (0..).take_while(|_| !is_over.load(Relaxed)).map(|_| client.post(&path, &question));
        answers.inspect(|answer| assert_eq!(answer.status, 200, "{}", answer.text)).count()
    };
    thread::scope(|scope| {
        let forecasts = scope.spawn(|| keep_asking("forecast", json!({ "adventure": adventure(12) })));
        let balance = json!({ "adventure": adventure(12), "stage": 0, "entry": "Orc", "chance": 0.3 });
        let balances = scope.spawn(|| keep_asking("balance", balance));
        let waits = scope.spawn(|| play(&Client::at(port), &gm, Instant::now(), &mpsc::sync_channel(0).0)).join();
        is_over.store(true, Relaxed);
        let (forecasts, balances) = (forecasts.join().unwrap(), balances.join().unwrap());
        println!("Actions during {forecasts} forecasts and {balances} balancings: {}", spread(waits.unwrap()));
    });
}
