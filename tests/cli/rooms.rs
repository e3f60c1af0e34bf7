//! A keyed room's keys, as a user writes them and as reports tell of them.

use crate::cli::program::{Run, assert_says, events, on_file};

const PARTY: &str = "party = ['2 x fighter 9, hp 90, plate, long sword']";

fn day(args: &str, top: &str, stage: &str) -> Run {
    on_file(args, format!("{PARTY}\n{top}\n[[stage]]\nname = 'Den'\n{stage}"))
}

#[test]
fn a_replay_tells_of_the_dice_the_sleeper_and_those_who_come() {
    let stage = "surprise.monsters = '6 in 6'
        against = ['2-8 kobolds, arrives in round 4', 'ogre, hp 200, asleep, wakes 3', 'wolf, arrives at the alarm']
        trap = { name = 'Darts', damage = 1, catches = 1 }";
    let told = [
        "2d4 × Kobold",
        "Each Kobold arrives in round 4",
        "The dice bring",
        "Surprised: monsters",
        "Darts, catches Fighter",
    ];
    let run = day("day --replay 1", "", stage);
    assert_says(run.text(), &told);
    assert_says(
        run.text(),
        &["Ogre is asleep.", "Ogre wakes.", "The alarm is raised.", "Wolf arrives.", "Kobold 2 arrives."],
    );
    let answer = day("day --replay 1 --json", "", stage).json();
    let count = events(&answer["stages"][0], "count")[0]["count"].as_u64().unwrap();
    assert_eq!(events(&answer["stages"][0], "arrived").len() as u64, count + 1);
}

#[test]
fn a_key_that_cannot_be_played_is_refused_with_its_cause() {
    for (top, stage, words) in [
        ("", "chance = '7 in 6'\nagainst = 'orc'", "not a chance"),
        ("", "chance = 1\nagainst = 'orc'", "not a chance"),
        ("", "against = '1d4-1 orcs'", "may come to nobody"),
        ("", "against = '9d1000 orcs'", "more than 5000"),
        ("", "against = 'orc, arrives 1001'", "1 to 1000"),
        ("", "against = 'orc, wakes 3'", "not asleep"),
        ("", "against = 'orc, asleep, arrives 3'", "when he `wakes`"),
        ("", "surprise.orcs = '1/3'\nagainst = 'orc'", "not a side"),
        ("", "trap = { like = 'fireball' }", "`level`"),
        ("", "trap = { name = 'Pit' }", "does nothing"),
        ("", "note = 'Empty'", "`trap`"),
        ("turn_back = 2", "against = 'orc'", "2 fallen"),
        ("combatant = [{ monster = 'wolf', count = '1d4' }]", "against = 'orc'", "all there all day"),
    ] {
        day("day --trials 1", top, stage).refuses(&[words]);
    }
    day("day --trials 1", "", "alarm = '1/3'\nagainst = 'orc'").warns(&["nobody would answer the alarm"]);
    day("day --trials 1", "", "against = 'orc, arrives alarm'").warns(&["he never comes"]);
}

#[test]
fn gas_wears_off_while_the_enemy_is_on_his_way() {
    let stage = "against = '1d2 + 1 kobolds, arrives 5'\ntrap = { condition = 'paralysed', rounds = 1 }";
    assert_eq!(day("day --trials 20 --json", "", stage).json()["completed"], 1.0);
}

#[test]
fn an_enemy_who_is_never_met_survives() {
    let answer = day("day --trials 20 --json", "goal = 'Ogre survives'", "against = 'ogre'\nchance = '0 in 6'").json();
    assert_eq!(answer["goals"][0]["probability"], 1.0);
}

#[test]
fn matters_ranks_a_whole_day() {
    let stages = "against = 'kobold'\n[[stage]]\nname = 'Crusher'\ntrap.damage = 999\nchance = '1/2'";
    let answer = day("matters --trials 200 --seed 1 --json", "", stages).json();
    let first = &answer["changes"][0];
    assert_eq!((first["change"].as_str(), first["probability"].as_f64()), (Some("Without Crusher"), Some(1.0)));
    assert!((answer["probability"].as_f64().unwrap() - 0.5).abs() < 0.12);
}
