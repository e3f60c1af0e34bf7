//! Small encounters made at random, with every tactic, script entry and house rule.

use std::cell::Cell;

use affray_fight::odds::exact::{self, Budget};
use affray_fight::odds::{self, Sampling, Size, Unwatched};
use affray_fight::{Encounter, Fight};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::odds::exact::figures;
use crate::odds::{assert_close, encounter, whole_rounds};

pub const SMALL: Budget = Budget { states: 10_000, moves: 30_000 };

const TACTICS: &[&str] = &["attack", "attack", "attack", "shoot", "hold", "crush", "tie", "wait"];
const BUILDS: &[&str] = &[
    "hd = '1/2'",
    "hd = 2, hp = 3",
    "hd = 7, hp = 2, armed = true",
    "class = 'fighter', level = 12, hp = 3",
    "class = 'scout', level = 9, hp = 1",
];
const QUIRKS: &[&str] = &[
    "",
    "",
    "target = 'weakest',",
    "target = 'random',",
    "target = 'nearest',",
    "morale = 7,",
    "rank = 'back',",
    "conditions = ['surprised'],",
    "conditions = ['rear'],",
];
const WORDS: &[&str] = &[
    "damage = '1d2'",
    "heal = '1d2'",
    "condition = 'prone', rounds = 2",
    "label = 'bless', to_hit = 20, rounds = 1",
    "label = 'oil', grapple = 30",
    "free = true",
    "leave = true",
];
const HOUSE_RULES: &[&str] = &["", "", "back_rank = true", "max_attackers = 1", "flee_at = '50%'"];

/// Its keys, but for name and side.
fn combatant() -> impl Strategy<Value = String> {
    (select(BUILDS), select(QUIRKS), select(TACTICS), select(&["1", "1d2", "1/1d2"][..])).prop_map(
        |(build, quirk, tactic, damage)| format!("{build}, {quirk} ac = 7, tactic = '{tactic}', damage = '{damage}'"),
    )
}

fn round() -> impl Strategy<Value = String> {
    let who = || select(&["A", "B", "C"][..]);
    (who(), select(TACTICS), who(), select(WORDS), select(&["before", "after"][..])).prop_map(
        |(actor, deed, subject, word, when)| {
            format!(
                "[[round]]\ndeclare = [{{ who = '{actor}', does = '{deed}' }}]\n\
                 gm = [{{ who = '{subject}', {word}, when = '{when}' }}]\n"
            )
        },
    )
}

fn file() -> impl Strategy<Value = String> {
    let cast = ([combatant(), combatant(), combatant()], select(&["a", "b", "c"][..]), 1..=2);
    (cast, select(HOUSE_RULES), vec(round(), 0..3)).prop_map(|(([a, b, c], side, count), house_rules, rounds)| {
        format!(
            "max_rounds = 4\nhouse_rules = {{ {house_rules} }}\ncombatant = [\n\
             {{ name = 'A', side = 'a', {a} }},\n\
             {{ name = 'B', side = 'b', count = {count}, {b} }},\n\
             {{ name = 'C', side = '{side}', {c} }},\n]\n{}",
            rounds.concat()
        )
    })
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    }
}

/// Checks the files that have few enough paths, which must be most of them, under each rule book.
pub fn assert_steps_are_rounds(files: impl Strategy<Value = String>, cases: u32) {
    assert_under("percentile", &files, cases, 2);
    assert_under("d20", &files, cases, 4);
}

/// At least one in `share` must be checked.
fn assert_under(book: &str, files: impl Strategy<Value = String>, cases: u32, share: u32) {
    let checked = Cell::new(0);
    let outcome = TestRunner::new(seeded(cases)).run(&(files, any::<bool>(), 0..5), |(text, at_table, wanted)| {
        let mut encounter = Encounter { max_rounds: 2, ..encounter(&format!("rules = '{book}'\n{text}")) };
        encounter.combatants[0].wanted_alive = wanted == 0;
        let fight = if at_table { Fight::new(&encounter).with_orders(&[]) } else { Fight::new(&encounter) };
        let agrees = exact::odds(&fight, SMALL).is_ok_and(|exact| whole_rounds::agrees(&fight, &exact, 1500));
        checked.set(checked.get() + u32::from(agrees));
        Ok(())
    });
    outcome.unwrap();
    assert!(share * checked.get() > cases, "only {} were checked", checked.get());
}

#[test]
fn the_steps_are_the_round() {
    assert_steps_are_rounds(file(), 80);
}

/// Returns false, having checked nothing, if the fight is too large to work out exactly.
pub fn exact_and_simulated_agree(text: &str, budget: Budget) -> bool {
    const TRIALS: u64 = 1000;
    let encounter = encounter(text);
    let fight = Fight::new(&encounter);
    let Ok(exact) = exact::odds(&fight, budget) else { return false };
    assert_close(exact.wins.iter().sum::<f64>() + exact.all_fell + exact.all_fled + exact.stopped, 1.0, 1e-10);
    assert_close(exact.rounds.iter().sum(), 1.0, 1e-10);

    let sampled = odds::simulate(&fight, Sampling { size: Size::Trials(TRIALS), seed: 1 }, &Unwatched);
    for (exact, sampled) in figures(&exact).into_iter().zip(figures(&sampled)) {
        assert!(exact > 0.0 || sampled == 0.0, "the impossible happened");
        assert_close(sampled, exact, 5.0 * (exact * (1.0 - exact) / TRIALS as f64).sqrt() + 0.003);
    }
    true
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn exact_odds_total_one_and_match_the_referee(text in file()) {
        prop_assert!(exact_and_simulated_agree(&text, Budget::FULL));
    }
}
