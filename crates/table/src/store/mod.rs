//! Saved games, rosters and the ladder, in one SQLite file that several processes may share.
//!
//! Every change is one transaction, and is on disk when its method returns.

mod adventures;
mod audit;
mod backup;
mod checksum;
mod delta;
#[cfg(feature = "disk")]
mod drafts;
mod error;
#[cfg(feature = "disk")]
mod folder;
mod format_1;
mod format_2;
mod games;
mod ladder;
mod lessons;
mod links;
mod once;
mod post;
mod records;
mod reserve;
mod restore;
mod rosters;
pub mod schema;
mod snapshots;
mod steps;

use std::fmt::Debug;
use std::fs::File;
use std::io;
use std::ops::Deref;
use std::path::PathBuf;

use parking_lot::{Mutex, ReentrantMutex};
use rusqlite::{Connection, Transaction, TransactionBehavior};

pub(crate) use adventures::SavedAdventure;
pub use backup::{Backup, Contents};
pub use delta::Delta;
pub use error::{Error, Result};
#[cfg(feature = "disk")]
pub use folder::FILE;
pub use games::GameId;
pub(crate) use games::Summary;
pub use ladder::Challenge;
pub use restore::Restored;
pub use rosters::Roster;
pub(crate) use steps::{Direction, Seq, Step};
pub use steps::{Moment, Receipt};

/// The clock and the entropy that the store and the service run on.
pub trait System: Debug + Send + Sync {
    /// In seconds since 1970.
    fn now(&self) -> i64;

    /// Bits that nobody can guess.
    fn random(&self) -> io::Result<u64>;
}

#[derive(Debug)]
pub struct Store {
    /// Without them, reads take turns with writes.
    readers: Option<Readers>,
    /// A write that is made inside another joins its transaction.
    writer: ReentrantMutex<Connection>,
    system: Box<dyn System>,
    folder: Option<PathBuf>,
    reserve: Mutex<Option<File>>,
}

/// Apart from the writer, so that reading never waits for the disk to flush.
#[derive(Debug)]
struct Readers {
    quick: Mutex<Connection>,
    /// For reads that may be large, which play must not wait behind.
    bulk: Mutex<Connection>,
}

/// A transaction in progress.
struct Db<'a> {
    connection: &'a Connection,
    system: &'a dyn System,
}

impl Deref for Db<'_> {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.connection
    }
}

impl Store {
    /// A store on one connection, wherever that keeps its pages. A database that it refuses is left as it was.
    pub fn on(mut connection: Connection, system: Box<dyn System>) -> Result<Self> {
        schema::inspect(&mut connection)?;
        schema::prepare(&mut connection)?;
        Ok(Self {
            readers: None,
            writer: ReentrantMutex::new(connection),
            system,
            folder: None,
            reserve: Mutex::default(),
        })
    }

    /// Closes the connection, for a file that only one may have open. Every use fails until [`resume`](Self::resume).
    pub fn suspend(&mut self) -> Result<()> {
        *self.writer.get_mut() = Connection::open_in_memory()?;
        Ok(())
    }

    /// Carries on with a new connection to the same file, which others may have changed or upgraded meanwhile.
    pub fn resume(&mut self, mut connection: Connection) -> Result<()> {
        schema::prepare(&mut connection)?;
        *self.writer.get_mut() = connection;
        Ok(())
    }

    pub(crate) fn random(&self) -> Result<u64> {
        Ok(self.system.random()?)
    }

    /// Lets the file grow no larger than this many pages, as a full disk would.
    pub fn limit_pages(&self, pages: u32) -> Result<()> {
        self.write(|db| Ok(db.pragma_update(None, "max_page_count", pages)?))
    }

    /// Makes every change fail with [`Error::ReadOnly`].
    pub fn forbid_changes(&self) -> Result<()> {
        Ok(self.writer.lock().pragma_update(None, "query_only", true)?)
    }

    /// Moves all that is in the write-ahead log into the main file, unless another process is in mid-transaction.
    pub(crate) fn checkpoint(&self) -> Result<()> {
        Ok(self.writer.lock().query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }

    fn read<T>(&self, work: impl FnOnce(&Db<'_>) -> Result<T>) -> Result<T> {
        self.read_on(|readers| &readers.quick, work)
    }

    fn read_bulk<T>(&self, work: impl FnOnce(&Db<'_>) -> Result<T>) -> Result<T> {
        self.read_on(|readers| &readers.bulk, work)
    }

    fn read_on<T>(
        &self,
        reader: fn(&Readers) -> &Mutex<Connection>,
        work: impl FnOnce(&Db<'_>) -> Result<T>,
    ) -> Result<T> {
        // A read inside a write must see what that has written so far.
        match self.readers.as_ref().filter(|_| !self.writer.is_owned_by_current_thread()) {
            Some(readers) => self.transact(&reader(readers).lock(), TransactionBehavior::Deferred, work),
            None => self.transact(&self.writer.lock(), TransactionBehavior::Deferred, work),
        }
    }

    fn write<T>(&self, work: impl FnOnce(&Db<'_>) -> Result<T>) -> Result<T> {
        self.transact(&self.writer.lock(), TransactionBehavior::Immediate, work)
    }

    /// An error or a panic rolls the transaction back.
    fn transact<T, E: From<Error>>(
        &self,
        connection: &Connection,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Db<'_>) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let outermost = connection.is_autocommit().then(|| Transaction::new_unchecked(connection, behavior));
        let outermost = outermost.transpose().map_err(Error::from)?;
        let done = work(&Db { connection, system: &*self.system })?;
        outermost.map(Transaction::commit).transpose().map_err(Error::from)?;
        Ok(done)
    }
}
