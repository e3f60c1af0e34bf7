//! A season on the ladder. It is played as a job, which cannot touch the store, and then entered by a second request.

use affray_arena::Book;
use affray_arena::ladder::{Day, Entry, Ladder, Season, USUAL_BOOK};
use affray_arena::master::Effort;
use affray_arena_text::input;
use affray_arena_text::report::ladder::{self as report, HistoryEntry};
use affray_gate::Source;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::jobs::{Wanted, Work};
use super::ladder::Entered;
use super::request::Once;
use super::{Error, Job, Result, Service};
use crate::live::bout::Exhibition;
use crate::store::Challenge;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewSeason {
    day: Option<Day>,
    days: Day,
    seed: Option<u64>,
    book: Option<Value>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SeasonJob {
    entries: Vec<Entry>,
    season: Season,
    pub(super) book: Book,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PlayedSeason {
    seed: u64,
    chronicle: Vec<HistoryEntry>,
    /// What to send back, to have it entered.
    season: SeasonToEnter,
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct SeasonToEnter {
    /// How many entries it follows.
    of: usize,
    /// The season's entries, as an export has them.
    file: String,
}

impl Service {
    pub(super) fn play_season(&self, NewSeason { day, days, seed, book }: NewSeason) -> Result<Job> {
        let (ladder, open) = self.store.ladder()?;
        let book = input::book::form(&book.unwrap_or_else(|| USUAL_BOOK.into()))?;
        let seed = seed.map_or_else(|| self.new_seed(), Ok)?;
        let season = Season { after: day, days, seed, engaged: open.iter().flat_map(Challenge::names).collect() };
        season.check(&ladder)?;
        Ok(Work::Season(SeasonJob { entries: ladder.entries().to_vec(), season, book }.into()).into())
    }

    pub(super) fn enter_season(
        &self,
        Once { id, body: SeasonToEnter { of, file } }: Once<SeasonToEnter>,
    ) -> Result<Entered> {
        self.once("ladder", id, || {
            let (ladder, _) = self.store.ladder()?;
            ladder.check_seen(Some(of))?;
            let later = input::ladder::read_onto(ladder, &Source::new("the season", &file))?.value;
            self.store.change_ladder(|ladder| ladder.catch_up(&later, of))??;
            Ok(Entered::last_of(&later))
        })
    }
}

impl SeasonJob {
    pub(super) fn run(self, effort: Effort, wanted: Wanted<'_>) -> Result<PlayedSeason> {
        let Self { entries, season, book } = self;
        let (of, exhibition) = (entries.len(), Exhibition { book, effort, to_the_death: false });
        let ladder = season.play::<Error>(&Ladder::of(entries), |_, rivals, seed| {
            wanted.check()?;
            Ok(exhibition.fight(rivals, seed)?)
        })?;
        let (chronicle, file) = (report::history(&ladder).split_off(of), report::file::write_after(&ladder, of));
        Ok(PlayedSeason { seed: season.seed, chronicle, season: SeasonToEnter { of, file } })
    }
}
