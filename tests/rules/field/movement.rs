use affray_dice::{Seeded, Silent};
use affray_fight::{Ending, Fight, Outcome, Side};

use crate::rules::scene::{encounter, plays};

#[test]
fn runners_meet_half_way_and_strike_in_the_next_round() {
    let scene = "field = 'open' \n distance = 240
                 red Ann, fighter 1, attack, armor = 'plate', ac = 9
                 blue Bob, fighter 1, attack, armor = 'leather', ac = 9";
    let expected = "Ann closed 60 to 60; Bob closed 120 to 60
                    Ann closed 30 to 0; Bob closed 30 to 0
                    Ann misses Bob 90/49; Bob misses Ann 90/49";
    plays(scene, &[90; 2], expected);
}

#[test]
fn haste_doubles_a_run_and_slow_halves_it() {
    let scene = |condition| {
        format!(
            "field = 'open' \n distance = 500
             red Ann, fighter 1, attack, conditions = ['{condition}'] \n blue Bob, fighter 1, wait"
        )
    };
    plays(&scene("hasted"), &[], "Ann closed 180 to 320");
    plays(&scene("slowed"), &[], "Ann closed 45 to 455");
}

#[test]
fn an_archer_stays_put_and_shoots_at_long_short_and_point_blank_range() {
    let scene = "field = 'open' \n distance = 180
                 red Eve, fighter 1, shoot, weapon = 'short bow'
                 blue Orc, fighter 1, attack, move = 20, cover = 15";
    let expected = "Eve misses Orc 90/24; Orc closed 60 to 120
                    Eve misses Orc 90/29; Orc closed 60 to 60
                    Eve misses Orc 90/34; Orc closed 60 to 0
                    Eve draws; Eve misses Orc 90/49; Orc misses Eve 90/49";
    plays(scene, &[90; 5], expected);
}

#[test]
fn an_archer_who_is_out_of_range_goes_only_as_far_as_he_must() {
    let scene = "field = 'open' \n distance = 200
                 red Eve, fighter 1, shoot, weapon = 'sling' \n blue Orc, fighter 1, wait";
    plays(scene, &[90], "Eve closed 20 to 180 \n Eve misses Orc 90/39");
}

#[test]
fn a_back_rank_follows_its_front() {
    let scene = "field = 'open' \n distance = 100
                 red Mo, mage 1, attack, move = 40 \n red Ann, fighter 1, attack, move = 20 \n blue Orc, fighter 1, wait";
    let expected = "Mo followed 60 to 40; Ann closed 60 to 40
                    Mo followed 40 to 0; Ann closed 40 to 0
                    Ann misses Orc 90/49";
    plays(scene, &[90], expected);
}

#[test]
fn a_front_keeps_the_pace_of_its_slowest_but_for_one_with_a_target() {
    let scene = "field = 'open' \n distance = 200 \n blue Orc, fighter 1, wait
                 red Ann, fighter 1, attack, move = 20 \n red Finn, fighter 1, attack, move = 40 \n";
    plays(scene, &[], "Ann closed 60 to 140; Finn closed 60 to 140");
    let told = format!("{scene} round 1: who = 'Finn', does = 'close', target = 'Orc'");
    plays(&told, &[], "Ann closed 60 to 140; Finn closed 120 to 80");
}

#[test]
fn a_front_turns_back_only_for_one_who_does_not_come_up_to_it() {
    let scene = |tactic| {
        format!(
            "field = 'open' \n distance = 150 \n red Ann, fighter 1, attack \n red Mo, mage 1, wait
             blue Orc, fighter 1, wait \n blue Gob, fighter 1, {tactic}, from_behind = true, distance = 30"
        )
    };
    plays(&scene("attack"), &[90; 2], "Gob closed 30 to 0 \n Ann misses Gob 90/49; Gob misses Mo 90/59");
    plays(&scene("wait"), &[], "Ann closed 30 to 0");
}

#[test]
fn a_set_spear_does_double_damage_to_a_runner_once() {
    let scene = "field = 'open' \n distance = 60
                 red Ann, fighter 1, stand, weapon = 'spear', damage = 4 \n blue Orc, fighter 1, attack";
    let expected = "Orc closed 60 to 0
                    Ann hits Orc 1/49 for 4 as 8; Orc misses Ann 90/49
                    Ann hits Orc 1/49 for 4; Orc misses Ann 90/49";
    plays(scene, &[1, 90, 1, 90], expected);
    plays(
        &scene.replace("spear", "mace"),
        &[1, 90],
        "Orc closed 60 to 0 \n Ann hits Orc 1/49 for 4; Orc misses Ann 90/49",
    );
}

#[test]
fn one_who_withdraws_still_fights_and_is_followed_unless_a_friend_holds_the_front() {
    let scene = "field = 'open'
                 red Ann, fighter 1, attack \n blue Orc, fighter 1, attack, target = 'Ann'
                 round 1: who = 'Ann', does = 'withdraw' \n";
    let blows = "Ann misses Orc 90/49; Orc misses Ann 90/49";
    plays(scene, &[90; 2], &format!("{blows}; Ann withdrew 15 to 0; Orc closed 15 to 0"));
    let expected = format!("{blows}; Ann withdrew 15 to 15 \n Orc misses Bob 90/49; Ann followed 15 to 0");
    plays(&format!("{scene} red Bob, fighter 1, wait"), &[90; 3], &expected);
}

#[test]
fn one_who_runs_is_easier_to_hit_and_gets_away_unless_someone_faster_chases_him() {
    let scene = |tactic, speed| {
        format!(
            "field = 'open' \n red Ann, fighter 1, attack \n blue Wolf, fighter 1, {tactic}, move = {speed}
             round 1: who = 'Ann', does = 'flee'"
        )
    };
    for (tactic, speed) in [("attack", 60), ("chase", 30)] {
        plays(&scene(tactic, speed), &[90], "Wolf misses Ann 90/59; Ann gets away; blue wins");
    }
    plays(&scene("chase", 60), &[90], "Wolf misses Ann 90/59; Ann ran 90 to 0; Wolf closed 90 to 0");
}

#[test]
fn a_side_that_breaks_runs_in_the_next_round() {
    let scene = "field = 'open' \n house_rules.flee_at = { blue = '1/2' }
                 red Ann, fighter 1, attack, damage = 20, target = 'weakest' \n blue Orc, fighter 1, wait, hp = [1, 2]";
    let expected = "Ann hits Orc 1 1/49 for 20; Orc 1 falls; blue flees
                    Ann misses Orc 2 90/59; Orc 2 gets away; red wins";
    plays(scene, &[1, 90], expected);
}

#[test]
fn one_who_is_told_to_attack_from_afar_closes() {
    let scene = "field = 'open' \n distance = 30 \n red Ann, fighter 1, attack \n blue Orc, fighter 1, wait
                 round 1: who = 'Ann', does = 'attack', target = 'Orc'";
    plays(scene, &[], "Ann closed 30 to 0");
}

#[test]
fn his_own_distance_is_from_the_enemys_front() {
    let scene = "field = 'open' \n distance = 45
                 red Ann, fighter 1, wait
                 blue Orc, fighter 1, wait
                 blue Far, fighter 1, wait, distance = 100
                 blue Sly, fighter 1, wait, distance = 10, from_behind = true";
    let encounter = encounter(scene);
    let fight = Fight::new(&encounter);
    let places: Vec<_> = encounter.ids().map(|who| fight[who].place).collect();
    assert_eq!([1, 2, 3].map(|enemy| places[0].gap(places[enemy])), [45, 100, 10]);
    assert_eq!((places[1].feet.abs_diff(places[3].feet), fight.gap(Side(0))), (55, 45));
}

#[test]
fn sides_that_can_never_meet_stop_at_once() {
    for (ann, bob) in [("attack, out_of_reach = true", "attack"), ("stand", "stand"), ("attack, move = 0", "wait")] {
        let encounter = encounter(&format!(
            "field = 'open' \n distance = 30 \n red Ann, fighter 1, {ann} \n blue Bob, fighter 1, {bob}"
        ));
        let mut fight = Fight::new(&encounter);
        assert_eq!(fight.play(&mut Seeded::new(0), &mut Silent), Ok(Outcome { ending: Ending::Stopped, rounds: 1 }));
        assert!(fight.is_stalemate());
    }
}

#[test]
fn a_script_that_is_still_to_come_puts_off_a_stalemate() {
    let scene = "field = 'open' \n red Ann, fighter 1, attack, out_of_reach = true \n blue Bob, fighter 1, wait
                 round 2: who = 'Ann', move = 'front'";
    plays(scene, &[90], "nothing \n Ann misses Bob 90/49");
}
