//! How well combatants play when left to themselves, and what that costs.

mod fights;
mod foresight;

use affray_fight::odds::Unwatched;
use affray_fight::odds::goal::Goal;
use affray_fight::odds::matters::{Change, Study};
use affray_fight::{Encounter, Side, Targeting};
use fights::FIGHTS;
use rayon::prelude::*;

use crate::{Done, at_random, median, per_round, race, report};

const TRIALS: u64 = 10_000;

pub fn costs() -> Done {
    let mut ratios = Vec::new();
    for fight in FIGHTS.into_iter().step_by(3) {
        let (name, sensible) = fights::even(fight)?;
        let random = at_random(&sensible);
        let (sensible, random) = race(3, || per_round(&sensible), || per_round(&random))?;
        println!("{name:<28} {sensible:.0} ns a round; at random {random:.0}; ratio {:.2}", sensible / random);
        ratios.push(sensible / random);
    }
    let most = ratios.iter().copied().fold(0.0, f64::max);
    report(
        "a sensible round",
        &format!("median ratio {:.2}, most {most:.2}", median(ratios)),
        "at most 3",
        most <= 3.0,
    );
    Ok(())
}

/// Set `NO_FORESIGHT` to leave out the slow half.
pub fn strength() -> Done {
    let looks_ahead = std::env::var_os("NO_FORESIGHT").is_none();
    let (mut by_order, mut by_foresight) = (Vec::new(), Vec::new());
    for fight in FIGHTS {
        let (name, encounter) = fights::even(fight)?;
        let sides = [Side(0), Side(1)];
        let ahead: Vec<f64> =
            sides.par_iter().map(|&it| if looks_ahead { foresight::gain(&encounter, it) } else { 0.0 }).collect();
        for (side, ahead) in sides.into_iter().zip(ahead) {
            let (chance, gain, order) = best_order(&encounter, side)?;
            let is_mindless =
                encounter.combatants.iter().any(|it| it.side == side && it.targeting == Targeting::Nearest);
            let (chance, side) = (100.0 * chance, if is_mindless { "mindless" } else { encounter.side_name(side) });
            println!(
                "{name:<28} {side:<8} {chance:4.1}%  ahead {:+5.1}  best order {:+5.1}  {order}",
                100.0 * ahead,
                100.0 * gain
            );
            // The mindless are meant to play badly.
            if !is_mindless {
                by_order.push(100.0 * gain);
                by_foresight.push(100.0 * ahead);
            }
        }
    }
    let most = |gains: &[f64]| gains.iter().copied().fold(f64::MIN, f64::max);
    let (order, ahead) = (most(&by_order), median(by_foresight.clone()));
    let over = by_order.iter().filter(|&&gain| gain > 3.0).count();
    report("a simple order", &format!("gains {order:.1} points at most; {over} over 3"), "at most 3", order <= 3.0);
    report(
        "looking ahead",
        &format!("gains a median of {ahead:.1} points, {:.1} at most", most(&by_foresight)),
        "median 5",
        ahead <= 5.0,
    );
    Ok(())
}

/// A side's chance, and what it gains by the best of the orders that `matters` tries.
fn best_order(encounter: &Encounter, side: Side) -> Done<(f64, f64, String)> {
    let is_an_order = |change: &Change| matches!(*change, Change::Targets(own, _) | Change::Tactic(own, _) | Change::NoPower(own, _) if own == side);
    let mut study = Study::of_some(encounter, &Goal::winning(encounter, side), 1, is_an_order)?;
    study.play(TRIALS, &Unwatched);
    let usual = study.cases.as_it_is().goal.probability;
    let orders = study
        .cases
        .ranked()
        .into_iter()
        .map(|(change, figures)| (figures.goal.probability - usual, format!("{change:?}")));
    let (gain, order) = orders.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    Ok((usual, gain, order))
}
