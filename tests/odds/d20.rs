//! Exact odds under side initiative, against duels worked by hand. A side is first 15 times in 36, and ties 6.

use affray_fight::Fight;
use affray_fight::odds::Odds;
use affray_fight::odds::exact::{self, Budget};

use crate::odds::random::{SMALL, exact_and_simulated_agree};
use crate::odds::{FIGHTS, assert_close, encounter};

const FIRST: f64 = 15.0 / 36.0;
const TIE: f64 = 6.0 / 36.0;

/// Ann needs 12, and the orc needs 15.
const ANN: f64 = 0.45;
const ORC: f64 = 0.30;

fn duel(top: &str, ann: &str, orc: &str) -> Odds {
    let text = format!(
        "rules = 'd20'\n{top}\ncombatant = [
           {{ name = 'Ann', side = 'a', class = 'fighter', level = 4, ac = 4, {ann} }},
           {{ name = 'Orc', side = 'b', hd = 1, ac = 5, {orc} }}]"
    );
    exact::odds(&Fight::new(&encounter(&text)), Budget::FULL).unwrap()
}

/// The chances that a round is won by Ann, is won by the orc, and fells both, if any hit fells.
fn round() -> [f64; 3] {
    [ANN * (FIRST + (1.0 - FIRST) * (1.0 - ORC)), ORC * (FIRST + (1.0 - FIRST) * (1.0 - ANN)), TIE * ANN * ORC]
}

const ENDS: f64 = 1.0 - (1.0 - ANN) * (1.0 - ORC);

#[track_caller]
fn assert_ends(odds: &Odds, expected: [f64; 3]) {
    for (found, expected) in [odds.wins[0], odds.wins[1], odds.all_fell].into_iter().zip(expected) {
        assert_close(found, expected, 1e-10);
    }
}

#[test]
fn one_hit_fells_either() {
    // Even 1d4-3 does 1.
    for field in ["field = 'brawl'", "field = 'open'"] {
        let odds = duel(field, "hp = 1, damage = '1d8'", "hp = 1, damage = '1d4-3'");
        assert_ends(&odds, round().map(|chance| chance / ENDS));
        assert_close(odds.mean_rounds(), 1.0 / ENDS, 1e-9);
    }
}

#[test]
fn a_two_handed_sword_is_always_second() {
    let odds = duel("", "hp = 1, weapon = 'two-handed sword'", "hp = 1, damage = '1d6'");
    assert_ends(&odds, [(1.0 - ORC) * ANN / ENDS, ORC / ENDS, 0.0]);
}

#[test]
fn the_orc_needs_two_hits() {
    // Ann's first hit in a round fells him whatever the order, since his first cannot stop her.
    let [wins, loses, both] = round().map(|chance| chance / ENDS);
    let wounded = (1.0 - ANN) * ORC / ENDS;
    let odds = duel("", "hp = 2, damage = '1d8'", "hp = 1, damage = 1");
    assert_ends(&odds, [ANN / ENDS + wounded * wins, wounded * loses, wounded * both]);
}

#[test]
fn whoever_runs_up_takes_the_first_blow() {
    // From 50 feet, the first to move cannot strike and the other can. On a tie each goes 25, and both strike.
    let [wins, loses, both] = round().map(|chance| chance / ENDS);
    let goes_on = FIRST * (1.0 - ANN) + FIRST * (1.0 - ORC) + TIE * (1.0 - ENDS);
    let odds = duel("field = 'open'\ndistance = 50", "hp = 1, damage = 1", "hp = 1, damage = 1");
    let first = [FIRST * ANN + TIE * ANN * (1.0 - ORC), FIRST * ORC + TIE * ORC * (1.0 - ANN), TIE * ANN * ORC];
    assert_ends(&odds, [first[0] + goes_on * wins, first[1] + goes_on * loses, first[2] + goes_on * both]);
}

#[test]
fn the_small_fights_agree_with_the_referee() {
    let budget = Budget { states: 30 * SMALL.states, moves: 30 * SMALL.moves };
    let agreed = FIGHTS.iter().filter(|text| exact_and_simulated_agree(&format!("rules = 'd20'\n{text}"), budget));
    assert!(agreed.count() >= 6);
}
