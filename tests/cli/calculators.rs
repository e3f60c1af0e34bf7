//! `hit`, `grapple` and `roll`.

use serde_json::Value;

use crate::cli::program::{Run, affray, assert_says};

fn hit(attacker: &str, flags: &str) -> Run {
    affray(&["hit", attacker, "--json"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
}

const PILE_ON: [&str; 5] =
    ["grapple", "scout 5, dex +10, rear", "fighter 6, str +10, chain", "--on", "monster 4+1, chain, armed"];

#[test]
fn chances_to_hit() {
    for (attacker, flags, chance) in [
        ("scout 4, dex +5", "--ac -1 --missile", 16 + 5 - 5),
        ("scout 4, dex +5", "--ac -1 --missile --held --modifier -10", 16 + 20 - 10),
        ("scout 4, dex +5", "--ac 5", 12 + 25),
        ("FIGHTER/Mage 3 ,STR +10%", "--ac 2", 12 + 10 + 10),
        ("cleric 2, weapon +1", "--ac 6 --modifier bless=+5", 6 + 5 + 30 + 5),
        ("fighter 5, +2 long sword", "--ac 4", 20 + 10 + 20),
        ("fighter 5, two-handed sword -1", "--ac 4", 20 - 5 + 20),
        ("mage 7", "--ac -5", 0),
        ("monster 4+1", "--ac 5", 16 + 25 + 12 + 1),
        ("monster 4+1, armed", "--ac 5", 16 + 25 + 1),
        ("monster 1-1", "--ac 5", 4 + 25 + 12 - 1),
        ("monster 1/2", "--ac 9", 2 + 45 + 12),
        ("monster 0+80", "--ac 2", 99),
    ] {
        let run = hit(attacker, flags);
        assert_eq!((&run.json()["chance"], run.err.as_str()), (&Value::from(chance), ""), "{attacker} {flags}");
    }
}

#[test]
fn a_roll_is_judged_and_double_zero_misses() {
    for (roll, hits) in [("99", true), ("05", true), ("00", false), ("100", false)] {
        assert_eq!(hit("monster 0+80", &format!("--ac 2 --roll {roll}")).json()["hit"], hits, "{roll}");
    }
    hit("monster 0+80", "--ac 2 --roll 101").refuses(&["1 to 100"]);
}

#[test]
fn sums_are_shown_term_by_term() {
    let run = affray(&["hit", "scout 4, dex +5", "--ac", "-1", "--missile"]);
    assert_says(run.text(), &["16% to hit", "+16  4 × scout 4", "+5  Dexterity", "-5  5 × AC -1"]);
    assert_says(affray(&PILE_ON).text(), &["20 (rear)", "78 = 55 + 46/2", "30 (has a weapon)", "37 = 78 - 41"]);
    assert_says(affray(&["grapple", "3 x monster 2", "--on", "mage 1"]).text(), &["3 × monster 2", "10 + 10/2 + 10/3"]);
}

#[test]
fn a_pile_on_and_keeping_its_hold() {
    let answer = affray(&[&PILE_ON[..], &["--json"]].concat()).json();
    assert_eq!([&answer["attack"], &answer["defense"], &answer["chance"]], [78, 41, 37]);
    let answer = affray(&[&PILE_ON[..], &["--json", "--holding"]].concat()).json();
    assert_eq!([&answer["attack"], &answer["defense"], &answer["chance"]], [78, 41, 77]);
}

#[test]
fn equals_are_told_not_to_roll_and_a_hinderer_is_named() {
    assert_says(affray(&["grapple", "fighter 3", "--on", "fighter 3"]).text(), &["No chance", "Do not roll"]);
    affray(&["grapple", "fighter 9", "mage 1, hobbit", "--on", "mage 1"]).warns(&["mage 1 is hindering"]);
}

#[test]
fn bad_phrases_are_refused() {
    for (attacker, words) in [
        ("fighter 5, str 17", &["ability score", "str +10"][..]),
        ("fighter 5, str 18/76", &["ability score"]),
        ("figter 5, chian", &["did you mean `fighter`?", "did you mean `chain`?"]),
        ("fighter 5 str +10", &["without a comma"]),
        ("fighter 5, 17", &["`17` does not say what it is"]),
        ("fighter", &["needs a level"]),
        ("3 x fighter 1", &["one combatant"]),
    ] {
        assert_eq!(hit(attacker, "--ac 4").refuses(words).out, "");
    }
}

#[test]
fn likely_mistakes_get_a_warning() {
    assert_eq!(hit("fighter 5, str +2", "--ac 4").warns(&["may be meant as +10"]).json()["chance"], 42);
    hit("fighter 5", "--ac 15").warns(&["AC descends"]);
    hit("scout 5, long bow", "--ac 4").warns(&["add --missile"]);
    hit("scout 5, mace", "--ac 4 --missile").warns(&["cannot be thrown"]);
    hit("scout 5, rear", "--ac 4").warns(&["only in grappling"]);
    hit("scout 5, target Bob", "--ac 4").warns(&["plays no part"]);
    affray(&["hit", "scout 5", "--on", "mage 1, ac 9, dex +5"]).warns(&["defense +5"]);
}

#[test]
fn every_notation_takes_the_tables_dice() {
    for (dice, rolls, total) in [
        ("d6", "4", 4),
        ("d%", "00", 100),
        ("9+2d6", "7", 16),
        ("3D6 - 1", "3", 2),
        ("3d10x10", "12", 120),
        ("4d6kh3", "18", 18),
        ("2-8", "8", 8),
        ("1d8+2d4", "8,2", 10),
    ] {
        assert_eq!(affray(&["roll", dice, "--rolls", rolls, "--json"]).json()["total"], total, "{dice}");
    }
    affray(&["roll", "4d6kh3", "--rolls", "2"]).refuses(&["but 4d6kh3 gives 3 to 18"]);
    affray(&["roll", "2d"]).refuses(&["number of sides"]);
}

#[test]
fn a_roll_reports_a_seed_that_replays_it() {
    let first = affray(&["roll", "20d100", "--json"]).json();
    assert!(first["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(affray(&["roll", "20d100", "--json", "--seed", &first["seed"].to_string()]).json(), first);
}
