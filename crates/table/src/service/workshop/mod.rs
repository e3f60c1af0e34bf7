//! Designing a day's adventure. Each request carries the whole of it, with the keys of its file.

mod outlook;
mod own;
mod played;
mod start;
mod studies;

use affray_fight_text::input::adventure::Adventure;
use affray_fight_text::limits;
use affray_fight_text::report::day as report;
use affray_gate::output::Line;
use affray_gate::{Form, Problem, Source};
use serde::{Deserialize, Serialize};

use self::played::Played;
use super::jobs::{Wanted, Work};
use super::reply::{Done, to_json};
use super::{Error, Job, Queue, Result, Service};
use crate::store::SavedAdventure;

#[cfg(feature = "ts")]
pub use self::{
    outlook::DayOutlook,
    own::OwnMonster,
    played::Visit,
    start::Camp,
    studies::{Balanced, Rated, Swings},
};
pub use studies::Rater;

/// Unless the adventure has its own. With the same dice each time, a figure moves only when the adventure does.
const SEED: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub enum WorkshopJob {
    Forecast(outlook::ForecastRequest),
    Replay(ReplayRequest),
    Balance(studies::BalanceRequest),
    Matters(studies::MattersRequest),
    Rate(studies::RateRequest),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplayRequest {
    adventure: Form,
    #[serde(default)]
    played: Played,
    seed: u64,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JustAdventure {
    adventure: Form,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Lines {
    lines: Vec<Line>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DaySheet {
    /// For the table.
    paper: affray_fight_text::report::paper::Paper,
    /// The same, as a terminal shows it.
    lines: Vec<Line>,
    /// For `affray day`.
    file: String,
}

#[derive(Debug, Serialize)]
pub struct AdventureList {
    adventures: Vec<SavedAdventure>,
}

impl WorkshopJob {
    pub(super) fn queue(&self) -> Queue {
        if matches!(self, Self::Forecast(_) | Self::Replay(_)) { Queue::Forecast } else { Queue::Study }
    }

    pub(super) fn run(self, rater: &Rater, wanted: Wanted<'_>) -> Result<String> {
        match self {
            Self::Forecast(asked) => to_json(&asked.answer(wanted)?),
            Self::Replay(asked) => to_json(&asked.answer()?),
            Self::Balance(asked) => to_json(&asked.answer(wanted)?),
            Self::Matters(asked) => to_json(&asked.answer(wanted)?),
            Self::Rate(asked) => to_json(&rater.rate(asked)?),
        }
    }
}

impl ReplayRequest {
    fn answer(self) -> Result<Lines> {
        let adventure = self.played.remainder(read(&self.adventure)?)?.adventure;
        let legs =
            adventure.day().replay(self.seed, limits::EVENTS as u64).map_err(|it| Problem::new(it.to_string()))?;
        Ok(Lines { lines: report::replay(adventure.day(), &legs) })
    }
}

pub fn sheet(JustAdventure { adventure }: JustAdventure) -> Result<DaySheet> {
    let adventure = read(&adventure)?;
    let paper = report::sheet(adventure.day(), adventure.seed);
    Ok(DaySheet { lines: paper.lines(), paper, file: adventure.toml()? })
}

pub fn upload(file: &[u8]) -> Result<JustAdventure> {
    let adventure = Adventure::of_file(&Source::read("the file", file, None)?)?.value;
    // Its own file has each key in its usual spelling.
    Ok(JustAdventure { adventure: toml::from_str(&adventure.toml()?).map_err(Error::internal)? })
}

impl Service {
    pub(super) fn workshop_job(&self, mut job: WorkshopJob) -> Result<Job> {
        match &mut job {
            WorkshopJob::Forecast(outlook::ForecastRequest { played, .. })
            | WorkshopJob::Replay(ReplayRequest { played, .. })
            | WorkshopJob::Balance(studies::BalanceRequest { played, .. })
            | WorkshopJob::Matters(studies::MattersRequest { played, .. }) => self.read_fight_under_way(played)?,
            WorkshopJob::Rate(_) => {}
        }
        Ok(Work::Workshop(job).into())
    }

    pub(super) fn adventures(&self) -> Result<AdventureList> {
        Ok(AdventureList { adventures: self.store.adventures()? })
    }

    pub(super) fn save_adventure(&self, name: String, adventure: Form) -> Result<Done> {
        let name = super::rosters::checked_name("an adventure", name)?;
        self.store.save_adventure(&SavedAdventure { name, adventure })?;
        Ok(Done {})
    }

    pub(super) fn remove_adventure(&self, name: String) -> Result<Done> {
        let removed = self.store.remove_adventure(&name)?.then_some(Done {});
        removed.ok_or_else(|| Error::NotFound("there is no adventure of that name".into()))
    }
}

fn read(form: &Form) -> Result<Adventure> {
    Ok(Adventure::of_form(form)?.value)
}

/// Plays `trials` in batches of at most `batch`, and gives up between two of them once nobody is waiting.
fn in_batches(trials: u64, batch: u64, wanted: Wanted<'_>, mut play: impl FnMut(u64)) -> Result<()> {
    for done in (0..trials).step_by(batch.max(1) as usize) {
        wanted.check()?;
        play(batch.max(1).min(trials - done));
    }
    Ok(())
}
