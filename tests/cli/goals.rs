//! Goals other than winning, and what matters most.

use serde_json::{Value, json};

use crate::cli::day::assert_near;
use crate::cli::program::{Folder, Run, assert_says};

/// The gas slays each of the two who fails a save: A on 60% of rolls, and B on 50%. Then the trap is sprung.
const TRAP: &str = r#"combatant = [
  { name = "A", side = "party", class = "fighter", level = 1, hp = 5, ac = 5, save = 40, powers = ["bolt"] },
  { name = "B", side = "party", class = "fighter", level = 1, hp = 5, ac = 5, save = 50, powers = ["bolt"] },
  { name = "Trap", side = "traps", hd = 1, hp = 1, ac = 9, powers = ["gas"] },
]
power = [
  { name = "bolt", when = "item", slay = true },
  { name = "gas", when = "breath", on = "enemies", uses = 1, save = "breath", slay = true },
]"#;

/// `args` are parted by `|`.
fn on(file: &str, args: &str) -> Run {
    Folder::with("file.toml", file).affray(&args.split('|').chain(["file.toml"]).collect::<Vec<_>>())
}

#[test]
fn odds_tell_the_chance_of_any_goal() {
    for (goal, chance, is_exact) in [
        ("nobody in the party falls", 0.2, true),
        ("No character dies", 0.2, true),
        ("anyone in the party falls", 0.8, true),
        ("A survives", 0.4, true),
        ("the party loses", 0.3, true),
        ("party falls", 0.3, false),
        ("party wins and A dies", 0.3, false),
        ("B stands and A stands", 0.2, false),
    ] {
        let sampled = on(TRAP, &format!("odds|--json|--trials|5000|--seed|1|--goal|{goal}")).json();
        assert_near(&sampled["goals"][0]["probability"], chance);
        let exact = on(TRAP, &format!("odds|--json|--exact|--goal|{goal}"));
        if is_exact {
            assert!((exact.json()["goals"][0]["probability"].as_f64().unwrap() - chance).abs() < 1e-9, "{goal}");
        } else {
            exact.refuses(&["cannot be worked out exactly"]);
        }
    }
    on(TRAP, "odds|--goal|nobody in the pary falls").refuses(&["nobody is called `the pary`"]);
}

#[test]
fn a_goal_is_counted_over_the_same_fights_as_the_odds() {
    let odds = on(TRAP, "odds|--json|--trials|999|--goal|party falls|--find|Trap falls and party wins").json();
    assert_eq!(odds["goals"][0]["probability"], odds["wins"]["traps"]);
    assert_eq!(odds["goals"][1]["probability"], odds["wins"]["party"]);
}

#[test]
fn the_chance_of_a_death_is_always_shown() {
    assert_eq!(on(TRAP, "odds|--json").json()["character_dies"].as_object().unwrap().len(), 1);
    for command in
        ["odds", "sweep|--vary|A.hp=5", "sweep|--vary|A.hp=5|--vary|B.hp=5", "balance|--vary|A.hp|--range|5..5"]
    {
        assert_says(on(TRAP, command).text(), &["a character dies", "80.00%"]);
    }
    assert_says(on(TRAP, "sweep|--csv|--vary|A.hp=5").text(), &["character_dies,"]);
}

#[test]
fn every_command_counts_those_left_helpless() {
    // The gas now only paralyses. One who saves springs the trap and rescues the other, so both die or neither: 0.6 × 0.5.
    let numbing = TRAP.replace("save = \"breath\", slay = true", "save = 'breath', condition = 'paralysed'");
    assert_says(on(&numbing, "odds").text(), &["a character dies", "30.00%", "Dies", "count as dead"]);
    assert_near(&on(&numbing, "sweep|--json|--vary|A.hp=5").json()["points"][0]["character_dies"]["party"], 0.3);
    assert_near(&on(&numbing, "balance|--json|--vary|A.hp|--range|5..5").json()["character_dies"], 0.3);
    assert_near(&on(&numbing, "matters|--json|--trials|3000|--seed|1").json()["character_dies"], 0.3);
}

#[test]
fn balance_and_sweep_aim_at_a_goal() {
    // With n of B, nobody falls 0.4 × 0.5ⁿ of the time. More of them help the party win, and hurt this.
    let found = on(TRAP, "balance|--json|--trials|4000|--seed|1|--vary|B.count|--goal|nobody falls|--chance|5%").json();
    assert_eq!((&found["value"], &found["in_range"]), (&json!(3), &json!(true)));
    assert_near(&found["character_dies"], 0.95);
    let sweep = on(TRAP, "sweep|--json|--trials|4000|--seed|1|--vary|B.count=1,2|--goal|any B falls").json();
    assert_near(&sweep["points"][1]["goal"]["probability"], 0.75);
}

#[test]
fn one_who_is_wanted_alive_is_mostly_taken() {
    let odds = |phrase: &str| {
        let party = "4 x fighter 6, hp 36, plate, long sword, str +10";
        let flags = [
            "odds",
            "--json",
            "--trials",
            "500",
            "--seed",
            "1",
            "--party",
            party,
            "--against",
            "3 orcs",
            "--against",
            phrase,
        ];
        crate::cli::program::affray(&flags).json()
    };
    let priest = "cleric 4, name Priest, hp 18, chain, mace, no powers";
    assert!(odds(priest)["character_dies"]["monsters"].as_f64().unwrap() > 0.95);
    let goal = &odds(&format!("{priest}, wanted alive"))["goals"][0];
    assert_eq!(goal["goal"], "Priest taken alive");
    assert!(goal["probability"].as_f64().unwrap() > 0.9);
}

#[test]
fn what_matters_is_ranked_by_its_swing() {
    let study = on(TRAP, "matters|--json|--trials|5000|--seed|1").json();
    assert_near(&study["probability"], 0.7);
    let changes: Vec<&Value> = study["changes"].as_array().unwrap().iter().collect();
    let place = |text: &str| changes.iter().position(|it| it["change"] == text).unwrap();
    for (change, chance) in [("Without bolt", 0.0), ("Without gas", 1.0), ("Without B", 0.4), ("Without A", 0.5)] {
        assert_near(&changes[place(change)]["probability"], chance);
    }
    assert!(place("Without bolt") == 0 && place("Without gas") < place("Without A"));
    assert_eq!(changes[place("With traps going for the weakest")]["clear"], false);

    let lives = on(TRAP, "matters|--json|--trials|5000|--seed|1|--goal|A stands").json();
    assert!(lives["changes"].as_array().unwrap().iter().all(|it| it["change"] != "Without A"));
}

#[test]
fn matters_turns_powers_on() {
    let flags = ["matters", "--trials", "300", "--party", "3 x fighter 3, hp 16, chain, mace", "--against", "3 ghouls"];
    assert_says(crate::cli::program::affray(&flags).text(), &["Without ghoul's touch", "With one Ghoul fewer"]);
}
