//! How far the master has got with a club's book, for the pages that wait on him.

use parking_lot::Mutex;
use serde::Serialize;

use super::play::Seat;
use super::{Result, Service};
use crate::live::bout::LiveBout;
use crate::survey::Survey;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct SurveyProgress {
    done: u64,
    total: u64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Surveying {
    survey: Option<SurveyProgress>,
}

#[derive(Debug)]
pub struct Surveys {
    under_way: Mutex<Vec<(Survey, SurveyProgress)>>,
    /// A second job that needs the same book waits for the first one's survey.
    #[cfg(feature = "disk")]
    turns: super::cache::Recent<Survey, Mutex<()>>,
}

impl Surveys {
    pub(super) fn new() -> Self {
        Self {
            under_way: Mutex::default(),
            #[cfg(feature = "disk")]
            turns: super::cache::Recent::new(super::Queue::COUNT),
        }
    }
}

impl Service {
    /// A long sum, to be done where the job that needs it will run, and just before it.
    #[cfg(feature = "disk")]
    pub fn prepare(&self, survey: Option<Survey>) {
        let (Some(survey), Surveys { under_way, turns }) = (survey, &self.surveys) else { return };
        let turn = turns.cell(survey);
        let _turn = turn.lock();
        survey.prepare_on_disk(&|done, total| {
            let mut under_way = under_way.lock();
            match under_way.iter_mut().find(|it| it.0 == survey) {
                Some((_, progress)) => progress.done = progress.done.max(done),
                None => under_way.push((survey, SurveyProgress { done, total })),
            }
        });
        under_way.lock().retain(|it| it.0 != survey);
    }

    /// Of any book, for the host.
    pub(super) fn surveying(&self) -> Surveying {
        Surveying { survey: self.surveys.under_way.lock().first().map(|it| it.1) }
    }

    pub(super) fn surveying_for(&self, seat: &Seat) -> Result<Surveying> {
        let book = seat.now::<LiveBout>()?.moment.game.bout().book;
        Ok(Surveying { survey: self.surveys.under_way.lock().iter().find(|it| it.0.is_of(book)).map(|it| it.1) })
    }
}
