//! `affray fight`

use serde_json::json;

use crate::cli::program::{Folder, affray, assert_says, events, on_file};

/// Brand needs 24 + 30 = 54. The orc needs 4 + 20 + 12 = 36.
pub const DUEL: &str = r#"[[combatant]]
name = "Brand"
side = "party"
class = "fighter"
level = 6
hp = 34
ac = 4
damage = "1d8+1"

[[combatant]]
name = "Orc"
side = "orcs"
hd = "1"
hp = 5
ac = 6
damage = "1d6"
"#;

#[test]
fn the_tables_rolls_go_in_file_order_each_hit_with_its_damage() {
    let answer = on_file("fight --json --rolls 55,36,6,54,4,00", DUEL).json();
    assert_eq!((&answer["outcome"]["winner"], &answer["outcome"]["rounds"]), (&json!("party"), &json!(2)));
    assert_eq!([&answer["combatants"][0]["hp"], &answer["combatants"][1]["hp"]], [28, 0]);
    let hits: Vec<_> = events(&answer, "attack").iter().map(|attack| &attack["hit"]).collect();
    assert_eq!(hits, [false, true, true, false]);
}

#[test]
fn the_log_explains_its_numbers() {
    let working = "54 = 24 (4 × fighter 6) + 30 (5 × AC 6)";
    let log = on_file("fight --rolls 54,4,37", DUEL);
    assert_says(log.text(), &["rolls 54, needs 54 or less", working, "Orc has 0 hp left", "Winner: party"]);
    assert!(!on_file("fight --brief --rolls 54,4,37", DUEL).text().contains(working));
}

#[test]
fn nobody_wins_when_the_last_two_fall_together() {
    let answer = on_file("fight --json --rolls 1,8,1,6", DUEL.replace("hp = 34", "hp = 6")).json();
    assert_eq!(
        answer["outcome"],
        json!({ "winner": null, "rounds": 1, "ending": "all_fell", "stalemate": false, "hopeless": [] })
    );
}

#[test]
fn rolls_that_are_too_few_impossible_or_spare() {
    assert_eq!(on_file("fight --json --rolls 54", DUEL).refuses(&["1d8 for Brand's damage to Orc"]).out, "");
    on_file("fight --rolls 54,9", DUEL).refuses(&["roll 2 is 9", "1 to 8"]);
    on_file("fight --rolls 54,4,37,12,13", DUEL).warns(&["2 spare rolls", "12, 13"]);
}

#[test]
fn a_fight_reports_a_seed_that_replays_it() {
    let first = affray(&["fight", "data/new-fight.toml", "--json"]).json();
    assert!(first["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(affray(&["fight", "data/new-fight.toml", "--json", "--seed", &first["seed"].to_string()]).json(), first);
}

#[test]
fn a_script_declares_damages_and_lays_timed_modifiers() {
    let script = r#"
        [[round]]
        declare = [{ who = "Orc", does = "wait" }]
        gm = [
          { who = "Brand", label = "bless", to_hit = 5, rounds = 1 },
          { who = "Brand", damage = "2d4", when = "after" },
        ]"#;
    let answer = on_file("fight --json --rolls 60,7,1,8,99", format!("{DUEL}{script}")).json();
    let chances: Vec<_> = events(&answer, "attack").iter().map(|attack| &attack["chance"]).collect();
    assert_eq!(chances, [59, 54, 36]);
    assert_eq!(answer["combatants"][0]["hp"], 27);
}

#[test]
fn a_script_that_is_never_reached_is_mentioned() {
    let file = format!("{DUEL}[[round]]\nnumber = 3\ngm = [{{ who = 'Orc', heal = 2 }}]");
    on_file("fight --rolls 54,4,37", file).warns(&["round 3", "unplayed"]);
}

#[test]
fn an_armoury_is_found_from_the_encounters_folder() {
    let encounter = format!("armoury = 'arms.toml'\n{}", DUEL.replace("damage = \"1d8+1\"", "weapon = 'rapier'"));
    let folder =
        Folder::with("a/duel.toml", encounter).and("a/arms.toml", "weapon = [{ name = 'rapier', melee = '1d12' }]");
    let answer = folder.affray(&["fight", "a/duel.toml", "--json", "--rolls", "1,12,99"]).json();
    assert_eq!(answer["combatants"][1]["hp"], 5 - 12);
}
