//! Odds on a field: worked by hand, and exact against simulated.

use std::cell::Cell;

use affray_fight::odds::exact::{self, Budget};
use affray_fight::odds::{self, Method, Odds, Sampling, Size, Unwatched};
use affray_fight::{Encounter, Fight};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::odds::random::{SMALL, assert_steps_are_rounds, exact_and_simulated_agree, seeded};
use crate::odds::{assert_close, encounter};

const SAMPLING: Sampling = Sampling { size: Size::Trials(20_000), seed: 1 };
/// He hits AC 6 on 50, and falls to any hit.
const MAN: &str = "class = 'fighter', level = 5, hp = 1, ac = 6, damage = 1";

/// Checks both methods against the first side's chance and the mean rounds.
#[track_caller]
fn assert_odds(text: &str, wins: f64, rounds: f64) {
    let encounter = encounter(text);
    let exact = exact::odds(&Fight::new(&encounter), Budget::FULL).unwrap();
    assert_close(exact.wins[0], wins, 1e-10);
    assert_close(exact.mean_rounds(), rounds, 1e-9);
    let sampled = odds::simulate(&Fight::new(&encounter), SAMPLING, &Unwatched);
    assert_close(sampled.wins[0], wins, 0.015);
    assert_close(sampled.mean_rounds(), rounds, 0.04);
}

#[test]
fn a_duel_that_opens_at_a_distance() {
    // In melee a round ends it 3 times in 4, and each wins one of those three.
    let duel = |distance, tactic| {
        format!(
            "field = 'open'\ndistance = '{distance}'
             combatant = [{{ name = 'A', side = 'a', {MAN}, tactic = '{tactic}' }}, {{ name = 'B', side = 'b', {MAN} }}]"
        )
    };
    assert_odds(&duel("180", "attack"), 1.0 / 3.0, 1.0 + 4.0 / 3.0);
    assert_odds(&duel("1d2x180", "attack"), 1.0 / 3.0, 1.5 + 4.0 / 3.0);
    // The archer has a shot at long range, on 40, and one at short, on 45.
    let both_miss = 0.6 * 0.55;
    assert_odds(&duel("180", "shoot"), 1.0 - both_miss * 2.0 / 3.0, 1.0 + 0.6 + both_miss * 4.0 / 3.0);
}

#[test]
fn one_who_holds_a_doorway_fights_one_duel_after_another() {
    let text = format!(
        "field = 'doorway'\ncombatant = [{{ name = 'A', side = 'a', {MAN} }}, {{ name = 'B', side = 'b', count = 3, {MAN} }}]"
    );
    assert_odds(&text, 1.0 / 27.0, (1.0 + 1.0 / 3.0 + 1.0 / 9.0) * 4.0 / 3.0);
}

#[test]
fn those_who_go_round_strike_from_the_second_round_at_ten_more() {
    // The two in front can never hit, so only the third matters, and only the mage can be hit by him.
    let text = "field = 'open'\nmax_rounds = 2\ncombatant = [
        { name = 'B', side = 'b', class = 'fighter', level = 5, hp = [9, 9, 1], count = 3, ac = 6, damage = 1, target = 'M' },
        { name = 'A', side = 'a', class = 'fighter', level = 5, hp = 1, ac = -9, tactic = 'wait' },
        { name = 'M', side = 'a', class = 'mage', level = 1, hp = 1, ac = 6, tactic = 'wait' }]";
    let odds = exact::odds(&Fight::new(&encounter(text)), Budget::FULL).unwrap();
    assert_close(odds.combatants[4].falls, 0.6, 1e-12);
}

#[test]
fn a_hurt_man_gives_way_in_exact_odds_as_in_play() {
    // A is the tougher, so he begins in the door. The third hit leaves him 2 of his 8, and C has over twice that.
    let text = "field = 'doorway'\nmax_rounds = 4\ncombatant = [
        { name = 'A', side = 'a', class = 'fighter', level = 1, hp = 8, ac = 6, damage = 1 },
        { name = 'C', side = 'a', class = 'fighter', level = 1, hp = 7, ac = 6, damage = 1 },
        { name = 'B', side = 'b', class = 'fighter', level = 5, hp = 9, ac = 6, damage = 2 }]";
    let odds = exact::odds(&Fight::new(&encounter(text)), Budget::FULL).unwrap();
    assert_close(odds.combatants[1].hp_left, 7.0 - 2.0 * 0.5f64.powi(4), 1e-12);
}

fn hero_and(field: &str, rest: &str) -> Encounter {
    let hero = "{ name = 'A', side = 'a', class = 'fighter', level = 6, hp = 20, ac = 4, damage = '1d8' }";
    encounter(&format!("field = '{field}'\ncombatant = [{hero}, {rest}]"))
}

fn estimate(encounter: &Encounter) -> Odds {
    odds::estimate(&Fight::new(encounter), SAMPLING, &Unwatched)
}

#[test]
fn a_field_with_no_bearing_has_the_exact_odds_of_a_brawl() {
    let six = "{ name = 'Rat', side = 'b', hd = '1/2', count = 6, ac = 7, damage = '1d3' }";
    let open = estimate(&hero_and("open", six));
    assert!(matches!(open.method, Method::Chain { .. }));
    assert_eq!(open, estimate(&hero_and("brawl", six)));
}

#[test]
fn a_long_queue_is_answered_exactly_with_its_hit_points_rolled_late() {
    let queue = hero_and("doorway", "{ name = 'Orc', side = 'b', hd = 1, count = 12, ac = 6, damage = '1d6' }");
    let (exact, sampled) = (estimate(&queue), odds::simulate(&Fight::new(&queue), SAMPLING, &Unwatched));
    assert!(matches!(exact.method, Method::Chain { .. }));
    assert_close(exact.wins[0], sampled.wins[0], 0.005);
    exact.combatants.iter().zip(&sampled.combatants).for_each(|(a, b)| assert_close(a.hp_left, b.hp_left, 0.08));
}

fn files() -> impl Strategy<Value = String> {
    let builds = ["hd = '1/4'", "hd = 3, hp = 2", "hd = 5, hp = 2, size = 2", "class = 'mage', level = 9, hp = 1"];
    let ways = [
        "",
        "",
        "tactic = 'shoot',",
        "tactic = 'stand', weapon = 'spear',",
        "weapon = 'spear',",
        "weapon = 'mace', missile = 'sling',",
        "tactic = 'chase', move = 50,",
        "tactic = 'crush',",
        "powers = [{ name = 'pop', when = 'spell', on = 'enemies', uses = 1, damage = 1, range = 30, area = 'radius 5' }],",
        "powers = [{ name = 'rush', when = 'hit', first_round = true, damage = 1 }],",
    ];
    let posts = [
        "",
        "",
        "",
        "rank = 'back',",
        "from_behind = true,",
        "out_of_reach = true,",
        "fly = 40,",
        "distance = 100,",
        "cover = 20,",
        "morale = 7,",
        "target = 'random',",
        "target = 'nearest',",
    ];
    let one = move || {
        (select(builds.to_vec()), select(ways.to_vec()), select(posts.to_vec()))
            .prop_map(|(build, way, post)| format!("{build}, {way} {post} ac = 7, damage = 1"))
    };
    let grounds = (select(&["open", "corridor", "doorway"][..]), select(&["0", "0", "60", "1d2x100"][..]));
    let extras = select(
        &[
            "",
            "",
            "house_rules = { flee_at = '1/3' }",
            "house_rules = { max_attackers = 1 }",
            "round = [{ declare = [{ who = 'A', does = 'withdraw' }] }]",
            "round = [{ declare = [{ who = 'A', does = 'flee' }] }]",
            "round = [{ number = 2, gm = [{ who = 'C', move = 'round' }] }]",
        ][..],
    );
    ([one(), one(), one()], grounds, 1..=3, extras).prop_map(|([a, b, c], (field, distance), count, extra)| {
        format!(
            "field = '{field}'\ndistance = '{distance}'\nmax_rounds = 4\n{extra}\ncombatant = [\n\
             {{ name = 'A', side = 'a', {a} }},\n{{ name = 'B', side = 'b', count = {count}, {b} }},\n\
             {{ name = 'C', side = 'a', {c} }},\n]"
        )
    })
}

#[test]
fn exact_and_simulated_agree_on_random_fields() {
    let checked = Cell::new(0);
    let outcome = TestRunner::new(seeded(120)).run(&files(), |text| {
        checked.set(checked.get() + u32::from(exact_and_simulated_agree(&text, SMALL)));
        Ok(())
    });
    outcome.unwrap();
    assert!(checked.get() > 80, "only {} were checked", checked.get());
}

#[test]
fn the_steps_are_the_round_on_a_field() {
    assert_steps_are_rounds(files(), 60);
}
