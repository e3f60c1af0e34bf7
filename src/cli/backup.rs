//! `affray backup` and `affray restore`

use std::path::{Path, PathBuf};

use affray_gate::Problem;
use affray_gate::output::Line;
use affray_table::store::{self, Store};
use clap::Args;
use serde_json::json;

use super::Done;
use super::console::Console;
use super::data::Data;

/// Copy all games, rosters and the ladder to one file, even while serving
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray backup club.sqlite")]
pub struct Backup {
    /// The file to write
    file: PathBuf,
    /// Write over the file if it exists
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    data: Data,
}

/// Put back the games, rosters and ladder from a backup
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray restore club.sqlite")]
pub struct Restore {
    /// The backup, or a copy of a data folder
    file: PathBuf,
    /// Replace what is saved now, which is kept in a file beside the store
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    data: Data,
}

impl Backup {
    pub fn run(self, console: &mut Console) -> Done {
        let (folder, name) = (self.data.folder()?, self.file.display().to_string());
        if !folder.path.join(store::FILE).exists() {
            let problem = Problem::new("nothing has been saved here").about(&folder.store_name());
            return Err(problem.help("if your games are elsewhere, name their folder with --data").into());
        }
        if self.file.is_dir() || self.file.parent().is_some_and(|it| !it.as_os_str().is_empty() && !it.is_dir()) {
            return Err(Problem::new("name a file, in a folder that exists").about(&name).into());
        }
        if is_named_as_a_store(&self.file) && self.file.exists() {
            return Err(Problem::new("a backup cannot take a store's place")
                .about(&name)
                .help("use `affray restore`")
                .into());
        }
        if self.file.exists() && !self.replace {
            return Err(Problem::new("it exists already")
                .about(&name)
                .help("choose another name, or add --replace")
                .into());
        }
        let backup = store::Backup::of_folder(&folder.path).map_err(|error| folder.problem(&error))?;
        let contents = backup.contents().map_err(|error| folder.problem(&error))?;
        backup.save(&self.file).map_err(|error| about_file(&error, &name))?;
        let mut object = json!(contents);
        object["file"] = name.as_str().into();
        let lines = [
            Line::of(format!("Backed up {contents} to ")).name(name),
            Line::blank().faint("It holds every game's links and sealed orders, so keep it from the players."),
        ];
        console.answer(&object, lines)
    }
}

impl Restore {
    pub fn run(self, console: &mut Console) -> Done {
        let (folder, name) = (self.data.folder()?, self.file.display().to_string());
        if self.file.is_dir() && !self.file.join(store::FILE).exists() {
            return Err(Problem::new(format!("this folder holds no {}", store::FILE)).about(&name).into());
        }
        let backup = store::Backup::open(&self.file).map_err(|error| about_file(&error, &name))?;
        let restored = Store::restore_in(&folder.path, &backup, self.replace).map_err(|error| match error {
            store::Error::Occupied(_) | store::Error::Damaged(_) => folder
                .problem(&error)
                .help("add --replace to restore in its place; it is then kept in a file beside the store"),
            _ => folder.problem(&error),
        })?;
        console.warn_of(folder.warning());
        console.warn_of(restored.damaged.iter().map(|title| {
            Problem::new("this game was damaged before it was backed up, and does not open").about(title)
        }));
        let done = Line::of(format!("Restored {} to ", restored.contents)).name(folder.store_name());
        let kept =
            restored.kept.as_ref().map(|path| Line::of("What it held is now in ").name(path.display().to_string()));
        console.answer(&restored, [done].into_iter().chain(kept))
    }
}

/// The store's own name, or that of a file which goes with it.
fn is_named_as_a_store(path: &Path) -> bool {
    let path = path.canonicalize().unwrap_or_default();
    let ending = path.file_name().and_then(|name| name.to_str()?.strip_prefix(store::FILE));
    matches!(ending, Some("" | "-wal" | "-shm"))
}

fn about_file(error: &store::Error, name: &str) -> Problem {
    match error {
        store::Error::System(cause) => Problem::new(cause),
        store::Error::Full => Problem::new("the disk is full"),
        _ => Problem::new(error.to_string()),
    }
    .about(name)
}
