//! Morale by each one's own score. Of 36 throws of 2d6, 15 come to 6 or less (42%), and 33 to 10 or less (92%).

use affray_fight::{Encounter, Id, Targeting};
use affray_fight_text::input::{bestiary, encounter};
use affray_gate::Source;

use crate::rules::scene::{self, plays};

const KOBOLDS: &str = "red Kobold, monster 1, wait, count = 3, morale = 6";
const OGRE: &str = "red Ogre, monster 4, wait, morale = 10";
const A_FALL: &str = "blue Ann, fighter 5, wait\nround 1: who = 'Kobold 1', damage = 20";

#[test]
fn each_score_is_rolled_once_the_highest_first_whatever_the_order_of_the_file() {
    for red in [[KOBOLDS, OGRE], [OGRE, KOBOLDS]] {
        plays(
            &format!("{}\n{A_FALL}", red.join("\n")),
            &[93, 43],
            "Kobold 1 hurt to 0; Kobold 1 falls; morale FirstFall 93/92; morale FirstFall 43/42; blue wins",
        );
    }
}

#[test]
fn only_those_who_fail_run_and_they_roll_no_more() {
    plays(
        &format!("{KOBOLDS}\n{OGRE}, count = 2\n{A_FALL}\nround 2: who = 'Ogre 1', damage = 20"),
        &[92, 43],
        "Kobold 1 hurt to 0; Kobold 1 falls; morale FirstFall 92/92; morale FirstFall 43/42
         Ogre 1 hurt to 0; Ogre 1 falls",
    );
    plays(
        &format!("{KOBOLDS}\n{OGRE}\n{A_FALL}\nround 2: who = 'Ogre', damage = 20"),
        &[92, 43],
        "Kobold 1 hurt to 0; Kobold 1 falls; morale FirstFall 92/92; morale FirstFall 43/42
         Ogre hurt to 0; Ogre falls; blue wins",
    );
}

#[test]
fn twelve_and_no_score_never_roll_and_never_run() {
    for steadfast in [", morale = 12", ""] {
        plays(
            &format!("{KOBOLDS}\nred Zombie, monster 2, wait{steadfast}\n{A_FALL}"),
            &[43],
            "Kobold 1 hurt to 0; Kobold 1 falls; morale FirstFall 43/42",
        );
    }
}

#[test]
fn a_sides_figure_holds_for_all_of_it() {
    plays(
        &format!("{KOBOLDS}\n{}\n{A_FALL}\nhouse_rules = {{ morale = {{ red = 60 }} }}", OGRE.replace("10", "12")),
        &[61],
        "Kobold 1 hurt to 0; Kobold 1 falls; morale FirstFall 61/60; blue wins",
    );
}

#[test]
fn the_helpless_are_left_behind_only_when_the_last_friend_runs() {
    let scene = format!("{KOBOLDS}\n{OGRE}\n{A_FALL}\nround 1: who = 'Kobold 2', condition = 'asleep'");
    let rolls =
        |ogre| format!("Kobold 1 hurt to 0; Kobold 1 falls; morale FirstFall {ogre}/92; morale FirstFall 43/42");
    plays(&scene, &[92, 43], &rolls(92));
    plays(&scene, &[93, 43], &format!("{}; Kobold 2 left behind; blue wins", rolls(93)));
}

fn two_orcs(top: &str, own: &str) -> Encounter {
    let cast = format!("[{{ monster = 'orc', side = 'a', count = 2 }}, {{ monster = 'zombie', side = 'b', {own} }}]");
    encounter::read(&Source::new("a test", &format!("{top}\ncombatant = {cast}"))).unwrap().value.encounter
}

#[test]
fn only_the_word_morale_turns_it_off() {
    for (top, rolls) in [
        ("", true),
        ("monster_powers = false", true),
        ("house_rules = { morale = true }", true),
        ("house_rules = { morale = { b = 5 } }", true),
        ("morale = false", false),
        ("house_rules = { morale = false }", false),
        ("morale = false\nhouse_rules = { morale = true }", true),
    ] {
        assert_eq!(two_orcs(top, "hp = 9").morale(Id(0)), rolls.then_some(72), "{top}");
    }
}

#[test]
fn every_built_in_monster_has_a_score_and_the_mindless_take_the_nearest() {
    assert!(bestiary::built_in().monsters(&Default::default()).iter().all(|it| it.morale.is_some()));
    assert_eq!(two_orcs("", "hp = 9")[Id(2)].targeting, Targeting::Nearest);
    assert_eq!(two_orcs("", "target = 'weakest'")[Id(2)].targeting, Targeting::Weakest);
}

#[test]
fn a_score_changes_nothing_in_a_duel() {
    let duel = |own| scene::encounter(&format!("red Ogre, monster 4, attack{own}\nblue Ann, fighter 5, attack"));
    assert!(!duel(", morale = 2").rolls_morale() && duel(", morale = 2, count = 2").rolls_morale());
}
