//! Saved games, rosters and the ladder, in one SQLite file that several processes may share.
//!
//! Every change is one transaction, and is on disk when its method returns.

mod error;
mod games;
mod ladder;
mod links;
mod rosters;
mod schema;
mod steps;

use std::fs::DirBuilder;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, Transaction, TransactionBehavior};

pub use error::{Error, Result};
pub use games::{GameId, Summary};
pub use ladder::Challenge;
pub use links::Link;
pub use rosters::Roster;
pub use steps::{Cursor, Direction, Moment, RECENT, Receipt, Seq};

/// The store's name in its folder.
pub const FILE: &str = "affray.sqlite";

/// How long to wait for another process to finish writing.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub struct Store {
    /// Apart from the writer, so that reading never waits for the disk to flush.
    reader: Mutex<Connection>,
    writer: Mutex<Connection>,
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
        let mut writer = connect(&path)?;
        // Closing would otherwise fold the write-ahead log into a file that we have just refused.
        writer.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        schema::inspect(&mut writer)?;
        writer.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        writer.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON",
        )?;
        schema::migrate(&mut writer, schema::MIGRATIONS)?;
        Ok(Self { reader: Mutex::new(connect(&path)?), writer: Mutex::new(writer) })
    }

    /// Lets the file grow no larger than this many pages, as a full disk would.
    pub fn limit_pages(&self, pages: u32) -> Result<()> {
        self.write(|db| Ok(db.pragma_update(None, "max_page_count", pages)?))
    }

    fn read<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        transact(&self.reader, TransactionBehavior::Deferred, work)
    }

    fn write<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        transact(&self.writer, TransactionBehavior::Immediate, work)
    }
}

fn connect(path: &Path) -> Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(PATIENCE)?;
    Ok(connection)
}

fn transact<T>(
    connection: &Mutex<Connection>,
    behavior: TransactionBehavior,
    work: impl FnOnce(&Transaction<'_>) -> Result<T>,
) -> Result<T> {
    // A panic rolls its transaction back, so the connection is still sound.
    let mut connection = connection.lock().unwrap_or_else(PoisonError::into_inner);
    let transaction = connection.transaction_with_behavior(behavior)?;
    let done = work(&transaction)?;
    transaction.commit()?;
    Ok(done)
}
