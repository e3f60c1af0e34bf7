//! `affray ladder`

mod challenge;
mod enter;
mod look;
mod season;

use std::io;

use affray_arena::ladder::{Day, Refusal};
use affray_arena_text::input::ladder::explained;
use affray_table::store;
use clap::{Args, Subcommand};

use super::Done;
use super::console::{Console, Failure};
use super::data::Data;

/// The monastery's ladder: seats, challenges and recovery
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray ladder add Lin --level 7 --str 15 --con 14 --dex 16 --int 11\n  \
                        affray ladder fill\n  affray ladder show")]
pub struct Ladder {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    data: Data,
}

#[derive(Debug, Subcommand)]
enum Command {
    Show(look::Show),
    Add(enter::Add),
    Fill(enter::Fill),
    Challenge(challenge::Challenge),
    CallOff(challenge::CallOff),
    Season(season::Season),
    Record(enter::Record),
    #[command(flatten)]
    ForOneMonk(enter::ForOneMonk),
    Undo(enter::Undo),
    History(look::History),
    Holders(look::Holders),
    Replay(look::Replay),
    Seats(enter::Seats),
    /// Print the whole ladder as one file, bouts and all
    #[command(after_help = "Example:\n  affray ladder export > ladder.toml")]
    Export,
    Import(enter::Import),
}

impl Ladder {
    pub fn run(self, console: &mut Console) -> Done {
        let folder = self.data.folder()?;
        let store = &folder.open()?;
        console.warn_of(folder.warning());
        match self.command {
            Command::Show(command) => command.run(store, console),
            Command::Add(command) => command.run(store, console),
            Command::Fill(command) => command.run(store, console),
            Command::Challenge(command) => command.run(&folder.path, store, console),
            Command::CallOff(command) => command.run(store, console),
            Command::Season(command) => command.run(store, console),
            Command::Record(command) => command.run(store, console),
            Command::ForOneMonk(command) => command.run(store, console),
            Command::Undo(command) => command.run(store, console),
            Command::History(command) => command.run(store, console),
            Command::Holders(command) => command.run(store, console),
            Command::Replay(command) => command.run(store, console),
            Command::Seats(command) => command.run(store, console),
            Command::Export => look::export(store, console),
            Command::Import(command) => command.run(store, console),
        }
    }
}

#[derive(Clone, Copy, Debug, Args)]
struct When {
    /// The day of the campaign [default: that of the last entry]
    #[arg(long, value_name = "N")]
    day: Option<Day>,
}

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Self {
        Self::System(io::Error::other(error))
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        explained(refusal).into()
    }
}
