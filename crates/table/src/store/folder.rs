//! A store in a folder of this computer's.
//!
//! While it is open, its latest changes are in a write-ahead log beside it, which closing folds in.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use parking_lot::{Mutex, ReentrantMutex};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::backup::{JOURNAL_MODE, STANDS_ALONE, as_bad_backup, copy_pages};
use super::restore::{self, Past};
use super::{Backup, Error, Readers, Restored, Result, Store, System, drafts, schema};

/// The store's name in its folder.
pub const FILE: &str = "affray.sqlite";

/// How long to wait for another process to finish writing.
const LOCK_WAIT: Duration = Duration::from_secs(5);

#[derive(Debug)]
struct ThisComputer;

impl System for ThisComputer {
    fn now(&self) -> i64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64)
    }

    fn random(&self) -> io::Result<u64> {
        getrandom::u64().map_err(|error| io::Error::other(format!("the system gave no random numbers: {error}")))
    }
}

impl Store {
    /// Where this platform keeps a user's data.
    pub fn usual_folder() -> Option<PathBuf> {
        dirs::data_local_dir().map(|data| data.join("affray"))
    }

    /// Opens the store in a folder, making either if need be. A file that it refuses is left as it was.
    pub fn open(folder: &Path) -> Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;

        let path = folder.join(FILE);
        check_log(&path)?;
        let mut writer = connect(&path, OpenFlags::default())?;
        schema::inspect(&mut writer)?;
        writer.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        start_log(&writer)?;
        schema::prepare(&mut writer)?;
        check_writable(&writer)?;
        drafts::remove_stale(folder);
        let reader = || connect(&path, OpenFlags::default()).map(Mutex::new);
        Ok(Self {
            readers: Some(Readers { quick: reader()?, bulk: reader()? }),
            writer: ReentrantMutex::new(writer),
            system: Box::new(ThisComputer),
            folder: Some(folder.to_owned()),
            reserve: Mutex::default(),
        })
    }

    /// As [`restore`](Self::restore). If `may_replace`, a store that cannot be opened is set aside, with its log.
    pub fn restore_in(folder: &Path, backup: &Backup, may_replace: bool) -> Result<Restored> {
        match Self::open(folder) {
            // In place if possible, since a server that has the file open would follow it to its new name.
            Err(Error::Damaged(_)) if may_replace && let Ok(kept) = overwrite(folder, backup) => {
                backup.restored(Some(kept))
            }
            Err(Error::Damaged(_) | Error::StrayLog) if may_replace => {
                let (path, aside) = (folder.join(FILE), free_name(folder));
                // The log goes first, so that it can never be read into the new store.
                for ending in ["-wal", "-shm", ""].into_iter().filter(|ending| beside(&path, ending).exists()) {
                    fs::rename(beside(&path, ending), beside(&aside, ending))?;
                }
                Ok(Restored { kept: Some(aside), ..Self::open(folder)?.restore(backup, true)? })
            }
            opened => opened?.restore(backup, may_replace),
        }
    }
}

impl Drop for Store {
    /// The last to leave folds the log in and marks the file as standing alone. If a copy of it is later put
    /// beside some other log, `check_log` can then tell.
    fn drop(&mut self) {
        self.readers = None;
        let _ = self.writer.get_mut().execute_batch("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
    }
}

/// Turns on the write-ahead log, with retries: SQLite does not wait for that lock, and a process that is closing
/// can turn the log off again until this one has made a read.
fn start_log(db: &Connection) -> Result<()> {
    let deadline = Instant::now() + LOCK_WAIT;
    let attempt = || -> Result<String> {
        db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 4194304; PRAGMA schema_version")?;
        Ok(db.pragma_query_value(None, "journal_mode", |row| row.get(0))?)
    };
    loop {
        match attempt() {
            Ok(mode) if mode == "wal" => return Ok(()),
            Ok(_) | Err(Error::Busy) if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(5)),
            outcome => return outcome.map(drop),
        }
    }
}

/// SQLite silently opens a read-only file as such, so try a write now, and not at the first action.
fn check_writable(db: &Connection) -> Result<()> {
    db.busy_timeout(Duration::ZERO)?;
    match db.execute("DELETE FROM settings WHERE false", []).map_err(Error::from) {
        Ok(_) | Err(Error::Busy) => Ok(db.busy_timeout(LOCK_WAIT)?),
        Err(error) => Err(error),
    }
}

impl Backup {
    /// Of the store in a folder, which is neither changed nor upgraded.
    pub fn of_folder(folder: &Path) -> Result<Self> {
        check_log(&folder.join(FILE))?;
        copy(&folder.join(FILE))
    }

    /// Reads a backup, or a copy of a store or of its folder, together with any log.
    pub fn open(path: &Path) -> Result<Self> {
        let path = &if path.is_dir() { path.join(FILE) } else { path.to_owned() };
        let whole = has_log(path) && check_log(path).is_ok();
        Self::read(if whole { copy(path).map_err(as_bad_backup)?.into_pages()? } else { fs::read(path)? })
    }

    /// Whenever the program is stopped, `path` holds all of the backup or none. Only its owner may read it.
    pub fn save(self, path: &Path) -> Result<()> {
        Ok(drafts::write(path, &self.into_bytes()?)?)
    }
}

/// Saves the store beside itself, before a restore replaces what it holds.
pub(super) fn copy_aside(folder: &Path) -> Result<PathBuf> {
    let aside = free_name(folder);
    copy(&folder.join(FILE))?.save(&aside)?;
    Ok(aside)
}

/// Puts a backup over every page of a damaged store, and gives the file that keeps those. Its header must be sound.
pub(super) fn overwrite(folder: &Path, backup: &Backup) -> Result<PathBuf> {
    let (mut damaged, aside) = (connect(&folder.join(FILE), OpenFlags::default())?, free_name(folder));
    let sound = restore::rebuilt(&backup.db, Past::unknown(ThisComputer.now()))?;
    drafts::write(&aside, &Backup::unchecked(&damaged)?.into_pages()?)?;
    copy_pages(&sound, &mut damaged)?;
    damaged.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    Ok(aside)
}

fn free_name(folder: &Path) -> PathBuf {
    let mut names = (1u64..).map(|number| folder.join(format!("before-restore-{number}.sqlite")));
    names.find(|path| !path.exists() && !beside(path, "-wal").exists()).unwrap_or_default()
}

fn copy(path: &Path) -> Result<Backup> {
    let had_log = has_log(path);
    let db = connect(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?;
    let backup = Backup::of(&db)?;
    // Reading makes an empty log, which closing should clear away.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_log)?;
    Ok(backup)
}

/// Closing it leaves the log alone, since the file may yet prove to be one that must not be changed.
fn connect(path: &Path, flags: OpenFlags) -> Result<Connection> {
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(LOCK_WAIT)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    Ok(connection)
}

/// Refuses a log whose own file has gone. SQLite would delete it, or play it into the backup that took the file's place.
///
/// Closing a file drops all of a process's locks on it, so this must come before any connection.
fn check_log(path: &Path) -> Result<()> {
    if !has_log(path) {
        return Ok(());
    }
    let mut header = [0; JOURNAL_MODE.end];
    match File::open(path).and_then(|mut file| file.read_exact(&mut header)) {
        Ok(()) if header[JOURNAL_MODE] != STANDS_ALONE => Ok(()),
        Err(error) if !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof) => {
            Err(error.into())
        }
        // Another process has closed it meanwhile.
        _ if !has_log(path) => Ok(()),
        _ => Err(Error::StrayLog),
    }
}

fn has_log(path: &Path) -> bool {
    fs::metadata(beside(path, "-wal")).is_ok_and(|log| log.len() > 0)
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
