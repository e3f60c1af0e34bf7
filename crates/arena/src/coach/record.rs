//! One player's saved bouts, summed up.

use serde::Serialize;

use super::{Tell, tells};
use crate::{Corner, Pair, PlayedSet, Revealed, Transcript};

/// How a bout went, for one of its monks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "RecordEnding"))]
#[serde(rename_all = "snake_case")]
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

/// One corner of a bout, as it was saved somewhere.
#[derive(Clone, Debug)]
pub struct SavedBout {
    pub transcript: Transcript,
    pub corner: Corner,
    /// The computer's corners are in no record, but they show whose a copy's sets were.
    pub is_person: bool,
    /// How many of its first sets came from a file, and so may be saved elsewhere too.
    pub copied: usize,
}

impl SavedBout {
    pub fn both(transcript: &Transcript, people: Pair<bool>, copied: usize) -> [Self; 2] {
        Corner::BOTH.map(|corner| Self { transcript: transcript.clone(), corner, is_person: people[corner], copied })
    }

    fn sets(&self) -> &[PlayedSet] {
        &self.transcript.sets
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    /// His monk's.
    pub name: String,
    /// The oldest first, each with how many of its first sets belong to another.
    bouts: Vec<(SavedBout, usize)>,
}

impl Record {
    /// Of one monk's bouts, the oldest first.
    ///
    /// A copy of a bout is left out, and one that goes on from it takes its place. One that parts from it is a bout of
    /// its own, from there on.
    pub fn of(name: &str, saved: Vec<SavedBout>) -> Self {
        let name = saved.last().map_or(name, |it| &it.transcript.bout.monks[it.corner].name).to_owned();
        let mut saved = Vec::from_iter(saved.into_iter().enumerate());
        // Originals come before their copies.
        saved.sort_by_key(|(_, bout)| bout.copied);
        let mut kept: Vec<(usize, SavedBout, usize)> = Vec::new();
        for (age, bout) in saved {
            let sources = kept.iter().enumerate().filter(|(_, it)| it.1.corner == bout.corner);
            let shared =
                sources.map(|(place, it)| (it.1.transcript.shared_sets(&bout.transcript).min(bout.copied), place));
            match shared.max().filter(|&(sets, _)| sets > 0) {
                _ if bout.sets().is_empty() => {}
                None => kept.push((age, bout, 0)),
                Some((sets, _)) if sets == bout.sets().len() => {}
                Some((sets, place)) => match &mut kept[place] {
                    (when, source, _) if sets == source.sets().len() && source.is_person == bout.is_person => {
                        (*when, *source) = (age, bout);
                    }
                    _ => kept.push((age, bout, sets)),
                },
            }
        }
        kept.sort_by_key(|it| it.0);
        let bouts = Vec::from_iter(kept.into_iter().filter(|it| it.1.is_person).map(|(_, bout, sets)| (bout, sets)));
        Self { name, bouts }
    }

    /// With his corner in each, the oldest first.
    pub fn bouts(&self) -> impl DoubleEndedIterator<Item = (&Transcript, Corner)> {
        self.bouts.iter().map(|(bout, _)| (&bout.transcript, bout.corner))
    }

    pub fn count(&self, ending: Ending) -> usize {
        self.bouts().filter(|&(bout, monk)| Ending::of(bout, monk) == ending).count()
    }

    /// How many of his sets have been read out.
    pub fn sets_read(&self) -> usize {
        self.sets().filter_map(|(set, monk)| set.revealed(monk)).count()
    }

    /// The oldest first, but for the sets of a bout that has been taken up again.
    pub fn revealed_outside(&self, in_hand: &Transcript) -> Vec<Revealed> {
        let each = self.bouts.iter().flat_map(|(bout, others)| {
            let sets = bout.sets().iter().skip(bout.transcript.shared_sets(in_hand).max(*others));
            sets.filter_map(|set| set.revealed(bout.corner))
        });
        each.collect()
    }

    /// With answers by the book of his latest bout.
    pub fn tells(&self) -> Vec<Tell> {
        self.bouts().next_back().map_or_else(Vec::new, |(latest, _)| tells(&latest.bout.book, self.sets()))
    }

    fn sets(&self) -> impl Iterator<Item = (&PlayedSet, Corner)> {
        self.bouts.iter().flat_map(|(bout, others)| bout.sets().iter().skip(*others).map(|set| (set, bout.corner)))
    }
}
