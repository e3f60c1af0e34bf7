use affray_fight::{Area, Field, Fight, Id, Shape};

use crate::rules::scene::{encounter, plays};

const BLAST: &str = "{ name = 'blast', when = 'spell', on = 'enemies', damage = 3, range = 240, area = 'radius 20' }";

/// The names of those whom the first combatant's first power could catch.
fn caught(scene: &str) -> Vec<String> {
    let encounter = encounter(scene);
    let caught = Fight::new(&encounter).caught_by(Id(0), &encounter[Id(0)].profile.powers[0]);
    caught.into_iter().map(|who| encounter[who].name.clone()).collect()
}

#[test]
fn an_area_has_room_for_a_rank_in_every_five_feet() {
    let fits = |shape, feet, field| Area { shape, feet }.places(field).1;
    assert_eq!(
        [Field::Open, Field::Walled(10), Field::Walled(5)].map(|it| fits(Shape::Radius, 20, it)),
        [12 * 8, 3 * 8, 8]
    );
    assert_eq!([fits(Shape::Line, 60, Field::Open), fits(Shape::Across, 10, Field::Open)], [12, 3 * 2]);
    let scene = format!(
        "field = 'doorway' \n distance = 60 \n red Mo, mage 5, wait, powers = [{BLAST}] \n blue Orc, monster 1, attack, count = 20"
    );
    assert_eq!(caught(&scene), Vec::from_iter((1..=8).map(|nth| format!("Orc {nth}"))));
}

#[test]
fn a_burst_at_a_melee_catches_friends_and_is_thrown_only_when_told() {
    let scene = format!(
        "field = 'open' \n red Mo, mage 5, wait, powers = [{BLAST}] \n red Ann, fighter 1, wait \n blue Orc, fighter 1, wait \n"
    );
    assert_eq!(caught(&scene), ["Ann", "Orc"]);
    plays(&scene, &[], "nothing");
    let told = format!("{scene} round 1: who = 'Mo', does = 'use', power = 'blast'");
    plays(&told, &[], "Mo uses blast; Ann takes 3; Orc takes 3");
    plays(&format!("{told}, target = 'Orc'"), &[], "Mo uses blast; Orc takes 3");
    plays(&format!("{scene} distance = 30"), &[], "Mo uses blast; Orc takes 3");
    plays(&scene.replace("'open'", "'brawl'"), &[], "Mo uses blast; Orc takes 3");
}

#[test]
fn a_burst_goes_where_it_spares_friends() {
    let scene = format!(
        "field = 'open' \n red Mo, mage 5, wait, powers = [{BLAST}] \n red Ann, fighter 1, wait
         blue Orc, fighter 1, wait, count = 2 \n blue Far, fighter 1, wait, distance = 100"
    );
    assert_eq!(caught(&scene), ["Far"]);
}

#[test]
fn an_area_catches_the_helpless_though_it_has_a_cap() {
    let scene = format!(
        "field = 'open' \n distance = 60 \n red Mo, mage 5, wait, powers = [{}]
         blue Orc, fighter 1, wait \n blue Gob, fighter 1, wait, conditions = ['paralysed']",
        BLAST.replace("damage", "at_most = 4, damage")
    );
    assert_eq!(caught(&scene), ["Orc", "Gob"]);
}

#[test]
fn a_power_waits_for_its_range() {
    let scene = "field = 'open' \n distance = 200
                 red Mo, mage 5, wait, powers = [{ name = 'dart', when = 'spell', damage = 3, range = 150 }]
                 blue Orc, fighter 1, attack, move = 20";
    plays(scene, &[], "Orc closed 60 to 140 \n Mo uses dart; Orc takes 3; Orc closed 60 to 80");
}

#[test]
fn a_touch_needs_melee_reach() {
    let scene = "field = 'open' \n blue Orc, fighter 1, wait
                 red Mo, mage 5, wait, powers = [{ name = 'shock', when = 'spell', damage = 3, range = 'touch' }] \n";
    plays(scene, &[], "Mo uses shock; Orc takes 3");
    plays(&format!("{scene} red Ann, fighter 1, wait"), &[], "nothing");
}

#[test]
fn a_charge_is_kept_for_the_round_of_arrival() {
    let scene = "field = 'open' \n distance = 60 \n blue Ann, fighter 1, wait
                 red Boar, fighter 1, attack, damage = 1, powers = [{ name = 'rush', when = 'hit', first_round = true, damage = 5 }]";
    let expected = "Boar closed 60 to 0 \n Boar hits Ann 1/49 for 1; Ann takes 5 \n Boar hits Ann 1/49 for 1";
    plays(scene, &[1, 1], expected);
}
