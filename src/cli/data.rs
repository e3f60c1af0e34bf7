//! The folder that holds the store.

use std::path::{Path, PathBuf};

use affray_gate::Problem;
use affray_table::store::{self, Store};
use clap::Args;

/// How the folders of programs that copy files between computers are named.
const SYNCED: [&str; 10] = [
    "dropbox",
    "onedrive",
    "google drive",
    "googledrive",
    "my drive",
    "icloud",
    "mobile documents",
    "cloudstorage",
    "nextcloud",
    "owncloud",
];
/// What such programs leave at the top of a folder, whatever its name.
const SYNC_MARKS: [&str; 3] = [".stfolder", ".dropbox.cache", ".sync"];
/// Linux's names for file systems that are on another computer.
const REMOTE: [&str; 9] =
    ["nfs", "nfs4", "cifs", "smb3", "9p", "vboxsf", "fuse.sshfs", "fuse.rclone", "fuse.gvfsd-fuse"];

#[derive(Debug, Args)]
pub struct Data {
    /// Where games and the ladder are saved [default: the platform's data folder]
    #[arg(long, global = true, value_name = "FOLDER", display_order = 99)]
    data: Option<PathBuf>,
}

impl Data {
    pub fn folder(self) -> Result<Folder, Problem> {
        let folder = self.data.or_else(Store::usual_folder).map(|path| Folder { path });
        folder.ok_or_else(|| Problem::new("this system has no data folder").help("name one with --data"))
    }
}

#[derive(Debug)]
pub struct Folder {
    pub path: PathBuf,
}

impl Folder {
    pub fn store_name(&self) -> String {
        self.path.join(store::FILE).display().to_string()
    }

    pub fn open(&self) -> Result<Store, Problem> {
        Store::open(&self.path).map_err(|error| self.problem(&error))
    }

    pub fn problem(&self, error: &store::Error) -> Problem {
        Problem::new(error.to_string()).about(&self.store_name())
    }

    /// Warns of a network drive or a synced folder. An open store is three files that must agree, and
    /// SQLite's locks hold only within one computer.
    pub fn warning(&self) -> Option<Problem> {
        let path = self.path.canonicalize().ok()?;
        let mounts = std::fs::read_to_string("/proc/self/mounts").unwrap_or_default();
        let kind = if is_remote(&path, &mounts) {
            "a network drive"
        } else {
            is_synced(&path).then_some("a synced folder")?
        };
        let warning =
            Problem::new(format!("{} looks like {kind}, where the store can be damaged", self.path.display()));
        Some(warning.help("keep --data on this computer's own disk, and put what `affray backup` writes there instead"))
    }
}

fn is_synced(path: &Path) -> bool {
    path.ancestors().any(|folder| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        SYNCED.iter().any(|start| name.starts_with(start)) || SYNC_MARKS.iter().any(|mark| folder.join(mark).exists())
    })
}

pub fn is_remote(path: &Path, mounts: &str) -> bool {
    let holders = mounts.lines().filter_map(|line| {
        let mut fields = line.split(' ').skip(1);
        let (point, kind) = (fields.next()?.replace("\\040", " "), fields.next()?);
        path.starts_with(&point).then_some((point.len(), kind))
    });
    let is_windows_share = path.to_string_lossy().starts_with(r"\\?\UNC\");
    is_windows_share || holders.max_by_key(|&(depth, _)| depth).is_some_and(|(_, kind)| REMOTE.contains(&kind))
}
