use std::sync::Arc;

use affray_dice::Seeded;
use affray_fight::grapple::Contest;
use affray_fight::{Deed, Event, Fight, On, Script};

use super::plays;

#[test]
fn a_spell_is_spoiled_and_spent_by_a_wound() {
    plays(
        "red Orc, monster 2, attack
         blue Mo, mage 5, wait, powers = ['dart']",
        &[1, 1, 99, 99],
        "Orc hits Mo 1/65 for 1; dart spoiled
         Orc misses Mo 99/65; Mo uses dart; Orc takes 3
         Orc misses Mo 99/65",
    );
}

#[test]
fn a_spell_is_spoiled_by_a_hold_but_not_by_another_spell_and_an_item_by_neither_wound() {
    plays(
        "red Ann, fighter 10, hold
         blue Mo, mage 5, wait, powers = ['dart']",
        &[1],
        "Mo seized by Ann 1/45; dart spoiled",
    );
    plays(
        "red Al, mage 5, wait, hp = 3, powers = ['dart']
         blue Mo, mage 5, wait, hp = 3, powers = ['dart']",
        &[],
        "Al uses dart; Mo takes 3; Mo uses dart; Al takes 3; Al falls; Mo falls; all fell",
    );
    plays(
        "red Orc, monster 2, attack
         blue Ann, fighter 5, attack, hp = 10, max_hp = 20, powers = ['draught']",
        &[1, 1],
        "Orc hits Ann 1/65 for 1; Ann uses draught; Ann healed to 13",
    );
}

#[test]
fn a_cure_waits_for_half_and_goes_to_the_worst_hurt() {
    plays(
        "red Orc, monster 2, wait
         blue Pia, cleric 5, wait, count = 2, powers = ['salve']
         blue Ann, fighter 5, wait, hp = 11, max_hp = 20
         blue Bo, fighter 5, wait, hp = 11, max_hp = 21
         round 2: who = ['Ann', 'Bo'], damage = 1",
        &[2, 6],
        "nothing
         Ann hurt to 10; Bo hurt to 10; Pia 1 uses salve; Bo healed to 12; Pia 2 uses salve; Ann healed to 16",
    );
}

#[test]
fn a_fireball_is_rolled_once_by_level_and_kept_from_a_kobold() {
    let scene = |foes: &str| format!("blue Mo, mage 5, wait, powers = ['blast']\nred Foe, {foes}");
    plays(&scene("monster 1/2, wait, count = 5"), &[], "nothing");
    plays(
        &scene("monster 2, wait, count = 2, hp = 40"),
        &[25, 29, 26],
        "Mo uses blast; Foe 1 saves 25/25; Foe 1 takes 14; Foe 2 fails 26/25; Foe 2 takes 29",
    );
}

#[test]
fn magic_resistance_comes_before_the_save() {
    plays(
        "blue Mo, mage 5, wait, powers = ['blast']
         red Imp, monster 2, wait, count = 2, magic_resistance = 50",
        &[50, 51, 99, 5],
        "Mo uses blast; Imp 1 resists 50/50; Imp 2 succumbs 51/50; Imp 2 fails 99/25; Imp 2 takes 5",
    );
}

#[test]
fn sleep_takes_the_weakest_first_and_a_wound_ends_it() {
    plays(
        "blue Mo, mage 5, wait, powers = ['slumber']
         red Ogre, monster 4+1, wait
         red Gnoll, monster 2, wait, count = 2
         red Rat, monster 1/2, wait
         red Bones, monster 1, wait, tags = ['undead']
         round 2: who = ['Rat', 'Gnoll 2'], damage = 1",
        &[4],
        "Mo uses slumber; reaches 4; Rat asleep; Gnoll 1 asleep
         Gnoll 2 hurt to 19; Rat hurt to 19; asleep ends",
    );
}

#[test]
fn nobody_casts_sleep_on_the_undead_or_turns_the_living() {
    let scene =
        |tags| format!("blue Mo, cleric 5, wait, powers = ['slumber', 'banish']\nred Foe, monster 2, wait, {tags}");
    plays(&scene("tags = ['undead']"), &[11], "Mo uses banish; Foe fails 11/10; Foe leaves; blue wins");
    plays(&scene("immune = ['asleep']"), &[], "nothing");
}

#[test]
fn a_sleeper_can_be_tied_with_no_holder() {
    plays(
        "blue Ann, fighter 5, tie
         red Orc, monster 2, wait, conditions = ['asleep'], wakes = false
         red Gnoll, monster 2, wait",
        &[],
        "Orc idle; Ann ropes Orc
         Orc idle; Ann ties Orc",
    );
}

#[test]
fn a_helpless_holder_lets_go() {
    plays(
        "blue Ann, fighter 4, hold
         blue Bo, fighter 5, wait
         red Orc, monster 2, wait
         round 2: who = 'Ann', condition = 'webbed'",
        &[1],
        "Orc seized by Ann 1/14
         Ann lets go; Orc free",
    );
}

#[test]
fn a_blessing_counts_from_the_next_round() {
    plays(
        "blue Pia, cleric 5, wait, powers = ['grace']
         blue Ann, fighter 5, attack
         red Snake, monster 2, attack, damage = 0, powers = ['sting'], target = 'Ann'",
        &[99, 99, 99, 1, 65, 99, 99],
        "Ann misses Snake 99/65; Snake misses Ann 99/65; Pia uses grace; Pia grace for 1; Ann grace for 1
         Ann misses Snake 99/70; Snake hits Ann 1/65 for 0; Ann saves 65/65; grace ends; grace ends
         Ann misses Snake 99/65; Snake misses Ann 99/65",
    );
}

#[test]
fn an_antidote_raises_only_those_whom_poison_slew() {
    plays(
        "blue Pia, cleric 5, wait, powers = ['antidote']
         blue Bo, fighter 5, wait
         blue Ann, fighter 5, wait
         red Snake, monster 2, attack, damage = 0, powers = ['sting'], target = 'Ann'
         round 1: who = 'Bo', damage = 20
         round 2: who = 'Snake', does = 'wait'",
        &[1, 56],
        "Bo hurt to 0; Bo falls; Snake hits Ann 1/65 for 0; Ann fails 56/55; Ann slain; Ann falls
         Pia uses antidote; Ann healed to 1",
    );
}

#[test]
fn the_charmed_stand_aside_until_the_charmer_falls() {
    plays(
        "blue Mo, mage 5, wait, powers = ['beguile'], target = 'Orc'
         blue Ann, fighter 5, wait
         red Orc, monster 2, attack, target = 'Ann'
         red Rat, monster 2, wait
         round 3: who = 'Mo', damage = 20",
        &[99, 99],
        "Orc misses Ann 99/65; Mo uses beguile; Orc charmed
         nothing
         Mo hurt to 0; Mo falls; charmed ends; Orc misses Ann 99/65",
    );
}

#[test]
fn haste_repeats_attacks_and_slow_halves_them_whichever_word_is_used() {
    plays(
        "blue Mo, mage 5, wait, powers = ['hurry']
         blue Ann, fighter 5, attack
         red Orc, monster 2, wait
         round 1: who = 'Mo', does = 'use', power = 'hurry'",
        &[99; 5],
        "Ann misses Orc 99/65; Mo uses hurry; Mo hasted for 1; Ann hasted for 1; \
         Ann misses Orc 99/65
         Ann misses Orc 99/65; Ann misses Orc 99/65; hasted ends; hasted ends
         Ann misses Orc 99/65",
    );
    plays(
        "blue Mo, mage 5, wait, powers = ['drag']
         red Orc, monster 2, attack",
        &[99; 2],
        "Orc misses Mo 99/65; Mo uses drag; Orc slowed
         Orc idle
         Orc misses Mo 99/65
         Orc idle",
    );
    let orc = |word: &str| format!("blue Mo, mage 5, wait\nred Orc, monster 2, attack, conditions = ['{word}']");
    for word in ["hasted", "quickened"] {
        plays(&orc(word), &[99; 2], "Orc misses Mo 99/65; Orc misses Mo 99/65");
    }
    for word in ["slowed", "sluggish"] {
        plays(&orc(word), &[99], "Orc misses Mo 99/65\nOrc idle");
    }
    let grappler = |word: &str| crate::rules::scene::profile(&format!("fighter 5, {word}"));
    let value = |word| Contest::between(&[grappler(word)], &grappler("prone"), false).attack;
    assert_eq!(["hasted", "quickened", "slowed", "sluggish"].map(value), [50, 50, 10, 10]);
}

#[test]
fn oil_burns_again_in_the_next_round() {
    plays(
        "blue Ann, fighter 5, wait, powers = ['oil']
         red Orc, monster 2, wait",
        &[65],
        "Ann uses oil; Orc shot 65/65; Orc takes 2; Orc oil for 1
         Orc takes 3; oil ends
         nothing",
    );
}

#[test]
fn a_manoeuvre_lasts_its_round() {
    plays(
        "blue Ann, fighter 5, attack
         red Orc, monster 2, attack
         round 1: who = 'Ann', does = 'attack', manoeuvre = 'guard'",
        &[99; 4],
        "Ann uses guard; Ann misses Orc 99/45; Orc misses Ann 99/50
         Ann misses Orc 99/65; Orc misses Ann 99/65",
    );
}

#[test]
fn blows_to_subdue_take_a_captive_unless_the_others_would_have_killed() {
    let scene = "blue Ann, fighter 5, attack, powers = ['flat']
                 blue Bo, fighter 5, attack
                 red Orc, monster 2, wait, hp = 5";
    let opening = "Ann uses flat; Ann hits Orc 1/65 for 6; Bo hits Orc 1/65 for";
    plays(scene, &[1, 6, 1, 4], &format!("{opening} 4; Orc subdued; blue wins"));
    plays(scene, &[1, 6, 1, 5], &format!("{opening} 5; Orc falls; blue wins"));
}

#[test]
fn the_game_master_can_declare_otherwise_but_not_a_use_that_is_spent() {
    plays(
        "blue Mo, mage 2, wait, powers = ['blast']
         red Rat, monster 1/2, wait, count = 2
         round 1: who = 'Mo', does = 'use', power = 'blast', target = ['Rat 2', 'Mo']
         round 2: who = 'Mo', does = 'use', power = 'blast'",
        &[30, 4, 99],
        "Mo uses blast; Mo saves 30/30; Mo takes 2; Rat 2 fails 99/25; Rat 2 takes 4
         Mo overruled (Spent)",
    );
}

#[test]
fn a_power_whose_victim_has_gone_is_not_spent() {
    plays(
        "blue Mo, mage 5, wait, powers = ['beguile'], target = 'Orc'
         blue Ann, fighter 5, attack, target = 'Orc'
         red Orc, monster 2, wait, hp = 1
         red Rat, monster 2, wait
         round 1: who = 'Mo', does = 'use', power = 'beguile', target = 'Orc'
         round 2: who = 'Mo', does = 'use', power = 'beguile'",
        &[1, 1, 99],
        "Ann hits Orc 1/65 for 1; Orc falls; beguile wasted
         Ann misses Rat 99/65; Mo uses beguile; Rat charmed; blue wins",
    );
}

#[test]
fn nobody_chooses_to_help_an_enemy_or_wound_a_friend() {
    let scene = "blue Mo, mage 5, wait, powers = ['grace', 'dart']\nred Orc, monster 2, wait";
    let mut encounter = crate::rules::scene::encounter(&super::with_rows(scene));
    // A file may not say this, so each is turned on the wrong side here.
    for (power, on) in encounter.combatants[0].profile.powers.iter_mut().zip([On::Target, On::Ally]) {
        Arc::make_mut(power).on = on;
    }
    crate::rules::scene::plays_out(encounter, &[], "nothing");
}

#[test]
fn one_sleep_is_enough_for_one_and_a_second_goes_to_a_crowd() {
    let casters = |count| {
        let encounter = crate::rules::scene::encounter(&super::with_rows(&format!(
            "field = 'open'\ndistance = 100
             blue Mo, mage 1, attack, hp = 4, count = 2, powers = ['slumber']
             red Orc, monster 2, attack, count = {count}"
        )));
        let mut events = Vec::new();
        let Ok(_) = Fight::new(&encounter).round(Script::EMPTY, &mut Seeded::new(1), &mut events);
        events.iter().filter(|it| matches!(it, Event::Declared { deed: Deed::Use, .. })).count()
    };
    assert_eq!([1, 9].map(casters), [1, 2]);
}

#[test]
fn an_antidote_knows_the_game_masters_poison() {
    plays(
        "blue Pia, cleric 5, wait, count = 2, powers = ['antidote']
         blue Ann, fighter 5, wait
         red Orc, monster 2, wait
         round 1: who = 'Ann', power = 'sting'
         round 2: who = 'Ann', save = 'poison', condition = 'paralysed'",
        &[99, 99],
        "Ann fails 99/55; Ann slain; Ann falls; Pia 1 uses antidote; Ann healed to 1
         Ann fails 99/55; Ann paralysed; Pia 2 uses antidote; paralysed ends",
    );
}
