//! A store written at version 1 opens whole, and its games play on.
//!
//! `fixtures/version-1.json` holds what the program showed when it wrote `fixtures/version-1.sqlite`.
//! Neither may change: a failure here calls for a migration.

use std::fs;
use std::path::{Path, PathBuf};

use affray::store::FILE;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Client, Running};
use crate::games::{OSHOS_SET, seal};

fn fixture(extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/server/fixtures/version-1").with_extension(extension)
}

/// All that each link shows, the rosters and the ladder.
fn contents(client: &Client) -> Value {
    let games = client.get("/api/games").json()["games"].take();
    let links = games.as_array().unwrap().iter().flat_map(|game| game["links"].as_object().unwrap().values());
    let seats = links.map(|link| {
        let seat = format!("/api{}", link.as_str().unwrap());
        let mut state = client.get(&seat).json();
        state["log"] = client.whole_log(&seat).into();
        state.as_object_mut().unwrap().remove("links");
        state["view"] = facts(&state["view"]);
        (seat, state)
    });
    let ladder = client.get("/api/ladder").json()["monks"].take();
    json!({ "seats": Value::from_iter(seats), "ladder": ladder, "rosters": client.get("/api/rosters").json()["rosters"] })
}

/// The part of a view that is history. The rest looks ahead by today's rules, and may change with them.
fn facts(view: &Value) -> Value {
    let each = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let combatants = each(&view["sides"]).into_iter().flat_map(|side| each(&side["combatants"]));
    let combatants = combatants.map(|it| json!([it["name"], it["state"], it["held"], it["figures"]["hp"]]));
    json!({ "combatants": Vec::from_iter(combatants), "monks": view["state"], "sealed": view["you"]["set"] })
}

/// Later releases may show more, but nothing less and nothing else.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => {
            then.iter().for_each(|(key, then)| assert_holds(&now[key], then, &format!("{place}.{key}")));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then, place));
        }
        _ => assert_eq!(now, then, "at {place}"),
    }
}

/// Gives what the fixture showed.
pub fn assert_whole(client: &Client) -> Value {
    let then = serde_json::from_slice(&fs::read(fixture("json")).unwrap()).unwrap();
    assert_holds(&contents(client), &then, "");
    then
}

#[test]
fn a_version_1_store_opens_whole_and_plays_on() {
    let data = TempDir::new().unwrap();
    fs::copy(fixture("sqlite"), data.path().join(FILE)).unwrap();
    let server = Running::on(data.path(), &[]);
    let client = &server.client;
    let then = assert_whole(client);

    let seat = |kind: &str, role: &str| {
        let mut seats = then["seats"].as_object().unwrap().iter();
        seats.find(|(_, state)| state["kind"] == kind && state["role"] == role).unwrap().0
    };
    let gm = seat("fight", "gm");
    assert!(client.step(gm, "redo").json()["view"]["prompt"].is_object(), "it was left waiting for a roll");
    // How the released program finishes that round.
    let finished = client.act(gm, json!({ "type": "finish" })).json();
    let hit_points =
        facts(&finished["view"])["combatants"].as_array().unwrap().iter().map(|it| it[3].clone()).collect::<Value>();
    assert_eq!((&finished["view"]["round"], hit_points), (&json!(4), json!([28, 19, 15, 3, -2, 0, 2, 2, 2, 40])));
    let told = finished["log"].as_array().unwrap().last().unwrap().to_string();
    for words in ["rolls 61, needs 56", "rolls 07, needs 52", "no chance, so no roll"] {
        assert!(told.contains(words), "{words} is not in {told}");
    }
    while client.step(gm, "undo").json()["can_undo"] == true {}
    assert_eq!(client.get(gm).json()["view"]["round"], 1);
    assert!(client.get(&format!("{gm}/export")).text.contains("Old Tusk"));

    let state = client.act(seat("bout", "incumbent"), seal(OSHOS_SET)).json();
    assert!(state["log"].to_string().contains("FK+HB+MB"), "the set that waited is revealed");
}
