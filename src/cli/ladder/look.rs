//! The commands that only read the ladder.

use affray_arena_text::input::ladder::explained;
use affray_arena_text::referee::ladder;
use affray_arena_text::report::ladder::{self as report, HistoryEntry, MemberView, StandingsView};
use affray_gate::output::Line;
use affray_table::store::Store;
use clap::Args;
use serde_json::json;

use super::When;
use crate::cli::Done;
use crate::cli::console::Console;

/// Show the standings on a day, and who may challenge whom
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray ladder show --day 120\n  affray ladder show --csv > standings.csv")]
pub struct Show {
    #[command(flatten)]
    when: When,
    /// Print the standings for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Show {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        let (ladder, open) = store.ladder()?;
        let today = ladder.on(self.when.day)?;
        if self.csv && !console.json {
            return console.verbatim(&report::csv(&today));
        }
        let mut lines = [report::standings(&today), report::challenges(&today)].concat();
        lines.extend(open.iter().map(|it| {
            let why = it.refusal.as_ref().map_or("it is not over".into(), ToString::to_string);
            Line::blank().notice(format!("{}, on day {}, is not recorded: {why}.", it.title(), it.day))
        }));
        if ladder.entries().is_empty() {
            lines.push(
                Line::blank().faint("Nobody has joined. Start with `affray ladder add` or `affray ladder fill`."),
            );
        }
        console.answer(&StandingsView::new(&today), lines)
    }
}

/// List the entries: all of them, or one monk's
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray ladder history\n  affray ladder history Lin")]
pub struct History {
    /// The monk's name
    monk: Option<String>,
}

impl History {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        let (ladder, _) = store.ladder()?;
        console.warn_of(ladder.check_whole().err().map(explained));
        let member = self.monk.map(|name| ladder.latest().member(&name)).transpose()?;
        let mut entries = report::history(&ladder);
        entries.retain(|told| member.is_none_or(|member| told.monks.contains(&member.monk.name)));
        let monk = member.map(|member| MemberView::new(ladder.latest(), member));
        console.answer(&json!({ "monk": monk, "entries": entries }), entries.iter().map(HistoryEntry::line))
    }
}

/// List each seat's line of holders
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray ladder holders")]
pub struct Holders {
    #[command(flatten)]
    when: When,
}

impl Holders {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        let today = store.ladder()?.0.on(self.when.day)?;
        console.answer(&json!({ "seats": StandingsView::new(&today).seats }), report::holders(&today))
    }
}

/// Tell a recorded bout again, blow by blow
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray ladder replay 3\n  affray ladder replay 3 --file > bout.toml")]
pub struct Replay {
    /// Its number in `affray ladder history`
    entry: usize,
    /// Leave out the cells behind each result
    #[arg(long)]
    brief: bool,
    /// Print its bout file
    #[arg(long)]
    file: bool,
}

impl Replay {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        let (ladder, _) = store.ladder()?;
        let (lines, file) = ladder::replay(&ladder, self.entry)?;
        console.brief = self.brief;
        if self.file && !console.json {
            return console.verbatim(file);
        }
        console.answer(&json!({ "file": file, "lines": Vec::from_iter(lines.iter().map(Line::text)) }), lines)
    }
}

pub fn export(store: &Store, console: &mut Console) -> Done {
    let (ladder, _) = store.ladder()?;
    console.warn_of(ladder.check_whole().err().map(explained));
    let file = report::file::write(&ladder);
    if console.json { console.object(&json!({ "file": file })) } else { console.verbatim(&file) }
}
