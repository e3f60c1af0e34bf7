//! Built-in monsters and prayers do what their names lead a game master to expect.

use super::plays;

#[test]
fn a_ghoul_cannot_paralyse_an_elf_or_anything_larger_than_an_ogre() {
    let ghoul = "red Ghoul, monster 2, attack, monster = 'ghoul'";
    for victim in ["race = 'elf'", "size = 4"] {
        let scene = format!("{ghoul}\nblue Ann, fighter 5, wait, {victim}");
        plays(&scene, &[1, 2], "Ghoul hits Ann 1/65 for 2; Ann unaffected");
    }
    let scene = format!("{ghoul}\nblue Ann, fighter 5, wait, size = 3");
    plays(&scene, &[1, 2, 45], "Ghoul hits Ann 1/65 for 2; Ann saves 45/45");
}

const TROLLS: &str = "red Troll, monster 2, wait, monster = 'troll'
    red Other, monster 2, wait
    blue Ann, fighter 5, wait";

#[test]
fn a_troll_rises_with_what_it_regained_while_down() {
    plays(
        &format!("{TROLLS}\nround 1: who = 'Troll', damage = 25"),
        &[2],
        "Troll hurt to -5; Troll falls; Troll will rise in 2
         nothing
         Troll healed to 6
         Troll healed to 9",
    );
}

#[test]
fn a_troll_stays_down_if_fire_fells_it_or_is_put_to_it() {
    let burn = "who = 'Troll', kind = 'fire', damage";
    plays(&format!("{TROLLS}\nround 1: {burn} = 20"), &[], "Troll takes 20; Troll falls\nnothing\nnothing");
    plays(
        &format!("{TROLLS}\nround 1: who = 'Troll', damage = 20\nround 2: {burn} = 1"),
        &[2],
        "Troll hurt to 0; Troll falls; Troll will rise in 2
         Troll takes 1
         nothing
         nothing",
    );
}

#[test]
fn only_fire_hurts_a_pudding() {
    plays(
        "red Pudding, monster 2, wait, monster = 'black pudding'
         blue Ann, fighter 5, attack, weapon = 'long sword +3'
         blue Bo, fighter 5, attack, weapon_kind = 'fire'
         blue Mo, mage 5, wait, powers = ['dart']
         round 1: who = 'Mo', does = 'use', power = 'dart', target = 'Pudding'",
        &[1, 5, 1, 4],
        "Ann hits Pudding 1/80 for 5 as 0; Bo hits Pudding 1/65 for 4; Mo uses dart; Pudding unaffected",
    );
}

#[test]
fn a_mummy_halves_even_what_can_hurt_it_and_a_wraith_halves_silver() {
    let blow = |monster: &str, arm: &str, told: &str| {
        let scene = format!("red It, monster 2, wait, monster = '{monster}'\nblue Ann, fighter 5, attack, {arm}");
        plays(&scene, &[1, 5], told);
    };
    blow("mummy", "weapon_plus = 1", "Ann hits It 1/70 for 5 as 2");
    blow("mummy", "weapon_kind = 'silver'", "Ann hits It 1/65 for 5 as 0");
    blow("wraith", "weapon_kind = 'silver'", "Ann hits It 1/65 for 5 as 2");
    blow("wraith", "weapon_plus = 1", "Ann hits It 1/70 for 5");
}

#[test]
fn a_rust_monster_does_not_wound() {
    let encounter = crate::rules::scene::profile("rust monster");
    assert!(encounter.melee.attacks.iter().all(|dice| dice.bounds() == (0, 0)));
}

#[test]
fn a_cleric_turns_nothing_more_than_one_hit_die_above_his_level() {
    let scene = |level: u16| {
        format!(
            "blue Cy, cleric {level}, wait, powers = ['turn undead']\nred Wraith, monster 4, wait, monster = 'wraith'"
        )
    };
    plays(&scene(1), &[], "nothing");
    plays(&scene(2), &[], "nothing");
    // It saves on 35, and 20 more, and 25 for the hit die that it has over him.
    plays(&scene(3), &[2, 81], "Cy uses turn undead; reaches 2; Wraith fails 81/80; Wraith leaves; blue wins");
}
