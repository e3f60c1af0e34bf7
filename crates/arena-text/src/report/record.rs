//! A player's record and habits.

use affray_arena::coach::{Ending, Pattern, Record, Tell};
use affray_arena::{Action, By};
use affray_gate::output::{Line, Table, list, plural};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RecordView {
    name: String,
    won: usize,
    lost: usize,
    no_winner: usize,
    unfinished: usize,
    summary: String,
    /// How many of his sets have been read out.
    sets: usize,
    habits: Vec<HabitView>,
    /// The latest first.
    bouts: Vec<BoutOnRecord>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct HabitView {
    text: String,
    times: usize,
    of: usize,
    /// The action that punishes it.
    answer: Option<Action>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct BoutOnRecord {
    against: String,
    book: String,
    ending: Ending,
    /// The ending in words.
    result: String,
    sets: usize,
}

impl RecordView {
    pub fn new(record: &Record) -> Self {
        let [won, lost, no_winner, unfinished] =
            [Ending::Won, Ending::Lost, Ending::NoWinner, Ending::Unfinished].map(|ending| record.count(ending));
        let others = [(no_winner, "had no winner"), (unfinished, "not finished")].into_iter().filter(|it| it.0 > 0);
        let counts =
            [(won, "won"), (lost, "lost")].into_iter().chain(others).map(|(count, how)| format!("{count} {how}"));
        let bouts = record.bouts().rev().map(|(bout, monk)| {
            let ending = Ending::of(bout, monk);
            BoutOnRecord {
                against: bout.bout.monks[!monk].name.clone(),
                book: bout.bout.book.name().unwrap_or("a club's").into(),
                ending,
                result: result(ending, bout.end().outcome.map(|outcome| outcome.by)).into(),
                sets: bout.sets.len(),
            }
        });
        let habit = |it: Tell| HabitView { text: tell(it), times: it.times, of: it.of, answer: it.answer };
        Self {
            name: record.name.clone(),
            won,
            lost,
            no_winner,
            unfinished,
            summary: format!("{}: {}.", plural(record.bouts().count(), "bout"), list(counts)),
            sets: record.sets_read(),
            habits: record.tells().into_iter().map(habit).collect(),
            bouts: bouts.collect(),
        }
    }

    pub fn lines(&self) -> Vec<Line> {
        let mut table = Table::new(["Against", "Book", "Sets", "Result"]);
        self.bouts.iter().for_each(|it| table.row([&it.against, &it.book, &it.sets.to_string(), &it.result]));
        let mut lines = vec![Line::heading(&self.name), Line::at(1).plain(&self.summary)];
        lines.extend(table.lines(1));
        lines.extend([
            Line::blank(),
            Line::heading(format!("What an opponent could read from {}", plural(self.sets, "set"))),
        ]);
        lines.extend(self.habits.iter().map(|habit| Line::at(1).plain(&habit.text)));
        lines.extend(self.habits.is_empty().then(|| Line::at(1).plain("No habit stands out from chance.")));
        lines
    }
}

fn result(ending: Ending, by: Option<By>) -> &'static str {
    match (ending, by) {
        (Ending::Won, Some(By::Death)) => "won by a death",
        (Ending::Won, _) => "won by concession",
        (Ending::Lost, Some(By::Death)) => "died",
        (Ending::Lost, _) => "conceded",
        (Ending::NoWinner, Some(By::Death)) => "both died",
        (Ending::NoWinner, _) => "stopped",
        (Ending::Unfinished, _) => "not finished",
    }
}

pub(super) fn tell(Tell { pattern, times, of, answer }: Tell) -> String {
    let habit = match pattern {
        Pattern::Repeats => format!("{times} of his {of} whole sets repeat an earlier one exactly."),
        Pattern::InUnit(0, action) => format!("He opens with a {} in {times} of {of} sets.", action.name()),
        Pattern::InUnit(unit, action) => format!("Unit {} is a {} in {times} of {of} sets.", unit + 1, action.name()),
        Pattern::Follows(first, then) => {
            let article = if first == then { "another" } else { "a" };
            format!("After a {} comes {article} {}, {times} times in {of}.", first.name(), then.name())
        }
        Pattern::Favours(action) => format!("{times} of his {of} orders are a {}.", action.name()),
    };
    habit + &answer.map(|answer| format!(" A {} punishes that.", answer.name())).unwrap_or_default()
}
