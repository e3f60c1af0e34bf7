//! `affray import`

use std::io;
use std::path::{Path, PathBuf};

use affray_fight_text::input::bestiary;
use affray_gate::output::{Line, plural};
use affray_gate::{Problem, Source, read_bytes};
use affray_import::{AcOrder, Form, Remark, read};
use clap::Args;
use serde::Serialize;

use super::console::{Console, Failure};
use super::{Done, disk};

/// Read monsters from stat blocks in text, Markdown or HTML, a CSV, TSV or xlsx sheet, or a JSON list
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  affray import module.txt --into monsters.toml\n  affray odds party.toml --against \"6 gnolls\" --bestiary monsters.toml"
)]
pub struct Import {
    /// The list, or - for standard input
    file: PathBuf,
    /// Add them to this bestiary, in place of printing them. Entries that it has already are left alone
    #[arg(long, value_name = "FILE.toml")]
    into: Option<PathBuf>,
    /// The list's AC ascends: convert it
    #[arg(long, conflicts_with = "descending")]
    ascending: bool,
    /// The ascending AC of someone in no armour
    #[arg(long, alias = "unarmored", value_name = "AC", default_value_t = 10, requires = "ascending", value_parser = clap::value_parser!(i32).range(0..=20))]
    unarmoured: i32,
    /// The list's AC descends, however it looks
    #[arg(long)]
    descending: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    found: &'a affray_import::Import,
    #[serde(flatten)]
    merged: Option<bestiary::Merged>,
}

impl Import {
    pub fn run(self, console: &mut Console) -> Done {
        let order = match (self.ascending, self.descending) {
            (true, _) => AcOrder::Ascending(self.unarmoured),
            (_, true) => AcOrder::Descending,
            _ => AcOrder::Unstated,
        };
        let (name, bytes) = match self.file.display().to_string() {
            name if name == "-" => ("standard input".to_owned(), read_bytes("standard input", io::stdin())?),
            name => (name, Source::bytes_of(&self.file)?),
        };
        let found = read(&name, &bytes, order)?;
        let mut tally =
            format!("Read {}, and skipped {}.", plural(found.combatants.len(), "combatant"), found.skipped.len());
        let merged = self.into.as_deref().map(|path| add_to(path, &found.combatants)).transpose()?;
        if let Some((path, merged)) = self.into.as_ref().zip(merged.as_ref()) {
            tally += &format!(
                " Added {} to {}; {} were there already.",
                merged.added,
                path.display(),
                found.combatants.len() - merged.added
            );
            for name in &merged.differing {
                console.warn(
                    Problem::new(format!("{} has other figures for {name}, which were kept", path.display()))
                        .help("delete that entry to take the new one"),
                );
            }
        }
        if console.json {
            console.object(&Answer { found: &found, merged })?;
        } else if self.into.is_none() {
            console.verbatim(&bestiary::write(&found.combatants))?;
        }
        let place =
            |Remark { line, name: who, reason }: &Remark, what: &str| format!("{name}:{line}: {what}{who}: {reason}");
        console.warn_of(found.skipped.iter().map(|skipped| Problem::new(place(skipped, "skipped "))));
        if !console.json {
            let said = found.remarks.iter().map(|remark| place(remark, "")).chain(found.notes).chain([tally]);
            console.aside(said.map(Line::of));
        }
        if found.combatants.is_empty() {
            return Err(Problem::new(format!("no monster in {name} could be read"))
                .help("each is listed above, with the reason")
                .into());
        }
        Ok(())
    }
}

fn add_to(path: &Path, tables: &[Form]) -> Result<bestiary::Merged, Failure> {
    let old = if path.exists() { Source::open(path)? } else { Source::new("", "") };
    let merged = bestiary::merge(&old, tables)?;
    if merged.added > 0 {
        disk::replace(path, &merged.text).map_err(disk::cannot_write(path))?;
    }
    Ok(merged)
}
