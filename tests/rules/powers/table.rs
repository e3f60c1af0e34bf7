//! Saving throws, previews, the log's words, and what holds in every fight with powers.

use affray_dice::{Entered, Seeded, Silent};
use affray_fight::{Deed, Event, Fight, Happening, Id, PowerRef, SaveKind, SaveTable, Script, Ward};
use affray_fight_text::report;
use allocation_counter::measure;

use super::with_rows;
use crate::rules::scene;

const CROWD: &str = "
    blue Mo, mage 5, attack, powers = ['blast', 'slumber', 'hurry', 'beguile', 'drag', 'dart']
    blue Pia, cleric 5, attack, powers = ['antidote', 'salve', 'banish', 'grace']
    blue Ann, fighter 7, attack, hp = 50, count = 2, powers = ['draught', 'oil', 'flat']
    blue Tam, scout 3, tie
    red Ghoul, monster 2, attack, hp rolled, count = 3, damage = '1/1d3', tags = ['undead'], powers = ['touch', 'squeeze']
    red Troll, monster 4, attack, damage = '1d4/1d4', powers = ['mending', 'rush', 'venom', 'dread']
    red Stirge, monster 1, attack, count = 2, powers = ['latch', 'suck', 'cling'], magic_resistance = 20
    green Worm, monster 6, attack, hp = 12, powers = ['flames', 'gulp', 'spikes', 'chill']
    house_rules = { critical = 5, dying = 5, morale = 80, ambush = 'red' }";

#[test]
fn each_class_saves_by_its_column() {
    for (phrase, expected) in [
        ("fighter 3", [45, 40, 35, 30, 25]),
        ("fighter 13", [85, 80, 80, 80, 65]),
        ("cleric 9", [75, 70, 60, 50, 60]),
        ("mage 16", [80, 75, 80, 65, 90]),
        ("scout 6", [50, 45, 50, 35, 45]),
        ("fighter/mage 6", [55, 50, 50, 40, 45]),
        ("monster 1/2", [45, 40, 35, 30, 25]),
        ("monster 6+3", [55, 50, 45, 40, 35]),
        ("monster 0+50", [75, 70, 65, 65, 55]),
    ] {
        let class = scene::profile(phrase).class;
        assert_eq!(SaveKind::ALL.map(|kind| SaveTable::built_in().chance(class, kind).0), expected, "{phrase}");
    }
}

#[test]
fn the_log_says_whose_power_which_save_and_why() {
    let encounter = scene::encounter(&with_rows(
        "max_rounds = 1
         blue Pia, cleric 5, wait, powers = ['banish']
         red Ghoul, monster 2, wait, tags = ['undead']",
    ));
    let mut events = Vec::new();
    Fight::new(&encounter).play(&mut Entered::new(&[11], 0), &mut events).unwrap();
    let lines = events.iter().flat_map(|event| report::event(&encounter, event));
    let text = Vec::from_iter(lines.map(|line| line.text())).join("\n");
    assert!(
        text.contains("Ghoul must save against spell, for Pia's banish: rolls 11, needs 10 or less. Failed."),
        "{text}"
    );
    assert!(text.contains("10 = 25 (as fighter 2) - 15 (-5 × 3, the user's levels over the victim's)"), "{text}");
}

#[test]
fn a_preview_gives_each_victims_chance() {
    let encounter = scene::encounter(&with_rows(
        "blue Mo, mage 5, wait, powers = ['blast']
         red Ghoul, monster 4, attack, powers = ['touch']
         red Imp, monster 2, wait, immune = ['fire']",
    ));
    let preview = Fight::new(&encounter).preview(Vec::new(), &mut Seeded::new(0));
    let cast = &preview.declarations[0];
    assert_eq!((cast.deed, cast.power, &cast.targets[..]), (Deed::Use, Some(PowerRef::Own(0)), &[][..]));
    let victims = preview.powers.iter().flat_map(|threat| &threat.victims);
    let found =
        victims.map(|(who, it)| (*who, it.save.as_ref().map(|(kind, sum)| (*kind, sum.total)), it.ward.clone()));
    let expected = [
        (Id(1), Some((SaveKind::Spell, 35)), None),
        (Id(2), None, Some(Ward::Immune("fire".into()))),
        (Id(0), Some((SaveKind::Paralysis, 40)), None),
    ];
    assert_eq!(Vec::from_iter(found), expected);
}

#[test]
fn a_preview_replays_as_a_script() {
    let encounter = scene::encounter(&with_rows(&CROWD.replace(", 'dread'", "")));
    for seed in 0..20 {
        let (mut fight, mut rolls) = (Fight::new(&encounter), Seeded::new(seed));
        while fight.ending().is_none() {
            let (declarations, mut events) = (fight.preview(Vec::new(), &mut rolls).declarations, Vec::new());
            let Ok(()) = fight.round(
                &Script { declarations: declarations.clone(), ..Script::default() },
                &mut rolls,
                &mut events,
            );
            let declared = events.iter().filter_map(|event| match *event {
                Event::Declared { who, deed, target } => Some((who, deed, target.filter(|_| deed != Deed::Use))),
                _ => None,
            });
            let planned = declarations
                .iter()
                .map(|it| (it.who, it.deed, it.targets.first().copied().filter(|_| it.deed != Deed::Use)));
            assert_eq!(Vec::from_iter(declared), Vec::from_iter(planned), "seed {seed}");
        }
    }
}

#[test]
fn a_silent_fight_is_one_that_is_logged_saved_and_resumed_each_round() {
    let encounter = scene::encounter(&with_rows(CROWD));
    let stored = |fight: &Fight<'_>| serde_json::to_string(fight.situation()).unwrap();
    let (start, mut silent) = (Fight::new(&encounter), Fight::new(&encounter));
    for seed in 0..60 {
        silent.reset_to(&start);
        let Ok(outcome) = silent.play(&mut Seeded::new(seed), &mut Silent);
        let (mut fight, mut rolls, mut events) = (Fight::new(&encounter), Seeded::new(seed), Vec::new());
        let Ok(()) = encounter.ids().try_for_each(|who| fight.roll_hit_points(who, &mut rolls, &mut events));
        for _ in 0..outcome.rounds {
            fight = Fight::resume(&encounter, serde_json::from_str(&stored(&fight)).unwrap());
            let Ok(()) = fight.round(Script::EMPTY, &mut rolls, &mut events);
        }
        assert_eq!(stored(&fight), stored(&silent), "seed {seed}");
        for event in events {
            let (sum, chance) = match event {
                Event::Attack(it) => (it.sum, it.chance),
                Event::Power(it) => match it.what {
                    Happening::Save { sum, chance, .. } | Happening::Shot { sum, chance, .. } => (sum, chance),
                    _ => continue,
                },
                _ => continue,
            };
            assert_eq!(sum.total.clamp(0, 99), i32::from(chance), "seed {seed}: {sum:?}");
        }
    }
}

#[test]
fn powers_allocate_nothing() {
    let encounter = scene::encounter(&with_rows(CROWD));
    let (start, mut fight) = (Fight::new(&encounter), Fight::new(&encounter));
    let allocations = measure(|| {
        for seed in 0..100 {
            fight.reset_to(&start);
            let Ok(_) = fight.play(&mut Seeded::new(seed), &mut Silent);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn uses_follow_a_power_whose_place_is_edited() {
    let with = |powers| {
        scene::encounter(&with_rows(&format!("blue Mo, mage 5, wait, powers = {powers}\nred Orc, monster 2, wait")))
    };
    let (before, after) = (with("['dart']"), with("['blast', 'dart']"));
    let mut fight = Fight::new(&before);
    let Ok(()) = fight.round(Script::EMPTY, &mut Seeded::new(0), &mut Silent);
    let mut situation = fight.situation().clone();
    situation.refit(Id(0), &before[Id(0)].profile, &after[Id(0)].profile);
    let fight = Fight::resume(&after, situation);
    assert_eq!([0, 1].map(|place| fight.uses_left(Id(0), PowerRef::Own(place))), [Some(1), Some(1)]);
}
