//! What holds on every field, checked from the places alone.

use affray_dice::{Seeded, Silent};
use affray_fight::{Deed, Encounter, Event, Fight, Footing, Id, Post, Reach, Script};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::rules::scene;

fn scenes() -> impl Strategy<Value = String> {
    let kinds = select(
        &[
            "fighter 3, attack, count = 3",
            "fighter 3, attack, count = 2, weapon = 'spear'",
            "fighter 3, stand, weapon = 'spear'",
            "fighter 2, attack, weapon = 'mace', missile = 'sling'",
            "fighter 9, crush, count = 2",
            "scout 3, shoot, weapon = 'short bow'",
            "scout 3, tie",
            "mage 5, attack, powers = ['sleep', 'fireball', 'haste']",
            "monster 1, attack, count = 9",
            "monster 4, attack, count = 2, size = 3",
            "monster 2, chase, move = 60",
            "monster 1, attack, count = 2, fly = 50",
        ][..],
    );
    let posts =
        ["hp = 6", "hp = 9", "hp = 12", "rank = 'back'", "from_behind = true", "out_of_reach = true", "distance = 70"];
    let entries = vec((kinds, select(posts.to_vec()), select(&["red", "blue", "red", "blue", "green"][..])), 5);
    let fields = select(&["'open'", "'room'", "'corridor'", "'doorway'", "15"][..]);
    let rules = select(&["", "", "flee_at = '1/2'", "morale = 7", "dying = 3"][..]);
    (entries, fields, select(&[0, 0, 25, 200][..]), rules).prop_map(|(entries, field, distance, rules)| {
        let mut scene = format!("field = {field} \n distance = {distance} \n house_rules = {{ {rules} }} \n");
        for (name, (kind, post, side)) in ('A'..).zip(entries) {
            let side = [('A', "red"), ('B', "blue")].iter().find(|it| it.0 == name).map_or(side, |it| it.1);
            let target = if name == 'E' { "random" } else { "sensible" };
            scene += &format!("{side} {name}, {kind}, {post}, target = '{target}'\n");
        }
        scene
    })
}

/// Calls `check` with the fight before each round, and that round's events.
fn each_round(scene: &str, seed: u64, mut check: impl FnMut(&Encounter, &Fight<'_>, &[Event])) {
    let encounter = scene::encounter(scene);
    let (mut fight, mut rolls) = (Fight::new(&encounter), Seeded::new(seed));
    for _ in 0..12 {
        if fight.ending().is_none() {
            let (before, mut events) = (fight.clone(), Vec::new());
            let Ok(()) = fight.round(Script::EMPTY, &mut rolls, &mut events);
            check(&encounter, &before, &events);
        }
    }
}

fn can_strike(fight: &Fight<'_>, by: Id, on: Id) -> bool {
    let (profile, [from, at]) = (|who: Id| &fight.encounter()[who].profile, [by, on].map(|who| fight[who].place));
    let is_free = |footing| [Footing::Rear, Footing::Loose, Footing::Aloft].contains(&footing);
    from.gap(at) == 0
        && match (from.footing, at.footing) {
            (Footing::OutOfReach, _) | (_, Footing::OutOfReach) => profile(by).fly + profile(on).fly > 0,
            (Footing::Abreast, Footing::Second) | (Footing::Second, Footing::Abreast) => profile(by).melee.long,
            pair => pair == (Footing::Abreast, Footing::Abreast) || is_free(pair.0) || is_free(pair.1),
        }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nobody_strikes_whom_he_cannot_reach(scene in scenes(), seed: u64) {
        each_round(&scene, seed, |encounter, fight, events| {
            let mut attackers = vec![0; encounter.combatants.len()];
            for event in events {
                let &Event::Declared { who, deed, target: Some(target) } = event else { continue };
                if deed == Deed::Shoot {
                    let mut enemies = encounter.ids().filter(|&it| encounter[it].side != encounter[who].side);
                    assert!(!enemies.any(|it| fight.can_act(it) && can_strike(fight, it, who)), "{event:?}");
                    assert!(fight[who].place.gap(fight[target].place) <= encounter[who].profile.missile.ranges.longest());
                } else if deed.reach().is_some() || deed.grapples() && fight[who].holding.is_none() {
                    assert!(can_strike(fight, who, target), "{event:?}");
                    attackers[target.index()] += u32::from(deed.reach() == Some(Reach::Melee));
                }
            }
            assert!(attackers.iter().all(|&count| count <= 6));
        });
    }

    #[test]
    fn a_front_is_never_wider_than_its_field(scene in scenes(), seed: u64) {
        each_round(&scene, seed, |encounter, fight, _| {
            let width = encounter.ground.field.places().unwrap_or(u16::MAX);
            for side in encounter.side_ids() {
                for rank in [&[Footing::Abreast][..], &[Footing::Second], &[Footing::Rear, Footing::Loose]] {
                    let members = encounter.ids().filter(|&it| encounter[it].side == side && fight[it].is_active());
                    let members = members.filter(|&it| rank.contains(&fight[it].place.footing) && encounter[it].profile.fly == 0);
                    for feet in members.clone().map(|it| fight[it].place.feet) {
                        let beside = members.clone().filter(|&it| fight[it].place.feet == feet);
                        assert!(beside.map(|it| encounter[it].profile.places().min(width)).sum::<u16>() <= width);
                    }
                }
            }
        });
    }

    #[test]
    fn nobody_is_in_two_places(scene in scenes(), seed: u64) {
        let mut last: Option<Vec<(i16, u16)>> = None;
        each_round(&scene, seed, |encounter, fight, events| {
            for who in encounter.ids().filter(|&who| fight[who].is_active()) {
                let place = fight[who].place;
                let posts: &[Post] = match place.footing {
                    Footing::Abreast | Footing::Second => &[Post::Front, Post::Back],
                    Footing::Rear | Footing::Loose => &[Post::Round],
                    Footing::Aloft => &[Post::Front],
                    Footing::Waiting => &[Post::Front, Post::Back, Post::Round],
                    Footing::OutOfReach => &[Post::OutOfReach],
                };
                assert!(posts.contains(&place.post), "{place:?}");
                // He is where the log left him, and a front is all at one spot.
                assert!(last.as_ref().is_none_or(|it| it[who.index()].0.abs_diff(place.feet) == it[who.index()].1));
                let is_beside = |&it: &Id| encounter[it].side == encounter[who].side && fight[it].is_active();
                let mut front = encounter.ids().filter(is_beside).filter(|&it| fight[it].place.footing == Footing::Abreast);
                assert!(place.footing != Footing::Abreast || front.all(|it| fight[it].place.feet == place.feet));
            }
            let mut places: Vec<_> = encounter.ids().map(|who| (fight[who].place.feet, 0)).collect();
            for event in events {
                if let &Event::Moved { who, feet, .. } = event {
                    places[who.index()].1 += feet;
                    assert!(feet <= 3 * 2 * fight.pace(who));
                }
            }
            last = Some(places);
        });
    }

    #[test]
    fn a_fight_that_is_saved_and_resumed_each_round_is_the_same_fight(scene in scenes(), seed: u64) {
        let encounter = scene::encounter(&scene);
        let (mut fight, mut rolls) = (Fight::new(&encounter), Seeded::new(seed));
        for _ in 0..8 {
            let saved = serde_json::to_string(fight.situation()).unwrap();
            let mut resumed = Fight::resume(&encounter, serde_json::from_str(&saved).unwrap());
            let Ok(()) = resumed.round(Script::EMPTY, &mut rolls.clone(), &mut Vec::new());
            let Ok(()) = fight.round(Script::EMPTY, &mut rolls, &mut Silent);
            let [resumed, fight] = [&resumed, &fight].map(|it| serde_json::to_string(&it.situation().statuses).unwrap());
            prop_assert_eq!(resumed, fight);
        }
    }

    #[test]
    fn a_preview_replays_as_the_round_that_it_showed(scene in scenes(), seed: u64) {
        each_round(&scene, seed, |_, fight, _| {
            let preview = fight.preview(Vec::new(), &mut Seeded::new(seed));
            let (script, mut events) = (Script { declarations: preview.declarations, ..Script::default() }, Vec::new());
            let Ok(()) = fight.clone().round(&script, &mut Seeded::new(1), &mut events);
            for event in events {
                assert!(!matches!(event, Event::Overruled { target: Some(_), .. } | Event::Allowed { .. }), "{event:?}");
                if let Event::Declared { who, deed, target } = event {
                    assert_eq!(deed == Deed::Close, preview.closing.contains(&who));
                    let aim = preview.aims.iter().find(|aim| aim.attacker == who);
                    assert_eq!(aim.map(|aim| aim.target), target.filter(|_| deed.reach().is_some()));
                }
            }
        });
    }
}
