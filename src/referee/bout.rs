//! A bout file, refereed.

use super::rolls;
use crate::arena::{Event, Halt, State};
use crate::dice::Entered;
use crate::input::arena::bout::BoutFile;
use crate::input::{Faults, Problem};
use crate::report;

/// A bout file, played as far as it would go.
#[derive(Clone, Debug)]
pub struct Played {
    pub state: State,
    pub events: Vec<Event>,
    /// What stopped it short: a missing roll, or a set that an earlier change made illegal.
    pub halted: Result<(), Faults>,
    /// About rolls left over.
    pub warning: Option<Problem>,
}

/// Plays its sets with these rolls or, if there are none, from the seed.
pub fn play(file: &BoutFile, entries: Option<&[i32]>, seed: u64) -> Played {
    let (mut state, mut events) = (file.bout.start(), Vec::new());
    let mut dice = Entered::or_seeded(entries, seed);
    let halted = file.bout.play(&mut state, &file.written, &mut dice, &mut events).map_err(|halt| match halt {
        Halt::Illegal { monk, error } => file.illegal(monk, state.sets as usize, error).into(),
        Halt::Dice(stop) => {
            let purpose = report::arena::bout::purpose(&file.bout, stop.ask);
            rolls::wanting(&stop, &format!("{purpose} in set {}, unit {}", state.sets + 1, state.units + 1)).into()
        }
    });
    Played { state, events, warning: rolls::spare(&dice).filter(|_| halted.is_ok()), halted }
}
