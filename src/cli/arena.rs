//! `affray arena`

use clap::Subcommand;

use super::console::Console;
use super::{Done, advise, bout, contest, habits, play, review};

/// The monks' arena: a duel for promotion, fought with secretly written orders
#[derive(Debug, Subcommand)]
#[command(after_help = "Example:\n  affray arena play\n  affray new bout > bout.toml\n  affray arena bout bout.toml")]
pub enum Arena {
    Play(play::Play),
    Bout(bout::Bout),
    Advise(advise::Advise),
    Review(review::Review),
    Habits(habits::Habits),
    Match(contest::Match),
}

impl Arena {
    pub fn run(self, console: &mut Console) -> Done {
        match self {
            Self::Play(command) => command.run(console),
            Self::Bout(command) => command.run(console),
            Self::Advise(command) => command.run(console),
            Self::Review(command) => command.run(console),
            Self::Habits(command) => command.run(console),
            Self::Match(command) => command.run(console),
        }
    }
}
