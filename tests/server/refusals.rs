//! Bad requests get one shape of error, and change nothing.

use serde_json::json;

use crate::server::client::serve;
use crate::server::games::{long_fight, round, table};

#[test]
fn a_bad_request_says_why_and_changes_nothing() {
    let (client, _table) = table(&[]);
    let gm = client.start("fight", &long_fight())("gm");
    let (before, actions) = (client.get(&gm).json(), format!("{gm}/actions"));
    client.send("POST", &actions, "{\"id\":").refuses(400, "line 1");
    client.send("POST", &actions, &"[".repeat(10_000)).refuses(400, "the request");
    client.post(&actions, &json!({ "id": "a", "action": round() })).refuses(400, "version");
    client.post(&actions, &json!({ "id": "", "version": 1, "action": round() })).refuses(400, "id");
    client.act(&gm, json!({ "type": "dance" })).refuses(400, "dance");
    client.act(&gm, json!({ "type": "gm", "who": "Nobody", "damage": 3 })).refuses(400, "Nobody");
    client.get(&format!("{gm}/log?before=soon")).refuses(400, "before");
    client.get(&format!("{gm}/qr/challenger")).refuses(404, "no such role");
    client.get(&actions).refuses(405, "Not Allowed");
    assert_eq!(client.get(&actions).headers["Allow"], "POST");
    client.get("/api/g/0123").refuses(404, "no game has this link");
    client.send("DELETE", "/api/games/7", "").refuses(404, "no such game");
    client.send("PUT", "/api/rosters/%20", "[]").refuses(400, "name");
    assert_eq!(client.get(&gm).json(), before);
}

#[test]
fn a_fault_in_an_uploaded_file_names_its_line() {
    let (client, _table) = table(&[]);
    let answer = client.post("/api/fights", &json!({ "file": "title = 'Ford'\n\n[[combatant]\n" }));
    let error: serde_json::Value = serde_json::from_str(&answer.text).unwrap();
    assert_eq!((answer.status, &error["error"]["faults"][0]["line"]), (400, &json!(3)));
}

#[test]
fn a_request_may_hold_a_mebibyte_and_no_more() {
    let (client, _table) = table(&[]);
    let padded = |bytes: usize| format!("[]{}", " ".repeat(bytes - 2));
    client.send("PUT", "/api/rosters/none", &padded(1 << 20)).json();
    client.send("PUT", "/api/rosters/none", &padded((1 << 20) + 1)).refuses(413, "at most 1 MB");
    client.send("POST", "/api/tools/upload", &padded(2 << 20)).refuses(400, "");
    client.send("POST", "/api/tools/upload", &padded((4 << 20) + 1)).refuses(413, "at most 4 MB");
}

#[test]
fn a_port_in_use_is_explained() {
    let (client, table) = table(&[]);
    let output = serve(table.data.path(), client.port).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && said.contains(&format!("port {}", client.port)), "{said}");
}
