//! Odds with powers: against cases worked by hand, and on random encounters with random powers.

use std::cell::Cell;

use affray_fight::{Encounter, Fight};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::TestRunner;

use crate::odds::encounter;
use crate::odds::random::{SMALL, assert_steps_are_rounds, exact_and_simulated_agree, seeded};
use crate::odds::standing_orders::by_both_methods;

/// Ann hits the beast on 65, and one hit fells it. It hits her on 65, for nothing but its power.
fn duel(power: &str, rules: &str) -> String {
    format!(
        r#"{rules}
        power = [{{ name = "gift", {power} }}]
        combatant = [
          {{ name = "Ann", side = "a", class = "fighter", level = 5, hp = 10, ac = 9, damage = "1" }},
          {{ name = "Beast", side = "b", hd = 2, hp = 1, ac = 9, damage = "0", target = "random", powers = ["gift"] }},
        ]"#
    )
}

#[test]
fn a_touch_and_a_sword_race_each_other() {
    // In each round she wins, loses, or both at once, or else it starts again.
    for (effect, fails) in
        [("save = 'paralysis', condition = 'paralysed'", 0.55), ("save = 'poison', slay = true", 0.45)]
    {
        let encounter = encounter(&duel(&format!("when = 'hit', {effect}"), ""));
        let (fight, her, its) = (Fight::new(&encounter), 0.65, 0.65 * fails);
        let decided = 1.0 - (1.0 - her) * (1.0 - its);
        by_both_methods(&fight, |odds| odds.wins[0], her * (1.0 - its) / decided);
        by_both_methods(&fight, |odds| odds.all_fell, her * its / decided);
        by_both_methods(&fight, |odds| odds.combatants[0].helpless + odds.combatants[0].falls, its / decided);
    }
}

#[test]
fn one_breath_is_chosen_by_chance_and_halved_by_a_save() {
    let power = "when = 'breath', uses = 1, chance = 30, save = 'breath', saved = 'half', damage = '1d4+8'";
    let encounter = encounter(&duel(power, ""));
    // It must breathe before she hits, she must fail on 60, and the die must show 2 or more.
    let breathes = 0.3 / (1.0 - 0.7 * 0.35);
    by_both_methods(&Fight::new(&encounter), |odds| odds.wins[1], breathes * 0.6 * 0.75);
}

#[test]
fn a_spell_gets_through_only_if_the_caster_is_not_hurt() {
    let encounter = encounter(&duel("when = 'spell', uses = 2, slay = true", "").replace("hp = 1,", "hp = 99,"));
    let two_rounds = Encounter { max_rounds: 3, ..encounter };
    by_both_methods(&Fight::new(&two_rounds), |odds| odds.wins[1], 1.0 - 0.65 * 0.65);
}

#[test]
fn a_cap_picks_evenly() {
    let text = duel("when = 'breath', on = 'enemies', at_most = '1d2', slay = true", "max_rounds = 1");
    let encounter = encounter(&text.replace("hp = 10,", "hp = 10, count = 3,"));
    (0..3).for_each(|who| by_both_methods(&Fight::new(&encounter), |odds| odds.combatants[who].falls, 1.5 / 3.0));
}

#[test]
fn regeneration_needs_two_hits_running_and_a_critical_hit_is_two() {
    let text = duel("when = 'round', heal = 1", "max_rounds = 3\nhouse_rules = { critical = 10 }");
    let encounter = encounter(&text.replace("hp = 1,", "hp = 2,"));
    by_both_methods(&Fight::new(&encounter), |odds| odds.wins[0], 1.0 - 0.9f64.powi(3));
}

const TIMES: &[&str] = &[
    "when = 'hit'",
    "when = 'hit', attack = [1, 2], all_hit = true",
    "when = 'hit', first_round = true",
    "when = 'round', on = 'target', chance = 50",
    "when = 'always', on = 'enemies'",
    "when = 'breath', on = 'enemies', at_most = 1, uses = 1",
    "when = 'missile', shots = 1, uses = 1",
    "when = 'prayer', on = 'enemies', hit_dice = 3, uses = 1",
    "when = 'spell', chance = 50",
    "when = 'item', on = 'enemies', uses = 1",
];
const HARMS: &[&str] = &[
    "damage = 1, kind = 'fire'",
    "damage = 'hp', save = 'breath', saved = 'half'",
    "slay = true, save = 'poison'",
    "drain = 1",
    "flee = true, save = 'spell'",
    "condition = 'asleep'",
    "condition = 'paralysed', rounds = 1, save = 'paralysis'",
    "condition = 'charmed', until_user_falls = true",
    "condition = 'swallowed', each_round = 1, until_user_falls = true",
    "condition = 'sluggish'",
    "to_hit = -20, to_save = -10, rounds = '1d2'",
];
const OTHERS: &[&str] = &[
    "when = 'prayer', on = 'ally', uses = 1, heal = 2",
    "when = 'prayer', on = 'ally', cures = ['poison', 'paralysed']",
    "when = 'round', heal = 1, stopped_by = ['fire']",
    "when = 'spell', on = 'allies', uses = 1, condition = 'quickened', rounds = 1",
    "when = 'always', to_be_hit = -20, first_round = true",
    "when = 'attack', to_hit = -10, subdue = true",
    "when = 'hit', seize = true",
    "when = 'hold', damage = 1",
];
const BUILDS: &[&str] = &[
    "hd = 2, hp = 2",
    "hd = 2, hp = 2, max_hp = 4, magic_resistance = 30",
    "hd = 3, hp = 1, leader = true, resists = ['fire']",
    "class = 'fighter', level = 12, hp = 3",
    "class = 'cleric', level = 2, hp = 1, max_hp = 2, immune = ['asleep']",
];
const TACTICS: &[&str] = &["attack", "attack", "attack", "attack", "shoot", "crush", "tie", "wait"];
const HOUSE_RULES: &[&str] = &["", "", "", "ambush = 'a'", "morale = 50", "critical = 20", "dying = 2"];

fn file() -> impl Strategy<Value = String> {
    let harm = || (select(TIMES), select(HARMS)).prop_map(|(when, harm)| format!("{when}, {harm}"));
    let combatant = || {
        (select(BUILDS), select(TACTICS), subsequence(&["'p'", "'q'", "'r'", "'s'"][..], 0..=2)).prop_map(
            |(build, tactic, powers)| {
                let damage = if powers.contains(&"'p'") || powers.contains(&"'q'") { "1/0" } else { "1" };
                format!("{build}, ac = 7, damage = '{damage}', tactic = '{tactic}', powers = [{}]", powers.join(", "))
            },
        )
    };
    let powers = (harm(), harm(), select(OTHERS), select(OTHERS));
    (powers, [combatant(), combatant(), combatant()], select(HOUSE_RULES)).prop_map(
        |((p, q, r, s), [a, b, c], rules)| {
            format!(
                "max_rounds = 5\nhouse_rules = {{ {rules} }}\n\
             power = [{{ name = 'p', {p} }},\n{{ name = 'q', {q} }},\n{{ name = 'r', {r} }},\n{{ name = 's', {s} }}]\n\
             combatant = [{{ name = 'A', side = 'a', {a} }},\n{{ name = 'B', side = 'b', {b} }},\n\
             {{ name = 'C', side = 'b', {c} }}]"
            )
        },
    )
}

/// `AFFRAY_FUZZ=10` tries ten times as many.
fn cases(usual: u32) -> u32 {
    usual * std::env::var("AFFRAY_FUZZ").ok().and_then(|times| times.parse().ok()).unwrap_or(1)
}

#[test]
fn the_steps_are_the_round() {
    assert_steps_are_rounds(file(), cases(120));
}

#[test]
fn exact_odds_match_the_referee() {
    let checked = Cell::new(0);
    let outcome = TestRunner::new(seeded(cases(60))).run(&file(), |text| {
        checked.set(checked.get() + u32::from(exact_and_simulated_agree(&text, SMALL)));
        Ok(())
    });
    outcome.unwrap();
    assert!(4 * checked.get() > 3 * cases(60), "only {} were checked", checked.get());
}
