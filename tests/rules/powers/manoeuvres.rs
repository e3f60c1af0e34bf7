//! PrinceCon's manoeuvres. Against AC 9 a fighter of level 6 hits on 69, and a beast of 2 hit dice on 65.

use affray_fight::Fight;
use affray_fight::odds::{self, Sampling, Size, Unwatched, exact};
use affray_fight_text::input;
use affray_gate::Source;

use crate::rules::scene::{encounter, plays};

const DUEL: &str = "blue Ann, fighter 6, attack\nred Orc, monster 2, attack";

fn declaring(manoeuvre: &str) -> String {
    format!("round 1: who = 'Ann', does = 'attack', manoeuvre = '{manoeuvre}'")
}

#[test]
fn each_trades_chance_damage_and_armour_for_one_round() {
    for (manoeuvre, to_hit, damage, to_be_hit) in [
        ("defensive blow", 64, 2, 55),
        ("aimed strike", 79, 1, 65),
        ("offensive blow", 59, 5, 65),
        ("great swing", 59, 7, 80),
    ] {
        plays(
            &format!("{DUEL}\n{}", declaring(manoeuvre)),
            &[1, 3, 99, 1, 3, 99],
            &format!(
                "Ann uses {manoeuvre}; Ann hits Orc 1/{to_hit} for 3 as {damage}; Orc misses Ann 99/{to_be_hit}
                 Ann hits Orc 1/69 for 3; Orc misses Ann 99/65"
            ),
        );
    }
}

#[test]
fn a_bonus_comes_before_doubling_and_no_hit_heals() {
    let ann = |manoeuvre| format!("blue Ann, fighter 6, attack, manoeuvre = '{manoeuvre}'\nred Orc, monster 2, wait");
    plays(&ann("aimed strike"), &[9, 1], "Ann uses aimed strike; Ann hits Orc 9/79 for 1 as 0");
    plays(
        &format!("house_rules.critical = 5\n{}", ann("offensive blow")),
        &[5, 3, 60],
        "Ann uses offensive blow; Ann hits Orc 5/59 for 3 as 10\nAnn uses offensive blow; Ann misses Orc 60/59",
    );
}

#[test]
fn a_dodger_does_not_strike_and_needs_nobody_in_reach() {
    plays(
        &format!("{DUEL}\n{}", declaring("dodge")),
        &[46, 99, 99],
        "Ann uses dodge; Orc misses Ann 46/45\nAnn misses Orc 99/69; Orc misses Ann 99/65",
    );
    // She is still at long range in the second round.
    plays(
        &format!(
            "field = 'open'\ndistance = 130\nblue Ann, fighter 6, attack\nred Orc, monster 2, shoot\n{}",
            declaring("dodge")
        ),
        &[36, 56],
        "Ann uses dodge; Orc misses Ann 36/35\nOrc misses Ann 56/55; Ann closed 90 to 40",
    );
}

#[test]
fn a_sweep_goes_at_the_next_two_whom_he_can_reach() {
    let scene = |field: &str| {
        format!(
            "field = '{field}'
             blue Ann, fighter 6, wait, damage = '1d6'
             red Orc, monster 2, wait, count = 4
             red Boss, monster 2, wait, rank = 'back'
             round 1: who = 'Ann', does = 'attack', manoeuvre = 'sweep', target = 'Orc 1'"
        )
    };
    let three =
        "Ann uses sweep; Ann hits Orc 1 39/39 for 5 as 2; Ann misses Orc 2 40/39; Ann hits Orc 3 1/39 for 4 as 1";
    plays(&scene("corridor"), &[39, 5, 40, 1, 4], three);
    plays(&scene("doorway"), &[40], "Ann uses sweep; Ann misses Orc 1 40/39");
    let from_the_last = |field| scene(field).replace("'Orc 1'", "'Orc 4'");
    let told = |second, third| {
        format!("Ann uses sweep; Ann misses Orc 4 40/39; Ann misses {second} 40/39; Ann misses {third} 40/39")
    };
    plays(&from_the_last("open"), &[40; 3], &told("Orc 1", "Orc 2"));
    plays(&from_the_last("brawl"), &[40; 3], &told("Boss", "Orc 1"));
}

#[test]
fn a_disarm_costs_an_armed_victim_his_next_round() {
    // With a weapon the orc hits on 53.
    plays(
        &format!("{DUEL}, armed = true\n{}", declaring("disarm")),
        &[39, 64, 99, 99, 99],
        "Ann uses disarm; Ann hits Orc 39/39; Orc disarmed for 1; Orc misses Ann 64/63
         Orc idle; Ann misses Orc 99/69; disarmed ends
         Ann misses Orc 99/69; Orc misses Ann 99/53",
    );
    plays(
        &format!("{DUEL}\n{}", declaring("disarm")),
        &[39, 76, 99, 99],
        "Ann uses disarm; Ann hits Orc 39/39; Orc unaffected; Orc misses Ann 76/75
         Ann misses Orc 99/69; Orc misses Ann 99/65",
    );
}

#[test]
fn a_drain_takes_the_manoeuvre_with_the_level() {
    plays(
        "blue Ann, fighter 6, attack, manoeuvre = 'great swing', hp = 30
         red Orc, monster 2, wait
         round 1: who = 'Ann', power = 'level drain'
         round 2: who = 'Ann', does = 'attack', manoeuvre = 'sweep'",
        &[99, 99],
        "Ann at level 5 with 25/25; Ann misses Orc 99/65\nAnn overruled (Untrained); Ann misses Orc 99/65",
    );
}

#[test]
fn only_fighters_of_the_level_may() {
    let read = |who: &str, rest: &str| {
        let text = format!(
            "combatant = [{{ name = 'Ann', side = 'a', hp = 9, ac = 9, damage = 1, {who} }}, {{ monster = 'orc', side = 'b' }}]\n{rest}"
        );
        input::encounter::read(&Source::new("", &text)).err().map(|it| it.to_string()).unwrap_or_default()
    };
    let declared = "round = [{ declare = [{ who = 'Ann', manoeuvre = 'aimed strike' }] }]";
    for (who, may) in [
        ("class = 'fighter', level = 4", true),
        ("class = 'fighter/mage', level = 4", true),
        ("class = 'fighter', level = 3", false),
        ("class = 'cleric', level = 9", false),
        ("hd = 9", false),
    ] {
        for faults in [read(who, declared), read(&format!("{who}, manoeuvre = 'aimed strike'"), "")] {
            assert!(
                if may { faults.is_empty() } else { faults.contains("for fighters of level 4 or more") },
                "{who}: {faults}"
            );
        }
    }
    assert!(read("hd = 1, manoeuvre = 'fireball'", "").contains("is not a manoeuvre"));
    assert!(read("hd = 1, manoeuvre = 'parry, subdue'", "").contains("only one manoeuvre"));
}

#[test]
fn exact_odds_know_each_of_them() {
    let odds_of = |scene: &str| exact::odds(&Fight::new(&encounter(scene)), exact::Budget::FULL).unwrap();
    let close =
        |found: f64, expected: f64, within: f64| assert!((found - expected).abs() < within, "{found}, {expected}");
    let in_one_round = |manoeuvre: &str, orcs: &str| {
        odds_of(&format!(
            "max_rounds = 1\nblue Ann, fighter 6, attack, hp = 1, manoeuvre = '{manoeuvre}'\nred Orc, monster 2, {orcs}"
        ))
    };
    // A d6 and 4 fells 8 hit points half the time, and a d6 less 3 fells 1 as often.
    close(in_one_round("great swing", "wait, hp = 8").wins[0], 0.59 / 2.0, 1e-9);
    close(in_one_round("sweep", "wait, hp = 1, count = 3").wins[0], (0.39f64 / 2.0).powi(3), 1e-9);
    close(in_one_round("dodge", "attack").wins[1], 0.45, 1e-9);
    // She lives through the first round on 37%, and then the second if he was disarmed or misses.
    let disarm = format!(
        "max_rounds = 2\nblue Ann, fighter 6, wait, hp = 1, damage = 1\nred Orc, monster 2, attack, armed = true\n{}",
        declaring("disarm")
    );
    close(odds_of(&disarm).stopped, 0.37 * (0.39 + 0.61 * 0.47), 1e-9);

    for manoeuvre in ["dodge", "sweep", "disarm", "defensive blow"] {
        let scene = format!(
            "field = 'corridor'\nmax_rounds = 5
             blue Ann, fighter 6, attack, hp = 3, manoeuvre = '{manoeuvre}'
             blue Bo, fighter 1, attack, hp = 1
             red Orc, monster 1, attack, hp = 2, count = 2, armed = true, damage = '1d2'"
        );
        let sampling = Sampling { size: Size::Trials(20_000), seed: 1 };
        let (exact, sampled) = (odds_of(&scene), odds::simulate(&Fight::new(&encounter(&scene)), sampling, &Unwatched));
        close(sampled.wins[0], exact.wins[0], 0.015);
        close(sampled.mean_rounds(), exact.mean_rounds(), 0.05);
    }
}
