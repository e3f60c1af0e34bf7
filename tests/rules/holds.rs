//! Holds, from round to round.

use crate::rules::scene::plays;

/// Ann seizes Bob on 30 − 3, and keeps him on 67.
const PAIR: &str = "red Ann, fighter 5, hold \n blue Bob, mage 1, wait \n";

#[test]
fn a_hold_is_rolled_again_each_round() {
    let expected = "Bob dodges Ann 28/27
                    Bob seized by Ann 27/27
                    Bob kept by Ann 67/67
                    Bob breaks from Ann 68/67; Bob free
                    Bob dodges Ann 28/27";
    plays(PAIR, &[28, 27, 67, 68, 28], expected);
}

#[test]
fn equals_take_no_roll() {
    plays("red Ann, fighter 5, hold \n blue Bob, fighter 5, wait", &[], "Bob dodges Ann -/0");
}

#[test]
fn a_victim_keeps_his_weapon_but_strikes_only_the_round_after_he_is_free() {
    let expected = "Bob misses Ann 90/47; Bob seized by Ann 1/27
                    Bob breaks from Ann 68/67; Bob free
                    Bob misses Ann 90/47; Bob dodges Ann 90/27";
    plays("red Ann, fighter 10, hold \n blue Bob, mage 1, attack", &[90, 1, 68, 90, 90], expected);
}

#[test]
fn a_victim_is_hit_at_plus_20_without_his_dexterity() {
    let scene = "red Ann, fighter 5, hold \n red Cat, fighter 1, attack \n blue Bob, mage 1, wait, defense = 10";
    let expected = "Cat misses Bob 90/39; Bob seized by Ann 1/27
                    Cat hits Bob 69/69 for 2; Bob breaks from Ann 90/67; Bob free
                    Cat misses Bob 90/39; Bob dodges Ann 90/27";
    plays(scene, &[90, 1, 69, 2, 90, 90, 90], expected);
}

#[test]
fn a_grappler_has_no_shield_that_round_unless_his_ac_is_given() {
    for (kit, grappling) in [("armor = 'leather', shield = true", 37), ("ac = 6, shield = true", 32)] {
        let scene = format!(
            "red Ann, fighter 5, wait, {kit} \n blue Bob, mage 1, attack \n round 1: who = 'Ann', does = 'hold'"
        );
        plays(&scene, &[90, 90], &format!("Bob misses Ann 90/{grappling}; Bob dodges Ann -/0 \n Bob misses Ann 90/32"));
    }
}

#[test]
fn a_melee_hit_foils_a_grapple_even_for_no_damage() {
    let scene = "red Ann, fighter 10, hold \n blue Bob, mage 1, attack, damage = '1d4-3'";
    plays(scene, &[1, 1, 90, 1], "Bob hits Ann 1/47 for 0; Ann foiled \n Bob misses Ann 90/47; Bob seized by Ann 1/27");
}

#[test]
fn a_missile_hit_does_not() {
    let scene = "red Ann, fighter 10, hold \n blue Bob, mage 1, shoot";
    plays(scene, &[1, 6, 1], "Bob hits Ann 1/47 for 6; Bob seized by Ann 1/27");
}

#[test]
fn a_holder_who_is_hit_leaves_the_sum_and_with_nobody_left_the_victim_is_free() {
    let scene = "red Ann, fighter 5, hold, target = 'Bob'
                 red Cat, fighter 4, hold, target = 'Bob'
                 blue Bob, mage 1, wait
                 blue Dan, mage 1, wait, damage = '1/1'
                 round 2: who = 'Dan', does = 'attack', target = 'Ann'
                 round 4: who = 'Dan', does = 'attack', target = ['Ann', 'Cat']";
    let expected = "Bob seized by Ann+Cat 1/39
        Dan hits Ann 1/47 for 1; Dan misses Ann 90/47; Ann foiled; Bob kept by Cat 1/61
        Bob kept by Ann+Cat 1/79
        Dan hits Ann 1/47 for 1; Dan hits Cat 1/47 for 1; Ann foiled; Cat foiled; Ann lets go; Cat lets go; Bob free";
    plays(scene, &[1, 1, 90, 1, 1, 1, 1], expected);
}

#[test]
fn grapplers_join_and_leave() {
    let scene = "red Cat, fighter 4, wait
                 round 2: who = 'Cat', does = 'hold'
                 round 3: who = 'Ann', does = 'wait'
                 round 4: who = ['Ann', 'Cat'], does = 'wait'";
    let expected = "Bob seized by Ann 1/27
                    Bob kept by Ann+Cat 1/79
                    Ann lets go; Bob kept by Cat 1/61
                    Cat lets go; Bob free";
    plays(&format!("{PAIR}{scene}"), &[1, 1, 1], expected);
}

#[test]
fn values_are_worked_out_anew_and_surprise_counts_once() {
    let scene = "red Ann, fighter 5, hold, conditions = ['surprise']
                 blue Bob, mage 1, wait
                 round 3: who = 'Bob', condition = 'prone'";
    plays(scene, &[90, 1, 1], "Bob dodges Ann 90/47 \n Bob seized by Ann 1/27 \n Bob kept by Ann 1/87");
}

#[test]
fn a_holder_keeps_his_victim_and_a_victim_declares_nothing() {
    let scene = "blue Dan, mage 1, wait
                 round 1: who = 'Ann', does = 'hold', target = 'Bob'
                 round 2: who = 'Ann', does = 'hold', target = 'Dan'
                 round 2: who = 'Bob', does = 'hold', target = 'Ann'";
    let expected = "Bob seized by Ann 1/27 \n Ann overruled (HasVictim); Bob overruled (Held); Bob kept by Ann 1/67";
    plays(&format!("{PAIR}{scene}"), &[1, 1], expected);
}

#[test]
fn there_is_one_d3_a_victim_after_each_roll_to_keep_him() {
    let expected = "Bob seized by Ann 1+Ann 2 1/42
                    Bob kept by Ann 1+Ann 2 1/82; Bob crushed for 3
                    Bob breaks from Ann 1+Ann 2 83/82; Bob free
                    Bob seized by Ann 1+Ann 2 1/42
                    Bob kept by Ann 1+Ann 2 1/82; Bob crushed for 1; Bob falls; red wins";
    plays("red Ann, fighter 5, crush, count = 2 \n blue Bob, mage 1, wait, hp = 4", &[1, 1, 3, 83, 1, 1, 1], expected);
}

#[test]
fn if_two_seize_each_other_only_a_partner_holds() {
    // Neither has a weapon while he grapples. Bob is beset: 60 + 20 − 30, against Ann's 48.
    // Once he is only a victim, his mace counts again: 68 + 12 − 90 + 40.
    let scene = "red Ann, fighter 8, hold, conditions = ['rear'], weapon = 'mace'
                 red Cat, fighter 4, hold
                 blue Bob, fighter 10, hold, conditions = ['rear'], weapon = 'mace', target = 'Ann'";
    let expected = "Bob seized by Ann+Cat 1/20; Ann seized by Bob 1/2; Ann lets go; Bob lets go; Ann free
                    Bob kept by Ann+Cat 1/30";
    plays(scene, &[1, 1, 1], expected);
}

#[test]
fn a_holder_who_is_seized_does_his_d3_and_then_lets_go() {
    let scene = "red Ann, fighter 5, crush, target = 'Bob'
                 blue Bob, mage 1, wait
                 blue Dan, fighter 10, wait
                 round 2: who = 'Dan', does = 'hold'";
    let expected = "Bob seized by Ann 1/27
                    Bob kept by Ann 1/67; Bob crushed for 2; Ann seized by Dan 1/30; Ann lets go; Bob free
                    Ann kept by Dan 1/70";
    plays(scene, &[1, 1, 2, 1, 1], expected);
}

#[test]
fn a_hold_ends_when_the_last_holder_falls() {
    let scene = "red Cat, mage 1, wait \n round 2: who = 'Ann', damage = 20";
    plays(&format!("{PAIR}{scene}"), &[1], "Bob seized by Ann 1/27 \n Ann hurt to 0; Ann falls; Ann lets go; Bob free");
}

/// The same pair, and Tam, who waits with a rope.
const ROPE: &str = "red Ann, fighter 5, hold, target = 'Bob' \n red Tam, fighter 5, tie \n blue Bob, mage 1, wait \n";

#[test]
fn tying_takes_two_kept_rounds_and_adds_nothing_to_the_sum() {
    let expected = "Bob seized by Ann 1/27
                    Bob kept by Ann 1/67; Tam ropes Bob
                    Bob kept by Ann 1/67; Tam ties Bob; red wins";
    plays(ROPE, &[1, 1, 1], expected);
}

#[test]
fn the_round_that_makes_the_hold_does_not_count() {
    let scene = format!("{ROPE} round 1: who = 'Tam', does = 'tie', target = 'Bob'");
    plays(&scene, &[1, 1], "Bob seized by Ann 1/27; Tam cannot tie \n Bob kept by Ann 1/67; Tam ropes Bob");
}

#[test]
fn a_break_starts_the_tying_again() {
    let expected = "Bob seized by Ann 1/27
                    Bob kept by Ann 1/67; Tam ropes Bob
                    Bob breaks from Ann 90/67; Bob free; rope slips; Tam cannot tie
                    Bob seized by Ann 1/27
                    Bob kept by Ann 1/67; Tam ropes Bob";
    plays(ROPE, &[1, 1, 90, 1, 1], expected);
}

#[test]
fn so_does_a_melee_hit_on_the_one_tying() {
    let scene = "blue Dan, mage 1, wait, damage = 1 \n round 3: who = 'Dan', does = 'attack', target = 'Tam'";
    let expected = "Bob seized by Ann 1/27
                    Bob kept by Ann 1/67; Tam ropes Bob
                    Dan hits Tam 1/47 for 1; Tam foiled; Bob kept by Ann 1/67; rope slips
                    Bob kept by Ann 1/67; Tam ropes Bob";
    plays(&format!("{ROPE}{scene}"), &[1; 5], expected);
}

#[test]
fn so_does_a_change_of_hands() {
    let scene = "red Cat, mage 1, wait
                 round 3: who = 'Tam', does = 'wait'
                 round 3: who = 'Cat', does = 'tie'";
    let expected = "Bob seized by Ann 1/27
                    Bob kept by Ann 1/67; Tam ropes Bob
                    Bob kept by Ann 1/67; rope slips; Cat ropes Bob";
    plays(&format!("{ROPE}{scene}"), &[1; 3], expected);
}

#[test]
fn a_tied_victim_needs_no_holder_and_is_hit_like_a_held_one() {
    let scene = "red Cat, fighter 1, wait, damage = 1
                 blue Dan, mage 1, wait
                 round 4: who = 'Cat', does = 'attack', target = 'Bob'
                 round 5: who = 'Bob', free = true
                 round 5: who = 'Cat', does = 'attack', target = 'Bob'";
    let expected = "Bob seized by Ann 1/27
                    Bob kept by Ann 1/67; Tam ropes Bob
                    Bob kept by Ann 1/67; Tam ties Bob
                    Cat hits Bob 69/69 for 1; Dan dodges Ann 90/27
                    Bob untied; Cat misses Bob 69/49; Bob dodges Ann 90/27";
    plays(&format!("{ROPE}{scene}"), &[1, 1, 1, 69, 90, 69, 90], expected);
}
