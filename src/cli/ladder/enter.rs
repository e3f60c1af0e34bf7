//! The commands that change the ladder.

use std::path::PathBuf;

use affray_arena::ladder::{Day, EntryKind, Fought, Ladder};
use affray_arena_text::referee::ladder;
use affray_arena_text::report::ladder::{self as report, HistoryEntry};
use affray_arena_text::{input, limits};
use affray_gate::output::{Line, plural};
use affray_table::store::Store;
use clap::{Args, Subcommand};
use serde::Serialize;
use serde_json::json;

use super::When;
use crate::cli::bout::BoutArgs;
use crate::cli::console::{self, Console};
use crate::cli::{Done, roll_flags};

fn last_entry(ladder: &Ladder) -> Option<HistoryEntry> {
    report::history(ladder).pop()
}

pub fn record(day: Option<Day>, fought: Fought, store: &Store, console: &mut Console) -> Done {
    let told = last_entry(&store.record_bout(day, fought)??);
    console.answer(&told, told.iter().map(HistoryEntry::line))
}

fn enter(day: Option<Day>, kind: EntryKind, store: &Store, console: &mut Console) -> Done {
    let told = store.change_ladder(|ladder| ladder.enter(day, kind).map(|()| last_entry(ladder)))??;
    console.answer(&told, told.iter().map(HistoryEntry::line))
}

/// Add a monk; at a seat's level he takes the seat, if it has room
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray ladder add Lin --level 8 --str 15 --con 14 --dex 16 --int 11")]
pub struct Add {
    #[command(flatten)]
    monk: NewMonk,
    #[command(flatten)]
    when: When,
}

#[derive(Debug, Args, Serialize)]
struct NewMonk {
    /// The monk's name
    name: String,
    /// The monk's level
    #[arg(long, value_name = "N")]
    level: String,
    /// Strength
    #[arg(long, value_name = "N")]
    str: String,
    /// Constitution
    #[arg(long, value_name = "N")]
    con: String,
    /// Dexterity
    #[arg(long, value_name = "N")]
    dex: String,
    /// Intelligence
    #[arg(long, value_name = "N")]
    int: String,
    /// Let the computer play the monk: random, tortoise, tiger, crane, adept, master or mirror
    #[arg(long)]
    style: Option<String>,
}

impl Add {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        // The flags stay text, under the keys of an exported entry, so that they pass the same checks as an import.
        let form = json!({ "type": "joined", "monks": [self.monk] });
        enter(self.when.day, input::ladder::form(&form)?.1, store, console)
    }
}

/// Seat a generated master in every empty place
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray ladder fill --seed 7")]
pub struct Fill {
    /// Generate from this seed, to get the same masters again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    when: When,
}

impl Fill {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        let seed = roll_flags::seed_or_new(self.seed)?;
        let ladder = store.change_ladder(|ladder| ladder.fill(self.when.day, seed).map(|()| ladder.clone()))??;
        let mut answer = json!(last_entry(&ladder));
        answer["seed"] = seed.into();
        let seeded = Line::blank().faint(format!("Seed {seed}"));
        console.answer(&answer, report::standings(ladder.latest()).into_iter().chain([seeded]))
    }
}

/// Referee a finished bout file, and enter its result
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray ladder record bout.toml --day 100")]
pub struct Record {
    #[command(flatten)]
    when: When,
    #[command(flatten)]
    file: BoutArgs,
}

impl Record {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        let (file, roll_source) = self.file.open(console)?;
        let fought = console.accept(ladder::fought(&file, &roll_source))?;
        record(self.when.day, fought, store, console)
    }
}

#[derive(Debug, Args)]
pub struct Whom {
    /// The monk's name
    monk: String,
    #[command(flatten)]
    when: When,
}

#[derive(Debug, Subcommand)]
pub enum ForOneMonk {
    /// Shorten a monk's recovery with magic
    #[command(after_help = "Example:\n  affray ladder cure Lin light --count 2 --day 101")]
    Cure {
        #[command(flatten)]
        whom: Whom,
        /// light, serious or wish
        cure: String,
        /// How many of them
        #[arg(long, value_name = "N", default_value = "1")]
        count: String,
    },
    /// Note a scroll that the game master has awarded
    #[command(after_help = "Example:\n  affray ladder scroll Lin \"The Way of the Reed\"")]
    Scroll {
        #[command(flatten)]
        whom: Whom,
        /// What it is
        note: Option<String>,
    },
    /// Raise a monk one level without a bout: into a vacant seat, or below the seats
    #[command(after_help = "Example:\n  affray ladder promote Lin --day 200")]
    Promote(Whom),
    /// Take a monk off the ladder, and keep his history
    #[command(after_help = "Example:\n  affray ladder retire Osho --day 200")]
    Retire(Whom),
}

impl ForOneMonk {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        let (whom, mut form) = match self {
            Self::Cure { whom, cure, count } => (whom, json!({ "type": "cure", "cure": cure, "count": count })),
            Self::Scroll { whom, note } => (whom, json!({ "type": "scroll", "note": note })),
            Self::Promote(whom) => (whom, json!({ "type": "promoted" })),
            Self::Retire(whom) => (whom, json!({ "type": "retired" })),
        };
        form["monk"] = whom.monk.into();
        enter(whom.when.day, input::ladder::form(&form)?.1, store, console)
    }
}

/// Strike out a wrong entry, or a whole season by its last, unless a later one depends on it
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray ladder undo\n  affray ladder undo 4")]
pub struct Undo {
    /// Its number in `affray ladder history` [default: the last]
    entry: Option<usize>,
}

impl Undo {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        let told = store.change_ladder(|ladder| {
            let (mut history, number) = (report::history(ladder), self.entry.unwrap_or(ladder.entries().len()));
            ladder.undo(number).map(|struck| history.drain(struck).collect::<Vec<_>>())
        })??;
        let lines = [Line::heading("Undone:")].into_iter().chain(told.iter().map(HistoryEntry::line));
        console.answer(&json!({ "undone": told.last(), "entries": told }), lines)
    }
}

/// Print the seats as a file to edit, or replace them from one
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray ladder seats > seats.toml\n  affray ladder seats seats.toml")]
pub struct Seats {
    /// The new seats, or - for standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    when: When,
}

impl Seats {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        if let Some(file) = self.file {
            let seats = console.accept(input::ladder::seats(&console::source(&file)?))?;
            return enter(self.when.day, EntryKind::Seats { seats }, store, console);
        }
        let seats = store.ladder()?.0.on(self.when.day)?.seats;
        if console.json {
            console.object(&json!({ "seats": seats }))
        } else {
            console.verbatim(&report::file::seats(&seats))
        }
    }
}

/// Read in an exported ladder
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray ladder import ladder.toml --data club")]
pub struct Import {
    /// The export, or - for standard input
    file: PathBuf,
    /// Discard the ladder that is there
    #[arg(long)]
    replace: bool,
}

impl Import {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        let imported =
            console.accept(input::ladder::read(&console::source_within(&self.file, limits::LADDER_BYTES)?))?;
        let (entries, monks) = (imported.entries().len(), imported.latest().present().len());
        store.replace_ladder(imported, self.replace)??;
        let said = format!("Imported a ladder of {}. Its last entry is number {entries}.", plural(monks, "monk"));
        console.answer(&json!({ "entries": entries, "monks": monks }), [Line::of(said)])
    }
}
