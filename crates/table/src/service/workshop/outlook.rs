//! A day's odds, in passes that each sharpen the last.

use affray_dice::Chance;
use affray_fight::odds::Unwatched;
use affray_fight::odds::day::{Forecast, Stage, StageFigures};
use affray_fight_text::doubts;
use affray_fight_text::input::adventure::Adventure;
use affray_fight_text::report::day as report;
use affray_gate::Checked;
use affray_gate::output::Table;
use affray_gate::output::chance::{figure, spread};
use serde::{Deserialize, Serialize};

use super::played::{Played, Remainder};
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
    #[serde(default)]
    pub(super) played: Played,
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
    /// Those that are still to play, after any that is under way.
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
    /// In the whole adventure, from 0.
    place: usize,
    name: String,
    text: String,
    /// For beside its bar.
    brief: String,
    /// The chances that the day goes on from here, that the party turns back before it, and that it is beaten here.
    shares: [f64; 3],
    /// Of a day that ends here.
    seed: Option<u64>,
}

impl ForecastRequest {
    pub(super) fn answer(self, wanted: Wanted<'_>) -> Result<DayOutlook> {
        let Checked { value: adventure, mut warnings } = Adventure::of_form(&self.adventure)?;
        warnings.extend(doubts::of_day(adventure.day()).into_iter().map(Into::into));
        let Remainder { adventure, places } = self.played.remainder(adventure)?;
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
            let StageFigures { won, turned_back, ends_here, .. } = figures;
            let shares = [("goes on", won), ("turns back", turned_back), ("beaten", ends_here)];
            let brief =
                shares.iter().filter(|it| it.1.probability > 0.0).map(|it| format!("{} {}", figure(it.1), it.0));
            StageOutlook {
                place: places[place],
                name: stage.name.clone(),
                text: in_words(stage, figures, place == 0),
                brief: Vec::from_iter(brief).join(", "),
                shares: shares.map(|it| it.1.probability),
                seed: figures.seed,
            }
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

fn in_words(stage: &Stage, it: StageFigures, is_first: bool) -> String {
    let if_any = |what: &str, chance: Chance| (chance.probability > 0.0).then(|| format!("{what} {}.", figure(chance)));
    let may_pass = stage.chance.is_some() || !stage.way_round.is_empty();
    let verb = if may_pass || !stage.has_an_enemy() { ("Got past", "got past") } else { ("Won", "won") };
    let outcome = match it.won_if_reached.zip(it.hp_on_arrival) {
        None => "The party never comes to this.".to_owned(),
        Some((won, _)) if is_first => format!("{} {}.", verb.0, figure(won)),
        Some((won, health)) => {
            let (reached, health) = (figure(it.reached), 100.0 * health);
            format!("Reached {reached}, with {health:.0}% of its hit points, and then {} {}.", verb.1, figure(won))
        }
    };
    let (ends, death) = (figure(it.ends_here), figure(it.character_dies));
    let sentences = [
        if_any("The party turns back before it", it.turned_back),
        Some(outcome),
        if_any("It is met", it.fought).filter(|_| may_pass),
        if_any("The party goes round it", it.avoided),
        (!is_first && stage.has_an_enemy()).then(|| format!("A fresh party would win {}.", figure(it.won_fresh))),
        it.won_if_reached.map(|_| format!("The day ends here {ends}, and a character dies here {death}.")),
    ];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}
