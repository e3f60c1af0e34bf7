//! `affray arena play`

mod asking;
mod command;
mod help;
mod save;
mod seat;
mod session;
mod setup;
mod terminal;

use std::path::PathBuf;

use affray_arena::Corner;
use affray_arena::master::Effort;
use affray_arena_text::referee::bout;
use affray_arena_text::{input, report};
use affray_gate::Source;
use affray_gate::output::Line;
use affray_table::live::bout::When;
use clap::Args;
use serde::Serialize;
use session::Session;
use setup::Rival;
use terminal::Terminal;

use super::console::{Console, Failure};
use super::{Done, opponents};

pub use seat::{Manner, for_a_seat};

/// Fight a bout, against the computer or a friend at the same keyboard
#[derive(Debug, Args)]
#[command(after_help = "It asks for whatever the flags leave open.\n\nExample:\n  affray arena play\n  \
    affray arena play --book novice --opponent tiger --monk Lin --against Osho\n  affray arena play lin-v-osho.toml")]
pub struct Play {
    /// A bout file to take up, after its written sets
    file: Option<PathBuf>,
    /// printed, tournament, novice, or a club's file
    #[arg(long)]
    book: Option<String>,
    /// random, tortoise, tiger, crane, adept, master, mirror, or friend for a second player
    #[arg(long, value_parser = Rival::read)]
    opponent: Option<Rival>,
    /// Your ready-made monk
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    monk: Option<String>,
    /// Your opponent's ready-made monk
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    against: Option<String>,
    /// Your corner, if not the challenger's
    #[arg(long = "as", value_name = "CORNER", value_parser = super::opponents::corner(), ignore_case = true)]
    corner: Option<Corner>,
    /// The computer never concedes
    #[arg(long)]
    to_the_death: bool,
    /// Earlier bouts of your monk's, for the mirror to learn from
    #[arg(long, value_name = "FILE", num_args = 1..)]
    study: Vec<PathBuf>,
    /// Save the bout in this new file, not one named after the monks
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// When to be asked about changes and conceding: always, hurt, deadly or never
    #[arg(long, value_name = "WHEN", value_parser = |text: &str| command::when(text).map_err(super::console::for_flag))]
    ask: Option<When>,
    /// Leave out the cells behind each result, and the pause between units
    #[arg(long)]
    brief: bool,
    /// How hard the master thinks, in percent [default: 100]
    #[arg(long, value_name = "N", value_parser = opponents::effort)]
    effort: Option<Effort>,
    /// Roll the referee's dice from this seed. It has no say in the computer's orders
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// Why play stopped before the bout did.
#[derive(Debug)]
enum Stop {
    /// The player quit, or input ended.
    Left,
    Failed(Failure),
}

impl<F: Into<Failure>> From<F> for Stop {
    fn from(failure: F) -> Self {
        Self::Failed(failure.into())
    }
}

impl Play {
    pub fn run(self, console: &mut Console) -> Done {
        console.brief = self.brief;
        let seed = super::roll_flags::seed_or_new(self.seed)?;
        let mut terminal = Terminal::new(console);
        let seating = match setup::prepare(&self, seed, &mut terminal) {
            Ok(seating) => seating,
            Err(Stop::Left) => {
                return console.answer(&Saved { bout: None, file: None }, [Line::of("No bout was begun.")]);
            }
            Err(Stop::Failed(failure)) => return Err(failure),
        };
        let mut session = Session::new(seating, terminal, self.effort.unwrap_or(Effort::FULL), self.ask);
        let played = session.play();
        session.close(seed)?;
        if let Err(Stop::Failed(failure)) = played {
            return Err(failure);
        }
        let (text, path) = (session.live.file(), session.save.path.display().to_string());
        if console.json { print_saved(&text, &path, seed, console) } else { Ok(()) }
    }
}

/// What `affray arena bout --json` says of the saved file, and where that is.
#[derive(Serialize)]
struct Saved<'a> {
    #[serde(flatten)]
    bout: Option<report::bout::Json<'a>>,
    file: Option<&'a str>,
}

fn print_saved(text: &str, path: &str, seed: u64, console: &mut Console) -> Done {
    let file = input::bout::read(&Source::new(path, text), None)?.value;
    let played = bout::play(&file, file.roll_source.rolls.as_deref(), seed);
    let bout = report::bout::json(&file.bout, &played.state, &played.events, Some(seed));
    console.object(&Saved { bout: Some(bout), file: Some(path) })
}
