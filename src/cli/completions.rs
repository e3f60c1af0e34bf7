//! `affray completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::console::Console;
use super::{Cli, Done};

/// Print a script that lets a shell complete commands and flags
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray completions fish > ~/.config/fish/completions/affray.fish")]
pub struct Completions {
    /// The shell that will read it
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, console: &mut Console) -> Done {
        // The generator panics if a write fails, so it is kept away from a pipe that may close.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "affray", &mut script);
        console.file(&String::from_utf8_lossy(&script))
    }
}
