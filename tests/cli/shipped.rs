//! Starter files, examples and reference cards.

use serde_json::Value;

use crate::cli::program::{Folder, affray, assert_says, events, on_file};

fn starter(kind: &str) -> String {
    affray(&["new", kind]).text().to_owned()
}

#[test]
fn starters_run_as_they_are() {
    assert_says(on_file("fight --seed 1", starter("fight")).text(), &["Round 1", "Winner: "]);
    let folder = Folder::with("bout.toml", starter("bout")).and("club.toml", starter("book"));
    for flags in [&[][..], &["--book", "club.toml"]] {
        let run = folder.affray(&[&["arena", "bout", "bout.toml", "--json"], flags].concat());
        assert_eq!(run.json()["outcome"]["by"], "unfinished");
    }
    assert_eq!(on_file("rules --armoury", starter("armoury")).text(), affray(&["rules", "armoury"]).text());
    assert_eq!(affray(&["new", "fight", "--json"]).json()["text"], starter("fight"));
}

#[test]
fn what_the_starter_fight_comments_out_runs_too() {
    let text = starter("fight");
    let (plain, optional) = text.split_at(text.find("# [[round]]").unwrap());
    let uncommented = optional.lines().map(|line| line.trim_start_matches("# ")).collect::<Vec<_>>().join("\n");
    let run = on_file(
        "fight --seed 1",
        format!("{}{uncommented}", plain.replace("count = 5 ", "powers = ['poisoned blade']\ncount = 9 ")),
    );
    assert_says(run.text(), &["burning oil", "bless", "House rule"]);
}

#[test]
fn each_example_tells_its_story_without_a_warning() {
    // Who wins is part of the story only where it does not turn on a close choice.
    for (command, file, winner, story) in [
        (&["fight"][..], "orcs", None, &["healed"][..]),
        (&["fight"], "captain", Some("party"), &["freed", "rope_slipped", "tied"]),
        (&["fight"], "golem", Some("party"), &["power", "effect_ended"]),
        (&["fight"], "wyrm", None, &["power", "haste"]),
        (&["fight"], "delve", None, &["initiative", "turn"]),
        (&["arena", "bout"], "promotion", Some("challenger"), &["change", "half_strength", "down", "conceded"]),
    ] {
        let run = affray(&[command, &[&format!("examples/{file}.toml"), "--json"]].concat());
        let answer = run.json();
        assert!(run.err.is_empty() && winner.is_none_or(|it| answer["outcome"]["winner"] == it), "{file}: {}", run.err);
        for kind in story {
            assert!(!events(&answer, kind).is_empty(), "{file} has no {kind}");
        }
    }
}

#[test]
fn the_clubs_book_hits_as_basic_fantasy_does() {
    // That game's attack bonuses, against its AC 15.
    for (who, bonus) in [("fighter 7", 5), ("thief 12", 6), ("mage 4", 2), ("dwarf 2", 2), ("monster 20", 13)] {
        let run = affray(&["hit", who, "--ac", "5", "--rules", "examples/basic-fantasy.toml", "--json"]);
        assert!(run.json()["needs"] == 15 - bonus && run.err.is_empty(), "{who}: {}", run.err);
    }
}

#[test]
fn the_crypts_casters_choose_for_themselves() {
    let log = |seed: u8| affray(&["fight", "examples/crypt.toml", "--seed", &seed.to_string()]).text().to_owned();
    for deed in ["Odo uses turn undead", "Ilse uses fireball"] {
        assert!((1..20).any(|seed| log(seed).contains(deed)), "{deed}");
    }
}

/// Each row of a card, with its first cells joined by `|`, in alphabetical order.
fn rows(card: &Value, cells: usize) -> Vec<String> {
    let rows: Vec<Vec<String>> = serde_json::from_value(card["rows"].clone()).unwrap();
    let mut rows: Vec<_> = rows.iter().map(|row| row[..cells].join("|")).collect();
    rows.sort();
    rows
}

#[test]
fn the_built_in_armoury_is_the_manuals() {
    let answer = affray(&["rules", "armoury", "--json"]).json();
    assert_eq!(rows(&answer["cards"][0], 3), ["chain|5|4", "leather|7|6", "none|9|8", "plate|3|2"]);

    // Melee damage, missile damage and hands.
    let weapons = [
        ("1d4|1d4|1", "dagger"),
        ("1d6|-|1", "club, mace, short sword"),
        ("1d6|1d6|1", "hand axe, spear, war hammer"),
        ("1d4|-|2", "staff"),
        ("1d8|-|1", "long sword, morning star, pike, pole arm"),
        ("1d8|-|2", "flail"),
        ("1d10|-|1", "mounted lance"),
        ("1d10|-|2", "battle axe, halberd, mattock, two-handed sword"),
        ("-|1d4|1", "sling, stone"),
        ("-|1d6|2", "short bow, light crossbow"),
        ("-|1d8|2", "long bow"),
        ("-|1d10|2", "heavy crossbow"),
    ];
    let mut expected: Vec<_> =
        weapons.iter().flat_map(|(row, names)| names.split(", ").map(move |name| format!("{name}|{row}"))).collect();
    expected.sort();
    assert_eq!(rows(&answer["cards"][1], 4), expected);
}

#[test]
fn the_cards_credit_the_authors_and_mark_what_is_not_theirs() {
    assert_says(affray(&["rules"]).text(), &["Mahler", "Seaton", "stand-in", "house rules"]);
    let books = affray(&["rules", "books", "--json"]).json();
    assert_eq!(
        rows(&books["cards"][0], 4),
        [
            "guard|best|stepped|single",
            "jump_backs_per_set|6|1|1",
            "max_turns|10|10|10",
            "order_changes|true|true|false",
            "ring|open|tight|tight",
            "wrong_range|as-written|rest|rest",
        ]
    );
}
