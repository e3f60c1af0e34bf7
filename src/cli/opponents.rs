//! What `arena play`, `advise` and `match` share: their flags' values, and the reading of a typed set.

use std::time::Duration;

use affray_arena::master::{Effort, Style};
use affray_arena::{Bout, Corner, Pair, Set, State, UNITS_IN_A_SET};
use affray_arena_text::input::bout::BoutFile;
use affray_arena_text::input::set;
use affray_arena_text::report;
use affray_gate::{Faults, Problem};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish};

const MOST_EFFORT: u32 = 10_000;

pub fn style() -> impl TypedValueParser<Value = Style> {
    one_of(Style::ALL, |style| PossibleValue::new(style.name()).help(style.about()))
}

pub fn corner() -> impl TypedValueParser<Value = Corner> {
    one_of(Corner::BOTH, |corner| PossibleValue::new(corner.name()))
}

fn one_of<T, const N: usize>(all: [T; N], word: fn(T) -> PossibleValue) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let meant = move |text: String| all.into_iter().find(|&it| word(it).matches(&text, true)).ok_or("unknown");
    PossibleValuesParser::new(all.map(word)).try_map(meant)
}

pub fn effort(text: &str) -> Result<Effort, String> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|percent| (1..=MOST_EFFORT).contains(percent));
    percent.map(Effort).ok_or_else(|| format!("give a whole number from 1 to {MOST_EFFORT}"))
}

/// Refuses a bout that has no next set. `instead` is what to try.
pub fn unfinished(bout: &Bout, state: &State, instead: &str) -> Result<(), Problem> {
    let verdict = state.outcome.map(|outcome| report::bout::verdict(bout, outcome));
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
    let set = set::read(text)?;
    set::check(bout, state, monk, &set, UNITS_IN_A_SET).map(|()| set)
}

/// Shows a spinner on standard error, if that is a terminal, while the work is done.
pub fn waiting<T>(message: &str, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message(message.to_owned()).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(120));
    work()
}
