//! Bouts for the ladder's record, and from it.

use super::bout::{Played, on_record, play};
use crate::arena::{Pair, Transcript};
use crate::input::arena::bout::{self, BoutFile};
use crate::input::rolls::RollSource;
use crate::input::{Checked, Faults, Problem, Source};
use crate::ladder::{Fought, Ladder};
use crate::report::arena::bout_file;
use crate::report::{self, Line, plural};

/// Referees a bout for the record. It must finish, on dice that it carries: the ladder rolls none.
pub fn fought(file: &BoutFile, roll_source: &RollSource) -> Result<Checked<Fought>, Faults> {
    let played = on_record(file, roll_source)?;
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
    let fought = ladder.bout(number)?;
    Ok((tell(fought)?, &fought.file))
}

pub fn tell(fought: &Fought) -> Result<Vec<Line>, Faults> {
    let (file, played) = reopen(fought)?;
    let mut lines = report::arena::bout::opening(&file.bout);
    lines.extend(played.events.iter().flat_map(|event| report::arena::bout::event(&file.bout, event)));
    lines.extend(report::arena::bout::closing(&file.bout, &played.state));
    if (played.state.outcome, played.state.dpt) != (Some(fought.outcome), fought.dpt_left) {
        lines.push(Line::blank().notice("This is not the result that was recorded. The ladder keeps to its record."));
    }
    Ok(lines)
}

pub fn transcript(fought: &Fought) -> Result<Transcript, Faults> {
    reopen(fought).map(|(file, played)| played.transcript(&file))
}

fn reopen(fought: &Fought) -> Result<(BoutFile, Played), Faults> {
    let file = bout::read(&Source::new("the recorded bout", &fought.file), None)?.value;
    let played = play(&file, file.roll_source.rolls.as_deref(), 0);
    Ok((file, played))
}
