use std::convert::Infallible;

use affray_dice::{Interval, Seeded, Silent};
use affray_fight::odds::balance::{self, Aim};
use affray_fight::odds::exact::{self, Budget};
use affray_fight::odds::goal::{Goal, HowMany, Way};
use affray_fight::odds::{self, Sampling, Size, Unwatched};
use affray_fight::{Ending, Fate, Fight, Id, Plight, Side};
use affray_gate::output::chance;

use crate::odds::{FIGHTS, assert_close, at_random, encounter};

#[test]
fn one_seed_gives_the_same_figures_on_any_number_of_threads() {
    let encounter = encounter(FIGHTS[5]);
    for size in [Size::Trials(5001), Size::Precision(0.01)] {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| odds::simulate(&Fight::new(&encounter), Sampling { size, seed: 9 }, &Unwatched))
        });
        assert_eq!(one, three);
    }
}

#[test]
fn precision_is_reached_without_much_waste() {
    let encounter = encounter(FIGHTS[6]);
    let odds = odds::simulate(&Fight::new(&encounter), Sampling { size: Size::Precision(0.01), seed: 2 }, &Unwatched);
    let margin = odds.interval(odds.wins[0]).unwrap().margin();
    assert!((0.008..=0.01).contains(&margin), "{margin}");
}

#[test]
fn a_found_seed_replays_that_way() {
    let encounter = encounter(&at_random(&FIGHTS[3].replace(r#", target = "weakest""#, "")));
    let first = |plight| Way::Fares(HowMany::All, vec![Id(0)], vec![plight]);
    let find = |ways, trials| Goal { text: String::new(), ways }.find(&Fight::new(&encounter), 5, trials);
    let seed = find(vec![Way::Ends(Ending::Won(Side(0))), first(Plight::Dead)], 10_000).unwrap();
    let mut fight = Fight::new(&encounter);
    let Ok(outcome) = fight.play(&mut Seeded::new(seed), &mut Silent);
    assert!(seed < 1 << 53);
    assert_eq!((outcome.ending, fight[Id(0)].fate), (Ending::Won(Side(0)), Fate::Fallen));
    assert_eq!(find(vec![first(Plight::Tied)], 100), None);
}

#[test]
fn long_fights_get_fewer_trials() {
    let trials = |hp: u32| {
        odds::usual_trials(&encounter(&at_random(&format!(
            r#"combatant = [
              {{ name = "A", side = "a", hd = 1, hp = {hp}, count = 5, ac = 5, damage = "1d6" }},
              {{ name = "B", side = "b", hd = 1, hp = {hp}, count = 5, ac = 5, damage = "1d6" }},
            ]"#
        ))))
    };
    // Ten who last the full thousand rounds take 10,000 turns a fight.
    assert_eq!([trials(5), trials(9000)], [1_000_000, 20_000]);
}

#[test]
fn dice_count_toward_the_work() {
    let trials = |damage: &str| {
        let damage = [damage; 30].join("/");
        odds::usual_trials(&encounter(&format!(
            r#"combatant = [
              {{ name = "A", side = "a", hd = 9, hp = 9, ac = 9, damage = "{damage}" }},
              {{ name = "B", side = "b", hd = 9, hp = 9, ac = 9, damage = "{damage}" }},
            ]"#
        )))
    };
    // One round of 60,060 dice counts as 30,030 turns, of the 400 million that there are.
    assert_eq!([trials("1d6"), trials("1000d1000000")], [1_000_000, 10_000]);
}

#[test]
fn intervals_are_wilsons() {
    let Interval(low, high) = Interval::of_chance(0.5, 100);
    assert_close(low, 0.4038, 1e-4);
    assert_close(high, 0.5962, 1e-4);
    assert_close(Interval::of_chance(0.0, 100).1, 0.0370, 1e-4);
}

#[test]
fn a_sampled_figure_is_never_nothing_or_everything() {
    let shown = |share, trials| chance::sampled(share, Interval::of_chance(share, trials));
    assert_eq!([shown(0.0, 100), shown(1.0, 100)], ["<3.7%", ">96.3%"]);
    assert_eq!([shown(1e-6, 1_000_000), shown(1.0, 1_000_000)], ["<0.01%", ">99.99%"]);
}

#[test]
fn balancing_finds_what_trying_every_value_finds() {
    let odds_at = |hp: u32| {
        let duel = encounter(&format!(
            r#"combatant = [
              {{ name = "A", side = "a", hd = 3, hp = {hp}, ac = 5, damage = "1d6" }},
              {{ name = "B", side = "b", hd = 3, hp = 20, ac = 5, damage = "1d8" }},
            ]"#
        ));
        Ok::<_, Infallible>(exact::odds(&Fight::new(&duel), Budget::FULL).unwrap())
    };
    for (side, chance, bracketed) in [(0, 0.5, true), (1, 0.9, true), (0, 0.99, false), (0, 0.0, false)] {
        let miss = |hp: &u32| (odds_at(*hp).unwrap().wins[side] - chance).abs();
        let best = (1..=40).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap();
        let Ok(found) =
            balance::search(1..=40, Aim { chance, more_helps: Some(side == 0) }, odds_at, |odds| odds.wins[side]);
        assert_eq!((found.best, found.bracketed), (best, bracketed));
    }
}
