//! `affray bestiary`, and the cards for saves, spells and powers.

use serde_json::{Value, json};

use crate::cli::program::{affray, assert_says, on_file};

const OWN: &str = r#"combatant = [
  { name = "Boojum", hd = 2, ac = 6, damage = "d6", tags = ["undead"], powers = ["ghoul's touch"] },
  { name = "Boojum King", hd = 9, ac = 6, damage = "d6", tags = ["undead"] },
  { name = "Bandersnatch", hd = 6, ac = 4, damage = "d6", powers = ["regeneration"], note = "Eats any boojum." },
]"#;

fn names(words: &str) -> Vec<String> {
    let found = on_file(&format!("bestiary {words} --json --bestiary"), OWN).json();
    found["monsters"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

fn cards(arguments: &[&str]) -> Vec<Value> {
    affray(&[&["rules", "--json"], arguments].concat()).json()["cards"].as_array().unwrap().clone()
}

#[test]
fn a_name_or_its_plural_shows_one_monster_with_its_powers() {
    assert_says(
        on_file("bestiary BANDERSNATCHES --bestiary", OWN).text(),
        &["Bandersnatch", "regeneration", "fire or acid"],
    );
    let ogre = affray(&["bestiary", "ogre", "--json"]).json()["monsters"][0].take();
    assert_eq!((&ogre["hd"], &ogre["ac"], &ogre["damage"]), (&json!("4+1"), &json!(5), &json!("1d10")));
    assert_eq!(ogre["missile"], Value::Null);
    // As a fighter of level 4.
    let saves: Vec<_> = ogre["saves"].as_array().unwrap().iter().map(|save| save["chance"].clone()).collect();
    assert_eq!(saves, [55, 50, 45, 40, 35]);
}

#[test]
fn a_search_needs_every_word_and_puts_names_first() {
    assert_eq!(names("boojum"), ["Boojum", "Boojum King", "Bandersnatch"]);
    let place = |name| names("poison").iter().position(|it| it == name).unwrap();
    assert!(place("Giant Spider") < place("Air Elemental"), "one poisons, and the other is only immune");
    assert_eq!(names("boojum undead paralys"), ["Boojum"]);
    assert_eq!(names("boojum --hd 3-6"), ["Bandersnatch"]);
    assert_eq!(names("boojum --hd 6+"), ["Boojum King", "Bandersnatch"]);
    assert!(!names("rat").contains(&"Bandersnatch".into()), "regeneration holds those letters");
}

#[test]
fn finding_nothing_is_refused_with_a_likely_mend() {
    affray(&["bestiary", "trol1"]).refuses(&["no monster", "Troll"]);
    affray(&["bestiary", "--hd", "5-2"]).refuses(&["2-5"]);
}

#[test]
fn ones_own_monsters_and_powers_are_shown_in_words() {
    let power = "[[power]]\nname = 'sneeze'\nwhen = 'breath'\ndamage = '2d4'\nkind = 'cold'\n";
    let list = format!("{power}[[combatant]]\nname = 'Snark'\nhd = 3\nac = 6\ndamage = 'd6'\npowers = ['sneeze']");
    assert_says(on_file("bestiary snark --bestiary", list).text(), &["sneeze", "2d4 cold damage"]);
    assert_says(on_file("rules powers --power-file", power).text(), &["sneeze", "2d4 cold damage"]);
}

#[test]
fn the_cards_hold_the_saves_and_every_power_once() {
    let saves = &cards(&["saves"])[0]["rows"];
    assert_eq!(
        (&saves[0], &saves[12]),
        (&json!(["fighter", "1", "45", "40", "35", "30", "25"]), &json!(["mage", "16", "80", "75", "80", "65", "90"]))
    );

    let described =
        [cards(&["spells"]), cards(&["powers"])].concat().into_iter().filter(|card| card["columns"][0] == "Name");
    let mut shown: Vec<_> =
        described.flat_map(|card| card["rows"].as_array().unwrap().clone()).map(|row| row[0].to_string()).collect();
    let file: toml::Table = affray(&["new", "powers"]).text().parse().unwrap();
    let mut rows: Vec<_> = file["power"].as_array().unwrap().iter().map(|row| json!(row["name"]).to_string()).collect();
    shown.sort();
    rows.sort();
    assert_eq!(shown, rows);
}

#[test]
fn long_words_are_wrapped_to_fit_a_terminal() {
    for arguments in [&["rules", "spells"][..], &["rules", "powers"], &["bestiary"], &["bestiary", "--full"]] {
        let run = affray(arguments);
        assert_eq!(run.text().lines().find(|line| line.chars().count() > 100), None);
    }
}
