//! The odds from the present situation, for a bounded amount of work.

use affray_fight::odds::exact::{self, Budget};
use affray_fight::odds::{Odds, Sampling, Size, Unwatched, simulate};
use affray_fight::{Fight, Side, State};
use affray_fight_text::report::odds::{chance_of, deaths};
use affray_gate::output::{chance, plural};
use serde::Serialize;

use super::LiveFight;

/// A fight that has not ended after this many more rounds counts as having no winner.
const HORIZON: u32 = 100;
/// Dice that the simulation may expect to throw. Work is counted, not timed, so the figures repeat.
const DICE: u64 = 3_000_000;
const TRIALS: std::ops::RangeInclusive<u64> = 20..=10_000;
/// Exact odds are tried for this many combatants or fewer.
const FEW: usize = 4;
const EXACT: Budget = Budget { states: 20_000, moves: 120_000 };

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct FightOdds {
    /// The round that it starts from.
    round: u32,
    sides: Vec<SideOdds>,
    no_winner: Likelihood,
    combatants: Vec<CombatantOdds>,
    /// How many more are expected.
    rounds: f64,
    /// `None` if the odds are exact.
    trials: Option<u64>,
    text: String,
    incomplete: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct SideOdds {
    name: String,
    wins: Likelihood,
    /// `None` for a side with no characters.
    character_dies: Option<Likelihood>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct CombatantOdds {
    name: String,
    falls: Likelihood,
    dies: Likelihood,
    captured: Likelihood,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct Likelihood {
    /// From 0 to 1.
    chance: f64,
    /// With no more digits than are known.
    text: String,
}

impl LiveFight {
    /// From the start of the next round, or of the one in progress, unless the fight is over. Runs on the current
    /// rayon pool.
    pub fn odds(&self) -> Option<FightOdds> {
        if self.outcome().is_some() {
            return None;
        }
        let mut onward = self.onward();
        onward.max_rounds = onward.max_rounds.min(HORIZON);
        // As an export has them, since who is like whom bears on the order of choosing.
        for (combatant, status) in onward.combatants.iter_mut().zip(&self.situation.statuses) {
            (combatant.group, combatant.profile.conditions) = (combatant.name.clone(), status.conditions);
        }
        let fight = Fight::resume(&onward, self.situation.clone()).with_orders(&State::orders(&onward.states));
        let exact = (onward.combatants.len() <= FEW).then(|| exact::odds(&fight, EXACT).ok()).flatten();
        let odds = exact.unwrap_or_else(|| sample(&fight));

        let likelihood = |chance: f64| Likelihood { chance, text: chance_of(&odds, chance) };
        let deaths = deaths(&onward, &odds);
        let sides = (0..).map(Side).zip(&onward.sides).map(|(side, name)| SideOdds {
            name: name.clone(),
            wins: likelihood(odds.wins[side.index()]),
            character_dies: deaths.iter().find(|it| it.0 == side).map(|it| likelihood(it.1)),
        });
        let combatants = onward.combatants.iter().zip(&odds.combatants).map(|(combatant, fate)| CombatantOdds {
            name: combatant.name.clone(),
            falls: likelihood(fate.falls),
            dies: likelihood(fate.dies()),
            captured: likelihood(fate.captured),
        });
        let method = odds.trials().zip(odds.interval(0.5)).map_or("Exact".to_owned(), |(trials, widest)| {
            format!("{} fights simulated, {} at worst", chance::count(trials), chance::margin(widest))
        });
        Some(FightOdds {
            round: self.round(),
            incomplete: affray_fight_text::report::caution([&self.encounter]),
            sides: sides.collect(),
            no_winner: likelihood(odds.no_winner()),
            combatants: combatants.collect(),
            rounds: odds.mean_rounds(),
            trials: odds.trials(),
            text: format!("About {} to go. {method}.", plural(odds.mean_rounds().round().max(1.0), "round")),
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
