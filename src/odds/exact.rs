//! Exact odds, and how much work they may take.

use super::{Odds, chain, deadlock, duel};
use crate::dice::TooManyTotals;
use crate::percentile::Fight;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this fight is too large to work out exactly")]
pub struct TooLarge;

impl From<TooManyTotals> for TooLarge {
    fn from(_: TooManyTotals) -> Self {
        Self
    }
}

/// Work is counted, not timed, so that the same fight always gets the same method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Counting those in the middle of a round.
    pub states: usize,
    /// From a state to one that can follow it. In a fight of more than four, each counts for more.
    pub moves: usize,
}

impl Budget {
    pub const FULL: Self = Self { states: 2_000_000, moves: 12_000_000 };
    /// What is tried before choosing to simulate.
    pub const QUICK: Self = Self { states: 400_000, moves: 2_400_000 };
}

pub fn odds(fight: &Fight<'_>, budget: Budget) -> Result<Odds, TooLarge> {
    match deadlock::odds(fight) {
        Some(odds) => Ok(odds),
        None if duel::is_duel(fight) => duel::odds(fight, budget),
        None => by_chain(fight, budget),
    }
}

/// The general method, with no fast path.
pub fn by_chain(fight: &Fight<'_>, budget: Budget) -> Result<Odds, TooLarge> {
    Ok(chain::Chain::explore(fight, budget)?.odds())
}
