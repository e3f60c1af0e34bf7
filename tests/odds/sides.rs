//! The fast path for two sides in a melee: worked by hand, and against the chain and the referee.

use std::cell::Cell;

use affray_fight::odds::exact::{self, Budget, TooLarge};
use affray_fight::{Fight, Id};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::odds::encounter;
use crate::odds::exact::assert_same;
use crate::odds::random::{SMALL, assert_steps_are_rounds, exact_and_simulated_agree, seeded};
use crate::odds::standing_orders::by_both_methods;

/// She hits AC 6 on 50, and nobody here can hit her.
const ANN: &str = "{ name = 'Ann', side = 'a', class = 'fighter', level = 5, hp = 9, ac = -9, damage = 1 }";

#[test]
fn the_broken_are_struck_once_as_they_run() {
    // The first fall shakes the other, who stands on 7 or less, which is 58%. A runner is hit on 60.
    let rats =
        "{ name = 'Rat', side = 'b', hd = 1, hp = 1, count = 2, ac = 6, damage = 1, morale = 7, target = 'nearest' }";
    for (field, gets_away) in [("open", 0.4), ("brawl", 1.0)] {
        let encounter = encounter(&format!("field = '{field}'\ncombatant = [{ANN}, {rats}]"));
        let fight = Fight::new(&encounter);
        by_both_methods(&fight, |odds| odds.combatants[1].flees, 0.42 * gets_away / 2.0);
        by_both_methods(&fight, |odds| odds.wins[0], 1.0);
    }
}

#[test]
fn the_weaker_of_two_twins_is_struck_first() {
    // Each has 1 or 2 hit points, so three times in four there is one whom a single hit fells.
    let rats = "{ name = 'Rat', side = 'b', hd = '1/4', count = 2, ac = 6, tactic = 'wait' }";
    let encounter = encounter(&format!("max_rounds = 1\ncombatant = [{ANN}, {rats}]"));
    assert_eq!(encounter[Id(1)].hp, None);
    by_both_methods(&Fight::new(&encounter), |odds| odds.combatants[2].falls, 0.5 * 0.75 / 2.0);
}

fn files() -> impl Strategy<Value = String> {
    let group = || {
        let builds = ["hd = '1/4'", "hd = 3, hp = 2", "hd = 6, hp = 3", "class = 'fighter', level = 7, hp = 2"];
        let targets = ["sensible", "sensible", "sensible", "weakest", "nearest", "random"];
        let quirks = [
            "",
            "",
            "morale = 7,",
            "morale = 7,",
            "morale = 9, leader = true,",
            "morale = 5, move = 0,",
            "needs_plus = 1,",
        ];
        (
            select(builds.to_vec()),
            select(targets.to_vec()),
            select(quirks.to_vec()),
            select(&["1", "1", "1d2", "1/1"][..]),
        )
            .prop_map(|(build, target, quirk, damage)| {
                format!("{build}, {quirk} target = '{target}', ac = 7, damage = '{damage}'")
            })
    };
    let rules = select(&["", "", "", "flee_at = '50%'", "max_attackers = 1", "ambush = 'b'", "critical = 10"][..]);
    let (field, counts) = (select(&["open", "brawl"][..]), select(&[(1, 1), (1, 2), (1, 2), (2, 1)][..]));
    ([group(), group(), group()], field, counts, rules).prop_map(|([a, b, c], field, (first, second), rules)| {
        format!(
            "field = '{field}'\nmax_rounds = 6\nhouse_rules = {{ {rules} }}\ncombatant = [\n\
             {{ name = 'A', side = 'a', count = {first}, {a} }},\n{{ name = 'B', side = 'b', count = {second}, {b} }},\n\
             {{ name = 'C', side = 'a', {c} }},\n]"
        )
    })
}

#[test]
fn it_agrees_with_the_chain_and_with_the_referee() {
    let checked = Cell::new(0);
    let outcome = TestRunner::new(seeded(60)).run(&files(), |text| {
        let encounter = encounter(&text);
        let fast = exact::odds(&Fight::new(&encounter), Budget::FULL).unwrap();
        if let Ok(chain) = exact::by_chain(&Fight::new(&encounter), Budget { moves: 100_000, ..SMALL }) {
            assert_same(&fast, &chain);
            checked.set(checked.get() + u32::from(fast.method != chain.method));
        }
        prop_assert!(exact_and_simulated_agree(&text, Budget::FULL));
        Ok(())
    });
    outcome.unwrap();
    assert!(checked.get() > 30, "only {} were checked", checked.get());
}

#[test]
fn the_steps_are_the_round_with_foes_and_morale() {
    assert_steps_are_rounds(
        files().prop_map(|it| it.replace("1d2", "1").replace("1/1", "1").replace("hd = '1/4'", "hd = 1, hp = 1")),
        24,
    );
}

#[test]
fn it_matters_which_twin_falls_when_they_have_different_foes() {
    // One hit is enough for the mage, so the second rat goes for the fighter.
    let encounter = encounter(
        "combatant = [
          { name = 'M', side = 'a', class = 'mage', level = 1, hp = 1, ac = 9, damage = 2 },
          { name = 'F', side = 'a', class = 'fighter', level = 2, hp = 3, ac = 5, damage = 1 },
          { name = 'Rat', side = 'b', hd = '1/4', count = 3, ac = 7, damage = 1, morale = 8 },
        ]",
    );
    let [fast, chain] = [exact::odds, exact::by_chain].map(|it| it(&Fight::new(&encounter), Budget::FULL).unwrap());
    assert_same(&fast, &chain);
}

#[test]
fn the_usual_fights_fit_and_a_larger_one_is_refused() {
    let fighter = "{ name = 'A', side = 'a', class = 'fighter', level = 6, hp = 34, ac = 4, damage = '1d8+1' }";
    let cleric = "{ name = 'C', side = 'a', class = 'cleric', level = 5, hp = 22, ac = 3, damage = '1d6' }";
    let odds = |rest: String| {
        // Whether it fits does not depend on the rounds, which take most of the time.
        let text = format!("field = 'open'\nmax_rounds = 1\ncombatant = [{fighter}, {rest}]");
        exact::odds(&Fight::new(&encounter(&text)), Budget::FULL).map(|_| ())
    };
    assert_eq!(odds("{ monster = 'orc', side = 'b', count = 6 }".into()), Ok(()));
    assert_eq!(odds(format!("{cleric}, {{ monster = 'ogre', side = 'b', count = 2 }}")), Ok(()));
    assert_eq!(odds(format!("{cleric}, {{ monster = 'ogre', side = 'b', count = 6 }}")), Err(TooLarge));
}
