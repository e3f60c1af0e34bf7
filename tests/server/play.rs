//! Each action counts once, and everyone keeps up.

use std::thread;

use serde_json::{Value, json};

use crate::server::client::{Running, request};
use crate::server::games::{LINS_SET, OSHOS_SET, bout, long_fight, round, seal, seen, table};

#[test]
fn a_double_tap_plays_one_round() {
    let (client, _table) = table(&[]);
    let gm = client.start("fight", &long_fight())("gm");
    let tap = request(&client.get(&gm).json(), round());
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert_eq!(client.post(&format!("{gm}/actions"), &tap).json()["seq"], 2));
        }
    });
    assert_eq!(client.get(&gm).json()["view"]["round"], 2);
}

#[test]
fn of_tabs_that_act_on_one_version_only_one_is_heard() {
    let (client, _table) = table(&[]);
    let gm = client.start("fight", &long_fight())("gm");
    let before = client.get(&gm).json();
    let tab = || client.post(&format!("{gm}/actions"), &request(&before, round())).status;
    let mut statuses = thread::scope(|scope| [(); 4].map(|()| scope.spawn(tab)).map(|tab| tab.join().unwrap()));
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409]);
    client.post(&format!("{gm}/undo"), &request(&before, Value::Null)).refuses(409, "moved on");
    assert_eq!(client.get(&gm).json()["seq"], 2);
}

#[test]
fn a_late_repeat_does_not_bring_back_what_was_undone() {
    let (client, _table) = table(&[]);
    let gm = client.start("fight", &long_fight())("gm");
    let tap = request(&client.get(&gm).json(), round());
    client.post(&format!("{gm}/actions"), &tap).json();
    client.step(&gm, "undo").json();
    assert_eq!(client.post(&format!("{gm}/actions"), &tap).json()["seq"], 1);
}

#[test]
fn undo_and_redo_retrace_the_fight_until_something_else_is_done() {
    let (client, _table) = table(&[]);
    let gm = client.start("fight", &long_fight())("gm");
    let mut states = vec![client.get(&gm).json()];
    states.extend((0..25).map(|_| client.act(&gm, round()).json()));
    client.step(&gm, "redo").refuses(409, "no step");
    for state in states.iter().rev().skip(1) {
        assert_eq!(seen(&client.step(&gm, "undo").json()), seen(state));
    }
    client.step(&gm, "undo").refuses(409, "no step");
    for state in &states[1..4] {
        assert_eq!(seen(&client.step(&gm, "redo").json()), seen(state));
    }
    let branched = client.act(&gm, json!({ "type": "gm", "who": "Ogre", "damage": 3 })).json();
    assert_eq!((&branched["seq"], &branched["can_redo"]), (&json!(5), &json!(false)));
}

#[test]
fn both_monks_may_answer_one_question_but_not_an_old_one() {
    let (client, _table) = table(&[]);
    let seat = client.start("bout", &bout());
    let asked = client.get(&seat("challenger")).json();
    let send = |role, set| client.post(&format!("{}/actions", seat(role)), &request(&asked, seal(set)));
    send("challenger", LINS_SET).json();
    send("incumbent", OSHOS_SET).json();
    send("challenger", LINS_SET).refuses(409, "moved on");
}

#[test]
fn the_stream_sends_only_news_and_ends_with_its_game() {
    let (client, _table) = table(&[]);
    let seat = client.start("fight", &long_fight());
    client.act(&seat("gm"), round()).json();
    let mut events = client.events(&seat("watcher")).map(|text| {
        let state: Value = serde_json::from_str(&text).unwrap();
        let steps: Vec<_> = state["log"].as_array().unwrap().iter().map(|entry| entry["seq"].clone()).collect();
        json!({ "from": state["log_from"], "steps": steps })
    });
    assert_eq!(events.next().unwrap()["from"], 1);
    client.act(&seat("gm"), round()).json();
    assert_eq!(events.next().unwrap(), json!({ "from": 3, "steps": [3] }));
    client.step(&seat("gm"), "undo").json();
    assert_eq!(events.next().unwrap(), json!({ "from": 3, "steps": [] }));

    let id = &client.get("/api/games").json()["games"][0]["id"];
    client.send("DELETE", &format!("/api/games/{id}"), "").json();
    assert_eq!(events.next(), None);
    client.get(&seat("gm")).refuses(404, "removed");
    assert_eq!(client.get("/api/games").json()["games"], json!([]));
}

#[test]
fn a_long_log_comes_in_pages_with_nothing_missed_or_repeated() {
    let (client, _table) = table(&[]);
    let gm = client.start("fight", &long_fight())("gm");
    (0..80).for_each(|_| drop(client.act(&gm, round()).json()));
    assert_eq!(client.get(&gm).json()["log"].as_array().unwrap().len(), 20);
    let steps: Vec<_> = client.whole_log(&gm).iter().map(|entry| entry["seq"].as_u64().unwrap()).collect();
    assert_eq!(steps.into_iter().filter(|&seq| seq > 1).collect::<Vec<_>>(), Vec::from_iter(2..=81));
}

#[test]
fn two_programs_can_share_a_store() {
    let (first, table) = table(&[]);
    let second = Running::on(table.data.path(), &[]);
    let gm = first.start("fight", &long_fight())("gm");
    let before = first.get(&gm).json();
    let played = second.client.act(&gm, round()).json();
    first.post(&format!("{gm}/actions"), &request(&before, round())).refuses(409, "moved on");
    assert_eq!(seen(&first.get(&gm).json()), seen(&played));
}

#[test]
fn a_roster_is_kept_replaced_and_removed_by_name() {
    let (client, _table) = table(&[]);
    let path = "/api/rosters/Maud's%20%3Cband%3E%2F2";
    client.send("PUT", path, r#"[{"name": "Brand", "hp": 30}]"#).json();
    client.send("PUT", path, r#"[{"name": "Brand", "hp": 12}]"#).json();
    let kept = json!([{ "name": "Maud's <band>/2", "combatants": [{ "name": "Brand", "hp": 12 }] }]);
    assert_eq!(client.get("/api/rosters").json()["rosters"], kept);
    client.send("DELETE", path, "").json();
    client.send("DELETE", path, "").refuses(404, "no roster");
}
