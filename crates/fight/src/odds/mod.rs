//! The odds of a percentile fight: exact where that is possible, and simulated elsewhere.
//!
//! Both run the referee's own code, from a [`Fight`] that is fresh or between rounds.

pub mod balance;
mod batches;
pub mod capture;
pub mod cases;
mod chain;
mod counts;
pub mod day;
mod deadlock;
mod duel;
pub mod exact;
mod figures;
pub mod goal;
pub mod matters;
mod outcomes;
pub(crate) mod queue;
pub mod rating;
mod simulate;
mod states;

pub use figures::{Method, Odds, Prospects};
pub use simulate::{Progress, Sampling, Size, Unwatched, simulate, usual_trials};

use exact::Budget;

use crate::Fight;

/// Exact if that is quick, as it is for nearly any duel, and otherwise simulated.
pub fn estimate(fight: &Fight<'_>, sampling: Sampling, progress: &dyn Progress) -> Odds {
    let budget = match fight.encounter().combatants.len() {
        2 => Some(Budget::FULL),
        _ => Some(Budget::QUICK).filter(|budget| exact::likely_states(fight) <= budget.states as f64),
    };
    budget.and_then(|budget| exact::odds(fight, budget).ok()).unwrap_or_else(|| simulate(fight, sampling, progress))
}
