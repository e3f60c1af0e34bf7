//! Bouts against the computer, and the master's advice.

use affray_arena::Corner;
use affray_table::live::bout::LiveBout;
use affray_table::store::Store;
use serde_json::{Value, json};

use crate::server::client::{Client, Running, serve};
use crate::server::games::{LINS_SET, bout, long_fight, round, seal, table};

const QUICK: &[&str] = &["--effort", "1"];
/// The master is still at his first set when the test ends.
const ENDLESS: &[&str] = &["--effort", "1000000"];

fn against(style: &str, corner: &str) -> Value {
    let mut setup = bout();
    (setup["book"], setup["computer"]) = (json!("tournament"), json!({ "corner": corner, "style": style }));
    setup
}

fn until(client: &Client, seat: &str, is_so: impl Fn(&Value) -> bool) -> Value {
    let mut states = client.events(seat).map(|text| serde_json::from_str::<Value>(&text).unwrap());
    states.find(|state| is_so(&state["view"])).expect("the computer should move")
}

fn has_sealed(corner: &str) -> impl Fn(&Value) -> bool {
    move |view| view["monks"][corner]["awaited"] == false
}

fn has_read_a_unit(view: &Value) -> bool {
    view["state"]["units"] != 0 || view["state"]["sets"] != 0
}

#[test]
fn the_computers_sealed_set_never_leaves_the_server() {
    let (client, table) = table(QUICK);
    let started = client.post("/api/bouts", &against("random", "challenger")).json();
    let links = started["links"].as_object().unwrap();
    assert_eq!(links.len(), 3);
    let seats = ["gm", "incumbent", "watcher"].map(|role| format!("/api{}", links[role].as_str().unwrap()));
    let before = until(&client, &seats[1], has_sealed("challenger"));
    assert!(client.get(&seats[0]).json()["links"].get("challenger").is_none());
    client.get(&format!("{}/qr/challenger", seats[0])).refuses(404, "no such role");

    let mut heard = client.get("/api/games").text + &before.to_string();
    for seat in &seats {
        heard.extend(["", "/log", "/export"].map(|route| client.get(&format!("{seat}{route}")).text));
    }
    let data = table.kill();
    let stored = Store::open(data.path()).unwrap().load::<LiveBout>(started["id"].as_i64().unwrap()).unwrap();
    let set = stored.game.secret_set(Corner::Challenger).unwrap().to_string();
    assert_eq!(set.split(' ').count(), 6);
    let words: Vec<_> = heard.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '+').collect();
    // A lone letter, such as R or D, may turn up in any text.
    for order in set.split(' ').filter(|order| order.len() > 1) {
        assert!(!words.contains(&order), "{order} of {set} is in {heard}");
    }
}

#[test]
fn the_master_carries_on_after_a_restart_in_mid_thought() {
    let (client, table) = table(ENDLESS);
    let lin = client.start("bout", &against("master", "incumbent"))("challenger");
    let state = client.act(&lin, seal(LINS_SET)).json();
    assert_eq!(state["view"]["monks"]["incumbent"]["awaited"], true);

    let data = table.kill();
    let server = Running::on(data.path(), QUICK);
    until(&server.client, &lin, has_read_a_unit);
    assert!(json!(server.client.whole_log(&lin)).to_string().contains("FK+HB+MB"));
}

#[test]
fn other_tables_play_on_while_the_master_thinks() {
    let (client, _table) = table(ENDLESS);
    let lin = client.start("bout", &against("master", "incumbent"))("challenger");
    client.act(&lin, seal(LINS_SET)).json();

    let learner = client.start("bout", &against("tiger", "incumbent"))("challenger");
    client.act(&learner, seal(LINS_SET)).json();
    until(&client, &learner, has_read_a_unit);
    let gm = client.start("fight", &json!({ "file": include_str!("../../examples/orcs.toml") }))("gm");
    client.get(&format!("{gm}/odds")).json();
    let gm = client.start("fight", &long_fight())("gm");
    client.act(&gm, round()).json();

    let view = &client.get(&lin).json()["view"];
    assert_eq!((&view["phase"], &view["monks"]["incumbent"]["awaited"]), (&json!("writing"), &json!(true)));
    assert_eq!(client.act(&lin, json!({ "type": "concede" })).json()["over"], true, "nor is his own table held up");
}

#[test]
fn advice_is_for_a_monk_and_says_nothing_of_the_others_set() {
    let (client, _table) = table(QUICK);
    let seat = client.start("bout", &bout());
    let advice = |role| client.get(&format!("{}/advice", seat(role)));
    let (lins, oshos) = (advice("challenger").json(), advice("incumbent").json());
    assert!((lins["value"].as_f64().unwrap() + oshos["value"].as_f64().unwrap() - 1.0).abs() < 1e-6);
    assert_eq!(lins["gap_is_lower_bound"], true);

    client.act(&seat("incumbent"), seal(oshos["drawn"].as_str().unwrap())).json();
    assert_eq!(advice("challenger").json(), lins);
    advice("gm").refuses(403, "may not");
    advice("watcher").refuses(403, "may not");
    client.act(&seat("challenger"), json!({ "type": "concede" })).json();
    advice("challenger").refuses(400, "only while a set is being written");
}

#[test]
fn the_terms_of_a_bout_are_checked_and_kept() {
    let (client, _table) = table(QUICK);
    client.post("/api/bouts", &against("dragon", "incumbent")).refuses(400, "computer: unknown variant `dragon`");
    client.post("/api/bouts", &against("tiger", "gm")).refuses(400, "computer: unknown variant `gm`");

    let file = client.get(&format!("{}/export", client.start("bout", &bout())("gm"))).text;
    let computer = json!({ "corner": "incumbent", "style": "crane", "to_the_death": true });
    let lin = client.start("bout", &json!({ "file": file, "computer": computer, "advice": false }))("challenger");
    assert_eq!(client.get(&lin).json()["view"]["computer"], computer);
    client.get(&format!("{lin}/advice")).refuses(403, "without advice");
}

#[test]
fn a_clubs_book_is_surveyed_in_sight_of_its_own_bout_and_only_once() {
    let (data, cache) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let start = || {
        let mut command = serve(data.path(), 0);
        command.args(QUICK).env("AFFRAY_CACHE", cache.path());
        Running::of(command)
    };
    let mut setup = against("master", "incumbent");
    setup["book"] = json!({ "base": "novice", "jump_backs_per_set": 0 });
    let steps_seen = |Running { client, .. }: &Running| {
        let other = client.start("bout", &bout())("challenger");
        let (lin, mut seen) = (client.start("bout", &setup)("challenger"), Vec::new());
        let survey = |seat: &str| client.get(&format!("{seat}/survey")).json()["survey"].clone();
        while !has_sealed("incumbent")(&client.get(&lin).json()["view"]) {
            let now = survey(&lin);
            seen.extend(now["done"].as_u64().zip(now["total"].as_u64()));
            assert!(survey(&other).is_null());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert!(survey(&lin).is_null() && survey("/api").is_null());
        seen
    };
    let seen = steps_seen(&start());
    assert!(seen.is_sorted() && seen.first() < seen.last() && seen.iter().all(|(done, total)| done <= total));
    assert_eq!(steps_seen(&start()), []);

    // Whole values, with a true checksum, that another version kept.
    let file = std::fs::read_dir(cache.path()).unwrap().next().unwrap().unwrap().path();
    let whole = std::fs::read(&file).unwrap();
    let mut foreign = whole[..whole.len() - 4].to_vec();
    foreign["affray ".len()] += 1;
    foreign.extend(crc32fast::hash(&foreign).to_le_bytes());
    std::fs::write(&file, foreign).unwrap();
    steps_seen(&start());
    assert!(std::fs::read(&file).unwrap() == whole);
}
