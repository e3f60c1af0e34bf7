//! What `arena play`, `advise` and `match` share: their flags' values, and the reading of a typed set.

use std::time::Duration;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use indicatif::{ProgressBar, ProgressFinish};

use crate::arena::{Bout, Corner, Pair, Set, State, UNITS_IN_A_SET};
use crate::input::arena::bout::BoutFile;
use crate::input::arena::set;
use crate::input::{Faults, Problem};
use crate::master::{Effort, Style};
use crate::report;

const MOST_EFFORT: u32 = 10_000;

impl ValueEnum for Style {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.about()))
    }
}

impl ValueEnum for Corner {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::BOTH
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

pub fn effort(text: &str) -> Result<Effort, String> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|percent| (1..=MOST_EFFORT).contains(percent));
    percent.map(Effort).ok_or_else(|| format!("give a whole number from 1 to {MOST_EFFORT}"))
}

/// Refuses a bout that has no next set. `instead` is what to try.
pub fn unfinished(bout: &Bout, state: &State, instead: &str) -> Result<(), Problem> {
    let verdict = state.outcome.map(|outcome| report::arena::bout::verdict(bout, outcome));
    verdict.map_or(Ok(()), |verdict| Err(Problem::new(format!("the bout is over. {verdict}")).help(instead)))
}

/// The computer takes every chance, whatever the file says of its monks.
pub fn tries_ignored(file: &BoutFile) -> Option<Problem> {
    (file.tries != Pair::default()).then(|| {
        let problem = Problem::new("`grabs = false` and `return_blows = false` hold only for the written sets here");
        problem.help("in the sets to come, these figures are for monks who try every grab and return blow")
    })
}

/// A set that this monk may write next, or all that is wrong with it.
pub fn legal_set(bout: &Bout, state: &State, monk: Corner, text: &str) -> Result<Set, Faults> {
    let faults = |problems: Vec<Problem>| Faults(problems.into_iter().map(Into::into).collect());
    let (set, mut problems) = (set::read(text).map_err(faults)?, Vec::new());
    set.check(&bout.book, state.sets == 0, state.runs[monk], |error| problems.push(set::problem(error)));
    problems.truncate(UNITS_IN_A_SET);
    if problems.is_empty() { Ok(set) } else { Err(faults(problems)) }
}

/// Shows a spinner on standard error, if that is a terminal, while the work is done.
pub fn waiting<T>(message: &str, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message(message.to_owned()).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(120));
    work()
}
