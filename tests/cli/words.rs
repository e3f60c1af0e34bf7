//! Phrases and dice as people say them, dragons' hit dice, and conditions that change nothing.

use serde_json::Value;

use crate::cli::program::{affray, assert_says, events, on_file};

fn chance(args: &[&str]) -> Value {
    affray(&[args, &["--json"]].concat()).json()["chance"].clone()
}

#[test]
fn other_editions_words_are_read() {
    for (attacker, expected) in [
        ("thief 5", 15 + 25),
        ("Magic-User 5", 10 + 25),
        ("MU 5", 10 + 25),
        ("5th level thief", 15 + 25),
        ("level 5 mage", 10 + 25),
        ("fighter 1, sword +1", 4 + 25 + 5),
    ] {
        assert_eq!(chance(&["hit", attacker, "--ac", "5"]), expected, "{attacker}");
    }
    for (ac, expected) in [("−1", 35), ("5 [14]", 65), ("AC 5 [14]", 65)] {
        assert_eq!(chance(&["hit", "fighter 10", "--ac", ac]), expected, "{ac}");
        assert_eq!(chance(&["hit", "fighter 10", "--on", ac]), expected, "{ac}");
        assert_eq!(chance(&["hit", "fighter 10", "--on", &format!("orc, ac {ac}")]), expected, "{ac}");
    }
    affray(&["hit", "fighter 1", "--ac", "5 [or 3]"]).refuses(&["not a whole number"]);
}

#[test]
fn a_magic_shield_counts_while_there_is_a_hand_for_it() {
    for (target, ac) in [("chain, shield +1", 3), ("chain, +2 shield", 2), ("ac 4, shield +1", 3)] {
        assert_eq!(chance(&["hit", "fighter 1", "--on", target]), 4 + 5 * ac, "{target}");
    }
    let run = affray(&["hit", "fighter 1", "--on", "chain, shield +1, halberd", "--json"]);
    assert_eq!(run.warns(&["the shield does nothing"]).json()["chance"], 4 + 25);
}

#[test]
fn a_phrase_with_only_a_bow_shoots_it() {
    for against in
        ["6 orcs, short bow", "6 orcs, spear, tactic shoot", "6 orcs, short bow, rank back", "orc, sling, back rank"]
    {
        let run = affray(&[
            "fight",
            "--party",
            "thief 9, hp 50, plate, sword",
            "--against",
            against,
            "--distance",
            "120",
            "--seed",
            "1",
            "--json",
        ]);
        let answer = run.json();
        let first = events(&answer, "attack")[0];
        assert_eq!(first["reach"], "missile", "{against}");
        assert_eq!(answer["combatants"][0]["name"], "Scout");
    }
}

#[test]
fn a_fault_in_a_phrase_names_its_combatant_and_quotes_no_file() {
    let run = affray(&["odds", "--party", "fighter 3, chain, mace", "--against", "orc"]);
    assert!(!run.refuses(&["Fighter", "has no hit points"]).err.contains("add a line"), "{}", run.err);
}

#[test]
fn dice_may_drop_keep_one_and_add_a_negative() {
    for (written, meant) in [
        ("2d8+-3", "2d8-3"),
        ("4d6kh", "4d6kh1"),
        ("2d20kl", "2d20kl1"),
        ("4d6dl1", "4d6kh3"),
        ("4D6 DL", "4d6kh3"),
        ("5d6dh2+1", "5d6kl3+1"),
    ] {
        assert_eq!(affray(&["roll", written, "--json"]).json()["dice"], meant);
    }
    affray(&["roll", "4d6dl4"]).refuses(&["cannot drop 4 of 4"]);
    affray(&["roll", "4d6d1"]).refuses(&["expected + or -"]);
}

#[test]
fn a_dragons_hit_points_are_its_hit_dice() {
    for dragon in ["red dragon, hp 70", "red dragon, hp 9, max hp 70", "monster 0+hp, hp 70"] {
        assert_eq!(chance(&["hit", dragon, "--ac", "2"]), 10 + 12 + 70, "{dragon}");
    }
    let held = affray(&["grapple", "iron golem, hp 40", "--on", "fighter 1", "--json"]).json();
    assert_eq!(held["attack"], 40 + 6 * 5);

    let file = "combatant = [{ monster = 'red dragon', side = 'a', count = 2, hp = [30, 60] }, { monster = 'iron golem', side = 'b', hp = 900 }]
        round = [{ declare = [{ who = 'Red Dragon', does = 'attack', target = 'Iron Golem' }] }]";
    let answer = on_file("fight --seed 1 --json", file).json();
    let chance_of =
        |who: usize| events(&answer, "attack").into_iter().find(|it| it["attacker"] == who).unwrap()["chance"].clone();
    assert_eq!([chance_of(0), chance_of(1)], [10 + 12 + 30, 10 + 12 + 60]);
}

#[test]
fn hit_dice_that_disagree_with_full_hit_points_stand_with_a_warning() {
    let run = affray(&["hit", "monster 0+50, hp 70", "--ac", "2", "--json"]);
    assert_eq!(run.warns(&["0+50", "0+70"]).json()["chance"], 72);
    affray(&["hit", "monster 0+50, hp 20, max hp 50", "--ac", "2"]).text();
}

/// One blow, which fells the squire or misses him: the golem wins on 12 + Y.
const ONE_BLOW: &str = "max_rounds = 1
combatant = [
  { name = 'Golem', side = 'vault', hd = '0+80', ac = 2, damage = 5 },
  { name = 'Squire', side = 'party', class = 'fighter', level = 1, hp = 1, ac = 0, tactic = 'wait' },
]";

#[test]
fn sweep_and_balance_change_a_golems_hit_dice_with_its_hit_points() {
    assert_says(on_file("sweep --csv --vary Golem.hp=18,58", ONE_BLOW).text(), &["\n18,0.3", "\n58,0.7"]);
    assert_eq!(on_file("balance --json --vary Golem.hp --chance 50%", ONE_BLOW).json()["value"], 38);
    on_file("balance --vary Golem.level", ONE_BLOW).refuses(&["vary Golem.hp"]);
}

#[test]
fn a_condition_that_no_grapple_can_price_is_said_to_change_nothing() {
    for command in ["fight", "odds"] {
        let with = |party: &str, against: &str| affray(&[command, "--party", party, "--against", against]);
        with("fighter 1, hp 5, chain, mace, prone", "orc").warns(&["`prone` counts only in grappling", "Fighter"]);
        with("fighter 1, hp 5, chain, mace, rear", "ogre, crush").warns(&["`rear`"]);
        with("fighter 1, hp 5, chain, mace, prone", "ogre, crush").text();
    }
    let laid = format!("{ONE_BLOW}\nround = [{{ gm = [{{ who = 'Golem', condition = 'prone' }}] }}]");
    on_file("odds", laid).warns(&["`prone`", "Golem"]);
}

#[test]
fn csv_that_is_not_ascii_is_marked_for_excel() {
    let sweep = |side: &str| on_file("sweep --csv --vary Golem.ac=1", ONE_BLOW.replace("vault", side)).out;
    assert!(sweep("Höhle").starts_with("\u{feff}Golem.ac"));
    assert!(sweep("vault").starts_with("Golem.ac"));
}

#[test]
fn a_file_of_countless_tables_is_refused_before_they_are_built() {
    on_file("fight", format!("a = [{}]", "{a=1},".repeat(130_000))).refuses(&["at most 120000 tables"]);
    on_file("fight", format!("a = [{}]", "1,".repeat(800_000))).refuses(&["at most 800000 keys and values"]);
}
