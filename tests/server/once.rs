//! Starting a game and changing the ladder apply once, however often they are sent.

use std::thread;

use serde_json::{Value, json};

use crate::server::client::Running;
use crate::server::games::{bout, long_fight, table};
use crate::server::ladder;

fn with_id(mut body: Value, id: &str) -> Value {
    body["id"] = id.into();
    body
}

#[test]
fn a_game_is_started_once_even_across_a_restart() {
    let (client, table) = table(&[]);
    let requests = [("/api/fights", with_id(long_fight(), "a")), ("/api/bouts", with_id(bout(), "a"))];
    let first = requests.each_ref().map(|(path, body)| {
        let send = || client.post(path, body).json();
        let answers = thread::scope(|scope| [(); 4].map(|()| scope.spawn(send)).map(|tap| tap.join().unwrap()));
        assert!(answers.iter().all(|answer| *answer == answers[0]));
        answers[0].clone()
    });
    let data = table.kill();
    let server = Running::on(data.path(), &[]);
    assert_eq!(requests.each_ref().map(|(path, body)| server.client.post(path, body).json()), first);
    assert_eq!(server.client.get("/api/games").json()["games"].as_array().unwrap().len(), 2);

    server.client.send("DELETE", &format!("/api/games/{}", first[0]["id"]), "").json();
    server.client.post(requests[0].0, &requests[0].1).refuses(404, "removed");
}

#[test]
fn each_change_to_the_ladder_is_made_once() {
    let (client, _table) = table(&[]);
    ladder::found(&client);
    let entries = || client.get("/api/ladder").json()["history"].as_array().unwrap().len();
    let twice = |route: &str, body: Value| {
        let (path, body) = (format!("/api/ladder/{route}"), with_id(body, route));
        assert_eq!(client.post(&path, &body).json(), client.post(&path, &body).json());
        entries()
    };
    let before = entries();
    assert_eq!(twice("bouts", json!({ "day": 100, "file": ladder::BOUT })), before + 1);
    assert_eq!(twice("entries", json!({ "type": "cure", "monk": "Osho", "cure": "light" })), before + 2);
    assert_eq!(twice("undo", json!({ "entry": before + 2, "of": before + 2 })), before + 1);
    assert_eq!(twice("fill", json!({})), before + 2);
}

#[test]
fn a_refusal_is_not_remembered() {
    let (client, _table) = table(&[]);
    let bout = json!({ "id": "a", "day": 100, "file": ladder::BOUT });
    client.post("/api/ladder/bouts", &bout).refuses(400, "Lin");
    ladder::found(&client);
    client.post("/api/ladder/bouts", &bout).json();
}
