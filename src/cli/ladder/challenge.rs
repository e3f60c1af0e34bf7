//! `affray ladder challenge`

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::{When, enter};
use crate::arena::{Bout, Pair};
use crate::cli::Done;
use crate::cli::console::{Console, Failure};
use crate::cli::play::{self, Manner};
use crate::input::{self, Problem, Source};
use crate::ladder::{Deed, Fought, Ladder, Member, Refusal, USUAL_BOOK};
use crate::live::Game;
use crate::live::bout::LiveBout;
use crate::report::{self, Line};
use crate::store::Store;

/// Fight for a seat in the terminal, and enter the result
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
        let (ladder, open) = store.ladder()?;
        let today = ladder.open_on(self.when.day)?;
        let rivals = today.challenge(Pair { challenger: &self.challenger, incumbent: &self.incumbent })?;
        let monks = rivals.map(|member| member.monk.clone());
        if let Some(name) = open.iter().find_map(|it| it.engages(monks.as_ref())) {
            return Err(Refusal::Engaged(name.to_owned()).into());
        }

        let (path, book) = (file_for(folder, &ladder, rivals), input::arena::book::open(&self.book)?);
        if self.afresh || !path.exists() {
            fs::create_dir_all(folder.join(CHALLENGES))?;
            fs::write(&path, LiveBout::new(Bout { book, monks: monks.clone() }, 0).file())?;
        }
        let file = input::arena::bout::read(&Source::open(&path)?, None)?.value;
        if file.bout.monks != monks {
            let problem = Problem::new(format!("{} holds an interrupted bout with other figures", path.display()));
            return Err(problem.help("add --afresh to discard it").into());
        }

        let mut ended = Some(LiveBout::resume(&file, 0)?.0).filter(Game::is_over);
        if ended.is_none() {
            let presiding = report::arena::ladder::presiding(&today, rivals);
            let presiding = presiding.map_or("There is no master to preside".into(), |it| format!("{it} presides"));
            let herald = Line::heading(format!("Day {}. {presiding}.", today.day));
            ended = play::for_a_seat(&path, rivals.computer(), self.manner, herald, console)?;
        }
        let Some(fought) = ended.and_then(|live| Fought::new(live.bout(), &live.state(), live.file())) else {
            let said = Line::of("Nothing is recorded yet. Give the same command to go on.");
            return console.answer(&json!({ "entry": null, "file": path.display().to_string() }), [said]);
        };
        enter::enter(self.when.day, Deed::Bout(fought), store, console).inspect_err(|failure| {
            if matches!(failure, Failure::BadInput(_)) {
                console.warn(Problem::new(format!("the bout is not recorded, but is kept in {}", path.display())));
            }
        })?;
        Ok(fs::remove_file(path)?)
    }
}

const CHALLENGES: &str = "challenges";

/// The name counts the challenger's bouts, so a file that outlives its recording is never taken up again.
fn file_for(folder: &Path, ladder: &Ladder, rivals: Pair<&Member>) -> PathBuf {
    let is_his = |deed: &Deed| matches!(deed, Deed::Bout(it) if rivals.challenger.is_called(&it.monks.challenger.name));
    let nth = 1 + ladder.entries().iter().filter(|entry| is_his(&entry.deed)).count();
    let Pair { challenger, incumbent } = rivals.map(|member| {
        member.monk.name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).take(25).collect::<String>()
    });
    folder.join(CHALLENGES).join(format!("{nth}-{challenger}-v-{incumbent}.toml"))
}
