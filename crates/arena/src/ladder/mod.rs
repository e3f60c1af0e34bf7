//! The monastery's ladder: who holds which seat, who may challenge whom, and who is still mending.
//!
//! A [`Ladder`] is a journal of dated entries, and the [`Standings`] of any day follow from it.
//! Seaton says only that the victor is master, that the next highest master presides, and that nobody
//! challenges a monk who is recovering. Whatever is marked as a ruling here is ours.

mod entry;
mod masters;
mod refusal;
mod rules;
mod season;
mod standings;
mod undo;

pub use entry::{Cure, Day, Entry, EntryKind, Fought, LAST_DAY, Recruit, Seat};
pub use refusal::Refusal;
pub use season::{LONGEST_SEASON, Season};
pub use standings::{Fate, Member, Standings, Term};

use crate::{Monk, Pair};

/// The version of an exported ladder's form.
pub const FILE_FORMAT: u32 = 1;

/// A challenge is fought under this book unless another is named.
/// Under `printed`, a careful master could never be unseated.
pub const USUAL_BOOK: &str = "tournament";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ladder {
    entries: Vec<Entry>,
    /// After the last entry.
    latest: Standings,
    /// The number of the first entry that does not read.
    damaged: Option<usize>,
}

impl Ladder {
    /// Takes up a journal that was checked when it was written.
    pub fn of(entries: Vec<Entry>) -> Self {
        let damaged = entries.iter().position(|entry| matches!(entry.kind, EntryKind::Damaged { .. }));
        Self { latest: Standings::after(&entries), damaged: damaged.map(|place| place + 1), entries }
    }

    /// Refuses a journal with a damaged entry, since no standings that follow from it can be trusted.
    pub fn check_whole(&self) -> Result<(), Refusal> {
        self.damaged.map_or(Ok(()), |number| Err(Refusal::Damaged(number)))
    }

    /// Refuses someone who saw another number of entries than there are.
    pub fn check_seen(&self, entries: Option<usize>) -> Result<(), Refusal> {
        if entries.is_none_or(|seen| seen == self.entries.len()) { Ok(()) } else { Err(Refusal::Stale) }
    }

    /// An entry's number is its place here, from 1.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry(&self, number: usize) -> Result<&Entry, Refusal> {
        self.entries.get(number.wrapping_sub(1)).ok_or(Refusal::NoEntry { number, last: self.entries.len() })
    }

    pub fn bout(&self, number: usize) -> Result<&Fought, Refusal> {
        if let EntryKind::Bout(fought) = &self.entry(number)?.kind {
            Ok(fought)
        } else {
            Err(Refusal::NotABout(number))
        }
    }

    pub fn latest(&self) -> &Standings {
        &self.latest
    }

    /// How things stand at the end of a day, past or to come. By default it is the last entry's.
    pub fn on(&self, day: Option<Day>) -> Result<Standings, Refusal> {
        self.check_whole()?;
        let day = day.unwrap_or(self.latest.day);
        let mut standings = Standings::after(self.entries.iter().take_while(|entry| entry.day <= day));
        standings.day = day;
        Ok(standings)
    }

    /// Like [`Ladder::on`], for a day on which something may still be entered.
    pub fn open_on(&self, day: Option<Day>) -> Result<Standings, Refusal> {
        self.on(Some(self.open_day(day)?))
    }

    /// The day that an entry would have, if one may still be made on it.
    pub fn open_day(&self, day: Option<Day>) -> Result<Day, Refusal> {
        self.check_whole()?;
        match (day.unwrap_or(self.latest.day), self.latest.day) {
            (day, last) if day < last => Err(Refusal::Backdated { day, last }),
            (day, _) if day > LAST_DAY => Err(Refusal::OffTheCalendar),
            (day, _) => Ok(day),
        }
    }

    /// Whether a challenge begun on `day` would be recorded, were it to end now.
    pub fn would_record(&self, day: Day, monks: Pair<&Monk>) -> Result<(), Refusal> {
        self.latest.may_fight(self.open_day(Some(day.max(self.latest.day)))?, monks)
    }

    /// Adds an entry, if the rules allow it. A refusal changes nothing.
    pub fn enter(&mut self, day: Option<Day>, kind: EntryKind) -> Result<(), Refusal> {
        self.add(Entry { day: self.open_day(day)?, kind, in_season: false })
    }

    /// Like [`Ladder::enter`], for an entry that is already made.
    pub fn add(&mut self, entry: Entry) -> Result<(), Refusal> {
        self.latest.allows(self.open_day(Some(entry.day))?, &entry.kind)?;
        self.latest.apply(&entry);
        self.entries.push(entry);
        Ok(())
    }

    /// Takes up the entries that were added to a copy of this ladder, made when it had `known` of them.
    pub fn catch_up(&mut self, copy: &Self, known: usize) -> Result<(), Refusal> {
        if copy.entries.get(..known) != Some(self.entries.as_slice()) {
            return Err(Refusal::Stale);
        }
        self.clone_from(copy);
        Ok(())
    }

    /// Seats a generated master in every empty place, as one entry.
    pub fn fill(&mut self, day: Option<Day>, seed: u64) -> Result<(), Refusal> {
        self.check_whole()?;
        match masters::for_vacancies(&self.latest, seed) {
            monks if monks.is_empty() => Err(Refusal::NoVacancy),
            monks => self.enter(day, EntryKind::Joined { monks }),
        }
    }

    /// Becomes another ladder. Entries are discarded only if `may_replace`.
    pub fn replace(&mut self, other: Self, may_replace: bool) -> Result<(), Refusal> {
        if !may_replace && !self.entries.is_empty() {
            return Err(Refusal::NotEmpty);
        }
        *self = other;
        Ok(())
    }
}

impl Default for Ladder {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}
