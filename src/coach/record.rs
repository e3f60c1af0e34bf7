//! One player's saved bouts, summed up.

use serde::Serialize;
use ts_rs::TS;

use super::{Tell, tells};
use crate::arena::{Corner, Revealed, Transcript};

/// How a bout went, for one of its monks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "RecordEnding")]
pub enum Ending {
    Won,
    Lost,
    NoWinner,
    Unfinished,
}

impl Ending {
    pub fn of(bout: &Transcript, monk: Corner) -> Self {
        match bout.end().outcome.map(|outcome| outcome.winner) {
            Some(Some(winner)) if winner == monk => Self::Won,
            Some(Some(_)) => Self::Lost,
            Some(None) => Self::NoWinner,
            None => Self::Unfinished,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    /// His monk's.
    pub name: String,
    /// With his corner in each, the oldest first.
    pub bouts: Vec<(Transcript, Corner)>,
}

impl Record {
    pub fn count(&self, ending: Ending) -> usize {
        self.bouts.iter().filter(|(bout, monk)| Ending::of(bout, *monk) == ending).count()
    }

    pub fn revealed(&self) -> Vec<Revealed> {
        self.bouts.iter().flat_map(|(bout, monk)| bout.revealed(*monk)).collect()
    }

    /// With answers by the book of his latest bout.
    pub fn tells(&self) -> Vec<Tell> {
        let bouts = self.bouts.iter().map(|(bout, monk)| (bout, *monk));
        self.bouts.last().map_or_else(Vec::new, |(latest, _)| tells(&latest.bout.book, bouts))
    }
}
