//! `affray arena habits`

use std::path::PathBuf;

use affray_arena::Corner;
use affray_arena::coach::{Record, SavedBout};
use affray_arena_text::input;
use affray_arena_text::referee::bout;
use affray_arena_text::report::record::RecordView;
use affray_gate::Problem;
use affray_gate::words::quote;
use clap::Args;

use super::Done;
use super::console::{self, Console, Failure};

/// Show a player's record, and the habits that an opponent could read
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray arena habits Lin\n  affray arena habits Lin lin-v-osho.toml lin-v-bao.toml")]
pub struct Habits {
    /// The name of the player's monk
    monk: String,
    /// His bout files, the oldest first [default: the bouts saved by the server and the ladder]
    files: Vec<PathBuf>,
    #[command(flatten)]
    data: super::data::Data,
}

impl Habits {
    pub fn run(self, console: &mut Console) -> Done {
        let record = if self.files.is_empty() {
            let problem = Problem::new(format!("no saved bout has a player's monk called {}", quote(&self.monk)));
            let record = self.data.folder()?.open()?.records(Some(&self.monk))?.pop();
            record.ok_or(problem.help("a bout in the terminal is saved as a file: name it after the monk"))?
        } else {
            in_files(&self.monk, &self.files, console)?
        };
        let view = RecordView::new(&record);
        console.answer(&view, view.lines())
    }
}

/// A monk must be in every one of the files.
pub fn in_files(name: &str, paths: &[PathBuf], console: &mut Console) -> Result<Record, Failure> {
    let mut bouts = Vec::new();
    for path in paths {
        let file = console.accept(input::bout::read(&console::source(path)?, None))?;
        let about = |problem: Problem| problem.about(&path.display().to_string());
        let corner = Corner::BOTH.into_iter().find(|&corner| file.bout.monks[corner].is_called(name));
        let corner = corner.ok_or_else(|| about(Problem::new(format!("neither monk is called {}", quote(name)))))?;
        let played = bout::on_record(&file, &file.roll_source).map_err(|mut faults| {
            faults.0.iter_mut().filter(|it| it.place.is_none()).for_each(|it| it.problem = about(it.problem.clone()));
            faults
        })?;
        let transcript = played.transcript(&file);
        bouts.push(SavedBout { copied: transcript.sets.len(), transcript, corner, is_person: true });
    }
    Ok(Record::of(name, bouts))
}
