//! Lessons, reviews, records, rematches and seasons.

use affray_table::live::bout::LiveBout;
use affray_table::store::Store;
use serde_json::{Value, json};

use crate::server::backup::{done, run};
use crate::server::client::{Client, Running};
use crate::server::games::{bout, seal, table};

const QUICK: &[&str] = &["--effort", "1"];

fn novice_bout() -> Value {
    let mut setup = bout();
    setup["book"] = json!("novice");
    setup
}

fn until_over(client: &Client, seat: &str) {
    assert!(client.events(seat).any(|state| serde_json::from_str::<Value>(&state).unwrap()["over"] == true));
}

#[test]
fn each_lesson_is_solved_by_its_solution_and_not_by_kicking_blindly() {
    let (client, _table) = table(&[]);
    let course = client.get("/api/lessons").json();
    let lessons = course["lessons"].as_array().unwrap();
    let names = Vec::from_iter(lessons.iter().map(|lesson| lesson["name"].as_str().unwrap()));
    assert_eq!(names, ["range", "rest", "sweep", "grab", "half-strength", "unreadable"]);
    for (lesson, name) in lessons.iter().zip(names) {
        let attempt = |sets: Value| client.post(&format!("/api/lessons/{name}"), &json!({ "sets": sets }));
        let alike = |set: &str| json!(vec![set; lesson["solution"].as_array().unwrap().len()]);
        let marked = attempt(lesson["solution"].clone()).json();
        assert_eq!(marked["solved"], true, "{name}: {}", marked["goals"]);
        assert_eq!(attempt(alike("FK HK FK HK FK R")).json()["solved"], false, "{name}");
        attempt(alike("concede")).refuses(400, "six plain orders");
        attempt(json!([])).refuses(400, "this lesson takes");
    }
    // Four head kicks get past those blocks, since a fourth in a row is not allowed.
    let hiding = client.post("/api/lessons/unreadable", &json!({ "sets": vec!["JB MB MB MB MB MB"; 3] })).json();
    assert_eq!((&hiding["solved"], &hiding["goals"][0]["reached"]), (&json!(false), &json!("You took 144 more.")));
    client.post("/api/lessons/levitation", &json!({ "sets": [] })).refuses(404, "no such lesson");
}

#[test]
fn a_finished_bout_has_a_review_a_record_and_one_rematch() {
    let (client, _table) = table(QUICK);
    let seat = client.start("bout", &novice_bout());
    let rematch = |role| client.post(&format!("{}/rematch", seat(role)), &json!({}));
    client.act(&seat("challenger"), seal("FK R R R R R")).json();
    client.act(&seat("incumbent"), seal("HB R R R R R")).json();
    client.get(&format!("{}/review", seat("watcher"))).refuses(400, "once it is over");
    rematch("challenger").refuses(400, "not over");
    client.act(&seat("incumbent"), json!({ "type": "concede" })).json();

    let review = client.get(&format!("{}/review", seat("watcher"))).json();
    assert_eq!(review["sets"][0]["incumbent"]["orders"], "HB R R R R R");
    assert_eq!(review["challenger"]["chance_after"], 1.0);
    let records = client.get("/api/records?monk=osho").json();
    assert_eq!(records["records"][0]["summary"], "1 bout: 0 won and 1 lost.");

    rematch("watcher").refuses(403, "may not");
    let [lin, osho] =
        ["challenger", "incumbent"].map(|role| format!("/api{}", rematch(role).json()["link"].as_str().unwrap()));
    client.act(&lin, seal("R R R R R R")).json();
    let view = &client.get(&osho).json()["view"];
    assert_eq!((&view["you"]["corner"], &view["monks"]["challenger"]["awaited"]), (&json!("incumbent"), &json!(false)));

    let games = client.get("/api/games").json();
    let unfinished = games["games"].as_array().unwrap().iter().find(|game| game["over"] == false).unwrap();
    client.send("DELETE", &format!("/api/games/{}", unfinished["id"]), "").json();
    let link = |seat: &str| {
        format!("/api{}", client.post(&format!("{seat}/rematch"), &json!({})).json()["link"].as_str().unwrap())
    };
    let second = link(&seat("challenger"));
    client.act(&second, json!({ "type": "concede" })).json();
    let third = link(&seat("challenger"));
    assert_eq!(client.get(&third).json()["over"], false, "an older bout's rematch is never a finished one");
    assert_eq!(link(&second), third);
}

#[test]
fn a_bout_counts_once_however_often_its_file_is_taken_up_or_recorded() {
    let (client, _table) = table(QUICK);
    let play = |seat: &dyn Fn(&str) -> String, set| {
        client.act(&seat("challenger"), seal(set)).json();
        client.act(&seat("incumbent"), seal("R R R R R R")).json();
    };
    let file = |seat: &dyn Fn(&str) -> String| json!({ "file": client.get(&format!("{}/export", seat("gm"))).text });
    let lins = || {
        let record = client.get("/api/records?monk=Lin").json()["records"][0].take();
        json!([record["lost"], record["unfinished"], record["sets"], record["habits"]])
    };
    let mut setup = novice_bout();
    setup["incumbent"]["level"] = json!(9);
    let first = client.start("bout", &setup);
    play(&first, "MB LB D KB R HB");
    let [resumed, parted, _] = [(); 3].map(|()| client.start("bout", &file(&first)));
    assert_eq!(lins(), json!([0, 1, 1, []]));

    play(&resumed, "D KB HB R LB MB");
    client.act(&resumed("challenger"), json!({ "type": "concede" })).json();
    client.post("/api/bouts", &file(&resumed)).json();
    let monks = [&setup["challenger"], &setup["incumbent"]];
    client.post("/api/ladder/entries", &json!({ "type": "joined", "monks": monks })).json();
    client.post("/api/ladder/bouts", &file(&resumed)).json();
    assert_eq!(lins(), json!([1, 0, 2, []]));

    play(&parted, "KB R MB HB D LB");
    assert_eq!(lins(), json!([1, 1, 3, []]), "another ending is another bout, with one set of its own");
    play(&client.start("bout", &setup), "MB LB D KB R HB");
    assert_eq!(lins(), json!([1, 2, 4, []]), "a set that is really written again counts again");
}

#[test]
fn solved_lessons_add_up_and_are_in_a_backup() {
    let ((client, first), (other, second)) = (table(&[]), table(&[]));
    let note = |client: &Client, name| client.post("/api/progress", &json!({ "solved": [name] }));
    note(&client, "range").json();
    assert_eq!(note(&client, "rest").json()["solved"], json!(["range", "rest"]));
    note(&client, "levitation").refuses(404, "no such lesson");
    note(&other, "sweep").json();
    let file = first.data.path().join("backup");
    done(run("backup", &file, first.data.path(), &[]));
    done(run("restore", &file, second.data.path(), &[]));
    assert_eq!(other.get("/api/progress").json()["solved"], json!(["range", "rest", "sweep"]));
}

#[test]
fn the_mirror_is_shown_his_own_opponents_earlier_bouts() {
    let (client, table) = table(QUICK);
    let (mut earlier, mut setup) = (novice_bout(), novice_bout());
    earlier["challenger"]["sets"] = json!(["XBH D KB D XBL R"]);
    earlier["incumbent"]["sets"] = json!(["R R R R R R"]);
    client.post("/api/bouts", &earlier).json();
    setup["computer"] = json!({ "corner": "incumbent", "style": "mirror" });
    let id = client.post("/api/bouts", &setup).json()["id"].as_i64().unwrap();
    earlier["computer"] = setup["computer"].clone();
    let resumed = client.post("/api/bouts", &earlier).json()["id"].as_i64().unwrap();

    let data = table.kill();
    let store = Store::open(data.path()).unwrap();
    let [stored, resumed] = [id, resumed].map(|id| store.load::<LiveBout>(id).unwrap().game);
    assert_eq!(json!(resumed)["studied"], Value::Null, "he sees the bout in hand for himself");
    let orders = ["XBH", "D", "KB", "D", "XBL", "R"];
    assert_eq!(json!(stored)["studied"], json!([{ "range": "kick", "orders": orders }]));
}

#[test]
fn computer_monks_fight_by_themselves_and_a_season_is_entered_once() {
    let (client, _table) = table(QUICK);
    let monk = |name, level, style| json!({ "name": name, "level": level, "str": 15, "con": 4, "dex": 16, "int": 11, "style": style });
    let monks = [monk("Tora", 16, "tiger"), monk("Tsuru", 17, "crane")];
    client.post("/api/ladder/entries", &json!({ "type": "joined", "monks": monks })).json();
    let started = client.post("/api/ladder/challenges", &json!({ "challenger": "Tora", "incumbent": "Tsuru" })).json();
    assert!(started["links"].get("challenger").is_none() && started["links"].get("incumbent").is_none());
    until_over(&client, &format!("/api{}", started["links"]["watcher"].as_str().unwrap()));
    let history = || client.get("/api/ladder").json()["history"].take();
    assert_eq!(history()[1]["is_bout"], true);
    assert_eq!(client.get("/api/records").json()["records"], json!([]), "the computer has no record");

    client.post("/api/ladder/undo", &json!({ "entry": 2, "of": 2 })).json();
    let mut played = client.post("/api/ladder/season/play", &json!({ "days": 200, "seed": 7 })).json();
    assert_eq!(history().as_array().unwrap().len(), 1);
    played["season"]["id"] = json!("once");
    for _ in 0..2 {
        assert_eq!(client.post("/api/ladder/season", &played["season"]).json()["last"]["day"], 200);
    }
    assert_eq!(history().as_array().unwrap()[1..], played["chronicle"].as_array().unwrap()[..]);
    played["season"]["id"] = json!("again");
    client.post("/api/ladder/season", &played["season"]).refuses(400, "has changed");
}

#[test]
fn a_challenge_that_was_playing_itself_goes_on_after_a_restart() {
    // The masters are still at their first set when the server is killed.
    let (client, table) = table(&["--effort", "1000000"]);
    let monk = |name, level| json!({ "name": name, "level": level, "str": 15, "con": 4, "dex": 16, "int": 11, "style": "master" });
    client
        .post("/api/ladder/entries", &json!({ "type": "joined", "monks": [monk("Tora", 8), monk("Tsuru", 9)] }))
        .json();
    client
        .post("/api/ladder/challenges", &json!({ "challenger": "Tora", "incumbent": "Tsuru", "book": "novice" }))
        .json();
    let data = table.kill();
    let server = Running::on(data.path(), QUICK);
    let is_recorded = |_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        server.client.get("/api/ladder").json()["history"][1]["is_bout"] == true
    };
    assert!((0..1200).any(is_recorded));
}
