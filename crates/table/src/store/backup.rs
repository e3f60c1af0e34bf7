//! The whole store as one file, and the checks that such a file must pass.

use std::fmt;

use affray_gate::output::plural;
use rusqlite::backup::StepResult;
use rusqlite::{Connection, MAIN_DB};
use serde::Serialize;

use super::audit::{self, Depth};
use super::restore::{self, Past};
use super::{Error, Result, Store, checksum, schema};

/// Where SQLite's header says whether the file goes with a write-ahead log.
pub(super) const JOURNAL_MODE: std::ops::Range<usize> = 18..20;
pub(super) const STANDS_ALONE: [u8; 2] = [1, 1];

/// A copy of a store, in memory.
#[derive(Debug)]
pub struct Backup {
    pub(super) db: Connection,
    /// The titles of the games that were found not to open, when it was read.
    pub(super) damaged: Vec<String>,
}

/// How much a store holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Contents {
    pub games: u32,
    pub rosters: u32,
    pub adventures: u32,
    pub ladder_entries: u32,
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = if self.ladder_entries == 1 { "entry" } else { "entries" };
        let (games, rosters) = (plural(self.games, "game"), plural(self.rosters, "roster"));
        let adventures = plural(self.adventures, "adventure");
        write!(f, "{games}, {rosters}, {adventures} and {} ladder {entries}", self.ladder_entries)
    }
}

impl Contents {
    pub(super) fn of(db: &Connection) -> Result<Self> {
        let count = |table| db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0));
        Ok(Self {
            games: count("games")?,
            rosters: count("rosters")?,
            adventures: count("adventures")?,
            ladder_entries: count("ladder_entries")?,
        })
    }
}

impl Backup {
    /// As the database stood at one moment, whoever is writing to it.
    pub(super) fn of(db: &Connection) -> Result<Self> {
        let mut backup = Self::unchecked(db)?;
        schema::inspect(&mut backup.db)?;
        Ok(backup)
    }

    pub(super) fn unchecked(db: &Connection) -> Result<Self> {
        let mut copy = Connection::open_in_memory()?;
        copy_pages(db, &mut copy)?;
        Ok(Self { db: copy, damaged: Vec::new() })
    }

    /// Checks a backup's bytes, brings an older format up to date, and opens every game.
    pub fn read(bytes: Vec<u8>) -> Result<Self> {
        Self::check(bytes).map_err(as_bad_backup)
    }

    fn check(mut bytes: Vec<u8>) -> Result<Self> {
        let is_summed = checksum::strip(&mut bytes)?;
        stand_alone(&mut bytes);
        let mut db = Connection::open_in_memory()?;
        db.deserialize_read_exact(MAIN_DB, &*bytes, bytes.len(), false)?;
        drop(bytes);
        if db.pragma_query_value(None, "application_id", |row| row.get::<_, i32>(0))? != schema::APPLICATION_ID {
            return Err(Error::Foreign);
        }
        schema::inspect(&mut db)?;
        schema::upgrade(&mut db)?;
        db = restore::rebuilt(&db, Past::default())?;
        // With a right checksum, any damage was in the store already. Refusing would lose the sound games too.
        if is_summed {
            return Ok(Self { damaged: audit::damaged_games(&db, Depth::Present)?, db });
        }
        audit::read_the_rest(&db)?;
        match audit::damaged_games(&db, Depth::History)?.first() {
            Some(title) => Err(Error::Damaged(format!("the game {title:?} does not open"))),
            None => Ok(Self { db, damaged: Vec::new() }),
        }
    }

    pub fn contents(&self) -> Result<Contents> {
        Contents::of(&self.db)
    }

    /// A SQLite file that needs no other beside it, and its checksum.
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let mut bytes = self.into_pages()?;
        checksum::append(&mut bytes);
        Ok(bytes)
    }

    pub(super) fn into_pages(mut self) -> Result<Vec<u8>> {
        let mut bytes = self.db.serialize(MAIN_DB)?.to_vec();
        stand_alone(&mut bytes);
        Ok(bytes)
    }
}

impl Store {
    pub fn backup(&self) -> Result<Backup> {
        self.read_bulk(|db| Backup::of(db))
    }
}

/// For an error that was met in reading a backup, and so says nothing of the store.
pub(super) fn as_bad_backup(error: Error) -> Error {
    Error::BadBackup(match error {
        Error::Damaged(cause) | Error::System(cause) => format!("the backup is damaged or cut short ({cause})"),
        Error::Foreign => "it is some other program's database".into(),
        Error::Newer { .. } => "it is from a newer affray, so please upgrade".into(),
        error => return error,
    })
}

/// It reads no table, so either database may be damaged.
pub(super) fn copy_pages(from: &Connection, to: &mut Connection) -> Result<()> {
    match rusqlite::backup::Backup::new(from, to)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(Error::Busy),
    }
}

fn stand_alone(bytes: &mut [u8]) {
    if let Some(mode) = bytes.get_mut(JOURNAL_MODE) {
        mode.copy_from_slice(&STANDS_ALONE);
    }
}
