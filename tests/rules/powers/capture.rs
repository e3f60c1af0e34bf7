//! The tactic for an enemy who is wanted alive.

use super::with_rows;
use crate::rules::scene;

/// The first combatant is wanted.
#[track_caller]
fn plays(text: &str, rolls: &[i32], expected: &str) {
    let mut encounter = scene::encounter(&with_rows(text));
    encounter.combatants[0].wanted_alive = true;
    scene::plays_out(encounter, rolls, expected);
}

#[test]
fn the_guards_go_first_then_safe_blows_then_the_hold_and_the_rope() {
    plays(
        "red Priest, cleric 2, wait, hp = 9
         red Guard, monster 1, wait, hp = 1
         blue Ann, fighter 5, attack, target = 'Priest'
         blue Mo, mage 3, attack, powers = ['blast', 'dart'], used = { dart = 2 }",
        &[1, 1, 99, 1, 4, 1, 1, 1],
        "Ann hits Guard 1/65 for 1; Mo misses Guard 99/51; Guard falls
         Mo hits Priest 1/51 for 4; Priest seized by Ann 1/22
         Priest kept by Ann 1/62; Mo ropes Priest
         Priest kept by Ann 1/62; Mo ties Priest; blue wins",
    );
}

#[test]
fn a_harmless_spell_is_used_and_a_harmful_one_is_not() {
    plays(
        "red Priest, cleric 2, wait, hp = 1
         blue Ann, fighter 5, wait
         blue Mo, mage 3, wait, powers = ['dart', 'slumber']",
        &[2],
        "Mo uses slumber; reaches 2; Priest asleep; blue wins",
    );
}

#[test]
fn with_no_hope_of_a_hold_they_fight_on() {
    plays(
        "red Priest, cleric 9, wait, hp = 1
         blue Ann, fighter 5, attack, count = 2",
        &[1, 1, 99],
        "Ann 1 hits Priest 1/65 for 1; Ann 2 misses Priest 99/65; Priest falls; blue wins",
    );
}

/// Ann's 30 and half of Bo's 24, against the priest's 8. Then Ann's alone, with 40 for keeping hold.
#[test]
fn all_pile_on_and_the_worst_wrestler_lets_go_to_tie() {
    plays(
        "red Priest, cleric 2, wait, hp = 1
         blue Ann, fighter 5, attack
         blue Bo, fighter 4, attack",
        &[1, 1, 1],
        "Priest seized by Ann+Bo 1/34
         Bo lets go; Priest kept by Ann 1/62; Bo ropes Priest
         Priest kept by Ann 1/62; Bo ties Priest; blue wins",
    );
}

#[test]
fn in_a_doorway_the_rope_comes_from_behind() {
    plays(
        "field = 'doorway'
         red Priest, cleric 2, wait, hp = 1
         blue Ann, fighter 5, attack
         blue Bo, fighter 4, attack, rank = 'back'",
        &[1, 1, 1],
        "Priest seized by Ann 1/22
         Priest kept by Ann 1/62; Bo ropes Priest
         Priest kept by Ann 1/62; Bo ties Priest; blue wins",
    );
}
