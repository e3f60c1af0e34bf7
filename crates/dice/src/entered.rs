//! The table's own dice, typed in.

use std::convert::Infallible;

use crate::{Need, Rolls, Seeded, Throw};

/// The dice that somebody must pick up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Check(Need),
    Throw(Throw),
}

impl Wanted {
    /// The totals that these dice can show.
    pub fn range(self) -> std::ops::RangeInclusive<i32> {
        match self {
            Self::Check(need) => 1..=need.sides().into(),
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
    /// With no list, the seed gives everything.
    entries: Option<&'a [i32]>,
    used: usize,
    seeded: Seeded,
}

impl<'a> Entered<'a> {
    pub fn new(entries: &'a [i32], seed: u64) -> Self {
        Self::or_seeded(Some(entries), seed)
    }

    pub fn or_seeded(entries: Option<&'a [i32]>, seed: u64) -> Self {
        Self { entries, used: 0, seeded: Seeded::new(seed) }
    }

    /// The entries not used so far.
    pub fn spare(&self) -> &'a [i32] {
        &self.entries.unwrap_or_default()[self.used..]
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

/// A seed always has an answer.
fn sure<T, Stop>(answer: Result<T, Infallible>) -> Result<T, Stop> {
    answer.map_err(|never| match never {})
}

impl<Ask: Copy> Rolls<Ask> for Entered<'_> {
    type Stop = Wanting<Ask>;

    fn face(&mut self, ask: Ask, need: Need) -> Result<u8, Self::Stop> {
        match self.entries {
            Some(_) => self.next(ask, Wanted::Check(need)).map(|roll| roll as u8),
            None => sure(self.seeded.face(ask, need)),
        }
    }

    fn throw(&mut self, ask: Ask, throw: Throw) -> Result<i32, Self::Stop> {
        self.throw_if(true, ask, throw)
    }

    fn throw_if(&mut self, wanted: bool, ask: Ask, throw: Throw) -> Result<i32, Self::Stop> {
        match self.entries {
            Some(_) if wanted => self.next(ask, Wanted::Throw(throw)),
            Some(_) => Ok(0),
            None => sure(self.seeded.throw_if(wanted, ask, throw)),
        }
    }

    fn pick(&mut self, among: usize) -> Result<usize, Self::Stop> {
        sure(Rolls::<Ask>::pick(&mut self.seeded, among))
    }

    fn draw(&mut self, throw: Throw) -> Result<i32, Self::Stop> {
        sure(Rolls::<Ask>::draw(&mut self.seeded, throw))
    }
}
