//! Bouts for the ladder's record, and from it.

use affray_arena::ladder::{Fought, Ladder};
use affray_arena::{Pair, Transcript};
use affray_gate::output::{Line, plural};
use affray_gate::rolls::RollSource;
use affray_gate::{Checked, Faults, Problem, Source};

use super::bout::{Played, on_record, play};
use crate::input::bout::{self, BoutFile};
use crate::input::ladder::explained;
use crate::report::{self, bout_file};

/// Referees a bout for the record. It must finish, on dice that it carries: the ladder rolls none.
pub fn fought(file: &BoutFile, roll_source: &RollSource) -> Result<Checked<Fought>, Faults> {
    let played = on_record(file, roll_source)?;
    // Sets beyond the turn limit can never be played, and would only swell the ladder.
    let written = file.written.as_ref().map(|sets| sets.iter().take(file.bout.max_sets() as usize).cloned().collect());
    let text = bout_file::write(&file.bout, &written, Pair::default(), &report::bout::rolls(&played.events), None);
    let fought = Fought::new(&file.bout, &played.state, text).ok_or_else(|| {
        Problem::new(format!("this bout is unfinished after {}", plural(played.state.sets, "set")))
            .help("only a death, a concession or the turn limit ends one")
    })?;
    Ok(Checked { value: fought, warnings: played.warning.into_iter().map(Into::into).collect() })
}

/// A recorded bout, told blow by blow, and its file.
pub fn replay(ladder: &Ladder, number: usize) -> Result<(Vec<Line>, &str), Faults> {
    let fought = ladder.bout(number).map_err(explained)?;
    Ok((tell(fought)?, &fought.file))
}

pub fn tell(fought: &Fought) -> Result<Vec<Line>, Faults> {
    let (file, played) = reopen(fought)?;
    let mut lines = report::bout::opening(&file.bout);
    lines.extend(played.events.iter().flat_map(|event| report::bout::event(&file.bout, event)));
    lines.extend(report::bout::closing(&file.bout, &played.state));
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
