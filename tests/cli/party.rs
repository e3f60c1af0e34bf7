//! `affray party`

use std::collections::BTreeSet;

use affray_fight_text::input::rules::{self, Chosen};
use affray_fight_text::input::{ground::Asked, include};
use affray_fight_text::party::{LEVELS, Party};
use affray_gate::Source;
use serde_json::{Value, json};

use crate::cli::program::{Folder, affray, assert_says, on_file};

fn rolled(level: u16, size: u16, book: &str, seed: u64) -> Party {
    Party::roll(level, size, Chosen::of_built_in(rules::built_in(book).unwrap()), seed).unwrap()
}

/// The 1981 game's table.
fn points(score: &Value) -> i64 {
    [4, 6, 9, 13, 16, 18].iter().filter(|&&from| score.as_i64().unwrap() >= from).count() as i64 - 3
}

#[test]
fn the_largest_party_of_every_level_reads_with_no_warning_under_every_book() {
    for (level, book) in LEVELS.flat_map(|level| rules::NAMES.map(|book| (level, book))) {
        let text = rolled(level, 20, book, level.into()).toml().unwrap();
        let read = include::party(&Source::new("party", &text), &Asked::default()).unwrap();
        assert!(read.warnings.is_empty(), "{:?} in\n{text}", read.warnings);
        let encounter = read.value.encounter;
        assert_eq!((encounter.combatants.len(), encounter.book.name.as_str()), (20, book));
        assert!(encounter.combatants.iter().all(|it| it.profile.class.level() == level && it.profile.armed));
    }
}

#[test]
fn scores_give_hit_points_and_bonuses_alike_under_both_books() {
    for seed in 0..30 {
        let [percentile, d20] = ["percentile", "d20"].map(|book| json!(rolled(1, 6, book, seed).characters));
        let classes = BTreeSet::from_iter(d20.as_array().unwrap().iter().map(|it| it["class"].as_str().unwrap()));
        assert!(classes.is_superset(&["fighter", "cleric", "mage", "thief", "elf"].into()));
        for (one, other) in percentile.as_array().unwrap().iter().zip(d20.as_array().unwrap()) {
            let scores = &other["scores"];
            let (die, best) = match other["class"].as_str().unwrap() {
                "fighter" | "dwarf" => (8, "str"),
                "cleric" => (6, "wis"),
                "elf" => (6, "int"),
                "thief" => (4, "dex"),
                _ => (4, "int"),
            };
            assert_eq!(other["hp"], die + points(&scores["con"]));
            let range = 6..=scores[best].as_i64().unwrap();
            assert!(scores.as_object().unwrap().values().all(|it| range.contains(&it.as_i64().unwrap())), "{other}");
            assert_eq!((&other["str"], &other["dex"]), (&scores["str"], &scores["dex"]));
            assert_eq!((&one["name"], &one["hp"], &one["scores"]), (&other["name"], &other["hp"], scores));
            for (key, score) in [("str", "str"), ("dex", "dex"), ("defense", "dex")] {
                assert_eq!(one[key].as_str().unwrap_or("+0%"), format!("{:+}%", 5 * points(&scores[score])));
            }
        }
    }
}

#[test]
fn a_party_fights_as_its_level_should() {
    for book in ["percentile", "d20"] {
        let wins = |level: &str, against: &str| {
            let file = affray(&["party", "--level", level, "--seed", "7", "--rules", book]);
            let folder = Folder::with("party.toml", file.text());
            let odds = folder.affray(&[
                "odds",
                "party.toml",
                "--against",
                against,
                "--trials",
                "100",
                "--seed",
                "1",
                "--json",
            ]);
            odds.text();
            odds.json()["wins"]["party"].as_f64().unwrap()
        };
        assert!(wins("1", "4 orcs") > 0.9 && wins("1", "3 trolls") < 0.1);
        assert!(wins("4", "3 ogres") > 0.9 && wins("9", "3 trolls") > 0.9);
    }
}

#[test]
fn the_seed_is_told_and_gives_the_party_and_its_sheets_again() {
    let first = affray(&["party", "--level", "5", "--json"]).json();
    let (seed, text) = (first["seed"].to_string(), first["text"].as_str().unwrap());
    assert_eq!(affray(&["party", "--level", "5", "--seed", &seed]).text(), text);
    assert_says(text, &[&seed, "fireball", "magic missile x2"]);
    let names = Vec::from_iter(first["combatants"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()));
    assert_eq!(names.len(), 6);
    assert_says(affray(&["party", "--level", "5", "--seed", &seed, "--sheets"]).text(), &names);
    assert_says(on_file("party --sheets", text).text(), &names);
}

#[test]
fn a_party_that_cannot_be_made_is_refused() {
    affray(&["party", "--level", "0"]).refuses(&["level is from 1 to 20"]);
    affray(&["party", "--size", "21"]).refuses(&["size is from 1 to 20"]);
    on_file("party --sheets", "combatant = [{ monster = 'orc', side = 'party' }]").refuses(&["no character"]);
}
