//! Choosing a rule book through the API.

use serde_json::json;

use crate::server::games::table;

#[test]
fn a_clubs_book_is_checked_and_then_serves_everywhere() {
    let (client, _table) = table(&[]);
    let refused = client.send("POST", "/api/tools/rules/upload", "base = 'd20'\ninitative = 8");
    assert!(refused.status == 400 && refused.text.contains("initiative"), "{}", refused.text);
    let club =
        client.send("POST", "/api/tools/rules/upload", "base = 'd20'\nname = 'Club'\nascending_ac = true").json();
    assert_eq!((&club["book"]["name"], &club["book"]["like"]), (&json!("Club"), &json!("d20-ascending")));

    let rules = &club["rules"];
    let hit = json!({ "rules": rules, "attacker": "fighter 4", "target": "ac 14" });
    assert_eq!(client.post("/api/tools/hit", &hit).json()["needs"], 12);
    assert!(client.post("/api/cards", &json!({ "rules": rules })).text.contains("The round"));
    let ogre = client.post("/api/bestiary?search=ogre", &json!({ "rules": rules })).json();
    assert_eq!(ogre["monsters"][0]["attack"], "attack bonus +4");

    let adventure = json!({ "rules": rules, "party": ["fighter 1, hp 2, ac 14, d8, str 13"], "stage": [{ "against": ["kobold"] }] });
    assert!(
        client
            .post("/api/workshop/matters", &json!({ "adventure": adventure, "stage": 0 }))
            .text
            .contains("percentile")
    );
    let started = client.post("/api/workshop/fights", &json!({ "adventure": adventure, "stage": 0 })).json();
    let gm = format!("/api{}", started["links"]["gm"].as_str().unwrap());
    assert_eq!(client.get(&gm).json()["view"]["book"], club["book"]);

    let other = json!({ "party": ["fighter 1, hp 2, ac 5, d8"], "stage": [{ "against": ["kobold"] }] });
    let onward = json!({ "adventure": other, "stage": 0, "after": { "game": started["id"] } });
    assert!(client.post("/api/workshop/fights", &onward).text.contains("played under the Club book"));
}

#[test]
fn a_figure_keeps_its_meaning_under_another_book_or_the_loss_is_told() {
    let (client, _table) = table(&[]);
    let carry =
        |rules, entry| client.post("/api/tools/carry", &json!({ "rules": rules, "combatants": [entry] })).json();
    assert_eq!(
        carry("d20", json!({ "name": "Ann", "str": 10, "save": 15 })),
        json!({ "combatants": [{ "name": "Ann", "str": "+10%", "save": "15%" }], "losses": [] })
    );
    let back = carry(
        "percentile",
        json!({ "name": "Bo", "rules": "d20-ascending", "ac": 15, "str": 15, "save": { "poison": 12 } }),
    );
    assert_eq!(back["combatants"], json!([{ "name": "Bo", "ac": 4, "str": "+5%", "save": { "poison": "45%" } }]));
    assert_eq!(back["losses"], json!(["Bo's Strength becomes +5% to hit, with no bearing on damage."]));
}
