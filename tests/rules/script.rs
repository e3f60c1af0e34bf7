//! Scripted rounds, and what the game master enters.

use crate::rules::scene::plays;

#[test]
fn a_declaration_outranks_the_tactic_for_one_round() {
    let scene = "red Ann, scout 5, attack, weapon = 'spear', target = 'Bob'
                 blue Bob, mage 1, wait
                 blue Dan, mage 1, wait
                 round 1: who = 'Ann', does = 'shoot', target = 'Dan'
                 round 2: who = 'Ann', does = 'wait'";
    plays(scene, &[90, 90], "Ann misses Dan 90/65 \n nothing \n Ann misses Bob 90/60");
}

#[test]
fn the_game_master_may_split_attacks() {
    let scene = "red Bear, monster 2, attack, damage = '1/2/3'
                 blue Ann, mage 1, wait
                 blue Bob, mage 1, wait, ac = 2
                 round 1: who = 'Bear', does = 'attack', target = ['Bob', 'Ann', 'Bob']";
    plays(scene, &[1; 3], "Bear hits Bob 1/30 for 1; Bear hits Ann 1/65 for 2; Bear hits Bob 1/30 for 3");
}

#[test]
fn one_roll_serves_a_whole_fireball_and_the_fallen_neither_act_nor_are_targets() {
    let scene = "red Ann, mage 1, attack
                 blue Orc, monster 1, wait, hp = [7, 8], damage = 1
                 round 1: who = 'Orc', damage = '2d6'
                 round 1: who = 'Ann', does = 'attack', target = 'Orc 1'
                 round 1: who = 'Orc 1', does = 'attack'";
    let expected = "Orc 1 hurt to 0; Orc 2 hurt to 1; Orc 1 falls; Ann overruled (TargetGone); \
                    Orc 1 overruled (OutOfTheFight); Ann misses Orc 2 90/47";
    plays(scene, &[7, 90], expected);
}

#[test]
fn healing_raises_the_fallen_and_stops_at_full_health() {
    let scene = "red Ann, mage 1, attack
                 red Cat, mage 1, wait
                 blue Bob, mage 1, wait
                 round 1: who = 'Ann', damage = 23, when = 'after'
                 round 2: who = 'Ann', heal = 3
                 round 3: who = 'Ann', heal = '1d6+1'
                 round 4: who = 'Ann', heal = 50";
    let expected = "Ann misses Bob 90/47; Ann hurt to -3; Ann falls
                    Ann healed to 0
                    Ann healed to 5; Ann misses Bob 90/47
                    Ann healed to 20; Ann misses Bob 90/47";
    plays(scene, &[90, 4, 90, 90], expected);
}

#[test]
fn a_modifier_lasts_for_its_rounds_or_until_it_is_cleared() {
    let scene = "red Ann, mage 1, attack, modifiers = [{ label = 'gloom', to_hit = -7 }]
                 blue Bob, mage 1, wait
                 round 1: who = 'Ann', label = 'bless', to_hit = 5, rounds = 2
                 round 2: who = 'Bob', label = 'ward', to_be_hit = -10
                 round 3: who = 'Bob', label = 'ward', to_be_hit = -20
                 round 4: who = 'Bob', clear = 'Ward'";
    let expected = "Ann misses Bob 90/45
                    Ann misses Bob 90/35; bless ends
                    Ann misses Bob 90/20
                    ward ends; Ann misses Bob 90/40";
    plays(scene, &[90; 4], expected);
}

#[test]
fn haste_helps_a_grappler_and_repeats_a_blow() {
    let scene = "red Ann, fighter 5, hold, damage = 1
                 blue Bob, mage 1, wait
                 round 1: who = 'Ann', condition = 'hasted', rounds = 2
                 round 1: who = 'Ann', does = 'attack'
                 round 3: who = 'Bob', label = 'grease', grapple = 10";
    plays(
        scene,
        &[90; 4],
        "Ann misses Bob 90/65; Ann misses Bob 90/65 \n Bob dodges Ann 90/47; hasted ends \n Bob dodges Ann 90/17",
    );
}

#[test]
fn the_game_master_may_end_a_hold_or_send_someone_away() {
    let scene = "red Ann, fighter 5, hold
                 blue Bob, mage 1, wait
                 round 2: who = 'Bob', free = true
                 round 3: who = 'Bob', leave = true";
    let expected = "Bob seized by Ann 1/27 \n Ann lets go; Bob free; Bob seized by Ann 1/27 \n Bob leaves; red wins";
    plays(scene, &[1, 1], expected);
}
