//! The table's own dice, typed in.

use super::sealed::Sealed;
use super::{Need, Rolls, Seeded, Throw};

/// The dice that somebody must pick up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    D100(Need),
    Throw(Throw),
}

impl Wanted {
    /// The totals that these dice can show.
    pub fn range(self) -> std::ops::RangeInclusive<i32> {
        match self {
            Self::D100(_) => 1..=100,
            Self::Throw(throw) => throw.least()..=throw.most(),
        }
    }
}

/// Why typed rolls could not answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanting<Ask> {
    pub ask: Ask,
    pub wanted: Wanted,
    /// How many entries were used before this one.
    pub used: usize,
    /// The entry, if there was one and the dice cannot show it.
    pub impossible: Option<i32>,
}

/// Rolls taken from a list, in order. What nobody rolls by hand still comes from a seed.
#[derive(Clone, Debug)]
pub struct Entered<'a> {
    entries: &'a [i32],
    used: usize,
    lots: Seeded,
}

impl<'a> Entered<'a> {
    pub fn new(entries: &'a [i32], seed: u64) -> Self {
        Self { entries, used: 0, lots: Seeded::new(seed) }
    }

    /// The entries not used so far.
    pub fn spare(&self) -> &'a [i32] {
        &self.entries[self.used..]
    }

    fn next<Ask>(&mut self, ask: Ask, wanted: Wanted) -> Result<i32, Wanting<Ask>> {
        match self.spare().first().copied() {
            Some(entry) if wanted.range().contains(&entry) => {
                self.used += 1;
                Ok(entry)
            }
            impossible => Err(Wanting { ask, wanted, used: self.used, impossible }),
        }
    }
}

impl Sealed for Entered<'_> {}

impl<Ask: Copy> Rolls<Ask> for Entered<'_> {
    type Stop = Wanting<Ask>;

    fn d100(&mut self, ask: Ask, need: Need) -> Result<u8, Self::Stop> {
        self.next(ask, Wanted::D100(need)).map(|roll| roll as u8)
    }

    fn throw(&mut self, ask: Ask, throw: Throw) -> Result<i32, Self::Stop> {
        self.next(ask, Wanted::Throw(throw))
    }

    fn pick(&mut self, among: usize) -> Result<usize, Self::Stop> {
        let Ok(picked) = Rolls::<Ask>::pick(&mut self.lots, among);
        Ok(picked)
    }

    fn draw(&mut self, throw: Throw) -> Result<i32, Self::Stop> {
        let Ok(total) = Rolls::<Ask>::draw(&mut self.lots, throw);
        Ok(total)
    }
}
