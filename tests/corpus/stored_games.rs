//! Fights stored in mid-round, and bouts in mid-set, play on as they did.

use std::fs;

use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

use crate::client::{Client, Running};
use crate::record;

#[derive(Deserialize)]
struct Game {
    /// The game master's way to the API.
    seat: String,
    opened: Value,
    requests: Vec<Request>,
    /// The whole log, after the last request.
    log: Value,
}

#[derive(Deserialize)]
struct Request {
    path: String,
    body: Value,
    state: Value,
}

fn whole_log(client: &Client, seat: &str) -> Value {
    let (mut page, mut log) = (client.get(seat).json(), Vec::new());
    loop {
        log.splice(..0, page["log"].as_array().unwrap().clone());
        if page["log_from"] == 1 {
            return log.into();
        }
        page = client.get(&format!("{seat}/log?before={}", page["log_from"])).json();
    }
}

fn play_on(client: &Client, game: &Game) -> Result<(), String> {
    let compare = |when: &str, now: Value, then| match record::difference(&now, then) {
        Some(found) => Err(format!("{}, {when}: {found}", game.seat)),
        None => Ok(()),
    };
    compare("on opening", client.get(&game.seat).json(), &game.opened)?;
    for Request { path, body, state } in &game.requests {
        compare(&format!("after {body}"), client.post(path, body).json(), state)?;
    }
    compare("in the log", whole_log(client, &game.seat), &game.log)
}

#[test]
fn stored_games_play_on_as_they_did() {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join("affray.sqlite"), record::bytes("store.sqlite")).unwrap();
    let server = Running::on(data.path(), &[]);
    let games = record::cases::<Game>("games.json");
    let failures: Vec<_> = games.iter().filter_map(|game| play_on(&server.client, game).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
