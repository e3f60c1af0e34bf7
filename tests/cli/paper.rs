//! The sheets for the table. Their figures are worked here from the rules.

use serde_json::Value;

use crate::cli::program::{assert_says, on_file};

const PARTY: &str = r#"
combatant = [
  { name = "Brand", side = "party", class = "fighter", level = 6, hp = 20, max_hp = 34, armor = "plate +1", shield = true, weapon = "long sword +1", str = "+10%" },
  { name = "Lirael", side = "party", class = "elf", level = 2, hp = 9, armor = "chain", weapon = "long sword", missile = "long bow", dex = "+5%" },
  { name = "Odo", side = "party", class = "cleric", level = 3, hp = 12, armor = "chain", weapon = "mace", used = { "cure light wounds" = 1 } },
]
"#;

const CRYPT: &str = r#"
[[stage]]
field = "room"
distance = 200
combatant = [
  { name = "Ghoul", count = 2, hd = 2, ac = 6, damage = "1d3/1d3", tags = ["undead"], powers = ["ghoul's touch"], morale = 9 },
  { name = "Shade", hd = 3, hp = 11, ac = 5, damage = "1d4", needs_plus = 1, powers = [{ name = "blur", when = "always", to_be_hit = -10 }] },
]
"#;

fn parts(paper: &Value, section: usize) -> impl Iterator<Item = &Value> {
    paper["sections"][section]["parts"].as_array().unwrap().iter()
}

/// The cells after the heading of a table's row.
#[track_caller]
fn row<'a>(paper: &'a Value, section: usize, heading: &str) -> Vec<&'a str> {
    let mut rows = parts(paper, section).filter_map(|it| it["table"]["rows"].as_array()).flatten();
    let row = rows.find(|row| row[0] == heading).unwrap_or_else(|| panic!("no {heading} in {paper}"));
    row.as_array().unwrap()[1..].iter().map(|it| it.as_str().unwrap()).collect()
}

fn boxes(paper: &Value, section: usize) -> Vec<u64> {
    let tracks = parts(paper, section).filter_map(|it| it["tracks"].as_array()).flatten();
    tracks.map(|it| it["boxes"].as_u64().unwrap()).collect()
}

fn sheet(flags: &str, stages: &str) -> Value {
    on_file(&format!("day --sheet --json{flags}"), format!("{PARTY}{stages}")).json()["paper"].take()
}

#[test]
fn a_percentile_sheet_has_mahlers_chances() {
    let paper = sheet("", CRYPT);
    // 4 × 2 HD + 12 for claws + 5 × AC, less 5 for magic armour.
    assert_eq!(row(&paper, 1, "Ghoul to hit"), ["25", "45", "45"]);
    assert_eq!(row(&paper, 1, "To hit Ghoul"), ["69", "38", "39"]);
    assert_eq!(row(&paper, 1, "To shoot Ghoul"), ["–", "43", "–"]);
    assert_eq!(row(&paper, 1, "To save against ghoul's touch"), ["45", "immune", "35"]);
    assert_eq!(row(&paper, 1, "To hit Shade"), ["54", "no harm", "no harm"]);
    assert_eq!(row(&paper, 1, "2 × Ghoul"), ["2 HD", "6", "30", "1d3/1d3", "83%", "45", "40", "35", "30", "25"]);

    assert_eq!(boxes(&paper, 0), [20, 9, 12]);
    assert!(matches!(boxes(&paper, 1)[..], [2..=16, 2..=16, 11]));
    assert_eq!(parts(&paper, 0).find(|it| it["label"] == "cure light wounds (Odo)").unwrap()["boxes"], 1);
    assert_eq!(sheet("", CRYPT), paper);
}

#[test]
fn a_d20_sheet_has_the_rolls_needed() {
    let paper = sheet(" --rules d20", CRYPT);
    // THAC0 18, less the AC.
    assert_eq!(row(&paper, 1, "Ghoul to hit"), ["17+", "13+", "13+"]);
    assert_eq!(row(&paper, 1, "To hit Ghoul"), ["8+", "13+", "13+"]);
    assert_eq!(row(&paper, 1, "To save against ghoul's touch"), ["12+", "immune", "14+"]);
    // 2 HD with a power is step 3.
    assert_eq!(row(&paper, 1, "To turn Ghoul, on 2d6"), ["–", "–", "7+"]);
    assert_eq!(row(&paper, 1, "2 × Ghoul"), ["2 HD", "6", "30", "1d3/1d3", "9", "12+", "13+", "14+", "15+", "16+"]);
}

#[test]
fn a_player_is_told_what_he_needs() {
    let sheets = |book: &str| on_file(&format!("party --sheets --json --rules {book}"), PARTY).json();
    let (percentile, d20) = (sheets("percentile"), sheets("d20-ascending"));
    let by_ac = |cell: fn(i32) -> String| Vec::from_iter((-2..=9).rev().map(cell));
    assert_eq!(row(&percentile["sheets"], 0, "long sword +1 (1d8)"), by_ac(|ac| (24 + 10 + 5 + 5 * ac).to_string()));
    assert_eq!(row(&d20["sheets"], 1, "long bow (1d8)"), by_ac(|ac| format!("{}+", 19 - 1 - ac)));
    let text = d20["text"].as_str().unwrap();
    assert_says(
        text,
        &["AC 18. plate +1, shield, attack bonus +2", "poison 10+, wand 11+", "20 of 34", "magic missile"],
    );
}

#[test]
fn a_keyed_room_and_a_trap_are_on_the_sheet() {
    let stages = r#"
        turn_back = "50%"
        [[stage]]
        chance = "1 in 6"
        surprise = { party = "2 in 6" }
        against = ["2d4 kobolds"]
        combatant = [
          { name = "Giant", hd = 8, hp = 30, ac = 4, damage = "2d8", arrives = 3, powers = ["thrown rock"] },
          { name = "Ogre", hd = 4, hp = 19, ac = 5, damage = "1d10", conditions = ["asleep"], wakes = 2 },
        ]
        [[stage]]
        way_round = "2 fallen"
        trap = { name = "darts", save = "wand", save_bonus = 10, damage = "1d6" }
    "#;
    let paper = sheet("", stages);
    let said = ["turns back", "1 in 6", "party on 2 in 6", "Giant arrives in round 3", "Ogre is asleep", "goes round"];
    assert_says(&paper.to_string(), &said);
    assert_eq!(row(&paper, 1, "2d4 × Kobold")[0], "1/2 HD");
    assert!(matches!(boxes(&paper, 1)[..], [ref kobolds @ .., 30, 19] if kobolds.len() == 8 && !kobolds.contains(&0)));
    // Once he is awake.
    assert_eq!(row(&paper, 1, "To hit Ogre"), ["64", "33", "34"]);
    assert_eq!(row(&paper, 1, "Giant to hit with thrown rock"), ["49", "69", "69"]);
    assert_eq!(row(&paper, 2, "To save against darts"), ["60", "50", "55"]);
}
