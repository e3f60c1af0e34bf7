//! What holds in every fight and every bout.

use affray_arena::{Book, Corner, Intent, Order, Pair, State};
use affray_dice::{Entered, Rolls, Seeded, Silent};
use affray_fight::grapple::Contest;
use affray_fight::{Ask, Class, Encounter, Ending, Event, Fate, Fight, HitDice, Profile, Watched};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::rules::{mat, scene};

/// Six entries on up to three sides, with any tactics, house rules and script.
fn scenes() -> impl Strategy<Value = String> {
    let classes = select(&["fighter 12", "fighter 6", "scout 4", "mage 1", "monster 1/2", "monster 0+80"][..]);
    let tactics = select(&["attack", "shoot", "hold", "hold", "crush", "tie", "wait"][..]);
    let kits = select(
        &[
            "ac = -3",
            "defense = 10",
            "armor = 'chain', shield = true",
            "rank = 'back'",
            "count = 3",
            "conditions = ['surprise']",
        ][..],
    );
    let aims = select(&["random", "random", "weakest", "sensible", "nearest"][..]);
    let entries = vec((classes, tactics, kits, aims, 1..30, select(&["red", "blue", "green"][..])), 6);
    let words = select(
        &[
            "does = 'attack'",
            "does = 'shoot'",
            "does = 'hold'",
            "does = 'crush'",
            "does = 'tie'",
            "does = 'wait'",
            "does = 'attack', target = ['A', 'B']",
            "does = 'hold', target = 'A'",
            "does = 'tie', target = 'B'",
            "damage = '2d6'",
            "damage = 9, when = 'after'",
            "heal = '3d6'",
            "free = true",
            "leave = true",
            "condition = 'prone', rounds = 2",
            "label = 'hex', to_hit = -30, to_be_hit = 30, grapple = 15, rounds = 2",
        ][..],
    );
    let script = proptest::collection::btree_map((1..8, select(&["A", "B", "C", "D", "E", "F"][..])), words, 0..16);
    let rules = proptest::sample::subsequence(&["back_rank = true", "max_attackers = 2", "flee_at = '2/3'"][..], 0..=3);
    (entries, script, rules).prop_map(|(entries, script, rules)| {
        let mut scene = format!("max_rounds = 15\nhouse_rules = {{ {} }}\n", rules.join(", "));
        for (name, (class, tactic, kit, aim, hp, side)) in ('A'..).zip(entries) {
            // A and B are single, and on different sides, so that any script can name them.
            let side = [('A', "red"), ('B', "blue")].iter().find(|it| it.0 == name).map_or(side, |it| it.1);
            let kit = if name < 'C' && kit.starts_with("count") { "size = 1" } else { kit };
            scene +=
                &format!("{side} {name}, {class}, {tactic}, {kit}, target = '{aim}', hp = {hp}, damage = 'd4/d6-2'\n");
        }
        for ((round, who), word) in script.into_iter().filter(|((_, who), word)| !word.contains(&format!("'{who}'"))) {
            scene += &format!("round {round}: who = '{who}', {word}\n");
        }
        scene
    })
}

fn events_of<R: Rolls<Ask, Stop: std::fmt::Debug>>(encounter: &Encounter, rolls: &mut R) -> Vec<Event> {
    let mut events = Vec::new();
    Fight::new(encounter).play(rolls, &mut events).unwrap();
    events
}

/// What the table would have rolled for an event.
fn rolls_in(event: &Event) -> Vec<i32> {
    match event {
        Event::Attack(it) => {
            it.roll.map(i32::from).into_iter().chain(it.damage.iter().flat_map(|it| it.throws.clone())).collect()
        }
        Event::Grapple { roll, .. } => roll.map(i32::from).into_iter().collect(),
        Event::Crushed { damage, .. } => vec![*damage],
        Event::Damaged { damage: rolled, .. } | Event::Healed { healing: rolled, .. } => rolled.throws.clone(),
        _ => Vec::new(),
    }
}

fn units() -> impl Strategy<Value = Vec<Pair<Intent>>> {
    let intent = || {
        (select(Order::all()), proptest::option::weighted(0.2, select(Order::all())))
            .prop_map(|(order, change)| Intent { change, ..order.into() })
    };
    vec((intent(), intent()).prop_map(|(challenger, incumbent)| Pair { challenger, incumbent }), 60)
}

/// Every state that a bout passes through, and its events.
fn bout_of<R: Rolls<affray_arena::Ask, Stop: std::fmt::Debug>>(
    book: Book,
    units: &[Pair<Intent>],
    rolls: &mut R,
) -> (Vec<State>, Vec<affray_arena::Event>) {
    let bout = mat::bout(book);
    let (mut state, mut states, mut events) = (bout.start(), vec![bout.start()], Vec::new());
    for mut intents in units.iter().copied() {
        if state.outcome.is_none() {
            let orders = intents.map(|it| it.order);
            bout.unit(&mut state, orders, &mut intents, rolls, &mut events).unwrap();
            states.push(state);
        }
    }
    (states, events)
}

#[test]
fn a_saved_position_remembers_that_both_sides_fled() {
    let encounter = scene::encounter(
        "red Ann, fighter 1, wait, count = 2
         blue Bo, fighter 1, wait, count = 2
         house_rules = { flee_at = '1/2' }
         round 1: who = ['Ann 1', 'Bo 1'], damage = 20",
    );
    let mut fight = Fight::new(&encounter);
    let Ok(_) = fight.play(&mut Seeded::new(0), &mut Silent);
    let saved = serde_json::to_string(fight.situation()).unwrap();
    assert_eq!(Fight::resume(&encounter, serde_json::from_str(&saved).unwrap()).ending(), Some(Ending::AllFled));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1976),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_roll_is_against_the_sum_that_is_shown(scene in scenes(), seed: u64) {
        for event in events_of(&scene::encounter(&scene), &mut Seeded::new(seed)) {
            let (total, chance, roll, success) = match event {
                Event::Attack(it) => (it.sum.terms.iter().map(|term| term.value).sum(), it.chance, it.roll, it.hit),
                Event::Grapple { contest: it, roll, success, .. } => {
                    (it.attack - it.defense + 40 * i32::from(it.holding), it.chance, roll, success)
                }
                _ => continue,
            };
            prop_assert_eq!(i32::from(chance), total.clamp(0, 99));
            prop_assert_eq!((roll.is_some(), success), (chance > 0, roll.is_some_and(|roll| roll <= chance)));
        }
    }

    #[test]
    fn a_fight_replays_from_its_seed_and_from_its_rolls(scene in scenes(), seed: u64) {
        let encounter = scene::encounter(&scene);
        let mut events = events_of(&encounter, &mut Seeded::new(seed));
        prop_assert_eq!(&events, &events_of(&encounter, &mut Seeded::new(seed)));

        // One roll serves a whole group, though each member has an event.
        let all = events.clone();
        events.retain(|event| !matches!(event, Event::Fell { .. }));
        events.dedup_by(|next, first| match (next, first) {
            (Event::Damaged { who: a, .. }, Event::Damaged { who: b, .. })
            | (Event::Healed { who: a, .. }, Event::Healed { who: b, .. }) => {
                encounter[*a].group == encounter[*b].group
            }
            _ => false,
        });
        let rolls: Vec<_> = events.iter().flat_map(rolls_in).collect();
        let mut dice = Entered::new(&rolls, seed);
        prop_assert_eq!(all, events_of(&encounter, &mut dice));
        prop_assert!(dice.spare().is_empty());
    }

    #[test]
    fn holder_and_victim_always_agree(scene in scenes(), seed: u64) {
        let encounter = scene::encounter(&scene);
        let (mut fight, mut rolls) = (Fight::new(&encounter), Seeded::new(seed));
        for round in 1..=encounter.max_rounds {
            let Ok(()) = fight.round(encounter.script(round), &mut rolls, &mut Silent);
            for who in encounter.ids() {
                let (status, holders) = (fight[who], encounter.ids().filter(|&id| fight[id].holding == Some(who)));
                prop_assert_eq!(status.is_held(), holders.clone().count() > 0);
                prop_assert!(holders.eq(fight.holders_of(who)));
                prop_assert!(status.roped_by.is_none() || status.is_held());
                prop_assert_eq!(status.fate == Fate::Fallen, status.hp <= 0);
                if let Some(victim) = status.holding {
                    prop_assert!(status.is_standing() && !status.is_held() && fight[victim].is_standing());
                }
            }
        }
    }

    #[test]
    fn a_silent_fight_is_one_that_is_logged_saved_and_resumed_each_round(scene in scenes(), seed: u64) {
        let encounter = scene::encounter(&scene);
        let (mut silent, mut rolls) = (Fight::new(&encounter), Seeded::new(seed));
        for round in 1..=encounter.max_rounds {
            let saved = serde_json::to_string(silent.situation()).unwrap();
            let mut resumed = Fight::resume(&encounter, serde_json::from_str(&saved).unwrap());
            prop_assert_eq!(resumed.ending(), silent.ending());
            let Ok(()) = resumed.round(encounter.script(round), &mut rolls.clone(), &mut Vec::new());
            let Ok(()) = silent.round(encounter.script(round), &mut rolls, &mut Silent);
            let [resumed, silent] = [&resumed, &silent].map(|it| serde_json::to_string(it.situation()).unwrap());
            prop_assert_eq!(resumed, silent);
        }
    }

    #[test]
    fn the_plain_round_is_the_full_round(scene in scenes(), seed: u64) {
        let encounter = scene::encounter(&scene);
        let (mut plain, mut full) = (Fight::new(&encounter), Fight::new(&encounter));
        let Ok(outcome) = plain.play(&mut Seeded::new(seed), &mut Silent);
        let Ok(watched) = full.play_watched(&mut Seeded::new(seed), &mut Vec::new(), |_| true);
        prop_assert_eq!(watched, Watched::Ended(outcome));
        let [plain, full] = [&plain, &full].map(|it| serde_json::to_string(it.situation()).unwrap());
        prop_assert_eq!(plain, full);
    }

    #[test]
    fn a_pile_on_is_the_exact_sum_rounded_down(mut values in prop_oneof![vec(-3..=3, 1..8), vec(-200..=200, 1..60)]) {
        let worth = |plus| Profile::plain(Class::Monster(HitDice { dice: 0, per: 1.try_into().unwrap(), plus }), 9);
        let pile: Vec<_> = values.iter().copied().map(worth).collect();
        values.sort_by_key(|value| -value);
        // The least number that 1 to 60 all divide.
        const COMMON: i128 = 9_690_712_164_777_231_700_912_800;
        prop_assert!((1..=60).all(|rank| COMMON % rank == 0));
        let exact: i128 = values.iter().zip(1..).map(|(&value, rank)| i128::from(value) * (COMMON / rank)).sum();
        prop_assert_eq!(i128::from(Contest::between(&pile, &worth(0), false).attack), exact.div_euclid(COMMON));
    }

    #[test]
    fn dpt_never_rises_and_only_death_ends_a_bout_early(
        book in select(&[Book::PRINTED, Book::TOURNAMENT][..]),
        units in units(),
        seed: u64,
    ) {
        let (states, _) = bout_of(book, &units, &mut Seeded::new(seed));
        for (before, after) in states.iter().zip(&states[1..]) {
            prop_assert_eq!(after.outcome.is_some(), after.dpt.challenger.min(after.dpt.incumbent) <= 0);
            for monk in Corner::BOTH {
                prop_assert!(after.dpt[monk] <= before.dpt[monk]);
                prop_assert!(after.half_strength[monk] >= before.half_strength[monk]);
            }
        }
    }

    #[test]
    fn a_bout_replays_from_its_rolls(units in units(), seed: u64) {
        let played = bout_of(Book::TOURNAMENT, &units, &mut Seeded::new(seed));
        let rolls: Vec<_> = played.1.iter().filter_map(affray_arena::Event::roll).map(i32::from).collect();
        let mut dice = Entered::new(&rolls, 0);
        prop_assert_eq!(played, bout_of(Book::TOURNAMENT, &units, &mut dice));
        prop_assert!(dice.spare().is_empty());
    }
}
