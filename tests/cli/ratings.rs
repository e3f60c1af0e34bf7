//! `affray rate`.

use affray_fight::odds::rating;
use affray_fight_text::input::{bestiary, include};
use affray_gate::{Gate, Source};
use serde_json::Value;

use crate::cli::day::assert_near;
use crate::cli::program::{Folder, affray};

fn of<'a>(answer: &'a Value, name: &str) -> &'a Value {
    answer["monsters"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

#[test]
fn a_plain_monster_is_worth_its_hit_dice_and_a_power_adds_to_them() {
    let list = r#"combatant = [
      { name = "One", hd = 1, ac = 6, damage = "1d6" },
      { name = "Two", hd = 2, ac = 6, damage = "1d6+1" },
      { name = "Seven", hd = 7, ac = 6, damage = "1d6+6" },
      { name = "Viper", hd = 2, ac = 6, damage = "1d6+1", powers = ["deadly poison"] },
      { name = "Moss", hd = 1, ac = 9, tactic = "wait" },
      { name = "Doom", hd = 9, ac = 0, powers = [{ name = "end", when = "breath", on = "enemies", slay = true }] },
      { name = "Unfinished", hd = 2, damage = "1d6" },
    ]"#;
    let run = Folder::with("list.toml", list).affray(&[
        "rate",
        "--json",
        "--bestiary",
        "list.toml",
        "--trials",
        "30",
        "--seed",
        "1",
    ]);
    let answer = run.warns(&["Unfinished is not rated", "armour class"]).json();
    let worth = |name| of(&answer, name)["worth"].as_f64().unwrap();
    assert!((worth("Two") / 2.0 - 1.0).abs() < 0.2 && (worth("Seven") / 7.0 - 1.0).abs() < 0.2, "{answer}");
    assert!((0.7..1.3).contains(&worth("One")), "{answer}");
    assert!(worth("Viper") > 1.1 * worth("Two"), "{answer}");
    assert_eq!([&of(&answer, "Moss")["beyond"], &of(&answer, "Doom")["beyond"]], ["below", "above"]);
    assert_eq!(answer["monsters"].as_array().unwrap().len(), 6);
}

#[test]
fn the_count_is_the_one_nearest_the_chance() {
    // Each gnat stings once, and the hero saves on 80. He beats n of them 0.8ⁿ of the time: 80%, 64%, 51%, 41%.
    let party = r#"combatant = [{ name = "Hero", class = "fighter", level = 1, hp = 5, ac = 5, save = 80, powers = [
      { name = "swat", when = "item", on = "enemies", slay = true }] }]"#;
    let list = r#"combatant = [{ name = "Gnat", hd = 1, ac = 9, powers = [
      { name = "sting", when = "breath", save = "breath", slay = true }] }]"#;
    let party = include::party(&Source::new("a party", party), &Default::default()).unwrap().value.encounter;
    let list = Gate::check(&Source::new("a list", list), bestiary::own_list);
    let gnat = &list.unwrap().value.monsters(&Default::default())[0];
    for (chance, count) in [(0.99, 1), (0.65, 2), (0.5, 3), (0.42, 4)] {
        let found = rating::how_many(&party, gnat, chance, 4000, 1);
        assert_eq!(found.count, count);
        assert_near(&found.character_dies.probability.into(), 1.0 - 0.8f64.powi(count as i32));
    }
}

#[test]
fn a_party_file_adds_counts_and_powers_are_on() {
    let flags = [
        "rate",
        "examples/party.toml",
        "--json",
        "--trials",
        "10",
        "--chance",
        "75%",
        "--monster",
        "ghouls",
        "--monster",
        "orc",
    ];
    let answer = affray(&flags).json();
    assert!(of(&answer, "Orc")["count"].as_u64() > of(&answer, "Ghoul")["count"].as_u64());
    assert_eq!(of(&answer, "Ghoul")["powers"][0], "ghoul's touch");
    affray(&["rate", "--monster", "gohul"]).refuses(&["did you mean `Ghoul`?"]);
    affray(&["rate", "--trials", "100001"]).refuses(&["100000"]);
}
