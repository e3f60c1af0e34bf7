//! A live fight under the d20 book.

use affray_table::live::{Game, Role};
use serde_json::{Value, json};

use super::fight_table::Table;

/// Brand has THAC0 17, and +2 for his Strength. The ogre has THAC0 15.
fn duel(rules: &str, ground: Value, by_hand: &[&str]) -> Table {
    let combatant = json!([
        { "name": "Brand", "phrase": "fighter 4, hp 30, ac 3, d8, str 17" },
        { "name": "Ogre", "phrase": "monster 4+1, hp 26, ac 5, d10" },
    ]);
    let mut encounter = json!({ "rules": rules, "combatant": combatant });
    encounter.as_object_mut().unwrap().extend(ground.as_object().unwrap().clone());
    Table::new(json!({ "encounter": encounter, "by_hand": by_hand }), 1)
}

#[test]
fn the_sides_take_turns_by_their_typed_initiative() {
    let mut table = duel("d20", json!({}), &["Brand"]);
    assert_eq!(table.one("Brand")["plan"]["attacks"][0]["needs"], 10);
    assert_eq!(table.one("Brand")["figures"]["saves_need"]["poison"], 10);
    table.act(json!({ "type": "initiative", "side": "monsters", "by_hand": true })).round(&[]);
    let prompt = table.view_for(Role::Watcher)["prompt"].take();
    assert_eq!((&prompt["who"], &prompt["most"], &table.view()["turn"]), (&json!("party"), &json!(6), &Value::Null));
    assert!(table.refusal(json!({ "type": "roll", "total": 7 })).contains("1 to 6"));
    table.act(json!({ "type": "roll", "total": 5 }));
    assert_eq!(table.view()["prompt"]["who"], "monsters");
    table.act(json!({ "type": "roll", "total": 2 }));

    let (gm, players) = (table.view(), table.view_for(Role::Watcher));
    assert_eq!((&gm["prompt"]["dice"], &gm["prompt"]["needs"]), (&json!("d20"), &json!(10)));
    assert_eq!((&players["turn"], &players["prompt"]["needs"]), (&json!("Turn: party"), &Value::Null));
    assert!(table.refusal(json!({ "type": "roll", "total": "00" })).contains("1 to 20"));
    table.act(json!({ "type": "roll", "total": 10 })).act(json!({ "type": "roll", "total": 4 }));
    assert_eq!(table.one("Ogre")["figures"]["hp"], 20);
    assert_eq!(table.digest(Role::Watcher)[0], "Initiative: party (5), then monsters (2).");
}

#[test]
fn initiative_betrays_nobody_who_is_hidden() {
    let combatant = json!([
        { "name": "Shade", "phrase": "thief 3, hp 9, leather, dagger", "hidden": true },
        { "name": "Brand", "phrase": "fighter 4, hp 300, ac 3, d8" },
        { "name": "Ogre", "phrase": "monster 4+1, hp 260, ac 5, d10" },
        { "name": "Lurker", "phrase": "monster 1, hp 90, ac 5, d4", "side": "ghosts", "hidden": true },
    ]);
    let mut table = Table::new(
        json!({ "encounter": { "rules": "d20", "combatant": combatant }, "by_hand": ["Brand", "Lurker"] }),
        1,
    );
    assert_eq!(table.round(&[]).view_for(Role::Watcher)["prompt"]["who"], "party");
    while !table.view()["prompt"].is_null() {
        let leaked = table.act(json!({ "type": "roll", "total": 1 })).leaked();
        assert!(["Shade", "Lurker", "ghosts"].iter().all(|secret| !leaked.contains(secret)), "{leaked}");
    }
    assert!(table.digest(Role::Gm)[0].contains("ghosts"));
}

#[test]
fn one_who_closes_within_his_move_strikes_in_the_same_round() {
    let mut table = duel("d20", json!({ "field": "open", "distance": 20 }), &["Brand", "Ogre"]);
    table.round(&[6, 1]);
    assert_eq!((&table.view()["prompt"]["who"], &table.view()["prompt"]["needs"]), (&json!("Brand"), &json!(10)));
    table.act(json!({ "type": "roll", "total": 9 }));
    assert_eq!((&table.view()["turn"], &table.view()["prompt"]["needs"]), (&json!("Turn: monsters"), &json!(12)));
}

#[test]
fn the_book_lasts_through_reinforcements_edits_and_exports() {
    let mut table = duel("d20-ascending", json!({}), &[]);
    table.act(
        json!({ "type": "reinforce", "combatants": [{ "name": "Gimble", "phrase": "dwarf 1, hp 8, ac 15, d6" }] }),
    );
    table.edit("Ogre", json!({ "ac": 17 })).edit("Brand", json!({ "str": 18 }));
    assert_eq!([table.one("Gimble"), table.one("Ogre")].map(|it| it["figures"]["ac"].clone()), [15, 17]);
    assert_eq!(table.one("Gimble")["figures"]["class"], "dwarf 1");
    assert_eq!(table.one("Gimble")["figures"]["saves_need"]["poison"], 8);
    assert_eq!(table.one("Brand")["plan"]["attacks"][0]["needs"], 12);

    let again = Table::new(json!({ "file": table.game.export_present().unwrap() }), 1);
    assert_eq!(again.one("Gimble")["figures"], table.one("Gimble")["figures"]);
    assert_eq!((&again.view()["book"], again.odds()), (&table.view()["book"], table.odds()));
    assert!(table.game.export(Role::Gm).unwrap().contains("d20-ascending"));
}
