//! `odds`, `balance`, `sweep`, `capture` and `roll --odds`.

use serde_json::Value;

use crate::cli::program::{Folder, assert_says, on_file};

/// 55% for 1d8+2, against 45% for 2d6.
const DUEL: &str = r#"combatant = [
  { name = "A", side = "a", class = "fighter", level = 5, hp = 60, ac = 5, damage = "1d8+2" },
  { name = "B", side = "b", class = "fighter", level = 5, hp = 70, ac = 7, damage = "2d6" },
]"#;
/// The rat can win, but would need hundreds of rounds of luck.
const ROUT: &str = r#"combatant = [
  { name = "Brand", side = "party", class = "fighter", level = 20, hp = 200, ac = 2, damage = "2d8" },
  { name = "Rat", side = "vermin", hd = 1, ac = 7, damage = "1d3" },
]"#;

fn mirror(keys: &str) -> String {
    let entry = |name| format!("[[combatant]]\nname = '{name}'\nside = '{name}'\nhd = 1\ndamage = 'd6'\n{keys}\n");
    entry("Orc") + &entry("Elf")
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, within: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= within, "{found} is not {expected}");
}

#[test]
fn a_duel_is_exact_unasked() {
    let odds = on_file("odds --json", DUEL).json();
    assert_eq!(odds["method"], "exact");
    assert_near(&odds["wins"]["a"], 0.443_280_665_219_508, 1e-9);
    assert_near(&odds["all_fell"], 0.057_294_765_811_731, 1e-9);
    assert_near(&odds["mean_rounds"], 17.465_415_349, 1e-9);
    assert_says(on_file("odds", DUEL).text(), &["Exact", "44.33%", "49.94%", "5.73%", "Left out: spells"]);
}

#[test]
fn threads_do_not_change_a_simulation() {
    let [one, three] = [1, 3].map(|it| on_file(&format!("odds --json --trials 2000 --seed 4 --threads {it}"), DUEL));
    // No terminal is watching, so there is no progress bar either.
    assert_eq!(one.text(), three.text());
    assert_eq!(one.json()["method"], "simulation");
    assert_near(&one.json()["wins"]["a"], 0.4433, 0.04);
}

#[test]
fn a_near_certainty_is_not_shown_as_certain() {
    for command in ["odds", "odds --trials 500", "sweep --vary Rat.hp=1..2"] {
        let run = on_file(command, ROUT);
        assert!(!run.text().split_whitespace().any(|word| ["0%", "100%"].contains(&word)), "{}", run.out);
        assert_says(&run.out, &[">99.", "<0."]);
    }
}

#[test]
fn too_large_a_fight_is_refused_with_advice() {
    on_file("odds --exact", mirror("ac = 6\ncount = 40")).refuses(&["too large", "simulate"]);
}

#[test]
fn an_unwinnable_fight_is_said_to_be() {
    let file = mirror("ac = -9\ncount = 40\ntarget = 'random'");
    assert_says(on_file("odds", &file).text(), &["Nobody can win"]);
    assert_eq!(on_file("odds --json", &file).json()["stopped"], 1.0);
}

#[test]
fn a_found_fight_replays() {
    let folder = Folder::with("the duel.toml", DUEL);
    let find = ["odds", "the duel.toml", "--find", "all-fell", "--seed", "1"];
    let seed = folder.affray(&[&find[..], &["--json"]].concat()).json()["found"]["seed"].to_string();
    assert_says(folder.affray(&find).text(), &[&format!("affray fight 'the duel.toml' --seed {seed}")]);
    let fight = folder.affray(&["fight", "the duel.toml", "--seed", &seed, "--json"]).json();
    assert_eq!(fight["outcome"]["ending"], "all_fell");
    on_file("odds --find dragons", DUEL).refuses(&["dragons", "a, b"]);
}

#[test]
fn mirror_images_balance_at_equal_hit_points() {
    let file = mirror("ac = 6\nhp = 40");
    let found = on_file("balance --json --vary Elf.hp --chance 48%", &file).json();
    assert_eq!((&found["value"], &found["in_range"]), (&40.into(), &true.into()));
    assert_says(on_file("balance --vary Elf.hp --range 1..5", &file).text(), &["Elf.hp = 5", "beyond"]);
}

#[test]
fn a_sweep_gives_each_point_the_odds_of_that_file() {
    let sweep = on_file("sweep --json --vary A.hp=50..60:10 --vary B.hp=70,80", DUEL).json();
    let points = sweep["points"].as_array().unwrap();
    assert_eq!((points.len(), &points[2]["values"]["A.hp"]), (4, &60.into()));
    assert_near(&points[2]["wins"]["a"], 0.443_280_665_219_508, 1e-9);
    on_file("sweep --vary A.tactic=attack,dance", DUEL).refuses(&["A.tactic=dance"]);
}

#[test]
fn a_varied_weapon_or_armour_is_not_outranked_by_the_file() {
    for field in ["A.weapon=dagger,halberd", "A.armor=leather,plate"] {
        let sweep = on_file(&format!("sweep --json --vary {field}"), DUEL).json();
        let [worse, better] = [0, 1].map(|nth| sweep["points"][nth]["wins"]["a"].as_f64().unwrap());
        assert!(worse < better, "{field}");
    }
}

#[test]
fn a_sheet_keeps_formulas_as_text_and_gives_its_seed() {
    let run = on_file("sweep --csv --trials 10 --seed 77 --vary =1+A.ac=-1..0", DUEL.replace("\"A\"", "\"=1+A\""));
    let rows: Vec<_> = run.text().lines().collect();
    assert!(rows[0].starts_with("'=1+A.ac,wins_a,"), "{}", rows[0]);
    assert!(rows[0].ends_with(",method,trials,seed"), "{}", rows[0]);
    assert!(rows[1].starts_with("-1,") && rows[1].ends_with(",simulation,10,77"), "{}", rows[1]);
}
