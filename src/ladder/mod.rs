//! The monastery's ladder: who holds which seat, who may challenge whom, and who is still mending.
//!
//! A [`Ladder`] is a journal of dated entries, and the [`Standings`] of any day follow from it.
//! Seaton says only that the victor is master, that the next highest master presides, and that nobody
//! challenges a monk who is recovering. Whatever is marked as a ruling here is ours.

mod entry;
mod masters;
mod refusal;
mod rules;
mod standings;

pub use entry::{Cure, Day, Deed, Entry, Fought, LAST_DAY, Recruit, Seat};
pub use refusal::Refusal;
pub use standings::{Fate, Member, Standings, Term};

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
}

impl Ladder {
    /// Takes up a journal that was checked when it was written.
    pub fn of(entries: Vec<Entry>) -> Self {
        Self { latest: Standings::after(&entries), entries }
    }

    /// An entry's number is its place here, from 1.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry(&self, number: usize) -> Result<&Entry, Refusal> {
        self.entries.get(number.wrapping_sub(1)).ok_or(Refusal::NoEntry { number, last: self.entries.len() })
    }

    pub fn latest(&self) -> &Standings {
        &self.latest
    }

    /// How things stand at the end of a day, past or to come. By default it is the last entry's.
    pub fn on(&self, day: Option<Day>) -> Standings {
        let day = day.unwrap_or(self.latest.day);
        Standings { day, ..Standings::after(self.entries.iter().take_while(|entry| entry.day <= day)) }
    }

    /// Like [`Ladder::on`], for a day on which something may still be entered.
    pub fn open_on(&self, day: Option<Day>) -> Result<Standings, Refusal> {
        match (day.unwrap_or(self.latest.day), self.latest.day) {
            (day, last) if day < last => Err(Refusal::Backdated { day, last }),
            (day, _) if day > LAST_DAY => Err(Refusal::OffTheCalendar),
            (day, _) => Ok(Standings { day, ..self.latest.clone() }),
        }
    }

    /// Adds an entry, if the rules allow it. A refusal changes nothing.
    pub fn enter(&mut self, day: Option<Day>, deed: Deed) -> Result<(), Refusal> {
        let today = self.open_on(day)?;
        today.allows(&deed)?;
        let entry = Entry { day: today.day, deed };
        self.latest.apply(&entry);
        self.entries.push(entry);
        Ok(())
    }

    /// Seats a generated master in every empty place, as one entry.
    pub fn fill(&mut self, day: Option<Day>, seed: u64) -> Result<(), Refusal> {
        match masters::for_vacancies(&self.latest, seed) {
            monks if monks.is_empty() => Err(Refusal::NoVacancy),
            monks => self.enter(day, Deed::Joined { monks }),
        }
    }

    /// Becomes another ladder. Entries are discarded only if that is `meant`.
    pub fn replace(&mut self, other: Self, meant: bool) -> Result<(), Refusal> {
        if !meant && !self.entries.is_empty() {
            return Err(Refusal::NotEmpty);
        }
        *self = other;
        Ok(())
    }

    /// Strikes an entry out, unless a later one could not have happened without it.
    pub fn undo(&mut self, number: usize) -> Result<(), Refusal> {
        self.entry(number)?;
        let mut without = Self::of(self.entries[..number - 1].to_vec());
        for (later, Entry { day, deed }) in (number + 1..).zip(&self.entries[number..]) {
            without.enter(Some(*day), deed.clone()).map_err(|why| Refusal::Needed { later, why: Box::new(why) })?;
        }
        *self = without;
        Ok(())
    }
}

impl Default for Ladder {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}
