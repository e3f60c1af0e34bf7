//! Back ranks, crowding and flight.

use crate::rules::scene::plays;

const RANKS: &str = "red Ann, mage 1, attack, damage = 20, target = 'Dan'
                     red Cat, fighter 5, hold, target = 'Dan'
                     red Eve, mage 1, shoot, target = 'Dan'
                     blue Bob, mage 1, wait
                     blue Dan, mage 1, wait, rank = 'back' \n";

#[test]
fn a_back_rank_means_nothing_unless_asked_for() {
    plays(RANKS, &[90; 3], "Eve misses Dan 90/47; Ann misses Dan 90/47; Dan dodges Cat 90/27");
}

#[test]
fn only_missiles_reach_a_back_rank_while_its_front_stands() {
    let scene = format!("{RANKS} house_rules.back_rank = true \n round 1: who = 'Cat', does = 'hold', target = 'Dan'");
    let expected = "Cat overruled (BackRank); Eve misses Dan 90/47; Ann hits Bob 1/47 for 20; Bob falls; Cat too late
                    Eve misses Dan 90/47; Ann misses Dan 90/47; Dan dodges Cat 90/27";
    plays(&scene, &[90, 1, 90, 90, 90], expected);
}

#[test]
fn a_cap_sends_the_rest_elsewhere_or_leaves_them_waiting() {
    let scene = "red Orc, mage 1, attack, count = 3, target = 'Bob'
                 red Eve, mage 1, shoot, target = 'Bob'
                 blue Bob, mage 1, wait
                 blue Dan, mage 1, wait
                 house_rules.max_attackers = 1
                 round 2: who = 'Orc 3', does = 'attack', target = 'Bob'
                 round 3: who = 'Orc', does = 'attack', target = 'Dan'";
    let expected = "Eve misses Bob 90/47; Orc 1 misses Bob 90/47; Orc 2 misses Dan 90/47
        Eve misses Bob 90/47; Orc 1 misses Dan 90/47; Orc 3 misses Bob 90/47
        Orc 2 overruled (Crowded); Orc 3 overruled (Crowded); Eve misses Bob 90/47; Orc 1 misses Dan 90/47; \
            Orc 2 misses Bob 90/47";
    plays(scene, &[90; 9], expected);
}

#[test]
fn a_side_flees_once_its_share_has_fallen() {
    let scene = "red Ann, mage 1, attack, damage = 20, target = 'weakest'
                 blue Orc, monster 1, wait, hp = [1, 2, 3, 4]
                 house_rules.flee_at = { blue = '50%' }";
    let expected =
        "Ann hits Orc 1 1/47 for 20; Orc 1 falls \n Ann hits Orc 2 1/47 for 20; Orc 2 falls; blue flees; red wins";
    plays(scene, &[1, 1], expected);
}

#[test]
fn if_both_sides_flee_neither_wins() {
    let scene = "red Elf, mage 1, wait, count = 2
                 blue Orc, monster 1, wait, count = 2
                 house_rules.flee_at = '1/2'
                 round 1: who = ['Elf 1', 'Orc 1'], damage = 20";
    plays(scene, &[], "Elf 1 hurt to 0; Orc 1 hurt to 0; Elf 1 falls; Orc 1 falls; red flees; blue flees; all fled");
}

#[test]
fn whoever_is_held_when_his_side_flees_is_left_behind() {
    let scene = "red Ann, fighter 10, hold, target = 'Orc 2'
                 blue Orc, monster 1, wait, count = 3
                 house_rules.flee_at = { blue = '1/3' }
                 round 1: who = 'Orc 1', damage = 20";
    plays(
        scene,
        &[1],
        "Orc 1 hurt to 0; Orc 1 falls; Orc 2 seized by Ann 1/55; blue flees; Orc 2 left behind; red wins",
    );
}
