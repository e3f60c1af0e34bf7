//! A store written in any released format opens whole, and its games play on.
//!
//! `fixtures/version-N.json` holds what the program showed when it wrote `fixtures/version-N.sqlite`.
//! Neither may change: a failure here calls for a migration.

use std::fs;
use std::path::{Path, PathBuf};

use affray_table::store::FILE;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::client::{Client, Running};
use crate::server::games::{OSHOS_SET, Table, seal};

fn fixture(version: u32, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/server/fixtures/version-{version}.{extension}"))
}

/// All that each link shows, the rosters, the adventures and the ladder.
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
    let ladder = client.get("/api/ladder").json();
    json!({
        "seats": Value::from_iter(seats),
        "ladder": ladder["monks"],
        "history": ladder["history"],
        "rosters": client.get("/api/rosters").json()["rosters"],
        "adventures": client.get("/api/adventures").json()["adventures"],
    })
}

/// The part of a view that is history. The rest looks ahead by today's rules, and may change with them.
fn facts(view: &Value) -> Value {
    let each = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let combatants = each(&view["sides"]).into_iter().flat_map(|side| each(&side["combatants"]));
    let uses = |it: &Value| Vec::from_iter(each(&it["powers"]).iter().map(|it| json!([it["name"], it["left"]])));
    let effects = Vec::from_iter(combatants.clone().map(|it| json!([it["effects"], uses(&it)])));
    let combatants = combatants.map(|it| json!([it["name"], it["state"], it["held"], it["figures"]["hp"]]));
    json!({ "combatants": Vec::from_iter(combatants), "effects": effects, "monks": view["state"], "sealed": view["you"]["set"] })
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
pub fn assert_whole(client: &Client, version: u32) -> Value {
    let then = serde_json::from_slice(&fs::read(fixture(version, "json")).unwrap()).unwrap();
    assert_holds(&contents(client), &then, "");
    then
}

/// A fixture, with changes that its own release could have made.
fn open(version: u32, changes: &str) -> Table {
    let data = TempDir::new().unwrap();
    fs::copy(fixture(version, "sqlite"), data.path().join(FILE)).unwrap();
    rusqlite::Connection::open(data.path().join(FILE)).unwrap().execute_batch(changes).unwrap();
    Table { server: Running::on(data.path(), &["--effort", "1"]), data }
}

fn seat<'a>(then: &'a Value, kind: &str, role: &str) -> &'a str {
    let mut seats = then["seats"].as_object().unwrap().iter();
    seats.find(|(_, state)| state["kind"] == kind && state["role"] == role).unwrap().0
}

#[test]
fn a_version_1_store_opens_whole_and_plays_on() {
    let table = open(1, "");
    let client = &table.server.client;
    let then = assert_whole(client, 1);

    let gm = seat(&then, "fight", "gm");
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

    let state = client.act(seat(&then, "bout", "incumbent"), seal(OSHOS_SET)).json();
    assert!(state["log"].to_string().contains("FK+HB+MB"), "the set that waited is revealed");
}

/// It holds a fight with powers in mid-round, a bout against the mirror under a club's book, an adventure and a season.
#[test]
fn a_version_2_store_opens_whole_and_plays_on() {
    let table = open(2, "");
    let client = &table.server.client;
    let then = assert_whole(client, 2);

    let gm = seat(&then, "fight", "gm");
    client.step(gm, "redo").json();
    client.step(gm, "undo").json();
    assert_eq!(client.act(gm, json!({ "type": "finish" })).json()["view"]["round"], 4);
    while client.step(gm, "undo").json()["can_undo"] == true {}
    assert_eq!(client.get(gm).json()["view"]["round"], 1);

    let lin = seat(&then, "bout", "challenger");
    let state = client.act(lin, seal("R R R R R R")).json();
    assert!(state["question"] != then["seats"][lin]["question"], "the mirror's set was waiting, so play goes on");
}

/// Each has a back rank under the house rule.
#[test]
fn a_stored_fight_goes_on_as_a_brawl_with_its_back_rank() {
    for (version, behind) in [(1, "Wren"), (2, "Ilse")] {
        let table = open(version, "");
        let client = &table.server.client;
        let then = serde_json::from_slice(&fs::read(fixture(version, "json")).unwrap()).unwrap();
        let gm = seat(&then, "fight", "gm");
        while client.step(gm, "undo").json()["can_undo"] == true {}
        let view = client
            .act(gm, json!({ "type": "reinforce", "combatants": ["mage 1, side party, hp 4, ac 9, d4"] }))
            .json()["view"]
            .take();
        let lists = |deed: &str, name: &str| view["targets"][deed].as_array().unwrap().contains(&json!(name));
        assert!(view["field"].is_null() && lists("shoot", behind) && !lists("attack", behind), "{view}");
        assert!(lists("attack", "Mage"), "in a brawl a mage stands in front");
        client.act(gm, json!({ "type": "gm", "who": behind, "move": "front" })).refuses(400, "a brawl has none");
        for route in ["export", "export/present"] {
            assert!(client.get(&format!("{gm}/{route}")).text.contains(r#"field = "brawl""#));
        }
    }
}

#[test]
fn a_stored_fight_keeps_its_foes_and_gains_no_morale() {
    for version in [1, 2] {
        let table = open(version, "");
        let client = &table.server.client;
        let then = serde_json::from_slice(&fs::read(fixture(version, "json")).unwrap()).unwrap();
        let gm = seat(&then, "fight", "gm");
        while client.step(gm, "undo").json()["can_undo"] == true {}
        let file: Value = toml::from_str(&client.get(&format!("{gm}/export")).text).unwrap();
        let targets = Vec::from_iter(file["combatant"].as_array().unwrap().iter().map(|it| it["target"].clone()));
        let written =
            if version == 1 { ["nearest", "weakest", "Old Tusk", "Brand", "nearest"] } else { ["nearest"; 5] };
        assert_eq!((&file["morale"], json!(targets)), (&json!(false), json!(written)));
        assert!(!client.get(&format!("{gm}/roster?side=party")).text.contains("nearest"));
        if version == 2 {
            // Brand had chosen the second ghoul, and the first ghoul Brand.
            let file: Value = toml::from_str(&client.get(&format!("{gm}/export/present")).text).unwrap();
            let foe =
                |who| file["state"].as_array().unwrap().iter().find(|it| it["who"] == who).unwrap()["foe"].clone();
            assert_eq!([foe("Brand"), foe("Ghoul 1")], ["Ghoul 2", "Brand"]);
        }
    }
}

#[test]
fn a_stored_side_keeps_the_morale_that_was_worked_out_for_it() {
    let table = open(
        2,
        r#"UPDATE steps SET snapshot = json_set(snapshot, '$.outline.house_rules.morale', json('true'),
               '$.encounter.house_rules.morale', json('[[1, 64]]')) WHERE seq = base"#,
    );
    let then = serde_json::from_slice(&fs::read(fixture(2, "json")).unwrap()).unwrap();
    let text = table.server.client.get(&format!("{}/export", seat(&then, "fight", "gm"))).text;
    assert_eq!(toml::from_str::<Value>(&text).unwrap()["house_rules"]["morale"], json!({ "undead": "64%" }));
}

#[test]
fn a_stored_morale_stays_a_percentage() {
    let table = open(
        2,
        r#"REPLACE INTO rosters VALUES ('A band', '[{"name": "Eft", "morale": 8}, {"name": "Asp", "morale": 72}]');
           REPLACE INTO adventures VALUES ('A day', '{"stage": [{"house_rules": {"morale": {"efts": "3"}}}]}');
           UPDATE steps SET snapshot = json_set(snapshot, '$.outline.house_rules', json('{"morale": 9}')) WHERE seq = base"#,
    );
    let client = &table.server.client;
    let band = client.get("/api/rosters").json()["rosters"][0]["combatants"].take();
    assert_eq!([&band[0]["morale"], &band[1]["morale"]], [&json!("8%"), &json!(72)]);
    assert!(client.get("/api/adventures").text.contains(r#"{"morale":{"efts":"3%"}}"#));
    let then = serde_json::from_slice(&fs::read(fixture(2, "json")).unwrap()).unwrap();
    assert!(client.get(&format!("{}/export", seat(&then, "fight", "gm"))).text.contains(r#"morale = "9%""#));
}

#[test]
fn a_stored_fight_keeps_its_haste_and_gains_no_powers() {
    let table = open(
        2,
        r#"UPDATE steps SET snapshot = json_remove(
               json_set(snapshot, '$.position.statuses[0].conditions', json('["hasted", "quickened"]')),
               '$.outline.monster_powers') WHERE seq = base"#,
    );
    let client = &table.server.client;
    let then = serde_json::from_slice(&fs::read(fixture(2, "json")).unwrap()).unwrap();
    let gm = seat(&then, "fight", "gm");
    while client.step(gm, "undo").json()["can_undo"] == true {}
    let effects = client.get(gm).json()["view"]["sides"][0]["combatants"][0]["effects"].take();
    assert_eq!(effects, json!([{ "name": "hasted", "text": "hasted", "rounds": null }]));
    assert!(client.get(&format!("{gm}/export")).text.contains("monster_powers = false"));
}

#[test]
fn a_stored_entry_opens_whole_even_if_it_no_longer_reads() {
    let table = open(
        2,
        r#"UPDATE steps SET snapshot = json_set(snapshot, '$.outline.combatant[0].missile', 'vorpal sling',
               '$.edits', json('{"1": {"name": "Eft", "side": "party", "hd": "2", "ac": 4, "damage": "2-8"}}'))
           WHERE seq = base"#,
    );
    let client = &table.server.client;
    let then = serde_json::from_slice(&fs::read(fixture(2, "json")).unwrap()).unwrap();
    let gm = seat(&then, "fight", "gm");
    while client.step(gm, "undo").json()["can_undo"] == true {}
    let second = client.get(gm).json()["view"]["sides"][0]["combatants"][1]["name"].take();
    client.act(gm, json!({ "type": "gm", "who": second, "damage": 1 })).json();
    assert!(client.get(&format!("{gm}/export")).text.contains(r#"missile = "vorpal sling""#));
    let sheet = client.get(&format!("{gm}/combatant?name={}", second.as_str().unwrap().replace(' ', "+"))).json();
    assert_eq!([&sheet["combatant"]["damage"], &sheet["combatant"]["ac"]], [&json!("2-8"), &json!(4)]);
}

#[test]
fn a_stored_power_does_all_that_it_did() {
    let table = open(
        2,
        r#"UPDATE steps SET snapshot = json_set(snapshot, '$.encounter.combatants[7].profile.powers[0]', json('{
               "name": "level drain", "when": "hit", "damage": {"dice": "2"}, "heal": null, "cures": ["poison"],
               "slay": true, "flee": true, "seize": true, "subdue": true, "drain": 2, "effects": [{"condition": "prone"}]}'),
               '$.encounter.common_powers', json('[{"slay": false}]'),
               '$.encounter.scripts', json('{"9": {"declarations": [], "after": [],
                   "before": [{"on": [0], "word": {"power": {"slay": true}}}]}}')) WHERE seq = base"#,
    );
    let then = serde_json::from_slice(&fs::read(fixture(2, "json")).unwrap()).unwrap();
    let view = table.server.client.get(seat(&then, "fight", "gm")).text;
    let all = "2 damage; cures poison; the victim falls; the victim flees; it seizes the victim; drains 2 levels; \
               prone; a blow that would fell takes a captive.";
    assert!(view.contains(all) && view.contains("heals 1d6+1."), "{view}");
}
