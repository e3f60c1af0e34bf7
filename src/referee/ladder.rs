//! Bouts for the ladder's record, and from it.

use super::bout::play;
use crate::arena::Pair;
use crate::input::arena::bout::{self, BoutFile};
use crate::input::rolls::RollSource;
use crate::input::{Checked, Faults, Problem, Source};
use crate::ladder::{EntryKind, Fought, Ladder, Refusal};
use crate::report::arena::bout_file;
use crate::report::{self, Line, plural};

/// Referees a bout for the record. It must finish, on dice that it carries: the ladder rolls none.
pub fn fought(file: &BoutFile, roll_source: &RollSource) -> Result<Checked<Fought>, Faults> {
    let carries_none = roll_source.rolls.is_none() && roll_source.seed.is_none();
    let played =
        play(file, if carries_none { Some(&[]) } else { roll_source.rolls.as_deref() }, roll_source.seed.unwrap_or(0));
    if carries_none && matches!(&played.halted, Err(Faults(faults)) if faults.iter().all(|it| it.place.is_none())) {
        let problem = Problem::new("this bout needs dice, and carries none");
        return Err(problem.help("add the `rolls = [...]` or the `seed = N` that it was played with").into());
    }
    played.halted?;
    // Sets beyond the turn limit can never be played, and would only swell the ladder.
    let written = file.written.as_ref().map(|sets| sets.iter().take(file.bout.max_sets() as usize).cloned().collect());
    let text =
        bout_file::write(&file.bout, &written, Pair::default(), &report::arena::bout::rolls(&played.events), None);
    let fought = Fought::new(&file.bout, &played.state, text).ok_or_else(|| {
        Problem::new(format!("this bout is unfinished after {}", plural(played.state.sets, "set")))
            .help("only a death, a concession or the turn limit ends one")
    })?;
    Ok(Checked { value: fought, warnings: played.warning.into_iter().map(Into::into).collect() })
}

/// A recorded bout, told blow by blow, and its file.
pub fn replay(ladder: &Ladder, number: usize) -> Result<(Vec<Line>, &str), Faults> {
    let EntryKind::Bout(fought) = &ladder.entry(number)?.kind else { return Err(Refusal::NotABout(number).into()) };
    let file = bout::read(&Source::new("the recorded bout", &fought.file), None)?.value;
    let played = play(&file, file.roll_source.rolls.as_deref(), 0);
    let mut lines = report::arena::bout::opening(&file.bout);
    lines.extend(played.events.iter().flat_map(|event| report::arena::bout::event(&file.bout, event)));
    lines.extend(report::arena::bout::closing(&file.bout, &played.state));
    if (played.state.outcome, played.state.dpt) != (Some(fought.outcome), fought.dpt_left) {
        lines.push(Line::blank().notice("This is not the result that was recorded. The ladder keeps to its record."));
    }
    Ok((lines, &fought.file))
}
