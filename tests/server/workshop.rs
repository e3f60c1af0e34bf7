//! Designing a day through the API.

use serde_json::{Value, json};

use crate::server::client::{Client, Running};
use crate::server::games::table;

/// Brand cannot be hit, always hits, and fells one rat a round. So he wins unless the rats outlast the 5 rounds.
fn day(rats: [u32; 2]) -> Value {
    let brand = json!({
        "name": "Brand", "class": "fighter", "level": 9, "hp": 40, "ac": -20, "damage": "50",
        "extra_powers": [{ "name": "smite", "when": "breath", "slay": true }],
    });
    let stage = |name, count| json!({ "name": name, "combatant": [{ "name": "Rat", "hd": 1, "hp": 1, "ac": 9, "damage": "1", "target": "random", "count": count }] });
    json!({ "title": "Cellars", "max_rounds": 5, "combatant": [brand], "stage": [stage("Upper", rats[0]), stage("Lower", rats[1])] })
}

fn ask(client: &Client, route: &str, body: Value) -> Value {
    client.post(&format!("/api/workshop/{route}"), &body).json()
}

fn brand(client: &Client, started: &Value) -> (String, Value) {
    let gm = format!("/api{}", started["links"]["gm"].as_str().unwrap());
    let figures = client.get(&gm).json()["view"]["sides"][0]["combatants"][0]["figures"].take();
    (gm, figures)
}

#[test]
fn a_forecast_sharpens_and_says_where_the_day_ends() {
    let (client, _table) = table(&[]);
    let first = ask(&client, "forecast", json!({ "adventure": day([5, 6]), "pass": 0 }));
    let second = ask(&client, "forecast", json!({ "adventure": day([5, 6]), "pass": 1 }));
    assert!(first["is_final"] == false && first["trials"].as_u64() < second["trials"].as_u64());
    assert_eq!((&first["figures"][0]["probability"], &first["stages"][0]["seed"]), (&json!(0.0), &Value::Null));
    let log = ask(&client, "replay", json!({ "adventure": day([5, 6]), "seed": first["stages"][1]["seed"] }));
    assert!(log.to_string().contains("Lower"));
    assert_eq!(
        ask(&client, "forecast", json!({ "adventure": day([5, 5]), "pass": 0 }))["figures"][0]["probability"],
        1.0
    );
}

#[test]
fn a_stage_at_the_table_knows_of_the_fights_before_the_next_rest() {
    let (client, _table) = table(&[]);
    let knows = |adventure: &Value, stage: usize| {
        let (gm, _) = brand(&client, &ask(&client, "fights", json!({ "adventure": adventure, "stage": stage })));
        client.get(&format!("{gm}/export/present")).text.contains("fights_to_come = 1")
    };
    let mut adventure = day([1, 1]);
    assert!(knows(&adventure, 0) && !knows(&adventure, 1));
    adventure["stage"][0]["rest"] = true.into();
    assert!(!knows(&adventure, 0));
}

#[test]
fn balance_finds_the_last_count_that_can_be_beaten() {
    let (client, _table) = table(&[]);
    let mut question = json!({ "adventure": day([1, 1]), "stage": 1, "entry": "Rat", "chance": 0.9 });
    let found = ask(&client, "balance", question.clone());
    assert_eq!((&found["count"], &found["in_range"]), (&json!(5), &json!(true)));
    question["adventure"] = day([6, 3]);
    assert_eq!(ask(&client, "balance", question.clone())["in_range"], false);
    question["chance"] = 90.into();
    client.post("/api/workshop/balance", &question).refuses(400, "between 0 and 1");
    client
        .post("/api/workshop/matters", &json!({ "adventure": day([1, 1]), "stage": 2 }))
        .refuses(400, "no such stage");
}

#[test]
fn a_stage_is_weighed_and_started_on_its_own_ground() {
    let (client, _table) = table(&[]);
    let mut adventure = day([3, 3]);
    adventure["field"] = "corridor".into();
    adventure["stage"][1]["field"] = "doorway".into();
    adventure["stage"][1]["distance"] = 40.into();
    let notes = ask(&client, "forecast", json!({ "adventure": adventure, "pass": 0 }))["notes"].to_string();
    assert!(notes.contains("Upper. Ground: a corridor") && notes.contains("40 feet apart"), "{notes}");
    let matters = ask(&client, "matters", json!({ "adventure": adventure, "stage": 1 })).to_string();
    assert!(matters.contains("Ground: a doorway") && matters.contains("In the open"), "{matters}");

    let first = ask(&client, "fights", json!({ "adventure": adventure, "stage": 0 }));
    client.act(&brand(&client, &first).0, json!({ "type": "gm", "who": "Brand", "move": "out_of_reach" })).json();
    let second =
        ask(&client, "fights", json!({ "adventure": adventure, "stage": 1, "after": { "game": first["id"] } }));
    let view = client.get(&brand(&client, &second).0).json()["view"].take();
    let place = &view["sides"][0]["combatants"][0]["place"];
    assert_eq!(
        [&view["field"]["abreast"], &place["distance"], &place["post"]],
        [&json!(1), &json!(40), &json!("front")]
    );
}

#[test]
fn a_stage_starts_with_the_party_as_the_last_fight_left_it() {
    let (client, _table) = table(&[]);
    let mut adventure = day([1, 1]);
    let first = ask(&client, "fights", json!({ "adventure": adventure, "stage": 0 }));
    let (gm, _) = brand(&client, &first);
    client.act(&gm, json!({ "type": "gm", "who": "Brand", "damage": 15 })).json();

    adventure["stage"][0]["rest"] = json!({ "heal": 4 });
    let next =
        |recover| json!({ "adventure": adventure, "stage": 1, "after": { "game": first["id"], "recover": recover } });
    for (recover, hp) in [(false, 25), (true, 29)] {
        let figures = brand(&client, &ask(&client, "fights", next(recover))).1;
        assert_eq!((&figures["hp"], &figures["max_hp"]), (&json!(hp), &json!(40)));
    }
    client.act(&gm, json!({ "type": "gm", "who": "Brand", "damage": 99 })).json();
    client.post("/api/workshop/fights", &next(true)).refuses(400, "none of the party");
}

#[test]
fn a_stage_starts_though_its_targets_script_and_goal_name_the_dead() {
    let (client, _table) = table(&[]);
    let member = |name, count| json!({ "name": name, "count": count, "class": "fighter", "level": 1, "hp": 9, "ac": 5, "damage": "1", "target": "Bat" });
    let pest = |name, target| json!({ "name": name, "hd": 1, "hp": 50, "ac": 9, "damage": "0/0/0", "target": target });
    let stage = |name| {
        json!({
            "name": name,
            "combatant": [pest("Rat", "Ann"), pest("Bat", "Guard"), { "monster": "wolf", "side": "party" }],
            "round": [
                {
                    "declare": [
                        { "who": "Ann", "does": "wait" },
                        { "who": "Rat", "does": "attack", "target": ["Ann", "Guard 2", "Guard 3"] },
                        { "who": "Bat", "does": "attack", "target": "Guard 1" },
                    ],
                    "gm": [
                        { "who": "Ann", "label": "luck", "to_hit": 5 },
                        { "who": ["Ann", "Guard"], "label": "gloom", "to_hit": -5 },
                    ],
                },
                { "gm": [{ "who": "party", "clear": "luck" }, { "who": "party", "clear": "gloom" }] },
            ],
        })
    };
    let party = [member("Ann", 1), member("Guard", 3)];
    let adventure = json!({ "goal": "Ann survives", "combatant": party, "stage": [stage("Upper"), stage("Lower")] });
    let first = ask(&client, "fights", json!({ "adventure": adventure, "stage": 0 }));
    client.act(&brand(&client, &first).0, json!({ "type": "gm", "who": ["Ann", "Guard 1"], "damage": 99 })).json();

    for recover in [false, true] {
        let after = json!({ "game": first["id"], "recover": recover });
        let next = ask(&client, "fights", json!({ "adventure": adventure, "stage": 1, "after": after }));
        let file = client.get(&format!("{}/export", brand(&client, &next).0));
        let file: Value = toml::from_str(&file.text).unwrap();
        let cast = file["combatant"].as_array().unwrap().iter().map(|it| json!([it["name"], it["target"]]));
        assert_eq!(
            Value::from_iter(cast),
            json!([
                ["Guard 2", "Bat"],
                ["Guard 3", "Bat"],
                ["Rat", null],
                ["Bat", ["Guard 2", "Guard 3"]],
                ["Wolf", null]
            ])
        );
        let script = json!([
            {
                "declare": [
                    { "who": "Rat", "does": "attack", "target": ["Guard 2", "Guard 2", "Guard 3"] },
                    { "who": "Bat", "does": "attack" },
                ],
                "gm": [{ "who": ["Guard 2", "Guard 3"], "label": "gloom", "to_hit": -5 }],
            },
            { "gm": [{ "who": "party", "clear": "gloom" }] },
        ]);
        assert_eq!(file["round"], script);
    }
}

#[test]
fn an_adventure_is_saved_and_its_file_reads_back() {
    let (client, table) = table(&[]);
    client.send("PUT", "/api/adventures/Cellars", &day([2, 3]).to_string()).json();
    let data = table.kill();
    let server = Running::on(data.path(), &[]);
    let client = &server.client;
    assert_eq!(
        client.get("/api/adventures").json()["adventures"],
        json!([{ "name": "Cellars", "adventure": day([2, 3]) }])
    );

    let sheet = ask(client, "sheet", json!({ "adventure": day([2, 3]) }));
    let opened = client.send("POST", "/api/workshop/upload", sheet["file"].as_str().unwrap()).json();
    assert_eq!(ask(client, "sheet", opened), sheet);
    client.send("DELETE", "/api/adventures/Cellars", "").json();
    client.send("DELETE", "/api/adventures/Cellars", "").refuses(404, "no adventure");
}

fn visit(stage: usize, started: &Value) -> Value {
    json!({ "stage": stage, "fight": started["links"]["gm"] })
}

fn names(list: &Value, pointer: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|it| it.pointer(pointer).unwrap().as_str().unwrap().to_owned()).collect()
}

/// Ann's one salve heals 10. The dart always takes 6 from each, which Ann's 20 and Bo's 10 survive if they are unhurt.
fn mine() -> Value {
    let salve = json!({ "name": "salve", "when": "item", "on": "ally", "heal": 10, "uses": 1 });
    let member =
        |name, hp| json!({ "name": name, "class": "fighter", "level": 1, "hp": hp, "ac": -20, "damage": "50" });
    let (mut ann, rat) = (member("Ann", 20), json!({ "name": "Rat", "hd": 1, "hp": 1, "ac": 9, "damage": "1" }));
    ann["powers"] = json!([salve]);
    json!({
        "house_rules": { "dying": 5 }, "combatant": [ann, member("Bo", 10)],
        "stage": [{ "name": "Den", "combatant": [rat] }, { "name": "Darts", "cures": false, "trap": { "damage": 6 } }, { "name": "Nook", "chance": "1 in 6", "combatant": [rat], "rest": true }],
    })
}

/// Fights the den, in which Bo takes this much damage.
fn den(client: &Client, damage: i32) -> Value {
    let started = ask(client, "fights", json!({ "adventure": mine(), "stage": 0 }));
    for (who, damage) in [("Bo", damage), ("Rat", 1)] {
        client.act(&brand(client, &started).0, json!({ "type": "gm", "who": who, "damage": damage })).json();
    }
    visit(0, &started)
}

fn gone_on(client: &Client, mut played: Vec<Value>, recover: bool) -> Vec<Value> {
    let mut camp = ask(client, "camp", json!({ "adventure": mine(), "played": played, "recover": recover }));
    for key in ["party", "left_with"] {
        played.last_mut().unwrap()[key] = camp[key].take();
    }
    played
}

fn chance_of(client: &Client, adventure: &Value, played: &[Value], label: &str) -> f64 {
    let odds = ask(client, "forecast", json!({ "adventure": adventure, "played": played, "pass": 0 }));
    odds["figures"].as_array().unwrap().iter().find(|it| it["label"] == label).unwrap()["probability"].as_f64().unwrap()
}

#[test]
fn a_cure_raises_the_dying_and_the_dead_stay_dead() {
    let (client, _table) = table(&[]);
    let dying = vec![den(&client, 12)];
    let party = &gone_on(&client, dying.clone(), true)[0]["party"];
    assert_eq!(
        (&party["combatant"][1]["hp"], &party["combatant"][0]["used"]),
        (&json!(-2 + 10), &json!({ "salve": 1 }))
    );
    assert_eq!(names(&gone_on(&client, dying, false)[0]["party"]["lost"], "/state"), ["dying"]);

    let mut played = vec![den(&client, 15)];
    let again = |played: &[Value]| json!({ "adventure": mine(), "played": played, "stage": 0 });
    client.post("/api/workshop/fights", &again(&played)).refuses(400, "not gone on");
    played = gone_on(&client, played, true);
    played.push(visit(0, &ask(&client, "fights", again(&played))));
    let party = &gone_on(&client, played, true)[1]["party"];
    assert_eq!(names(&party["combatant"], "/name"), ["Ann"]);
    assert_eq!(names(&party["lost"], "/combatant/name"), ["Bo"]);
}

#[test]
fn a_death_after_the_party_went_on_stops_the_next_stage() {
    let (client, _table) = table(&[]);
    let played = gone_on(&client, vec![den(&client, 1)], true);
    let gm = format!("/api{}", played[0]["fight"].as_str().unwrap());
    client.act(&gm, json!({ "type": "gm", "who": "Bo", "damage": 99 })).json();
    let next = json!({ "adventure": mine(), "played": played, "stage": 1 });
    client.post("/api/workshop/fights", &next).refuses(400, "has changed since");
}

#[test]
fn the_odds_are_for_the_stages_that_are_left_and_the_party_as_it_stands() {
    let (client, _table) = table(&[]);
    let (mut adventure, death) = (mine(), "a character dies");
    adventure["stage"][1]["trap"]["damage"] = 9.into();
    assert_eq!(chance_of(&client, &adventure, &[], death), 0.0);

    // With 1 hit point Bo dies of 9 damage. The salve, if it is still to come or was used, saves him.
    let open = vec![den(&client, 9)];
    let [cured, uncured] = [true, false].map(|recover| gone_on(&client, open.clone(), recover));
    let deaths = [&open, &cured, &uncured].map(|played| chance_of(&client, &adventure, played, death));
    assert_eq!(deaths, [0.0, 0.0, 1.0]);
    let stages = |played: &[Value]| {
        let odds = ask(&client, "forecast", json!({ "adventure": adventure, "played": played, "pass": 0 }));
        names(&odds["stages"], "/name")
    };
    assert_eq!(stages(&open), ["Den", "Darts", "Nook"]);
    assert_eq!(stages(&[uncured[0].clone(), json!({ "stage": 1 })]), ["Nook"]);

    // One who was lost earlier counts toward turning back, but nobody turns back from a fight that he is in.
    adventure["turn_back"] = "1 fallen".into();
    let open = vec![den(&client, 15)];
    assert_eq!(chance_of(&client, &adventure, &gone_on(&client, open.clone(), true), "the party turns back"), 1.0);
    let odds = ask(&client, "forecast", json!({ "adventure": adventure, "played": open, "pass": 0 }));
    assert_eq!(
        [&odds["stages"][0]["shares"], &odds["stages"][1]["shares"]],
        [&json!([1.0, 0.0, 0.0]), &json!([0.0, 1.0, 0.0])]
    );
    let matters = ask(&client, "matters", json!({ "adventure": adventure, "played": open }));
    assert!(names(&matters["table"]["rows"], "/0").contains(&"With no turning back".to_owned()), "{matters}");
}

#[test]
fn a_trap_is_sprung_and_a_stage_that_is_passed_still_has_its_rest() {
    let (client, _table) = table(&[]);
    let hit_points = |played: &[Value]| [0, 1].map(|it| played.last().unwrap()["party"]["combatant"][it]["hp"].clone());
    let darts = visit(1, &ask(&client, "fights", json!({ "adventure": mine(), "stage": 1 })));
    assert_eq!(chance_of(&client, &mine(), std::slice::from_ref(&darts), "the party gets through"), 1.0);
    let played = gone_on(&client, vec![darts], true);
    assert_eq!(hit_points(&played), [14, 4]);
    for (stage, left) in [(1, [14, 4]), (2, [20, 10])] {
        assert_eq!(hit_points(&gone_on(&client, vec![played[0].clone(), json!({ "stage": stage })], true)), left);
    }
}

#[test]
fn a_phrase_finds_a_monster_in_a_roster_and_it_can_be_rated() {
    let (client, _table) = table(&[]);
    let monster = |name| json!({ "name": name, "side": "monsters", "count": 9, "hd": 4, "ac": 6, "damage": "1d6+3" });
    let survivor = json!({ "name": "Ogre", "hd": 4, "hp": 1, "max_hp": 20, "ac": 5, "damage": "1" });
    client
        .send("PUT", "/api/rosters/Caves", &json!([monster("Cave ghoul"), monster("Orc"), survivor]).to_string())
        .json();
    let seek = |phrase: &str| ask(&client, "own", json!({ "phrase": phrase }));
    let found = seek("3 cave ghouls, ac 2");
    let mut draft = json!({ "combatant": [found["entry"]] });
    draft["combatant"][0]["side"] = "monsters".into();
    let entry = &client.post("/api/tools/draft", &draft).json()["encounter"]["combatant"][0];
    assert_eq!(
        [&entry["name"], &entry["count"], &entry["ac"], &found["roster"]],
        [&json!("Cave ghoul"), &json!(3), &json!(2), &json!("Caves")]
    );
    assert_eq!(seek("2 orcs")["entry"]["damage"], "1d6+3");
    assert!(seek("ogre").is_null() && seek("fighter 3").is_null());
    client.post("/api/workshop/own", &json!({ "phrase": "3 cave ghuls" })).refuses(400, "Cave ghoul");

    // These are the figures of the plain monster of 4 hit dice, by which worth is measured.
    let worth = ask(&client, "rate", json!({ "monster": found["monster"], "chance": 0.75 }))["worth"].as_f64().unwrap();
    assert!((worth - 4.0).abs() < 0.5, "{worth}");
}
