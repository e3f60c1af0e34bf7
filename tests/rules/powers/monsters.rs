use super::plays;

#[test]
fn a_ghoul_and_his_victim_strike_together_and_a_side_that_is_helpless_has_lost() {
    plays(
        "red Ghoul, monster 2, attack, powers = ['touch']
         blue Ann, fighter 5, attack",
        &[1, 2, 46, 3, 1, 4],
        "Ghoul hits Ann 1/65 for 2; Ann fails 46/45; Ann paralysed for 3; Ann hits Ghoul 1/65 for 4; red wins",
    );
}

#[test]
fn the_helpless_do_nothing_are_passed_over_and_are_hit_as_if_held() {
    plays(
        "red Ghoul, monster 2, attack, powers = ['touch'], target = 'Ann'
         blue Ann, fighter 5, attack, defense = 10
         blue Bo, fighter 5, wait
         round 3: who = 'Ghoul', does = 'attack', target = 'Ann'",
        &[1, 2, 46, 2, 99, 99, 99, 99, 99],
        "Ghoul hits Ann 1/55 for 2; Ann fails 46/45; Ann paralysed for 2; Ann misses Ghoul 99/65
         Ghoul misses Bo 99/65
         Ghoul misses Ann 99/85; paralysed ends
         Ghoul misses Ann 99/55; Ann misses Ghoul 99/65",
    );
}

#[test]
fn when_both_sides_are_helpless_nobody_wins() {
    plays(
        "red Ghoul, monster 2, attack, powers = ['touch']
         blue Ghast, monster 2, attack, powers = ['touch']",
        &[1, 1, 99, 1, 1, 1, 99, 1],
        "Ghoul hits Ghast 1/65 for 1; Ghast fails 99/35; Ghast paralysed for 1; \
         Ghast hits Ghoul 1/65 for 1; Ghoul fails 99/35; Ghoul paralysed for 1; all fell",
    );
}

#[test]
fn a_second_touch_cannot_shorten_the_first() {
    plays(
        "red Ghoul, monster 2, attack, powers = ['touch'], damage = '0/0', target = 'Ann'
         blue Ann, fighter 5, wait
         blue Bo, fighter 5, wait
         round 2: who = 'Ghoul', does = 'attack', target = 'Ann'
         round 3: who = 'Ghoul', does = 'wait'
         round 4: who = 'Ghoul', does = 'wait'",
        &[1, 99, 3, 1, 1, 99, 1, 99],
        "Ghoul hits Ann 1/65 for 0; Ann fails 99/45; Ann paralysed for 3; Ghoul hits Ann 1/65 for 0
         Ghoul hits Ann 1/85 for 0; Ann fails 99/45; Ann paralysed for 1; Ghoul misses Ann 99/85
         nothing
         paralysed ends",
    );
}

#[test]
fn only_the_named_attack_carries_poison_and_00_fails_any_save() {
    plays(
        "red Wyvern, monster 2, attack, damage = '1/1', powers = ['venom']
         blue Ann, fighter 5, wait, save = 100",
        &[1, 1, 100],
        "Wyvern hits Ann 1/65 for 1; Wyvern hits Ann 1/65 for 1; Ann fails 100/99; Ann slain; Ann falls; red wins",
    );
}

#[test]
fn breath_is_for_hit_points_and_comes_before_blows() {
    plays(
        "red Wyrm, monster 2, attack, hp = 21, powers = ['flames']
         blue Ann, fighter 5, attack
         blue Bo, fighter 5, attack, resists = ['fire']
         blue Cy, fighter 5, wait, immune = ['fire']",
        &[41, 40, 99],
        "Wyrm uses flames; Ann fails 41/40; Ann takes 21; Bo saves 40/40; Bo takes 5; Cy unaffected; Ann falls; \
         Bo misses Wyrm 99/65",
    );
}

#[test]
fn two_breaths_are_simultaneous() {
    plays(
        "red Wyrm, monster 2, wait, hp = 12, powers = ['flames']
         blue Drake, monster 2, wait, hp = 13, powers = ['flames']",
        &[99, 99],
        "Wyrm uses flames; Drake fails 99/30; Drake takes 12; Drake uses flames; Wyrm fails 99/30; Wyrm takes 13; \
         Wyrm falls; blue wins",
    );
}

#[test]
fn regeneration_does_not_mend_burns_or_raise_the_fallen() {
    plays(
        "red Troll, monster 2, wait, powers = ['mending']
         blue Ann, fighter 5, attack, weapon_kind = 'fire'
         blue Bo, fighter 5, attack, damage = '1d20'",
        &[1, 5, 1, 4, 99, 99, 99, 99, 99, 1, 15],
        "Ann hits Troll 1/65 for 5; Bo hits Troll 1/65 for 4; Troll healed to 14
         Ann misses Troll 99/65; Bo misses Troll 99/65; Troll healed to 15
         Ann misses Troll 99/65; Bo misses Troll 99/65
         Ann misses Troll 99/65; Bo hits Troll 1/65 for 15; Troll falls; blue wins",
    );
}

#[test]
fn a_drain_takes_skill_and_a_share_of_hit_points_and_at_last_life() {
    plays(
        "red Wight, monster 2, attack, damage = 0, powers = ['chill']
         blue Ann, fighter 4, attack",
        &[1, 99, 1, 99],
        "Wight hits Ann 1/65 for 0; Ann misses Wight 99/61; Ann at level 2 with 10/10
         Wight hits Ann 1/65 for 0; Ann misses Wight 99/53; Ann at level 0 with 10/10; Ann falls; red wins",
    );
}

#[test]
fn a_hug_needs_both_claws() {
    plays(
        "red Bear, monster 2, attack, damage = '1/1/1', powers = ['squeeze']
         blue Ann, fighter 5, wait",
        &[1, 99, 1, 99, 1, 99, 1, 1, 7, 99],
        "Bear hits Ann 1/65 for 1; Bear misses Ann 99/65; Bear hits Ann 1/65 for 1
         Bear misses Ann 99/65; Bear hits Ann 1/65 for 1; Bear misses Ann 99/65
         Bear hits Ann 1/65 for 1; Bear hits Ann 1/65 for 1; Ann takes 7; Bear misses Ann 99/65",
    );
}

#[test]
fn a_bite_makes_a_hold_that_mahlers_roll_must_keep() {
    // 5 × 2 + 60, less 6 × 5 + 30, and 40 for keeping.
    plays(
        "red Stirge, monster 2, attack, damage = 1, powers = ['latch', 'suck', 'cling']
         blue Ann, fighter 5, attack",
        &[1, 99, 50, 51, 99, 99],
        "Stirge hits Ann 1/65 for 1; Ann gripped; Ann misses Stirge 99/65
         Ann kept by Stirge 50/50; Ann takes 2
         Ann breaks from Stirge 51/50; Ann free
         Stirge misses Ann 99/65; Ann misses Stirge 99/65",
    );
}

#[test]
fn the_swallowed_are_digested_until_the_beast_falls() {
    plays(
        "red Worm, monster 2, attack, hp = 6, damage = 0, powers = ['gulp'], target = 'Ann'
         blue Ann, fighter 5, wait
         blue Bo, fighter 5, attack",
        &[1, 99, 99, 99, 99, 1, 6],
        "Worm hits Ann 1/65 for 0; Ann swallowed; Ann gulp; Bo misses Worm 99/65
         Worm misses Bo 99/65; Bo misses Worm 99/65; Ann takes 4
         Worm misses Bo 99/65; Bo hits Worm 1/65 for 6; Worm falls; swallowed ends; gulp ends; blue wins",
    );
}

#[test]
fn a_gaze_comes_as_each_round_ends_and_fear_only_once() {
    plays(
        "red Medusa, monster 2, wait, powers = ['stare', 'dread'], target = 'Ann'
         blue Ann, fighter 5, wait
         blue Boy, fighter 1, wait, count = 2",
        &[26, 25, 45, 46],
        "Boy 1 fails 26/25; Boy 2 saves 25/25; Boy 1 leaves; Ann saves 45/45
         Ann fails 46/45; Ann petrified",
    );
}

#[test]
fn a_charge_is_for_the_first_round_and_a_volley_rolls_for_each_shot() {
    plays(
        "red Boar, monster 2, attack, damage = 1, powers = ['rush']
         red Manticore, monster 2, wait, powers = ['spikes']
         blue Ann, fighter 5, wait
         round 1: who = 'Manticore', does = 'use', power = 'spikes'",
        &[65, 4, 66, 1, 1],
        "Manticore uses spikes; Ann shot 65/65; Ann takes 4; Ann missed 66/65; Boar hits Ann 1/65 for 1; Ann takes 5
         Boar hits Ann 1/65 for 1",
    );
}

#[test]
fn a_hit_that_cannot_hurt_does_nothing_and_sets_off_nothing() {
    plays(
        "red Wolf, monster 2, wait, needs_plus = 1, hurt_by = ['silver']
         blue Ann, fighter 5, attack, powers = ['rush']
         blue Bo, fighter 5, attack, weapon_kind = 'silver'
         blue Cy, fighter 5, attack, weapon_plus = 1",
        &[1, 6, 1, 2, 1, 3],
        "Ann hits Wolf 1/65 for 6 as 0; Bo hits Wolf 1/65 for 2; Cy hits Wolf 1/70 for 3",
    );
}

#[test]
fn proof_against_acid_is_not_proof_against_being_swallowed() {
    plays(
        "red Worm, monster 2, attack, damage = 0, powers = [{ name = 'gulp', kind = 'acid' }]
         blue Ann, fighter 5, wait, immune = ['acid']",
        &[1],
        "Worm hits Ann 1/65 for 0; Ann swallowed; Ann unaffected; red wins",
    );
}

#[test]
fn the_ambushed_do_not_gaze() {
    plays(
        "red Medusa, monster 2, wait, powers = ['stare']
         blue Ann, fighter 5, wait
         house_rules = { ambush = 'blue' }",
        &[1],
        "Medusa idle
         Ann saves 1/45",
    );
}
