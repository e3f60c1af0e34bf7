//! Long sums, as plain values that hold all that they need. They never touch the store, so they can run anywhere.

use std::sync::OnceLock;

use affray_arena::master::{Effort, Master};
use affray_arena::{Bout, State, Transcript};
use affray_arena_text::report::advice::Advice;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::advice::AdviceJob;
use super::cache::{Recent, memo};
use super::import::Scale;
use super::reply::to_json;
use super::season::SeasonJob;
use super::workshop::{Rater, WorkshopJob};
use super::{Error, Result};
use crate::live::bout::Exhibition;
use crate::live::fight::LiveFight;
use crate::store::GameId;
use crate::survey::Survey;

/// A job may hold a game's secrets, so it must not reach a page. Each bounds its own work.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job(Work);

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Work {
    Odds {
        game: GameId,
        version: u32,
        #[serde(deserialize_with = "as_stored")]
        fight: Box<LiveFight>,
    },
    Advice(Box<AdviceJob>),
    Review(Box<Transcript>),
    Season(Box<SeasonJob>),
    Import(Scale, Vec<u8>),
    Workshop(WorkshopJob),
}

/// Reads a game by way of a [`Value`], as the store does, so that the static site carries one reader for it and not two.
pub(super) fn as_stored<'de, D: Deserializer<'de>, G: DeserializeOwned>(from: D) -> std::result::Result<G, D::Error> {
    G::deserialize(Value::deserialize(from)?).map_err(D::Error::custom)
}

/// Tells a job whether anybody is still waiting for it.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a>(&'a dyn Fn() -> bool);

impl Wanted<'_> {
    pub fn check(self) -> Result<()> {
        if self.0() { Ok(()) } else { Err(Error::CalledOff) }
    }
}

/// Work in one queue runs a piece at a time, so its memory does not add up. No queue may wait for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queue {
    Odds,
    Advice,
    Review,
    Season,
    Import,
    /// A day's odds, which must follow each change at once.
    Forecast,
    /// The workshop's longer questions.
    Study,
    /// The computer's sets that must be solved.
    Solving,
    /// Its other moves, so that a set being read out never waits for another table's solving.
    Answering,
}

impl Queue {
    pub const COUNT: usize = Self::Answering as usize + 1;
}

impl Job {
    pub fn queue(&self) -> Queue {
        match &self.0 {
            Work::Odds { .. } => Queue::Odds,
            Work::Advice(_) => Queue::Advice,
            Work::Review(_) => Queue::Review,
            Work::Season(_) => Queue::Season,
            Work::Import(..) => Queue::Import,
            Work::Workshop(job) => job.queue(),
        }
    }
}

impl From<Work> for Job {
    fn from(work: Work) -> Self {
        Self(work)
    }
}

/// Does the long sums, on the current rayon pool, and remembers the latest.
#[derive(Debug)]
pub struct Worker {
    pub(super) effort: Option<Effort>,
    odds: Recent<(GameId, u32), OnceLock<String>>,
    /// By game too: were two games to share a drawn set, a player could read the opponent's in the other.
    pub(super) advice: Recent<(GameId, Bout, State), OnceLock<Advice>>,
    /// Each master remembers only its own bout's positions.
    pub(super) masters: Recent<(GameId, Bout), OnceLock<Master>>,
    pub(super) reviews: Recent<Transcript, OnceLock<String>>,
    rater: Rater,
}

impl Worker {
    /// `effort` replaces the master's usual, wherever he thinks.
    pub fn new(effort: Option<Effort>) -> Self {
        let (odds, advice, masters, reviews) = (Recent::new(64), Recent::new(32), Recent::new(4), Recent::new(16));
        Self { effort, odds, advice, masters, reviews, rater: Rater::default() }
    }

    /// What to prepare before the job is run.
    pub fn survey_for(&self, job: &Job) -> Option<Survey> {
        match &job.0 {
            Work::Advice(job) => Survey::of(job.bout.book, self.effort_in_advice()),
            Work::Review(transcript) => Survey::of(transcript.bout.book, self.effort_in_review(transcript)),
            Work::Season(job) => Survey::of(job.book, self.effort_in_season()),
            Work::Odds { .. } | Work::Import(..) | Work::Workshop(_) => None,
        }
    }

    fn effort_in_season(&self) -> Effort {
        self.effort.unwrap_or(Exhibition::USUAL_EFFORT)
    }

    /// The JSON that answers the job's request. A long job asks `is_wanted` as it goes, and stops if it is not.
    pub fn run(&self, job: Job, is_wanted: &dyn Fn() -> bool) -> Result<String> {
        match job.0 {
            Work::Odds { game, version, fight } => {
                memo(&self.odds.cell((game, version)), || to_json(&fight.odds())).cloned()
            }
            Work::Advice(job) => to_json(&self.advise(*job)),
            Work::Review(bout) => self.review(*bout, Wanted(is_wanted)),
            Work::Season(job) => to_json(&job.run(self.effort_in_season(), Wanted(is_wanted))?),
            Work::Import(scale, list) => to_json(&scale.read(&list)?),
            Work::Workshop(job) => job.run(&self.rater, Wanted(is_wanted)),
        }
    }
}
