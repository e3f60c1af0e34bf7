//! `affray ladder challenge`

use std::fs;
use std::path::{Path, PathBuf};

use affray_arena::ladder::{EntryKind, Ladder, Member, USUAL_BOOK};
use affray_arena::{Bout, Pair};
use affray_arena_text::{input, report};
use affray_gate::output::Line;
use affray_gate::{Problem, Source};
use affray_table::live::Game;
use affray_table::live::bout::LiveBout;
use affray_table::store::Store;
use clap::Args;
use serde_json::json;

use super::{When, enter};
use crate::cli::Done;
use crate::cli::console::{Console, Failure};
use crate::cli::play::{self, Manner};

/// Fight for a seat in the terminal, and enter the result. Two computer monks fight by themselves
#[derive(Debug, Args)]
#[command(after_help = "The same command takes up a bout that was interrupted.\n\nExample:\n  \
                        affray ladder challenge Lin Osho --day 100 --book novice")]
pub struct Challenge {
    /// The monk who challenges
    challenger: String,
    /// The master on the level above him
    incumbent: String,
    #[command(flatten)]
    when: When,
    /// printed, tournament, novice, or a club's file, for a new bout
    #[arg(long, default_value = USUAL_BOOK)]
    book: String,
    /// Discard an interrupted bout between these two, and begin again
    #[arg(long)]
    afresh: bool,
    #[command(flatten)]
    manner: Manner,
}

impl Challenge {
    pub fn run(self, folder: &Path, store: &Store, console: &mut Console) -> Done {
        let (ladder, _) = store.ladder()?;
        let today = ladder.open_on(self.when.day)?;
        let rivals = today.challenge(Pair { challenger: &self.challenger, incumbent: &self.incumbent })?;
        let monks = rivals.map(|member| member.monk.clone());

        let (path, book) = (file_for(folder, &ladder, rivals), input::book::open(&self.book)?);
        if rivals.are_computers() {
            let (fought, lines) = self.manner.by_themselves(book, rivals, console)?;
            if !console.json {
                console.lines(lines)?;
            }
            return enter::record(self.when.day, fought, store, console);
        }
        store.start_terminal_challenge(today.day, &monks)??;
        if self.afresh || !path.exists() {
            fs::create_dir_all(folder.join(CHALLENGES))?;
            fs::write(&path, LiveBout::new(Bout { book, monks: monks.clone() }, 0).file())?;
        }
        let file = input::bout::read(&Source::open(&path)?, None)?.value;
        if file.bout.monks != monks {
            let problem = Problem::new(format!("{} holds an interrupted bout with other figures", path.display()));
            return Err(problem.help("add --afresh to discard it").into());
        }

        let mut ended = Some(LiveBout::resume(&file, 0)?.0).filter(Game::is_over);
        if ended.is_none() {
            let presiding = report::ladder::presiding(&today, rivals);
            let presiding = presiding.map_or("There is no master to preside".into(), |it| format!("{it} presides"));
            let heading = Line::heading(format!("Day {}. {presiding}.", today.day));
            ended = play::for_a_seat(&path, rivals.computer(), self.manner, heading, console)?;
        }
        let Some(fought) = ended.and_then(|live| live.fought()) else {
            let said =
                Line::of("Nothing is recorded yet. Give the same command to go on, or `affray ladder call-off`.");
            return console.answer(&json!({ "entry": null, "file": path.display().to_string() }), [said]);
        };
        enter::record(self.when.day, fought, store, console).inspect_err(|failure| {
            if matches!(failure, Failure::BadInput(_)) {
                console.warn(Problem::new(format!("the bout is not recorded, but is kept in {}", path.display())));
            }
        })?;
        Ok(fs::remove_file(path)?)
    }
}

/// Call off a monk's challenge, so that it will not count
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray ladder call-off Lin")]
pub struct CallOff {
    /// Either of its monks
    monk: String,
}

impl CallOff {
    pub fn run(self, store: &Store, console: &mut Console) -> Done {
        let challenge = store.call_off_for(&self.monk)??;
        console.answer(&challenge, [Line::of(format!("Called off: {}.", challenge.title()))])
    }
}

const CHALLENGES: &str = "challenges";

/// The name counts the challenger's bouts, so a file that outlives its recording is never taken up again.
fn file_for(folder: &Path, ladder: &Ladder, rivals: Pair<&Member>) -> PathBuf {
    let is_his = |kind: &EntryKind| matches!(kind, EntryKind::Bout(it) if rivals.challenger.monk.is_called(&it.monks.challenger.name));
    let nth = 1 + ladder.entries().iter().filter(|entry| is_his(&entry.kind)).count();
    let Pair { challenger, incumbent } = rivals.map(|member| {
        member.monk.name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).take(25).collect::<String>()
    });
    folder.join(CHALLENGES).join(format!("{nth}-{challenger}-v-{incumbent}.toml"))
}
