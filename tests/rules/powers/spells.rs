//! The built-in spells that hide, guard, confuse and undo. A mage of level 5 saves against spells on 30.

use affray_dice::Seeded;
use affray_fight::odds::{self, Sampling, Size, Unwatched, exact};
use affray_fight::{Event, Fight, Happening, PowerEvent};

use crate::rules::scene::{encounter, plays};

/// Mo is told to use his power in the first round.
fn casting(power: &str, others: &str) -> String {
    format!(
        "blue Mo, mage 5, wait, powers = ['{power}']
         {others}
         round 1: who = 'Mo', does = 'use', power = '{power}'"
    )
}

#[test]
fn a_shield_takes_25_off() {
    plays(
        &casting("shield", "red Orc, monster 2, attack"),
        &[99, 41],
        "Orc misses Mo 99/65; Mo uses shield; Mo shield for 12
         Orc misses Mo 41/40",
    );
}

#[test]
fn each_image_takes_one_hit_and_its_poison() {
    plays(
        &casting("mirror image", "red Orc, monster 2, attack, damage = '2/2', powers = ['deadly poison']"),
        &[99, 99, 1, 99, 1, 1, 1, 1, 99],
        "Orc misses Mo 99/65; Orc misses Mo 99/65; Mo uses mirror image; Mo images
         Orc hits Mo 1/65 for 2 as 0; Orc misses Mo 99/65
         Orc hits Mo 1/65 for 2 as 0; Orc hits Mo 1/65 for 2 as 0; images ends
         Orc hits Mo 1/65 for 2; Mo saves 1/40; Orc misses Mo 99/65",
    );
}

#[test]
fn an_image_takes_a_thrown_rock_but_not_a_spell() {
    let others = "red Ox, monster 2, wait, powers = ['thrown rock', 'magic missile']
                  round 1: who = 'Ox', does = 'wait'
                  round 2: who = 'Ox', does = 'use', power = 'thrown rock'
                  round 3: who = 'Ox', does = 'use', power = 'magic missile'";
    plays(
        &casting("mirror image", others),
        &[1, 3],
        "Mo uses mirror image; Mo images
         Ox uses thrown rock; Mo shot 1/65; Mo loses an image
         Ox uses magic missile; Mo takes 4",
    );
}

#[test]
fn the_invisible_are_picked_last_and_hit_less_until_they_attack() {
    for (target, field) in [("random", "brawl"), ("sensible", "brawl"), ("random", "open"), ("nearest", "open")] {
        plays(
            &format!(
                "field = '{field}'
                 blue Ann, fighter 5, wait, conditions = ['invisible'], damage = 1, rank = 'front'
                 blue Bo, fighter 5, wait, hp = 3, rank = 'front'
                 red Orc, monster 2, attack, damage = '1/1', target = '{target}'
                 round 4: who = 'Ann', does = 'attack'"
            ),
            &[1, 99, 1, 1, 99, 99, 99, 99, 99],
            "Orc hits Bo 1/65 for 1; Orc misses Bo 99/65
             Orc hits Bo 1/65 for 1; Orc hits Bo 1/65 for 1; Bo falls
             Orc misses Ann 99/45; Orc misses Ann 99/45
             invisible ends; Ann misses Orc 99/65; Orc misses Ann 99/65; Orc misses Ann 99/65",
        );
    }
}

#[test]
fn silence_stops_a_spell_of_the_same_round_and_spends_nothing() {
    plays(
        "blue Pia, cleric 5, wait, powers = ['silence']
         red Mo, mage 5, wait, powers = ['magic missile']
         round 1: who = 'Pia', does = 'use', power = 'silence'
         round 1: who = 'Mo', does = 'use', power = 'magic missile'
         round 2: who = 'Mo', does = 'use', power = 'magic missile'
         round 3: who = 'Mo', clear = 'silenced'
         round 3: who = 'Mo', does = 'use', power = 'magic missile'",
        &[31, 1],
        "Pia uses silence; Mo fails 31/30; Mo silenced for 12; Mo overruled (Silenced)
         Mo overruled (Silenced)
         silenced ends; Mo uses magic missile; Pia takes 2",
    );
}

#[test]
fn dispelling_ends_only_the_magic_that_works_against_its_user() {
    let others = "blue Ann, fighter 5, wait
                  blue Bo, fighter 5, wait
                  red Orc, monster 2, wait
                  round 1: who = ['Ann', 'Orc'], power = 'haste'
                  round 1: who = 'Ann', power = 'hold person'
                  round 1: who = 'Bo', condition = 'webbed'";
    plays(
        &casting("dispel magic", others),
        &[99],
        "Ann hasted for 3; Orc hasted for 3; Ann fails 99/35; Ann paralysed for 9; \
         Mo uses dispel magic; paralysed ends; hasted ends",
    );
    plays(&casting("dispel magic", "red Orc, monster 2, wait"), &[], "dispel magic wasted");
}

#[test]
fn hold_monster_holds_a_beast_but_not_the_dead() {
    let others = "red Bones, monster 2, wait, tags = ['undead']\nred Ox, monster 2, wait";
    plays(
        &casting("hold monster", others),
        &[2, 26],
        "Mo uses hold monster; reaches 2; Ox fails 26/25; Ox paralysed for 9",
    );
}

#[test]
fn the_confused_roll_each_round_whatever_they_were_told() {
    let scene = |friend: &str| {
        format!(
            "blue Ann, fighter 5, wait
             red Orc, monster 2, attack, damage = 1, conditions = ['confused']
             {friend}
             round 1: who = 'Orc', does = 'attack', target = 'Ann'"
        )
    };
    plays(
        &scene("red Rat, monster 2, wait"),
        &[2, 1, 3, 4, 5, 1],
        "Orc StrikesAFriend; Orc hits Rat 1/65 for 1
         Orc Idles
         Orc Idles
         Orc Acts; Orc hits Ann 1/65 for 1",
    );
    plays(&scene(""), &[1], "Orc Idles");
}

#[test]
fn cloudkill_slays_the_weak_and_wounds_the_rest() {
    plays(
        &casting("cloudkill", "red Orc, monster 4, wait, count = 2\nred Ox, monster 5, wait"),
        &[3, 56, 7, 55, 56],
        "Mo uses cloudkill; reaches 3; Orc 1 fails 56/55; Orc 1 takes 7; Orc 1 slain; Orc 2 saves 55/55; Orc 2 takes 3; \
         Ox fails 56/55; Ox takes 7; Orc 1 falls",
    );
}

/// Whether Mo, left to himself, uses his power in the first round.
fn chooses(power: &str, own: &str, others: &str) -> bool {
    let encounter = encounter(&format!("blue Mo, mage 5, attack, damage = 1, powers = ['{power}'], {own}\n{others}"));
    let (mut fight, mut events) = (Fight::new(&encounter), Vec::new());
    let Ok(_) = fight.round(encounter.script(1), &mut Seeded::new(1), &mut events);
    events.iter().any(|event| match event {
        Event::Power(PowerEvent { by: Some(_), power: used, what, .. }) => {
            used == power && matches!(what, Happening::Used { .. } | Happening::Spoiled { .. })
        }
        _ => false,
    })
}

#[test]
fn a_caster_chooses_each_where_it_is_plainly_best() {
    let ogres = "blue Ann, fighter 5, attack\nred Ogre, monster 4, attack, count = 3, target = 'Ann'";
    for power in ["shield", "mirror image", "hold monster", "confusion", "cloudkill"] {
        assert!(chooses(power, "hp = 20", ogres), "{power}");
    }
    assert!(chooses("invisibility", "hp = 4, max_hp = 20", ogres));
    assert!(chooses("silence", "hp = 20", &format!("{ogres}\nred Zed, mage 9, wait, powers = ['fireball']")));
    let held = "round 1: who = 'Ann', power = { name = 'doze', when = 'spell', condition = 'paralysed' }";
    assert!(chooses("dispel magic", "hp = 20", &format!("{ogres}\n{held}")));
    for power in ["invisibility", "silence", "dispel magic"] {
        assert!(!chooses(power, "hp = 20", ogres), "{power}");
    }
}

#[test]
fn exact_odds_know_them() {
    let odds_of = |scene: &str| exact::odds(&Fight::new(&encounter(scene)), exact::Budget::FULL).unwrap();
    let close =
        |found: f64, expected: f64, within: f64| assert!((found - expected).abs() < within, "{found} {expected}");
    let orc = "red Orc, monster 2, attack, damage = 1";
    let wins = |rounds, rest: &str| odds_of(&format!("max_rounds = {rounds}\n{orc}{rest}")).wins[0];
    close(wins(1, ", conditions = ['confused']\nblue Ann, fighter 5, wait, hp = 1"), 0.65 / 3.0, 1e-9);
    close(wins(1, "\nblue Ann, fighter 5, wait, hp = 1, conditions = ['invisible']"), 0.45, 1e-9);
    let images = "\nblue Ann, fighter 5, wait, hp = 1\nround 1: who = 'Ann', power = 'mirror image'";
    close(wins(4, images), 0.65f64.powi(4), 1e-9);

    for (field, powers) in [("brawl", "'confusion'"), ("open", "'mirror image'"), ("brawl", "'invisibility'")] {
        let scene = format!(
            "field = '{field}'\nmax_rounds = 5
             blue Mo, mage 5, attack, hp = 2, max_hp = 4, damage = 1, powers = [{powers}]
             blue Bo, fighter 1, attack, hp = 1, damage = 1
             red Orc, monster 1, attack, hp = 2, count = 2, damage = 1
             round 1: who = 'Mo', does = 'use', power = {powers}"
        );
        let sampling = Sampling { size: Size::Trials(10_000), seed: 1 };
        let (exact, sampled) = (odds_of(&scene), odds::simulate(&Fight::new(&encounter(&scene)), sampling, &Unwatched));
        close(sampled.wins[0], exact.wins[0], 0.02);
        close(sampled.wins[1], exact.wins[1], 0.02);
    }
}
