//! `affray ladder season`

use affray_arena::ladder::{self, Day, USUAL_BOOK};
use affray_arena::master::Effort;
use affray_arena_text::input;
use affray_arena_text::report::ladder::{self as report, HistoryEntry};
use affray_fight::odds::Progress;
use affray_gate::output::Line;
use affray_table::live::bout::Exhibition;
use affray_table::store::{Challenge, Store};
use clap::Args;
use serde_json::json;

use super::When;
use crate::cli::console::{Console, Failure};
use crate::cli::method::{Bar, Threads};
use crate::cli::{Done, opponents, roll_flags};

/// Let days pass, in which the computer's monks challenge one another, and print the chronicle
#[derive(Debug, Args)]
#[command(after_help = "`affray ladder undo` takes the whole season back.\n\nExample:\n  affray ladder fill\n  \
                        affray ladder season --days 90")]
pub struct Season {
    /// How many days pass, after the one that --day names
    #[arg(long, value_name = "N")]
    days: Day,
    #[command(flatten)]
    when: When,
    /// printed, tournament, novice, or a club's file
    #[arg(long, default_value = USUAL_BOOK)]
    book: String,
    /// How hard a master thinks, in percent of his effort in play [default: 10]
    #[arg(long, value_name = "N", value_parser = opponents::effort)]
    effort: Option<Effort>,
    /// Play from this seed, to get the same season again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

impl Season {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        self.threads.start()?;
        let (before, open) = store.ladder()?;
        let (book, seed) = (input::book::open(&self.book)?, roll_flags::seed_or_new(self.seed)?);
        let exhibition =
            Exhibition { book, effort: self.effort.unwrap_or(Exhibition::USUAL_EFFORT), to_the_death: false };
        let engaged = open.iter().flat_map(Challenge::names).collect();
        let season = ladder::Season { after: self.when.day, days: self.days, seed, engaged };

        let (mut reached, bar) = (season.check(&before)?, Bar::counting(self.days.into(), "days"));
        let after = season.play::<Failure>(&before, |day, rivals, seed| {
            bar.advance((day - std::mem::replace(&mut reached, day)).into());
            Ok(exhibition.fight(rivals, seed)?)
        })?;
        drop(bar);
        let known = before.entries().len();
        store.change_ladder(|ladder| ladder.catch_up(&after, known))??;

        let entries = report::history(&after).split_off(known);
        let closing = Line::blank().faint(format!("Seed {seed}. `affray ladder undo` takes the whole season back."));
        let told = entries.iter().map(HistoryEntry::line).chain([Line::blank()]);
        let lines = told.chain(report::standings(after.latest())).chain([closing]);
        console.answer(&json!({ "entries": entries, "seed": seed }), lines)
    }
}
