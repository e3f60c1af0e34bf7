//! The round in which sides take turns. The first two rolls of each are red's initiative, and then blue's.

use crate::rules::scene;

#[track_caller]
fn plays(cast: &str, rolls: &[i32], expected: &str) {
    scene::plays(&format!("rules = 'd20'\n{cast}"), rolls, expected);
}

const DUEL: &str = "red Ann, fighter 4, attack, hp = 3
                    blue Orc, monster 1, attack, hp = 3";

#[test]
fn what_the_first_side_does_takes_hold_before_the_next_acts() {
    plays(DUEL, &[2, 5, 10, 3], "[blue]; Orc hits Ann 10/55 for 3; Ann falls; blue wins");
    plays(DUEL, &[6, 1, 7, 9], "[red]; Ann misses Orc 7/65; [blue]; Orc misses Ann 9/55");
}

#[test]
fn on_a_tie_even_an_arrow_does_not_stop_a_sword() {
    let cast = DUEL.replace("4, attack", "4, shoot");
    let all_fell = "[red+blue]; Ann hits Orc 8/65 for 4; Orc hits Ann 10/55 for 3; Ann falls; Orc falls; all fell";
    plays(&cast, &[3, 3, 8, 4, 10, 3], all_fell);
}

#[test]
fn each_of_three_sides_rolls() {
    let cast = "red A, monster 1, wait
                blue B, monster 1, wait
                grey C, monster 1, wait";
    plays(cast, &[2, 6, 2], "[blue]; [red+grey]");
}

#[test]
fn a_natural_20_hits_a_natural_1_misses_and_a_hit_does_at_least_1() {
    let cast = "red Ann, fighter 13, attack, ac = -5, str = 18
                blue Orc, monster 1, attack, damage = '1d4-3'";
    plays(cast, &[6, 1, 1, 20, 2], "[red]; Ann misses Orc 1/95; [blue]; Orc hits Ann 20/5 for 1");
}

#[test]
fn a_two_handed_weapon_strikes_last() {
    let cast = DUEL.replace("4, attack", "4, attack, weapon = 'two-handed sword'");
    plays(&cast, &[6, 1, 10, 3], "[red]; [blue]; Orc hits Ann 10/55 for 3; Ann falls; blue wins");
    let late = "[red+blue]; Orc misses Ann 2/55; [red+blue, late]; Ann hits Orc 8/65 for 9; Orc falls; red wins";
    plays(&cast, &[4, 4, 2, 8, 9], late);
}

#[test]
fn a_caster_who_is_hit_before_his_turn_loses_the_spell() {
    let cast = "red Mo, mage 1, wait, powers = ['sleep']
                blue Orc, monster 1, attack, hp = 4
                round 1: who = 'Mo', does = 'use', power = 'sleep'";
    plays(cast, &[1, 6, 15, 2], "[blue]; Orc hits Mo 15/55 for 2; [red]; sleep spoiled");
    plays(cast, &[6, 1, 5], "[red]; Mo uses sleep; reaches 5; Orc asleep; red wins");
    plays(
        cast,
        &[3, 3, 5, 15, 2],
        "[red+blue]; Mo uses sleep; reaches 5; Orc asleep; Orc hits Mo 15/55 for 2; red wins",
    );
}

#[test]
fn one_may_move_his_move_and_strike_but_not_run_and_strike() {
    let at = |feet| format!("field = 'open'\ndistance = {feet}\n{DUEL}");
    plays(&at(30), &[6, 1, 2, 3], "[red]; Ann closed 30 to 0; Ann misses Orc 2/65; [blue]; Orc misses Ann 3/55");
    plays(&at(40), &[6, 1, 3], "[red]; Ann closed 40 to 0; [blue]; Orc misses Ann 3/55");
    plays(
        &at(60),
        &[2, 2, 2, 3],
        "[red+blue]; Ann closed 30 to 0; Orc closed 30 to 0; Ann misses Orc 2/65; Orc misses Ann 3/55",
    );
}

#[test]
fn an_archer_who_is_reached_before_his_turn_draws_his_sword() {
    let cast = "field = 'open'
                distance = 60
                red Ann, fighter 1, shoot, weapon = 'long sword', missile = 'long bow'
                blue Orc, monster 1, attack";
    plays(cast, &[6, 1, 2], "[red]; Ann misses Orc 2/60; [blue]; Orc closed 60 to 0");
    plays(cast, &[1, 6, 10, 8], "[blue]; Orc closed 60 to 0; [red]; Ann draws; Ann hits Orc 10/55 for 8");
}

#[test]
fn friends_keep_out_of_a_fireball_and_it_is_kept_if_they_cannot() {
    let cast = "field = 'open'
                distance = 60
                red Ann, fighter 1, attack
                red Mo, mage 5, wait, powers = [{ name = 'blast', when = 'spell', on = 'enemies', area = 'radius 20', damage = 30, uses = 1 }]
                blue Orc, monster 3, attack, count = 2, target = 'Ann'";
    plays(cast, &[6, 1], "[red]; Mo uses blast; Orc 1 takes 30; Orc 2 takes 30; Orc 1 falls; Orc 2 falls; red wins");
    let events = "[blue]; Orc 1 closed 60 to 0; Orc 2 closed 60 to 0; [red]; blast kept; Ann misses Orc 1 1/55";
    plays(&cast.replace("fighter 1, attack", "fighter 1, attack, target = 'Orc 1'"), &[1, 6, 1], events);
}

#[test]
fn a_set_spear_meets_a_runner_whoever_has_the_first_turn() {
    let cast = "field = 'open'
                distance = 60
                red Ann, fighter 1, stand, weapon = 'pike'
                blue Orc, monster 1, attack";
    plays(cast, &[1, 6, 10, 3], "[blue]; Orc closed 60 to 0; [red]; Ann hits Orc 10/55 for 3 as 6");
    let rounds = "[red]; [blue]; Orc closed 60 to 0
                  [red]; Ann hits Orc 10/55 for 3 as 6; [blue]; Orc misses Ann 2/55
                  [red]; Ann hits Orc 10/55 for 3; [blue]; Orc misses Ann 2/55";
    plays(cast, &[6, 1, 6, 1, 10, 3, 2, 6, 1, 10, 3, 2], rounds);
}

#[test]
fn morale_is_2d6_as_a_turn_begins_and_two_passes_end_it() {
    let cast = "red Ann, fighter 4, attack, target = 'weakest'
                blue Orc, monster 1, wait, hp = [1, 2, 3, 4], morale = 8, leader = true";
    let rounds = "[red]; Ann hits Orc 1 20/65 for 6; Orc 1 falls; [blue]; morale FirstFall 8/72
                  [blue]; [red]; Ann hits Orc 2 20/65 for 6; Orc 2 falls
                  [blue]; morale HalfStrength 2/72; [red]; Ann hits Orc 3 20/65 for 6; Orc 3 falls
                  [blue]; [red]; Ann misses Orc 4 1/65";
    plays(cast, &[6, 1, 20, 6, 8, 1, 6, 20, 6, 1, 6, 2, 20, 6, 1, 6, 1], rounds);
    let broken = "[red]; Ann hits Orc 1 20/65 for 6; Orc 1 falls; [blue]; morale FirstFall 9/72; red wins";
    plays(cast, &[6, 1, 20, 6, 9], broken);
    plays(&cast.replace("= 8", "= 12"), &[6, 1, 20, 6], "[red]; Ann hits Orc 1 20/65 for 6; Orc 1 falls; [blue]");
}

#[test]
fn those_who_break_run_in_that_same_turn() {
    let cast = "field = 'open'
                red Ann, fighter 4, attack, target = 'weakest'
                blue Orc, monster 1, attack, hp = [1, 2], morale = 6";
    let round =
        "[red]; Ann hits Orc 1 20/65 for 6; Orc 1 falls; [blue]; morale HalfStrength 7/42; Orc 2 gets away; red wins";
    plays(cast, &[6, 1, 20, 6, 7], round);
}

#[test]
fn turning_takes_no_use_cannot_be_spoiled_and_reaches_at_least_one() {
    let cast = "red Cy, cleric 2, wait, powers = ['turn undead']
                blue Wight, monster 3, attack, tags = ['undead'], count = 2, target = 'Cy'
                round 1: who = 'Cy', does = 'use', power = 'turn undead'";
    let hit = "[blue]; Wight 1 hits Cy 20/65 for 1; Wight 2 misses Cy 1/65; [red]; Cy uses turn undead";
    plays(cast, &[1, 6, 20, 1, 1, 10], &format!("{hit}; rolls 10"));
    plays(cast, &[1, 6, 20, 1, 1, 11, 2], &format!("{hit}; rolls 11; reaches 2; Wight 1 leaves"));
    let encounter = scene::encounter(&format!("rules = 'd20'\n{cast}"));
    assert_eq!(encounter.combatants[0].profile.powers[0].uses, None);
}

#[test]
fn one_roll_turns_a_mixed_group_from_the_lowest_up() {
    let cast = "red Cy, cleric 4, wait, powers = ['turn undead']
                blue Mummy, monster 5, wait, tags = ['undead']
                blue Zombie, monster 2, wait, tags = ['undead']
                blue Bones, monster 1, wait, tags = ['undead']
                round 1: who = 'Cy', does = 'use', power = 'turn undead'";
    let round = "[red]; Cy uses turn undead; rolls 10; reaches 12; Bones slain; Zombie leaves; Bones falls; [blue]";
    plays(cast, &[6, 1, 10, 12], round);
}

#[test]
fn a_thief_from_behind_has_plus_4_and_double_damage_once() {
    let cast = "field = 'open'
                red Tam, thief 1, attack, from_behind = true
                blue Ogre, monster 4, wait";
    let rounds = "[red]; Tam hits Ogre 6/75 for 3 as 6; [blue]
                  [red]; Tam hits Ogre 10/55 for 3; [blue]";
    plays(cast, &[6, 1, 6, 3, 6, 1, 10, 3], rounds);
}

#[test]
fn a_save_succeeds_on_its_number() {
    let cast = "red Ann, fighter 1, wait
                blue Snake, monster 1, attack, powers = [{ name = 'venom', when = 'hit', save = 'poison', slay = true }]";
    plays(cast, &[1, 6, 20, 1, 12], "[blue]; Snake hits Ann 20/55 for 1; Ann saves 12/45; [red]");
    plays(
        cast,
        &[1, 6, 20, 1, 11],
        "[blue]; Snake hits Ann 20/55 for 1; Ann fails 11/45; Ann slain; Ann falls; blue wins",
    );
}

#[test]
fn grappling_is_mahlers_on_d100_after_the_turns() {
    let cast = "red Ann, fighter 10, hold
                blue Orc, fighter 1, attack, armed = false";
    plays(cast, &[6, 1, 2, 54], "[red]; [blue]; Orc misses Ann 2/55; Orc seized by Ann 54/54");
}

#[test]
fn an_ambush_needs_no_initiative_and_a_critical_is_a_natural_20() {
    let cast = format!("house_rules.ambush = 'blue'\nhouse_rules.critical = true\n{DUEL}");
    plays(&cast, &[20, 1], "Ann idle; [blue]; Orc hits Ann 20/55 for 1 as 2; [red]");
    plays(&cast, &[19, 1], "Ann idle; [blue]; Orc hits Ann 19/55 for 1; [red]");
}
