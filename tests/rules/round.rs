//! Phases, targets, hit points, and how a fight ends.

use std::collections::BTreeSet;

use affray_dice::{Entered, Seeded, Silent};
use affray_fight::{Ask, Ending, Event, Fight, Id, Outcome};

use crate::rules::scene::{encounter, plays};

#[test]
fn the_chance_or_less_hits_and_00_never_does() {
    let scene = "red Ann, fighter 20, attack \n blue Bob, mage 1, attack";
    let expected = "Ann misses Bob 100/99; Bob hits Ann 47/47 for 2 \n Ann hits Bob 99/99 for 6; Bob misses Ann 48/47";
    plays(scene, &[100, 47, 2, 99, 6, 48], expected);
}

#[test]
fn no_chance_takes_no_roll() {
    plays("red Ann, mage 1, attack \n blue Bob, mage 1, wait, ac = -1", &[], "Ann misses Bob -/0");
}

#[test]
fn missiles_come_before_melee_and_melee_before_grappling() {
    let scene =
        "red Ann, fighter 5, hold \n red Cat, scout 1, attack \n red Eve, scout 1, shoot \n blue Bob, mage 1, wait";
    plays(scene, &[91, 92, 93], "Eve misses Bob 91/49; Cat misses Bob 92/48; Bob dodges Ann 93/27");
}

#[test]
fn blows_in_a_phase_are_simultaneous() {
    let scene = "red Ann, mage 1, attack, hp = 3 \n blue Bob, mage 1, attack, hp = 3";
    plays(scene, &[1, 3, 1, 6], "Ann hits Bob 1/47 for 3; Bob hits Ann 1/47 for 6; Ann falls; Bob falls; all fell");
}

#[test]
fn whoever_falls_takes_no_part_in_later_phases() {
    let scene = "blue Bob, mage 1, attack, hp = 3
                 red Ann, mage 1, shoot
                 red Cat, mage 1, attack
                 red Eve, fighter 5, hold";
    plays(scene, &[1, 3], "Ann hits Bob 1/47 for 3; Bob falls; Cat too late; Eve too late; red wins");
}

#[test]
fn all_of_his_attacks_go_to_one_target() {
    let scene = "red Bear, monster 2, attack, damage = '1d3/1d3/2d6+1', target = 'weakest'
                 blue Ann, mage 1, wait
                 blue Bob, mage 1, wait, hp = 2";
    let expected = "Bear hits Bob 1/65 for 3; Bear misses Bob 66/65; Bear hits Bob 1/65 for 13; Bob falls";
    plays(scene, &[1, 3, 66, 1, 12], expected);
}

#[test]
fn damage_below_nothing_heals_nobody() {
    let scene = "red Ann, mage 1, attack, damage = '1d4-3' \n blue Bob, mage 1, wait, hp = 1";
    plays(scene, &[1, 1, 1, 4], "Ann hits Bob 1/47 for 0 \n Ann hits Bob 1/47 for 1; Bob falls; red wins");
}

#[test]
fn a_wounded_golem_hits_as_well_as_ever() {
    let scene = "red Golem, monster 0+80, attack, hp rolled \n blue Ann, mage 1, shoot, ac = -2, damage = 79";
    let expected = "Ann hits Golem 1/47 for 79; Golem misses Ann 83/82";
    plays(scene, &[1, 83], expected);
}

#[test]
fn three_sides_fight_until_one_is_left() {
    let scene =
        "red Ann, mage 1, attack, damage = 20, target = 'Bob' \n blue Bob, mage 1, wait \n green Cat, mage 1, wait";
    plays(scene, &[1, 1], "Ann hits Bob 1/47 for 20; Bob falls \n Ann hits Cat 1/47 for 20; Cat falls; red wins");
}

#[test]
fn a_random_target_is_any_enemy_and_never_a_friend() {
    let encounter = encounter(
        "blue Bob, mage 1, wait \n red Ann, mage 1, attack, damage = 0 \n red Cat, mage 1, wait
         green Dan, mage 1, wait \n blue Eve, mage 1, wait",
    );
    let mut events = Vec::new();
    let Ok(outcome) = Fight::new(&encounter).play(&mut Seeded::new(1), &mut events);
    assert_eq!(outcome, Outcome { ending: Ending::Stopped, rounds: 1000 });
    let shares = [0, 1, 2, 3, 4].map(|id| {
        let attacks = events.iter().filter(|event| matches!(event, Event::Attack(it) if it.target == Id(id)));
        (attacks.count() as f64 / 1000.0 * 3.0).round()
    });
    assert_eq!(shares, [1.0, 0.0, 0.0, 1.0, 1.0], "in thirds");
}

#[test]
fn each_copy_rolls_his_own_hit_points() {
    for (hit_dice, range) in
        [("1", 1..=8), ("2+3", 5..=19), ("1-1", 1..=7), ("1/2", 1..=4), ("1/3", 1..=3), ("0+80", 80..=80)]
    {
        let encounter =
            encounter(&format!("red Orc, monster {hit_dice}, wait, hp rolled, count = 600 \n blue Bob, mage 1, wait"));
        let (mut fight, mut no_dice) = (Fight::new(&encounter), Entered::new(&[], 1));
        encounter.ids().for_each(|id| fight.roll_hit_points(id, &mut no_dice, &mut Silent).unwrap());
        let seen: BTreeSet<_> = (0..600).map(|id| fight[Id(id)].hp).collect();
        assert_eq!((seen, fight[Id(600)].hp), (range.collect(), 20), "{hit_dice}");
    }
}

#[test]
fn too_few_rolls_name_the_next_one() {
    let encounter = encounter("red Ann, mage 1, attack \n blue Bob, mage 1, attack");
    let next = |rolls| Fight::new(&encounter).play(&mut Entered::new(rolls, 0), &mut Silent).unwrap_err().ask;
    assert_eq!(next(&[1]), Ask::Damage { attacker: Id(0), target: Id(1) });
    assert_eq!(next(&[1, 4]), Ask::Hit { attacker: Id(1), target: Id(0) });
}

#[test]
fn playthrough_a_captain_is_taken_alive() {
    // Brand grapples at 36 + 20 − 10 and Wren at 25 + 10 + 20. The captain defends at 21 − 10 + 30.
    let scene = "party Brand, fighter 6, hold, str = '+10', armor = 'chain', shield = true, target = 'Captain'
                 party Wren, scout 5, hold, dex = '+10', conditions = ['rear'], target = 'Captain'
                 party Odo, cleric 3, tie, weapon = 'sling'
                 watch Captain, monster 4+1, attack, armor = 'chain', weapon = 'long sword', target = 'Brand'
                 watch Dog, monster 1, attack, hp = 3, ac = 7, target = 'Wren'
                 round 1: who = 'Odo', does = 'shoot', target = 'Dog'";
    let expected = "
        Odo hits Dog 44/44 for 3; Dog falls; Captain hits Brand 40/42 for 7; Brand foiled; Captain dodges Wren 15/14
        Captain misses Brand 43/42; Captain seized by Wren+Brand 37/37
        Captain kept by Wren+Brand 77/77; Odo ropes Captain
        Captain kept by Wren+Brand 8/77; Odo ties Captain; party wins";
    plays(scene, &[44, 3, 40, 7, 15, 43, 37, 77, 8], expected);
}
