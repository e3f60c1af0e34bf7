//! `affray man`

use std::path::{Path, PathBuf};
use std::{fs, io};

use affray_gate::value;
use clap::{Args, Command, CommandFactory};
use clap_mangen::Man as Page;
use clap_mangen::roff::{Roff, roman};

use super::console::Console;
use super::{Cli, Done};

/// Print a man page, or write them all to a folder
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray man arena bout > affray-arena-bout.1\n  \
                        affray man --into ~/.local/share/man/man1")]
pub struct Man {
    /// The command whose page to print [default: the program's own]
    command: Vec<String>,
    /// Write the page of every command to this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "command")]
    into: Option<PathBuf>,
}

impl Man {
    pub fn run(self, console: &mut Console) -> Done {
        let mut program = Cli::command().disable_help_subcommand(true);
        program.build();
        if let Some(folder) = self.into {
            return console.wrote(write_all(&program, &folder), "page", &folder);
        }
        let command = self.command.iter().try_fold(&program, |parent, name| {
            let known: Vec<_> = parent.get_subcommands().map(|command| (command.get_name(), command)).collect();
            value::choice(name, &format!("a command of `{}`", parent.get_name()), known)
        })?;
        console.file(&render(command)?)
    }
}

/// Writes the pages of a command and of all below it, and returns the files' names.
fn write_all(command: &Command, folder: &Path) -> io::Result<Vec<String>> {
    let name = Page::new(command.clone()).get_filename();
    fs::create_dir_all(folder)?;
    fs::write(folder.join(&name), render(command)?)?;
    let mut names = vec![name];
    for below in command.get_subcommands() {
        names.extend(write_all(below, folder)?);
    }
    Ok(names)
}

/// The examples get a section of their own: left to the generator, their lines would run together.
fn render(command: &Command) -> io::Result<String> {
    let mut page = Vec::new();
    let source = concat!("affray ", env!("CARGO_PKG_VERSION"));
    // An empty date would be dropped from the title line, and the source would take its place.
    Page::new(command.clone().after_help(None)).date("\"\"").source(source).render(&mut page)?;
    let mut examples = Roff::new();
    examples.control("SH", ["EXAMPLES"]).control("nf", []);
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for line in help.lines().filter(|line| !line.starts_with("Example")) {
        examples.text([roman(line.trim())]);
    }
    Ok(String::from_utf8_lossy(&page).into_owned() + &examples.control("fi", []).to_roff())
}
