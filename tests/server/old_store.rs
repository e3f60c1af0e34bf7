//! A store written at version 1 opens whole, and its games play on.
//!
//! `fixtures/version-1.json` holds what the program showed when it wrote `fixtures/version-1.sqlite`.
//! Once version 1 is released neither may change: a failure here then calls for a migration.

use std::fs;
use std::path::{Path, PathBuf};

use affray::store::FILE;
use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Client, Running};
use crate::games::{LINS_SET, OSHOS_SET, bout, round, seal, table};
use crate::ladder;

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

#[test]
fn a_version_1_store_opens_whole_and_plays_on() {
    let data = TempDir::new().unwrap();
    fs::copy(fixture("sqlite"), data.path().join(FILE)).unwrap();
    let server = Running::on(data.path(), &[]);
    let then: Value = serde_json::from_slice(&fs::read(fixture("json")).unwrap()).unwrap();
    let client = &server.client;
    assert_holds(&contents(client), &then, "");

    let seat = |kind: &str, role: &str| {
        let mut seats = then["seats"].as_object().unwrap().iter();
        seats.find(|(_, state)| state["kind"] == kind && state["role"] == role).unwrap().0
    };
    let gm = seat("fight", "gm");
    assert!(client.step(gm, "redo").json()["view"]["prompt"].is_object(), "it was left waiting for a roll");
    client.act(gm, json!({ "type": "finish" })).json();
    while client.step(gm, "undo").json()["can_undo"] == true {}
    assert_eq!(client.get(gm).json()["view"]["round"], 1);
    assert!(client.get(&format!("{gm}/export")).text.contains("Old Tusk"));

    let state = client.act(seat("bout", "incumbent"), seal(OSHOS_SET)).json();
    assert!(state["log"].to_string().contains("FK+HB+MB"), "the set that waited is revealed");
}

#[test]
#[ignore = "rewrites the fixture, which is allowed only until version 1 is released"]
fn write_the_version_1_fixture() {
    let (client, table) = table(&[]);
    let gm = client.start("fight", &json!({ "file": include_str!("../../examples/orcs.toml") }))("gm");
    for action in [
        round(),
        json!({ "type": "gm", "who": "party", "heal": 30 }),
        json!({ "type": "reinforce", "combatants": [
            { "name": "Lurker", "side": "orcs", "hd": 2, "hp": 40, "ac": 7, "damage": "1d4", "hidden": true },
        ] }),
        json!({ "type": "declare", "who": "Orc", "does": "grapple", "target": "Brand" }),
        round(),
        json!({ "type": "dice", "who": ["party", "orcs"], "by_hand": true }),
        round(),
    ] {
        client.act(&gm, action).json();
    }
    client.step(&gm, "undo").json();

    let mut setup = bout();
    setup["challenger"]["sets"] = json!(["MB R FK+MB R LB R"]);
    setup["incumbent"]["sets"] = json!([OSHOS_SET]);
    client.act(&client.start("bout", &setup)("challenger"), seal(LINS_SET)).json();
    client.send("PUT", "/api/rosters/Party", r#"[{"name": "Brand", "class": "fighter", "level": 5, "hp": 12}]"#).json();

    ladder::found(&client);
    client.post("/api/ladder/bouts", &json!({ "day": 100, "file": ladder::BOUT })).json();
    for entry in [
        json!({ "type": "cure", "monk": "Osho", "cure": "light" }),
        json!({ "type": "scroll", "monk": "Lin", "note": "The Way of the Reed" }),
        json!({ "type": "promoted", "monk": "Lin" }),
        json!({ "type": "joined", "monks": [
            { "name": "Wen", "level": 3, "str": 9, "con": 9, "dex": 9, "int": 9, "style": "crane" },
        ] }),
        json!({ "type": "retired", "monk": "Wen" }),
        json!({ "type": "seats", "seats": [{ "level": 10, "title": "Abbot" }] }),
    ] {
        client.post("/api/ladder/entries", &entry).json();
    }

    fs::write(fixture("json"), contents(&client).to_string()).unwrap();
    let data = table.kill();
    let db = Connection::open(data.path().join(FILE)).unwrap();
    assert_eq!(db.pragma_query_value(None, "user_version", |row| row.get(0)), Ok(1));
    db.execute_batch("VACUUM").unwrap();
    db.close().unwrap();
    fs::copy(data.path().join(FILE), fixture("sqlite")).unwrap();
}
