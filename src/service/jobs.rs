//! Long sums, as plain values that hold all that they need. They never touch the store, so they can run anywhere.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Result;
use super::advice::{AdviceJob, Adviser};
use super::cache::{Recent, memo};
use super::computer::{ComputerMove, ComputerTurn, Thinker};
use super::import::ImportJob;
use super::reply::to_json;
use crate::live::fight::LiveFight;
use crate::master::Effort;
use crate::store::GameId;

const ODDS_KEPT: usize = 64;

/// It may hold a game's secrets, so it must not reach a page. Each bounds its own work.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job(Work);

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Work {
    Odds { game: GameId, version: u32, fight: Box<LiveFight> },
    Advice(Box<AdviceJob>),
    Import(ImportJob),
}

/// Work in one queue runs a piece at a time, so its memory does not add up. No queue may wait for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queue {
    Odds,
    Advice,
    Import,
    /// The computer's sets that must be solved.
    Solving,
    /// Its other moves, so that a set being read out never waits for another table's solving.
    Answering,
}

impl Queue {
    pub const ALL: [Self; 5] = [Self::Odds, Self::Advice, Self::Import, Self::Solving, Self::Answering];
}

impl Job {
    pub fn queue(&self) -> Queue {
        match self.0 {
            Work::Odds { .. } => Queue::Odds,
            Work::Advice(_) => Queue::Advice,
            Work::Import(_) => Queue::Import,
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
    odds: Recent<(GameId, u32), OnceLock<String>>,
    adviser: Adviser,
    thinker: Thinker,
}

impl Worker {
    /// `effort` replaces the master's usual, in play and in advice alike.
    pub fn new(effort: Option<Effort>) -> Self {
        Self {
            odds: Recent::new(ODDS_KEPT),
            adviser: Adviser::new(effort.unwrap_or(Effort::ADVICE)),
            thinker: Thinker::new(effort.unwrap_or(Effort::FULL)),
        }
    }

    /// The JSON that answers the job's request.
    pub fn run(&self, job: Job) -> Result<String> {
        match job.0 {
            Work::Odds { game, version, fight } => {
                memo(&self.odds.cell((game, version)), || to_json(&fight.odds())).cloned()
            }
            Work::Advice(job) => to_json(&self.adviser.advise(*job)),
            Work::Import(job) => to_json(&job.run()?),
        }
    }

    pub fn decide(&self, turn: ComputerTurn) -> ComputerMove {
        self.thinker.decide(turn)
    }
}
