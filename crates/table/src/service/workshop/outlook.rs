//! A day's odds, in passes that each sharpen the last.

use affray_fight::odds::Unwatched;
use affray_fight::odds::day::{Forecast, StageFigures};
use affray_fight_text::doubts;
use affray_fight_text::input::adventure::Adventure;
use affray_fight_text::report::day as report;
use affray_gate::Checked;
use affray_gate::output::Table;
use affray_gate::output::chance::{figure, spread};
use serde::{Deserialize, Serialize};

use super::{Form, SEED, in_batches};
use crate::service::Result;
use crate::service::jobs::Wanted;

/// Each pass plays the usual number of days divided by one of these. The first is a few hundredths of a second's work.
const PASSES: [u64; 3] = [50, 5, 1];
const FEWEST_DAYS: u64 = 10;
/// Enough for half a point either way.
const MOST_DAYS: u64 = 50_000;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForecastRequest {
    adventure: Form,
    /// From 0. Without it, the last.
    pass: Option<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DayOutlook {
    /// Whether a later pass would be no sharper.
    is_final: bool,
    trials: u64,
    method: String,
    notes: Vec<String>,
    incomplete: Option<String>,
    /// Getting through, a character's death, and each goal.
    figures: Vec<DayFigure>,
    stages: Vec<StageOutlook>,
    party: Table,
    /// An SVG.
    plot: String,
    warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct DayFigure {
    label: String,
    probability: f64,
    text: String,
    margin: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct StageOutlook {
    name: String,
    text: String,
    /// Of a day that ends here.
    seed: Option<u64>,
}

impl ForecastRequest {
    pub(super) fn answer(self, wanted: Wanted<'_>) -> Result<DayOutlook> {
        let Checked { value: adventure, mut warnings } = Adventure::of_form(&self.adventure)?;
        warnings.extend(doubts::of_day(adventure.day()).into_iter().map(Into::into));
        let (day, last) = (adventure.day(), PASSES.len() - 1);
        let captures =
            adventure.captures().into_iter().filter(|it| adventure.goals().iter().all(|own| own.ways != it.ways));
        let goals = Vec::from_iter(adventure.goals().iter().cloned().chain(captures));
        let days = PASSES.map(|share| (day.usual_trials().min(MOST_DAYS) / share).max(FEWEST_DAYS));
        let trials = days[self.pass.unwrap_or(last).min(last)];

        let mut forecast = Forecast::new(day, &goals, adventure.seed.unwrap_or(SEED));
        in_batches(trials, days[0], wanted, |batch| forecast.play(batch, &Unwatched))?;

        let figures = report::headlines(&forecast).into_iter().map(|(label, chance, _)| DayFigure {
            label: label.to_owned(),
            probability: chance.probability,
            text: figure(chance),
            margin: spread(chance),
        });
        let stages = day.stages.iter().zip(forecast.stages()).enumerate().map(|(place, (stage, figures))| {
            StageOutlook { name: stage.name.clone(), text: in_words(figures, place == 0), seed: figures.seed }
        });
        let mut party = Table::new(["Who", "Cut down", "Dies"]);
        for (member, figures) in day.members().iter().zip(forecast.members()) {
            party.row([member.name.clone(), figure(figures.falls), figure(figures.dies)]);
        }
        Ok(DayOutlook {
            is_final: trials == days[last],
            trials,
            method: report::method(&forecast),
            notes: report::doom(&forecast).map(str::to_owned).into_iter().chain(report::small_print(day)).collect(),
            incomplete: report::caution(day),
            figures: figures.collect(),
            stages: stages.collect(),
            party,
            plot: affray_fight_text::report::plot::day(&forecast),
            warnings: warnings.iter().map(ToString::to_string).collect(),
        })
    }
}

fn in_words(stage: StageFigures, is_first: bool) -> String {
    let (ends, death) = (figure(stage.ends_here), figure(stage.character_dies));
    let cost = format!("The day ends here {ends}, and a character dies here {death}.");
    if is_first {
        return format!("Won {}. {cost}", figure(stage.won));
    }
    let fresh = format!("A fresh party would win {}.", figure(stage.won_fresh));
    let Some((won, health)) = stage.won_if_reached.zip(stage.hp_on_arrival) else {
        return format!("The party never got this far. {fresh}");
    };
    let (reached, health, won) = (figure(stage.reached), 100.0 * health, figure(won));
    format!("Reached {reached}, with {health:.0}% of its hit points, and then won {won}. {fresh} {cost}")
}
