//! Exact odds, and how much work they may take.

mod sides;

use affray_dice::TooManyTotals;

use super::outcomes::starting_hp;
use super::{Odds, chain, deadlock, duel, queue};
use crate::{Combatant, Deed, Fight, Packing};

/// A fight that seems this many times too large is left to the chain, whose census is the quickest to refuse it.
const HOPELESS: f64 = 100.0;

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
    /// Counting those in the middle of a round. In a fight of more than four, each counts for more.
    pub states: usize,
    /// From a state to one that can follow it, counted likewise.
    pub moves: usize,
}

impl Budget {
    pub const FULL: Self = Self { states: 1_500_000, moves: 12_000_000 };
    /// What is tried before choosing to simulate.
    pub const QUICK: Self = Self { states: 400_000, moves: 5_000_000 };

    /// How often a chance may be multiplied and added, which costs far less than finding a move.
    pub(super) fn arithmetic(self) -> usize {
        100 * self.moves
    }
}

/// A guess at how many ways the wounds can stand between rounds. It can be wrong either way, so it
/// serves only to skip a hopeless try.
pub(super) fn likely_states(fight: &Fight<'_>) -> f64 {
    let encounter = fight.encounter();
    if Packing::of(fight).is_none() {
        return f64::INFINITY;
    }
    let (queued, ids): (Vec<_>, Vec<_>) = encounter.ids().partition(|&who| queue::holds(fight, who));
    let hurts =
        |it: &&Combatant| it.tactic.reach().is_some() || it.tactic == Deed::Crush || !it.profile.powers.is_empty();
    let ways = ids.chunk_by(|&a, &b| encounter[a].group == encounter[b].group).map(|group| {
        let first = group[0];
        let hp = match encounter[first].hp {
            _ if encounter.combatants.iter().filter(hurts).all(|it| it.side == encounter[first].side) => 0,
            Some(hp) => hp as usize,
            None => starting_hp(fight, first).map_or(usize::MAX, |amounts| amounts.len()),
        };
        // It does not matter which member of a group has which wounds.
        (1..=group.len()).map(|nth| 1.0 + hp as f64 / nth as f64).product::<f64>()
    });
    ways.product::<f64>() * (1 + queued.len()) as f64
}

pub fn odds(fight: &Fight<'_>, budget: Budget) -> Result<Odds, TooLarge> {
    match deadlock::odds(fight) {
        Some(odds) => Ok(odds),
        None if duel::is_duel(fight) => duel::odds(fight, budget),
        None => match sides::phase_of(fight).filter(|_| likely_states(fight) <= HOPELESS * budget.states as f64) {
            Some(phase) => sides::Sides::explore(fight, phase, budget)?.odds(),
            None => by_chain(fight, budget),
        },
    }
}

/// The general method, with no fast path.
pub fn by_chain(fight: &Fight<'_>, budget: Budget) -> Result<Odds, TooLarge> {
    chain::Chain::explore(fight, budget)?.odds(budget.arithmetic())
}
