//! The two places in the arena.

use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Corner {
    Challenger,
    Incumbent,
}

impl Corner {
    /// In the order that they roll.
    pub const BOTH: [Self; 2] = [Self::Challenger, Self::Incumbent];

    pub fn name(self) -> &'static str {
        match self {
            Self::Challenger => "challenger",
            Self::Incumbent => "incumbent",
        }
    }
}

impl Not for Corner {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Challenger => Self::Incumbent,
            Self::Incumbent => Self::Challenger,
        }
    }
}

/// One of something for each monk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Pair<T> {
    pub challenger: T,
    pub incumbent: T,
}

impl<T> Pair<T> {
    /// Makes the challenger's first.
    #[inline]
    pub fn from_fn(mut make: impl FnMut(Corner) -> T) -> Self {
        Self { challenger: make(Corner::Challenger), incumbent: make(Corner::Incumbent) }
    }

    /// One monk's, and his opponent's.
    #[inline]
    pub fn facing(monk: Corner, own: T, other: T) -> Self {
        match monk {
            Corner::Challenger => Self { challenger: own, incumbent: other },
            Corner::Incumbent => Self { challenger: other, incumbent: own },
        }
    }

    #[inline]
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Pair<U> {
        Pair { challenger: change(self.challenger), incumbent: change(self.incumbent) }
    }

    pub fn as_ref(&self) -> Pair<&T> {
        Pair { challenger: &self.challenger, incumbent: &self.incumbent }
    }
}

impl<T> Pair<Option<T>> {
    pub fn both(self) -> Option<Pair<T>> {
        Some(Pair { challenger: self.challenger?, incumbent: self.incumbent? })
    }
}

impl<T> Index<Corner> for Pair<T> {
    type Output = T;

    #[inline]
    fn index(&self, corner: Corner) -> &T {
        match corner {
            Corner::Challenger => &self.challenger,
            Corner::Incumbent => &self.incumbent,
        }
    }
}

impl<T> IndexMut<Corner> for Pair<T> {
    #[inline]
    fn index_mut(&mut self, corner: Corner) -> &mut T {
        match corner {
            Corner::Challenger => &mut self.challenger,
            Corner::Incumbent => &mut self.incumbent,
        }
    }
}
