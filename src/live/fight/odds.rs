//! The odds from the present position, for a bounded amount of work.

use serde_json::{Value, json};

use super::LiveFight;
use crate::odds::exact::{self, Budget};
use crate::odds::{Odds, Sampling, Size, Unwatched, simulate};
use crate::percentile::Fight;
use crate::report::{chance, plural};

/// A fight that has not ended after this many more rounds counts as having no winner.
const HORIZON: u32 = 100;
/// Dice that the simulation may expect to throw. Work is counted, not timed, so the figures repeat.
const DICE: u64 = 3_000_000;
const TRIALS: std::ops::RangeInclusive<u64> = 20..=10_000;
/// Exact odds are tried for this many combatants or fewer.
const FEW: usize = 4;
const EXACT: Budget = Budget { states: 20_000, moves: 120_000 };

impl LiveFight {
    /// From the start of the next round, or of the one in progress. Runs on the current rayon pool.
    pub fn odds(&self) -> Value {
        let mut onward = self.onward();
        onward.max_rounds = onward.max_rounds.min(HORIZON);
        let fight = Fight::resume(&onward, self.position.clone());
        let exact = || (onward.combatants.len() <= FEW).then(|| exact::odds(&fight, EXACT).ok()).flatten();
        let Some(odds) = self.outcome().is_none().then(|| exact().unwrap_or_else(|| sample(&fight))) else {
            return Value::Null;
        };
        let figure = |chance: f64| json!({ "chance": chance, "text": chance::of(&odds, chance) });
        let wins =
            onward.sides.iter().zip(&odds.wins).map(|(side, &wins)| json!({ "name": side, "wins": figure(wins) }));
        let fates = onward.combatants.iter().zip(&odds.combatants).map(|(combatant, prospects)| {
            json!({ "name": combatant.name, "falls": figure(prospects.falls), "captured": figure(prospects.captured) })
        });
        let method = odds.trials().zip(odds.interval(0.5)).map_or("Exact".to_owned(), |(trials, widest)| {
            format!("{} fights simulated, {} at worst", chance::count(trials), chance::margin(widest))
        });
        json!({
            "round": self.round(),
            "sides": Vec::from_iter(wins),
            "no_winner": figure(odds.no_winner()),
            "combatants": Vec::from_iter(fates),
            "rounds": odds.mean_rounds(),
            "trials": odds.trials(),
            "text": format!("About {} to go. {method}.", plural(odds.mean_rounds().round().max(1.0), "round")),
        })
    }
}

/// A few trials show how long the fight is, and so how many can be afforded.
fn sample(fight: &Fight<'_>) -> Odds {
    let run = |trials| simulate(fight, Sampling { size: Size::Trials(trials), seed: 0 }, &Unwatched);
    let pilot = run(*TRIALS.start());
    let affordable = DICE / (fight.encounter().dice_in_a_round() * (pilot.mean_rounds() as u64 + 1)).max(1);
    if affordable <= *TRIALS.start() { pilot } else { run(affordable.min(*TRIALS.end())) }
}
