//! The ladder, shared by the server and the command line.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::server::client::Client;
use crate::server::games::table;

/// Osho loses 72 DPT and gives up, so he may fight again 36 days later.
pub const BOUT: &str = r#"
challenger = { name = "Lin", level = 8, str = 15, con = 14, dex = 16, int = 11, sets = ["FK R R R R R"] }
incumbent = { name = "Osho", level = 9, str = 15, con = 14, dex = 16, int = 11, sets = ["HB concede"] }
"#;

pub fn found(client: &Client) {
    let monk = |name, level| json!({ "name": name, "level": level, "str": 15, "con": 14, "dex": 16, "int": 11 });
    client.post("/api/ladder/entries", &json!({ "type": "joined", "monks": [monk("Lin", 8), monk("Osho", 9)] })).json();
}

fn bouts(client: &Client) -> Vec<Value> {
    let history = client.get("/api/ladder").json()["history"].take();
    history.as_array().unwrap().iter().filter(|it| it["is_bout"] == true).map(|it| it["day"].clone()).collect()
}

#[test]
fn of_many_who_record_a_bout_at_once_while_serving_one_succeeds() {
    let (client, table) = table(&[]);
    found(&client);
    let file = table.data.path().join("bout.toml");
    std::fs::write(&file, BOUT).unwrap();
    let mut record = Command::new(env!("CARGO_BIN_EXE_affray"));
    record.args(["ladder", "record", "--day", "100", "--data"]).arg(table.data.path()).arg(&file);
    let racers: Vec<_> = (0..4).map(|_| record.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()).collect();
    let served = client.post("/api/ladder/bouts", &json!({ "day": 100, "file": BOUT })).status;
    let mut codes: Vec<_> = racers.into_iter().map(|mut racer| racer.wait().unwrap().code().unwrap()).collect();
    codes.sort_unstable();
    assert!(matches!((served, &codes[..]), (200, [2, 2, 2, 2]) | (400, [0, 2, 2, 2])), "{served} {codes:?}");
    assert_eq!(bouts(&client), [100]);
    assert_eq!(client.get("/api/ladder?day=120").json()["challenges"][0]["until"], 136);
}

#[test]
fn a_live_challenge_is_recorded_once() {
    let (client, _table) = table(&[]);
    found(&client);
    let challenge = json!({ "day": 7, "challenger": "Lin", "incumbent": "Osho" });
    let give_up = |started: &Value| {
        let seat = format!("/api{}", started["links"]["challenger"].as_str().unwrap());
        client.act(&seat, json!({ "type": "concede" })).json();
    };
    let started = client.post("/api/ladder/challenges", &challenge).json();
    assert!(client.post("/api/ladder/challenges", &challenge).text.contains("already in a challenge"));
    assert!(bouts(&client).is_empty());
    let export = client.get(&format!("/api{}/export", started["links"]["gm"].as_str().unwrap())).text;
    assert!(export.contains("book = \"tournament\""), "{export}");
    assert_eq!(client.get("/api/ladder").json()["usual_book"], "tournament");
    give_up(&started);
    assert_eq!([bouts(&client), bouts(&client)], [[7], [7]]);

    assert_eq!(client.post("/api/ladder/undo", &json!({ "entry": 1, "of": 1 })).status, 400);
    client.post("/api/ladder/undo", &json!({ "entry": 2, "of": 2 })).json();
    assert!(bouts(&client).is_empty(), "an undone challenge stays undone");

    let started = client.post("/api/ladder/challenges", &challenge).json();
    give_up(&started);
    client.send("DELETE", &format!("/api/games/{}", started["id"]), "").json();
    assert_eq!(bouts(&client), [7], "tidying a finished game away keeps its result");
}

#[test]
fn the_ladder_is_the_hosts_alone() {
    let (client, _table) = table(&["--lan"]);
    for path in ["/ladder", "/api/ladder", "/api/ladder/export"] {
        assert_eq!(client.get(path).status, 403, "{path}");
    }
    assert_eq!(client.post("/api/ladder/fill", &json!({})).status, 403);
}

#[test]
fn a_monk_in_mid_challenge_keeps_his_place_until_it_is_called_off() {
    let (client, _table) = table(&[]);
    found(&client);
    let enter = |kind: &str| client.post("/api/ladder/entries", &json!({ "type": kind, "monk": "Osho" }));
    client.post("/api/ladder/challenges", &json!({ "challenger": "Lin", "incumbent": "Osho" })).json();
    let undo = client.post("/api/ladder/undo", &json!({ "entry": 1, "of": 1 }));
    let other_bout = client.post("/api/ladder/bouts", &json!({ "file": BOUT }));
    for answer in [enter("promoted"), enter("retired"), undo, other_bout] {
        assert!(answer.status == 400 && answer.text.contains("Lin and Osho are in mid-challenge"), "{}", answer.text);
    }
    enter("scroll").json();
    client.post("/api/ladder/call-off", &json!({ "monk": "lin" })).json();
    enter("promoted").json();
}

#[test]
fn a_damaged_entry_blocks_neither_its_own_mending_nor_other_games() {
    let (client, table) = table(&[]);
    found(&client);
    let export = client.get("/api/ladder/export").text;
    let scroll =
        |note: &str| client.post("/api/ladder/entries", &json!({ "type": "scroll", "monk": "Lin", "note": note }));
    let db = rusqlite::Connection::open(table.data.path().join("affray.sqlite")).unwrap();
    let damage = |number: u32| {
        db.execute("UPDATE ladder_entries SET entry = '{\"day\": 0, \"de' WHERE number = ?", [number]).unwrap()
    };
    let undo = |entry: u32, of: u32| client.post("/api/ladder/undo", &json!({ "entry": entry, "of": of }));
    ["first", "second", "third"].into_iter().for_each(|note| drop(scroll(note).json()));

    damage(2);
    for answer in [client.get("/api/ladder"), scroll("fourth")] {
        assert!(answer.status == 400 && answer.text.contains("entry 2 of the ladder is damaged"), "{}", answer.text);
    }
    let unrelated = client.post("/api/bouts", &json!({ "file": BOUT })).json();
    client.send("DELETE", &format!("/api/games/{}", unrelated["id"]), "").json();
    let salvage = client.get("/api/ladder/export").text;
    assert!(salvage.contains("third") && salvage.contains(r#"{"day": 0, "de"#), "{salvage}");
    assert_eq!(client.post("/api/ladder/import", &json!({ "file": salvage, "replace": true })).status, 400);
    undo(3, 4).json();
    undo(2, 3).json();
    assert_eq!(client.get("/api/ladder").json()["monks"][1]["scrolls"], json!(["third"]));

    damage(1);
    assert!(undo(1, 2).text.contains("entry 2 depends on that one"));
    client.post("/api/ladder/import", &json!({ "file": export, "replace": true })).json();
    assert_eq!(client.get("/api/ladder/export").text, export);
}
