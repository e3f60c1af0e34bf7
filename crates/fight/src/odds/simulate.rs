//! The referee, run many times with nobody listening.
//!
//! Each trial has a seed of its own, so threads cannot change the figures and any trial replays.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use affray_dice::{Interval, Seeded, Silent};
use rayon::prelude::*;

use super::counts::Counts;
use super::{Odds, deadlock, goal};
use crate::{Encounter, Features, Fight, Outcome};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Trials(u64),
    /// Until every ending's 95% interval is within this much either way.
    Precision(f64),
}

/// About a second's work: a round number from a thousand to a million. A fight so long that a
/// thousand would take over ten seconds gets fewer.
///
/// A few fights are played to see how long they last. Their turns and dice are counted, not timed,
/// so that a seed gives the same figures on any machine.
pub fn usual_trials(encounter: &Encounter) -> u64 {
    const TURNS: u64 = 400_000_000;
    let (start, combatants) = (Fight::new(encounter), encounter.combatants.len() as u64);
    // Ranks, grappling and powers take several times as long as a blind blow, and weighing a choice longer still.
    let slow = if start.features().any_of(Features::SENSE) { 12 } else { 6 };
    let turns_a_round = combatants * if start.is_free_for_all() { 1 } else { slow };
    // A turn has a few dice. Beyond those, two dice take about as long as a turn.
    let per_round = turns_a_round.max(encounter.dice_in_a_round() / 2);
    let (mut fight, mut played, mut turns) = (start.clone(), 0, 0);
    while played < 32 && turns < TURNS / 1000 {
        turns += per_round * u64::from(goal::play(&mut fight, &start, Seeded::nth_seed(0, played)).rounds);
        played += 1;
    }
    let round_numbers = (0..=6).rev().flat_map(|power| [5, 2, 1].map(|digit| digit * 10u64.pow(power)));
    let affordable = |&trials: &u64| trials * turns <= TURNS * played * if trials > 1000 { 1 } else { 10 };
    round_numbers.filter(|&trials| trials <= 1_000_000).find(affordable).unwrap_or(1)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    pub size: Size,
    pub seed: u64,
}

/// Whoever is waiting for a long job.
pub trait Progress: Sync {
    /// The job is now expected to be this long in all.
    fn expect(&self, total: u64);
    fn advance(&self, done: u64);
}

#[derive(Clone, Copy, Debug)]
pub struct Unwatched;

impl Progress for Unwatched {
    fn expect(&self, _: u64) {}
    fn advance(&self, _: u64) {}
}

/// Runs on the current rayon pool.
pub fn simulate(start: &Fight<'_>, sampling: Sampling, progress: &dyn Progress) -> Odds {
    if let Some(odds) = deadlock::odds(start) {
        return odds;
    }
    let (encounter, seed) = (start.encounter(), sampling.seed);
    let precision = match sampling.size {
        Size::Trials(trials) => return run(start, seed, 0..trials.max(1), progress).odds(encounter, seed),
        Size::Precision(precision) => precision,
    };
    let (mut counts, mut wave) = (Counts::new(encounter), 0..1000);
    loop {
        counts = counts.plus(run(start, seed, wave.clone(), progress));
        let odds = counts.odds(encounter, seed);
        let chances = odds.wins.iter().copied().chain([odds.all_fell, odds.all_fled, odds.stopped, odds.no_winner()]);
        let widest = chances.map(|chance| Interval::of_chance(chance, wave.end).margin()).fold(0.0, f64::max);
        if widest <= precision {
            return odds;
        }
        // An early guess at the trials needed is rough, so it is trusted only so far.
        let growth = (1.02 * (widest / precision).powi(2)).min(100.0);
        wave = wave.end..((wave.end as f64 * growth) as u64).next_multiple_of(1000);
    }
}

fn run(start: &Fight<'_>, seed: u64, trials: Range<u64>, progress: &dyn Progress) -> Counts {
    progress.expect(trials.end);
    let encounter = start.encounter();
    let batch = (20_000 / encounter.combatants.len().max(1) as u64).clamp(1, (trials.end - trials.start).div_ceil(16));
    let next = AtomicU64::new(trials.start);
    let worker = |_| {
        let (mut fight, mut brawl, mut counts) = (start.clone(), start.brawl(), Counts::new(encounter));
        loop {
            let first = next.fetch_add(batch, Ordering::Relaxed);
            if first >= trials.end {
                return counts;
            }
            let last = trials.end.min(first + batch);
            let seeds = (first..last).map(|index| Seeded::nth_seed(seed, index));
            match &mut brawl {
                Some(brawl) => seeds.for_each(|seed| {
                    let outcome = brawl.play(Seeded::new(seed));
                    counts.count_survivors(brawl.survivors(), outcome);
                }),
                None => seeds.for_each(|seed| {
                    let outcome = trial(&mut fight, start, seed);
                    counts.count(&fight, outcome);
                }),
            }
            progress.advance(last - first);
        }
    };
    (0..rayon::current_num_threads()).into_par_iter().map(worker).reduce(|| Counts::new(encounter), Counts::plus)
}

#[inline(always)]
pub(super) fn trial<'e>(fight: &mut Fight<'e>, start: &Fight<'e>, seed: u64) -> Outcome {
    fight.reset_to(start);
    let Ok(outcome) = fight.play(&mut Seeded::new(seed), &mut Silent);
    outcome
}
