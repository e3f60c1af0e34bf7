//! A bout file, refereed.

use affray_arena::{Event, Halt, State, Transcript};
use affray_dice::Entered;
use affray_gate::rolls::{self, RollSource};
use affray_gate::{Faults, Problem};

use crate::input::bout::BoutFile;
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

impl Played {
    pub fn transcript(&self, file: &BoutFile) -> Transcript {
        Transcript::new(&file.bout, &file.written, &report::bout::rolls(&self.events))
    }
}

/// Plays a bout that has already happened. It must carry any dice that it needs, since fresh ones would make it another.
pub fn on_record(file: &BoutFile, roll_source: &RollSource) -> Result<Played, Faults> {
    let carries_none = roll_source.rolls.is_none() && roll_source.seed.is_none();
    let played =
        play(file, if carries_none { Some(&[]) } else { roll_source.rolls.as_deref() }, roll_source.seed.unwrap_or(0));
    if carries_none && matches!(&played.halted, Err(Faults(faults)) if faults.iter().all(|it| it.place.is_none())) {
        let problem = Problem::new("this bout needs dice, and carries none");
        return Err(problem.help("add the `rolls = [...]` or the `seed = N` that it was played with").into());
    }
    played.halted.clone().map(|()| played)
}

/// Plays its sets with these rolls or, if there are none, from the seed.
pub fn play(file: &BoutFile, entries: Option<&[i32]>, seed: u64) -> Played {
    let (mut state, mut events) = (file.bout.start(), Vec::new());
    let mut dice = Entered::or_seeded(entries, seed);
    let halted = file.bout.play(&mut state, &file.written, &mut dice, &mut events).map_err(|halt| match halt {
        Halt::Illegal { monk, error } => file.illegal(monk, state.sets as usize, error).into(),
        Halt::Dice(stop) => {
            let purpose = report::bout::purpose(&file.bout, stop.ask);
            rolls::wanting(&stop, &format!("{purpose} in set {}, unit {}", state.sets + 1, state.units + 1)).into()
        }
    });
    Played { state, events, warning: rolls::spare(&dice).filter(|_| halted.is_ok()), halted }
}
