//! How those who are left to themselves choose. Every case is a clear one, which no tuning of the weights should turn.

use affray_dice::{Seeded, Silent};
use affray_fight::{Deed, Encounter, Event, Fight, Id, Movement, Post, Script, Why};

use crate::rules::scene::{self, plays};

/// Everyone in a scene is sensible, unless his line says otherwise.
fn sensible(scene: &str) -> String {
    let line = |line: &str| match line.starts_with(['r', 'b']) && !line.starts_with("round") && !line.contains("target")
    {
        true => format!("{line}, target = 'sensible'\n"),
        false => format!("{line}\n"),
    };
    scene::lines(scene).into_iter().map(line).collect()
}

fn events(encounter: &Encounter, seed: u64) -> Vec<Event> {
    let mut events = Vec::new();
    let Ok(_) = Fight::new(encounter).play(&mut Seeded::new(seed), &mut events);
    events
}

/// What the red side declares in the first round, as `Ann attack Orc` or `Mo use sleep`, in file order.
fn first_round(scene: &str, seed: u64) -> Vec<String> {
    let encounter = scene::encounter(&sensible(scene));
    let declarations = Fight::new(&encounter).preview(Vec::new(), &mut Seeded::new(seed)).declarations;
    let told = declarations.iter().filter(|it| encounter[it.who].side.0 == 0).map(|it| {
        let power = it.power.and_then(|power| encounter.power(it.who, power)).map(|power| &power.name);
        let object = power.or(it.targets.first().map(|&target| &encounter[target].name));
        format!("{} {} {}", encounter[it.who].name, it.deed.name(), object.map_or("", String::as_str)).trim().to_owned()
    });
    told.collect()
}

const ANN: &str = "red Ann, fighter 5, attack \n";

#[test]
fn he_finishes_the_wounded_and_the_dangerous() {
    let orc = "blue Orc, monster 1, attack, hp = 8";
    assert_eq!(
        first_round(&format!("{ANN} {orc} \n blue Hurt, monster 1, attack, hp = 2, max_hp = 8"), 0),
        ["Ann attack Hurt"]
    );
    assert_eq!(
        first_round(&format!("{ANN} {orc} \n blue Brute, monster 1, attack, hp = 8, damage = '3d6'"), 0),
        ["Ann attack Brute"]
    );
}

#[test]
fn ties_go_by_the_dice() {
    for target in ["sensible", "weakest", "nearest"] {
        let scene =
            format!("red Ann, fighter 5, attack, target = '{target}' \n blue Orc, monster 1, attack, count = 2");
        let firsts = (0..200).filter(|&seed| first_round(&scene, seed) == ["Ann attack Orc 1"]).count();
        assert!((70..=130).contains(&firsts), "{target}: {firsts}");
    }
}

#[test]
fn he_keeps_a_foe_until_he_is_out_and_one_who_picks_at_random_does_not() {
    let changes = |target: &str| {
        let scene = format!(
            "red Ann, fighter 5, attack, hp = 999, target = '{target}' \n blue Orc, monster 1, attack, count = 4"
        );
        let targets = events(&scene::encounter(&scene), 3).into_iter().filter_map(|event| match event {
            Event::Declared { who: Id(0), target, .. } => target,
            _ => None,
        });
        Vec::from_iter(targets).chunk_by(|a, b| a == b).count()
    };
    assert_eq!([changes("sensible"), changes("nearest")], [4, 4]);
    assert!(changes("random") > 10);
}

#[test]
fn nobody_piles_on_more_than_it_takes() {
    for target in ["sensible", "weakest"] {
        let scene = format!(
            "red Orc, monster 1, attack, count = 14, target = '{target}'
             blue Mo, mage 1, attack, hp = 4 \n blue Guard, fighter 1, attack, hp = 8, count = 5"
        );
        let on_the_mage = first_round(&scene, 0).iter().filter(|it| it.ends_with("Mo")).count();
        assert!((1..=4).contains(&on_the_mage), "{target}: {on_the_mage}");
    }
}

#[test]
fn steel_is_kept_for_what_it_can_hurt_and_silver_for_what_needs_it() {
    let scene = "red Tom, scout 3, attack \n red Sil, fighter 3, attack, weapon_kind = 'silver'
                 blue Wolf, monster 3, attack, hp = 14, needs_plus = 1, hurt_by = 'silver' \n blue Zombie, monster 2, attack, hp = 12";
    assert_eq!(first_round(scene, 0), ["Tom attack Zombie", "Sil attack Wolf"]);
}

#[test]
fn fire_goes_to_the_troll() {
    let scene = "red Tom, scout 3, wait, powers = ['burning oil']
                 blue Troll, monster 6, attack, powers = ['regeneration'] \n blue Ogre, monster 6, attack";
    let encounter = scene::encounter(&sensible(scene));
    assert_eq!(Fight::new(&encounter).preview(Vec::new(), &mut Seeded::new(0)).declarations[0].targets, [Id(1)]);
}

#[test]
fn a_side_that_cannot_hurt_what_it_faces_leaves() {
    let gargoyle = "blue Gargoyle, monster 4, attack, needs_plus = 1";
    plays(
        &sensible(&format!("field = 'open' \n {ANN} {gargoyle}")),
        &[99],
        "Gargoyle misses Ann 99/83; Ann gets away; blue wins",
    );
    assert_eq!(
        first_round(&format!("{ANN} red Bo, fighter 5, attack, weapon_plus = 1 \n {gargoyle}"), 0),
        ["Ann wait", "Bo attack Gargoyle"]
    );
    assert_eq!(
        first_round(&format!("red Ann, fighter 5, attack, target = 'nearest' \n {gargoyle}"), 0),
        ["Ann attack Gargoyle"]
    );
}

#[test]
fn the_game_masters_order_stands_though_it_is_in_vain() {
    let scene =
        format!("{ANN} blue Gargoyle, monster 4, wait, needs_plus = 1 \n round 1: who = 'Ann', does = 'attack'");
    plays(&sensible(&scene), &[1, 4], "Ann hits Gargoyle 1/65 for 4 as 0 \n Ann gets away; blue wins");
}

const MAGES: &str = "red Ann, mage 3, attack, hp = 12, damage = '1d8+2', powers = ['sleep']
                     red Bo, mage 3, attack, hp = 12, damage = 1, powers = ['sleep'] \n";

#[test]
fn one_spell_is_enough_and_the_worse_armed_casts_it() {
    let scene = format!("{MAGES} red Cy, fighter 3, attack \n blue Orc, monster 1, attack, hp = 8, count = 5");
    let declared = first_round(&scene, 0);
    assert!(declared[0].starts_with("Ann attack") && declared[1] == "Bo use sleep", "{declared:?}");
    assert_eq!(first_round(&scene.replace("count = 5", "count = 30"), 0)[..2], ["Ann use sleep", "Bo use sleep"]);
}

#[test]
fn no_daily_power_is_spent_on_a_fight_that_is_safely_won() {
    let scene = format!(
        "{MAGES} red Cy, fighter 9, attack, hp = 60, ac = 0, count = 3 \n blue Rat, monster 1/2, attack, hp = 2, count = 5, damage = 1"
    );
    let events = events(&scene::encounter(&sensible(&scene)), 0);
    assert!(!events.iter().any(|event| matches!(event, Event::Declared { deed: Deed::Use, .. })));
    assert!(events.iter().any(|event| matches!(event, Event::Chose { why: Why::SafelyWon { .. }, .. })));
}

#[test]
fn a_last_use_is_kept_for_the_fights_to_come_unless_this_one_is_in_doubt() {
    let casts = |orcs: u32, fights_to_come| {
        let scene = format!(
            "{MAGES} red Cy, fighter 5, attack, hp = 30, count = 3 \n blue Orc, monster 1, attack, hp = 5, count = {orcs}"
        );
        let encounter = Encounter { fights_to_come, ..scene::encounter(&sensible(&scene)) };
        Fight::new(&encounter)
            .preview(Vec::new(), &mut Seeded::new(0))
            .declarations
            .iter()
            .any(|it| it.deed == Deed::Use)
    };
    let least = |fights_to_come| (1..30).find(|&orcs| casts(orcs, fights_to_come)).unwrap();
    assert!(least(0) < least(2));
}

#[test]
fn those_who_out_shoot_the_enemy_hold_and_the_others_close() {
    let scene = |archers| {
        format!(
            "field = 'open' \n distance = 200 \n {ANN} red Eve, fighter 5, attack, weapon = 'mace', missile = 'long bow', rank = 'front'
             blue Orc, monster 1, attack, count = 2 \n blue Bow, fighter 5, {archers}, count = 4"
        )
    };
    let holding = first_round(&scene("attack"), 0);
    assert!(holding[0] == "Ann stand" && holding[1].starts_with("Eve shoot"), "{holding:?}");
    assert_eq!(first_round(&scene("shoot"), 0), ["Ann close", "Eve close"]);
}

#[test]
fn the_front_goes_out_to_meet_an_enemy_who_is_almost_on_the_archers() {
    let scene = |feet: u32| {
        format!(
            "field = 'open' \n distance = {feet} \n {ANN} red Eve, fighter 5, shoot, missile = 'long bow'
             blue Orc, monster 1, attack, move = 30"
        )
    };
    assert_eq!(first_round(&scene(120), 0), ["Ann close", "Eve shoot Orc"]);
    assert_eq!(first_round(&scene(130), 0), ["Ann stand", "Eve shoot Orc"]);
}

#[test]
fn nobody_goes_round_into_enemies_who_wait_for_him() {
    let goes_round = |ogres: u32| {
        let scene = format!(
            "field = 'corridor' \n red Ann, fighter 5, attack, count = 3 \n red Eve, fighter 5, shoot, count = 3
             blue Ogre, monster 4, attack, size = 2, count = {ogres} \n blue Bow, fighter 1, shoot, hp = 99"
        );
        let (encounter, mut events) = (scene::encounter(&sensible(&scene)), Vec::new());
        let Ok(()) = Fight::new(&encounter).round(Script::EMPTY, &mut Seeded::new(0), &mut events);
        events.iter().any(|event| matches!(event, Event::Moved { how: Movement::WentRound, .. }))
    };
    assert_eq!([goes_round(1), goes_round(3)], [true, false]);
}

#[test]
fn a_second_attacker_spoils_the_other_casters_spell() {
    let scene = "red Ann, fighter 9, attack, count = 2 \n red Cy, fighter 9, wait, count = 6
                 blue Mo, mage 6, attack, hp = 40, count = 2, powers = ['fireball']";
    let declared = first_round(scene, 0);
    let mut targets = Vec::from_iter(declared[..2].iter().map(|it| &it[it.len() - 4..]));
    targets.sort_unstable();
    assert_eq!(targets, ["Mo 1", "Mo 2"]);
}

#[test]
fn casters_and_bows_stand_behind_while_enough_are_left_in_front() {
    let scene = "field = 'open' \n red Ann, fighter 5, attack \n red Bo, fighter 5, attack, weapon = 'mace', missile = 'sling'
                 red Tom, scout 5, attack, hp = 9, weapon = 'mace', missile = 'sling' \n red Elf, fighter/mage 3, attack, hp = 12, powers = ['sleep']
                 blue Orc, monster 1, attack";
    assert_eq!(
        scene::encounter(&sensible(scene)).posts(),
        [Post::Front, Post::Front, Post::Back, Post::Back, Post::Front]
    );
}

#[test]
fn nobody_stands_behind_to_no_purpose_or_behind_the_frail() {
    let post = |first: &str, enemies: &str| {
        let scene = format!("field = 'open' \n red Bo, {first} \n {ANN} {enemies}");
        scene::encounter(&sensible(&scene)).posts()[0]
    };
    let (ogre, bones) = ("blue Ogre, monster 4, attack \n", "blue Bones, monster 1, attack, tags = ['undead']");
    let cleric = "cleric 5, attack, powers = ['turn undead']";
    assert_eq!([post(cleric, bones), post(cleric, &format!("{ogre} {bones}"))], [Post::Back, Post::Front]);
    let bowman = "fighter 5, attack, weapon = 'mace +1', missile = 'long bow'";
    assert_eq!(
        [post(bowman, ogre), post(bowman, "blue Were, monster 4, attack, needs_plus = 1")],
        [Post::Back, Post::Front]
    );
    assert_eq!(post(&format!("{bowman}, hp = 200"), ogre), Post::Front);
}

#[test]
fn the_log_says_when_a_capture_is_given_up() {
    let scene = format!("{ANN} blue Thief, monster 1, attack, hp = 1, wanted_alive = true");
    let events = events(&scene::encounter(&sensible(&scene)), 0);
    assert!(events.iter().any(|event| matches!(event, Event::Chose { why: Why::NoCapture, .. })));
}

#[test]
fn a_frail_bowman_stands_behind_before_a_tough_caster() {
    let scene = "field = 'open' \n red Tom, scout 5, attack, hp = 6, weapon = 'mace', missile = 'sling'
                 red Elf, fighter/mage 3, attack, hp = 20, powers = ['sleep'] \n blue Orc, monster 1, attack";
    assert_eq!(scene::encounter(&sensible(scene)).posts(), [Post::Back, Post::Front, Post::Front]);
}

#[test]
fn a_hurt_front_ranker_gives_way_to_a_fresh_one() {
    let scene = "field = 'doorway' \n red Ann, fighter 1, attack, hp = 21 \n red Bo, fighter 1, attack
                 blue Orc, fighter 1, attack, damage = 15";
    let expected = "Ann misses Orc 90/49; Orc hits Ann 1/49 for 15; Ann gives way; Bo steps up
                    Bo misses Orc 90/49; Orc misses Bo 90/49";
    plays(&sensible(scene), &[90, 1, 90, 90], expected);
}

#[test]
fn a_caster_with_no_weapon_comes_within_range() {
    let scene =
        "field = 'open' \n distance = 300 \n red Mo, mage 1, wait, powers = ['sleep'] \n blue Orc, monster 1, wait";
    plays(&sensible(scene), &[9], "Mo closed 90 to 210 \n Mo uses sleep; reaches 9; Orc asleep; red wins");
}

#[test]
fn a_log_changes_no_choice() {
    let scene = format!(
        "field = 'room' \n distance = 90 \n {MAGES} red Cy, fighter 5, attack, count = 3 \n blue Orc, monster 1, attack, hp = 5, count = 30"
    );
    let encounter = scene::encounter(&sensible(&scene));
    for seed in 0..30 {
        let (mut silent, mut logged) = (Fight::new(&encounter), Fight::new(&encounter));
        assert_eq!(
            silent.play(&mut Seeded::new(seed), &mut Silent),
            logged.play(&mut Seeded::new(seed), &mut Vec::new())
        );
        assert_eq!(silent.situation(), logged.situation());
    }
}
