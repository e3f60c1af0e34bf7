//! Looking back: a finished bout's review, and a player's record.

use affray_arena::Transcript;
use affray_arena::coach::Review;
use affray_arena::master::{Effort, Master};
use affray_arena_text::referee::ladder;
use affray_arena_text::report::record::RecordView;
use affray_arena_text::report::review::ReviewView;
use affray_gate::Problem;
use serde::{Deserialize, Serialize};

use super::cache::memo;
use super::jobs::{Wanted, Work};
use super::play::Seat;
use super::reply::to_json;
use super::{Job, Result, Service, Worker};
use crate::live::Game;
use crate::live::bout::LiveBout;

/// A bout with more sets than this is reviewed with less effort a set, so that it takes no longer.
const SETS_IN_FULL: u32 = 30;

#[derive(Debug, Deserialize)]
pub struct Player {
    monk: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Records {
    /// Whoever played last comes first.
    records: Vec<RecordView>,
}

impl Seat {
    /// A bout is reviewed only once it is over, since before then a review would be advice.
    pub fn review(&self) -> Result<Job> {
        let now = self.now::<LiveBout>()?;
        match now.moment.game.is_over() {
            true => Ok(Work::Review(now.moment.game.transcript().into()).into()),
            false => Err(Problem::new("a bout is reviewed once it is over").into()),
        }
    }
}

impl Service {
    pub(super) fn review_entry(&self, number: usize) -> Result<Job> {
        let (ladder, _) = self.store.ladder()?;
        Ok(Work::Review(ladder::transcript(ladder.bout(number)?)?.into()).into())
    }

    pub(super) fn records(&self, Player { monk }: Player) -> Result<Records> {
        let records = self.store.records(monk.as_deref())?;
        Ok(Records { records: records.iter().map(RecordView::new).collect() })
    }
}

impl Worker {
    pub(super) fn effort_in_review(&self, transcript: &Transcript) -> Effort {
        let sets = u32::try_from(transcript.sets.len()).unwrap_or(u32::MAX).max(SETS_IN_FULL);
        Effort(self.effort_in_play().0.saturating_mul(SETS_IN_FULL).div_ceil(sets))
    }

    pub(super) fn review(&self, transcript: Transcript, wanted: Wanted<'_>) -> Result<String> {
        let cell = self.reviews.cell(transcript.clone());
        let review = || {
            let master = Master::new(transcript.bout.clone(), self.effort_in_review(&transcript));
            to_json(&ReviewView::new(&Review::new(&master, transcript, || wanted.check())?))
        };
        memo(&cell, review).cloned()
    }
}
