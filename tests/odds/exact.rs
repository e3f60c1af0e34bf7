use affray_fight::odds::exact::{self, Budget, TooLarge};
use affray_fight::odds::{self, Method, Odds, Sampling, Size, Unwatched, capture};
use affray_fight::{Encounter, Fight};
use affray_fight_text::input::phrase;

use crate::odds::{FIGHTS, assert_close, at_random, encounter, whole_rounds};

pub fn figures(odds: &Odds) -> Vec<f64> {
    let fates =
        odds.combatants.iter().flat_map(|it| [it.falls, it.captured, it.flees, it.dying, it.doomed, it.helpless]);
    odds.wins
        .iter()
        .copied()
        .chain([odds.all_fell, odds.all_fled, odds.stopped])
        .chain(odds.character_dies.iter().copied())
        .chain(fates)
        .collect()
}

pub fn assert_same(found: &Odds, expected: &Odds) {
    figures(found).into_iter().zip(figures(expected)).for_each(|(a, b)| assert_close(a, b, 1e-10));
    found.combatants.iter().zip(&expected.combatants).for_each(|(a, b)| assert_close(a.hp_left, b.hp_left, 1e-9));
    found.rounds.iter().zip(&expected.rounds).for_each(|(a, b)| assert_close(*a, *b, 1e-10));
    assert_close(found.mean_rounds(), expected.mean_rounds(), 1e-9);
}

#[test]
fn the_known_duel_by_both_methods() {
    let duel = encounter(
        r#"combatant = [
          { name = "A", side = "a", class = "fighter", level = 5, hp = 60, ac = 5, damage = "1d8+2" },
          { name = "B", side = "b", class = "fighter", level = 5, hp = 70, ac = 7, damage = "2d6" },
        ]"#,
    );
    for method in [exact::odds, exact::by_chain] {
        let odds = method(&Fight::new(&duel), Budget::FULL).unwrap();
        assert_close(odds.wins[0], 0.443_280_665_219_508, 1e-12);
        assert_close(odds.wins[1], 0.499_424_568_968_761, 1e-12);
        assert_close(odds.all_fell, 0.057_294_765_811_731, 1e-12);
        assert_close(odds.mean_rounds(), 17.465_415_349, 1e-9);
    }
}

#[test]
fn the_duel_fast_path_agrees_with_the_chain() {
    for (first, second, limit) in [
        ("attack", "attack", 1000),
        ("shoot", "attack", 1000),
        ("attack", "shoot", 4),
        ("shoot", "shoot", 3),
        ("wait", "attack", 6),
    ] {
        let duel = encounter(&format!(
            r#"max_rounds = {limit}
            combatant = [
              {{ name = "A", side = "a", hd = "2-1", ac = 5, damage = "1d4-2/2d3", tactic = "{first}" }},
              {{ name = "B", side = "b", class = "scout", level = 3, hp = 11, ac = 7, damage = "1d6", tactic = "{second}" }},
            ]"#
        ));
        let fast = exact::odds(&Fight::new(&duel), Budget::FULL).unwrap();
        assert_eq!(fast.method, Method::Duel);
        assert_same(&fast, &exact::by_chain(&Fight::new(&duel), Budget::FULL).unwrap());
    }
}

#[test]
fn the_fast_path_for_two_sides_agrees_with_the_chain() {
    let mixed = r#"max_rounds = 5
        house_rules = { critical = 10 }
        combatant = [
          { name = "A", side = "a", class = "fighter", level = 4, hp = 4, ac = 4, damage = "1d2/1d3-1", weapon_plus = 1 },
          { name = "B", side = "b", hd = "1/4", count = 2, ac = 7, damage = "1d2" },
          { name = "C", side = "a", class = "mage", level = 1, hp = 2, ac = 9, damage = "1d2" },
          { name = "D", side = "b", hd = 2, hp = 3, ac = 7, needs_plus = 1, tactic = "wait" },
        ]"#;
    for encounter in [FIGHTS[2], mixed].map(|it| encounter(&at_random(it))) {
        let [fast, chain] = [exact::odds, exact::by_chain].map(|it| it(&Fight::new(&encounter), Budget::FULL).unwrap());
        assert_ne!(fast.method, chain.method);
        assert_same(&fast, &chain);
    }
}

#[test]
fn merging_twins_and_choosing_late_change_nothing() {
    let merged = encounter(&at_random(FIGHTS[2]));
    // To hide everyone changes no choice, but turns both short cuts off.
    let mut plain = merged.clone();
    plain.combatants.iter_mut().for_each(|it| it.hidden = true);
    let [merged, plain] = [merged, plain].map(|it| exact::by_chain(&Fight::new(&it), Budget::FULL).unwrap());
    assert_same(&merged, &plain);
    assert!(
        matches!((merged.method, plain.method), (Method::Chain { states: few }, Method::Chain { states: many }) if 10 * few < many)
    );
}

#[test]
fn the_steps_of_a_round_are_the_round() {
    // The third has too many paths. Its twins are checked against a chain that has none.
    for (text, rounds) in [0, 1, 3, 4, 5, 6, 7].map(|nth| FIGHTS[nth]).into_iter().zip([1, 4, 1, 1, 1, 3, 2]) {
        let encounter = Encounter { max_rounds: rounds, ..encounter(text) };
        let fight = Fight::new(&encounter);
        assert!(whole_rounds::agrees(&fight, &exact::by_chain(&fight, Budget::FULL).unwrap(), 100_000), "{text}");
    }
}

#[test]
fn exact_and_simulated_agree() {
    const TRIALS: u64 = 20_000;
    for text in FIGHTS {
        let encounter = encounter(text);
        let exact = exact::odds(&Fight::new(&encounter), Budget::FULL).unwrap();
        let sampled =
            odds::simulate(&Fight::new(&encounter), Sampling { size: Size::Trials(TRIALS), seed: 1 }, &Unwatched);
        assert_close(exact.wins.iter().sum::<f64>() + exact.no_winner(), 1.0, 1e-10);
        assert_close(exact.rounds.iter().sum(), 1.0, 1e-10);
        for (exact, sampled) in figures(&exact).into_iter().zip(figures(&sampled)) {
            assert_close(sampled, exact, 4.5 * (exact * (1.0 - exact) / TRIALS as f64).sqrt() + 1e-4);
        }
        assert_close(sampled.mean_rounds(), exact.mean_rounds(), 2.3 * sampled.rounds_interval().unwrap().margin());
        for (exact, it) in exact.combatants.iter().zip(&sampled.combatants) {
            assert_close(it.hp_left, exact.hp_left, 2.3 * sampled.hp_interval(it).unwrap().margin() + 1e-3);
        }
    }
}

#[test]
fn a_fight_that_nobody_can_win_is_seen_at_once() {
    let fight = |tactic: &str, level: u8, ac: i8| {
        let encounter = encounter(&at_random(&format!(
            r#"max_rounds = 30
            combatant = [
              {{ name = "A", side = "a", class = "mage", level = {level}, hp = 2, ac = -9, damage = "1d4", tactic = "{tactic}" }},
              {{ name = "B", side = "b", hd = "1/2", ac = {ac}, damage = "1d6", armed = true }},
            ]"#
        )));
        let odds = exact::odds(&Fight::new(&encounter), Budget::FULL).unwrap();
        assert_same(&odds, &exact::by_chain(&Fight::new(&encounter), Budget::FULL).unwrap());
        odds.method == Method::Deadlock
    };
    // A mage's 2 × 5 just meets AC -2, and a grapple of 3 × 10 just fails against 2 + 30.
    assert!(fight("attack", 5, -2) && !fight("attack", 6, -2));
    assert!(fight("crush", 10, 9) && !fight("crush", 11, 9));
    assert!(fight("hold", 20, 9) && fight("tie", 20, 9));
}

#[test]
fn a_fight_past_the_budget_is_refused() {
    let small = Budget { states: 100, moves: 1000 };
    assert_eq!(exact::odds(&Fight::new(&encounter(FIGHTS[3])), small), Err(TooLarge));
}

#[test]
fn a_fight_that_only_just_fits_is_not_given_up_on_an_estimate() {
    let fight = encounter(
        r#"combatant = [
          { name = "A", side = "a", class = "fighter", level = 6, hp = 18, ac = 4, damage = "1d8+1", target = "weakest" },
          { name = "Orc", side = "b", hd = 1, count = 3, ac = 6, weapon = "spear" },
        ]"#,
    );
    let odds = exact::by_chain(&Fight::new(&fight), Budget { states: 70_000, ..Budget::FULL }).unwrap();
    assert!(matches!(odds.method, Method::Chain { states: 60_000.. }), "it should be large enough to be sampled");
}

#[test]
fn few_states_but_too_many_rounds_are_refused() {
    let odds_within = |rounds: u32| {
        // Each hits on 2%, so the fight goes on for thousands of rounds.
        let fight = encounter(&format!(
            r#"max_rounds = {rounds}
            combatant = [
              {{ name = "A", side = "a", class = "mage", level = 6, hp = 8, ac = -2, damage = "1" }},
              {{ name = "B", side = "b", class = "mage", level = 6, hp = 8, ac = -2, damage = "1" }},
            ]"#
        ));
        exact::by_chain(&Fight::new(&fight), Budget { states: 1000, moves: 1000 })
    };
    assert!(odds_within(20).is_ok());
    assert_eq!(odds_within(5000), Err(TooLarge));
}

#[test]
fn capture_is_a_seizure_and_then_two_holds_kept() {
    let [team, victim] =
        ["fighter 10, ac 4", "monster 6"].map(|text| phrase::read(text, &Default::default()).unwrap().value.profile);
    for (fights_back, unspoilt) in [(false, 1.0), (true, 1.0 - 0.56)] {
        let (seize, keep) = (0.30 * unspoilt, 0.70);
        let [mut free, mut held, mut roped, mut tied] = [1.0, 0.0, 0.0, 0.0];
        for found in capture::by_round(
            affray_fight::RuleBook::percentile(),
            std::slice::from_ref(&team),
            &victim,
            fights_back,
            8,
        )
        .unwrap()
        {
            [free, held, roped, tied] =
                [free * (1.0 - seize) + (held + roped) * (1.0 - keep), free * seize, held * keep, tied + roped * keep];
            assert_close(found, tied, 1e-12);
        }
    }
}
