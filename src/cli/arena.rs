//! `affray arena`

use clap::Subcommand;

use super::console::Console;
use super::{Done, bout};

/// The monks' arena: a duel for promotion, fought with secretly written orders
#[derive(Debug, Subcommand)]
#[command(after_help = "Example:\n  affray new bout > bout.toml\n  affray arena bout bout.toml")]
pub enum Arena {
    Bout(bout::Bout),
}

impl Arena {
    pub fn run(self, console: &mut Console) -> Done {
        match self {
            Self::Bout(command) => command.run(console),
        }
    }
}
