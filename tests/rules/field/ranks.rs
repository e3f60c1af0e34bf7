use affray_dice::Seeded;
use affray_fight::{Event, Field, Fight, Footing};

use crate::rules::scene::{encounter, plays};

fn abreast(scene: &str) -> usize {
    let encounter = encounter(&format!("{scene} \n blue Bob, fighter 1, attack"));
    let fight = Fight::new(&encounter);
    encounter.ids().filter(|&who| encounter[who].side.0 == 0 && fight[who].place.footing == Footing::Abreast).count()
}

#[test]
fn three_stand_abreast_in_ten_feet_and_a_large_creature_takes_two_places() {
    let places = [1, 5, 9, 10, 15, 30].map(|feet| Field::Walled(feet).places());
    assert_eq!(places, [1, 1, 2, 3, 4, 9].map(Some));
    for (field, men, ogres) in
        [("'open'", 20, 20), ("'room'", 9, 4), ("'corridor'", 3, 1), ("'doorway'", 1, 1), ("20", 6, 3)]
    {
        assert_eq!(abreast(&format!("field = {field} \n red Orc, monster 1, attack, count = 20")), men, "{field}");
        assert_eq!(
            abreast(&format!("field = {field} \n red Ogre, monster 4, attack, count = 20, size = 2")),
            ogres,
            "{field}"
        );
    }
}

#[test]
fn a_queue_comes_through_a_doorway_one_at_a_time() {
    let scene = "field = 'doorway'
                 red Ann, fighter 1, attack, damage = 20
                 blue Orc, fighter 1, attack, count = 3";
    let expected = "Ann hits Orc 1 1/49 for 20; Orc 1 misses Ann 90/49; Orc 1 falls; Orc 2 steps up
                    Ann misses Orc 2 90/49; Orc 2 misses Ann 90/49";
    plays(scene, &[1, 90, 90, 90], expected);
}

#[test]
fn a_mage_stands_behind_until_nobody_is_left_for_the_front() {
    let scene = "field = 'open'
                 red Mo, mage 1, attack
                 red Ann, fighter 1, attack
                 blue Orc, fighter 1, attack, damage = 20, target = 'Mo'";
    let expected = "Ann misses Orc 90/49; Orc hits Ann 1/49 for 20; Ann falls; Mo steps up
                    Mo misses Orc 90/47; Orc misses Mo 90/49";
    plays(scene, &[90, 1, 90, 90], expected);
}

const LINE: &str = "red Ann, fighter 1, wait
                    red Mo, mage 1, wait
                    blue Orc, fighter 1, attack, count = 2, target = 'Mo' \n";

#[test]
fn those_whom_a_line_cannot_hold_go_round_and_come_from_the_rear() {
    let scene = format!(
        "field = 'open' \n {LINE} blue Gob, fighter 1, attack, hp = 5, target = 'Mo'
                         blue Imp, fighter 1, hold, hp = 4, target = 'Mo'"
    );
    // Imp grapples at 6 + 20, against Mo's 3.
    let expected = "Orc 1 misses Ann 90/49; Orc 2 misses Ann 90/49; Gob goes round; Imp goes round
                    Orc 1 misses Ann 90/49; Orc 2 misses Ann 90/49; Gob misses Mo 90/59; Mo dodges Imp 90/23";
    plays(&scene, &[90; 6], expected);
}

#[test]
fn nobody_goes_round_a_line_that_is_wall_to_wall_or_under_the_house_rule() {
    let round = "Orc 1 misses Ann 90/49; Orc 2 misses Ann 90/49; Gob misses Ann 90/49";
    let gob = "blue Gob, fighter 1, attack, hp = 5, target = 'Mo'";
    plays(&format!("field = 'open' \n house_rules.back_rank = true \n {LINE} {gob}"), &[90; 6], &[round; 2].join("\n"));
    plays(&format!("field = 'doorway' \n {LINE} {gob}"), &[90; 2], "Orc 1 misses Ann 90/49 \n Orc 1 misses Ann 90/49");
}

#[test]
fn a_large_creature_needs_two_places_to_go_round() {
    let round = |feet| {
        let encounter = encounter(&format!(
            "field = {feet} \n max_rounds = 1 \n red Ann, fighter 1, wait, hp = 99 \n red Mo, mage 1, wait
             blue Orc, fighter 1, attack, count = 2, rank = 'front' \n blue Ogre, fighter 1, attack, size = 2"
        ));
        let mut fight = Fight::new(&encounter);
        let Ok(_) = fight.play(&mut Seeded::new(0), &mut Vec::new());
        encounter.ids().filter(|&who| fight[who].place.footing == Footing::Rear).count()
    };
    assert_eq!([round(9), round(10)], [0, 1]);
}

#[test]
fn a_side_with_nobody_behind_has_no_rear() {
    let scene = format!("field = 'open' \n {LINE} blue Gob, fighter 1, attack, damage = 20, from_behind = true");
    let expected = "Orc 1 misses Ann 90/49; Orc 2 misses Ann 90/49; Gob hits Mo 1/59 for 20; Mo falls
                    Orc 1 misses Ann 90/49; Orc 2 misses Ann 90/49; Gob misses Ann 90/49";
    plays(&scene, &[90, 90, 1, 90, 90, 90], expected);
}

#[test]
fn one_who_is_still_far_behind_a_line_takes_no_room_there() {
    let scene = "field = 'doorway' \n red Ann, fighter 1, wait \n red Mo, mage 1, wait \n blue Orc, fighter 1, wait
                 blue Far, fighter 1, wait, hp = 30, from_behind = true, distance = 45
                 blue Gob, fighter 1, attack, from_behind = true";
    plays(scene, &[90], "Gob misses Mo 90/59");
}

#[test]
fn a_flier_passes_over_a_line() {
    let scene = format!("field = 'open' \n {LINE} blue Bat, fighter 1, attack, fly = 40, target = 'Mo'");
    plays(&scene, &[90; 3], "Orc 1 misses Ann 90/49; Orc 2 misses Ann 90/49; Bat misses Mo 90/49");
}

#[test]
fn at_most_six_attack_one() {
    for (rules, most) in [("field = 'open'", 6), ("field = 'open' \n house_rules.max_attackers = 8", 8), ("", 10)] {
        let scene =
            format!("{rules} \n max_rounds = 1 \n red Ann, fighter 1, wait \n blue Orc, fighter 1, attack, count = 10");
        let mut events = Vec::new();
        let Ok(_) = Fight::new(&encounter(&scene)).play(&mut Seeded::new(0), &mut events);
        assert_eq!(events.iter().filter(|event| matches!(event, Event::Attack(_))).count(), most);
    }
}

#[test]
fn a_spear_strikes_from_the_second_rank_and_only_its_like_strikes_back() {
    let scene = |weapon| {
        format!(
            "field = 'doorway'
             red Ann, fighter 1, attack
             red Pike, fighter 1, attack, weapon = 'spear', count = 2
             blue Orc, fighter 1, attack, weapon = '{weapon}', target = 'Pike'"
        )
    };
    plays(&scene("mace"), &[90; 3], "Ann misses Orc 90/49; Pike 1 misses Orc 90/49; Orc misses Ann 90/49");
    plays(&scene("spear"), &[90; 3], "Ann misses Orc 90/49; Pike 1 misses Orc 90/49; Orc misses Pike 1 90/49");
}

#[test]
fn a_ledge_keeps_off_all_but_fliers_and_missiles() {
    let scene = "field = 'open'
                 red Eve, fighter 1, shoot, out_of_reach = true
                 blue Orc, fighter 1, attack \n";
    plays(scene, &[90], "Eve misses Orc 90/49");
    plays(
        &format!("{scene} blue Bat, fighter 1, attack, fly = 40"),
        &[90; 2],
        "Eve draws; Eve misses Bat 90/49; Bat misses Eve 90/49",
    );
}

#[test]
fn archers_shoot_over_friends_and_draw_when_an_enemy_can_strike_them() {
    let scene = "field = 'open'
                 red Ann, fighter 1, wait
                 red Eve, fighter 1, shoot, weapon = 'long bow'
                 blue Orc, fighter 1, attack, damage = 20";
    // Her bare hand does d3-1.
    let expected = "Eve misses Orc 90/49; Orc hits Ann 1/49 for 20; Ann falls; Eve steps up
                    Eve draws; Eve hits Orc 1/49 for 2; Orc misses Eve 90/49";
    plays(scene, &[90, 1, 1, 3, 90], expected);
}

#[test]
fn one_who_cannot_get_to_the_front_shoots_a_second_weapon() {
    let scene = "field = 'doorway'
                 red Finn, fighter 1, attack, hp = 5, weapon = 'short sword', missile = 'short bow', dex = '+5%'
                 red Ann, fighter 1, attack
                 blue Orc, fighter 1, attack";
    plays(scene, &[90; 3], "Finn misses Orc 90/54; Ann misses Orc 90/49; Orc misses Ann 90/49");
}

#[test]
fn the_game_masters_word_outranks_ranks_and_width() {
    let scene = format!("field = 'doorway' \n {LINE} round 1: who = 'Orc 2', does = 'attack', target = 'Mo'");
    let expected = "Orc 2 allowed (BehindTheLine); Orc 1 misses Ann 90/49; Orc 2 misses Mo 90/49
                    Orc 1 misses Ann 90/49";
    plays(&scene, &[90; 3], expected);
}

#[test]
fn one_whom_the_game_master_moves_to_a_full_front_displaces_another() {
    let scene = format!("field = 'doorway' \n {LINE} round 1: who = ['Orc 2', 'Mo'], move = 'front'");
    plays(&scene, &[90; 2], "Orc 2 misses Mo 90/49 \n Orc 2 misses Mo 90/49");
}
