//! The whole store as one file, and putting such a file back.

use std::fmt;
use std::path::PathBuf;

use rusqlite::backup::StepResult;
use rusqlite::types::Value;
use rusqlite::{Connection, MAIN_DB, params_from_iter};
use serde::Serialize;
use ts_rs::TS;

use super::links::HOST_KEY;
use super::{Db, Error, Result, Store, schema};
use crate::report::plural;

/// Where SQLite's header says whether the file goes with a write-ahead log.
pub(super) const JOURNAL_MODE: std::ops::Range<usize> = 18..20;
pub(super) const STANDS_ALONE: [u8; 2] = [1, 1];

/// A sound copy of a store, in memory.
#[derive(Debug)]
pub struct Backup(Connection);

/// How much a store holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Contents {
    pub games: u32,
    pub rosters: u32,
    pub adventures: u32,
    pub ladder_entries: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Restored {
    #[serde(flatten)]
    pub contents: Contents,
    /// The file that keeps what was replaced.
    pub kept: Option<PathBuf>,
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
    fn of(db: &Connection) -> Result<Self> {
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
        let mut copy = Connection::open_in_memory()?;
        if rusqlite::backup::Backup::new(db, &mut copy)?.step(-1)? != StepResult::Done {
            return Err(Error::Busy);
        }
        schema::inspect(&mut copy)?;
        Ok(Self(copy))
    }

    /// Checks a backup's bytes, and brings an older format up to date.
    pub fn read(mut bytes: Vec<u8>) -> Result<Self> {
        let mode = bytes.starts_with(b"SQLite format 3\0").then(|| bytes.get_mut(JOURNAL_MODE)).flatten();
        mode.ok_or_else(|| Error::BadBackup("it is some other kind of file".into()))?.copy_from_slice(&STANDS_ALONE);
        let open = move || {
            let mut db = Connection::open_in_memory()?;
            db.deserialize_read_exact(MAIN_DB, &*bytes, bytes.len(), false)?;
            if db.pragma_query_value(None, "application_id", |row| row.get::<_, i32>(0))? != schema::APPLICATION_ID {
                return Err(Error::Foreign);
            }
            schema::inspect(&mut db)?;
            schema::upgrade(&mut db)?;
            Ok(Self(db))
        };
        open().map_err(|error| match error {
            Error::Damaged(cause) => Error::BadBackup(format!("it is damaged or cut short ({cause})")),
            Error::Foreign => Error::BadBackup("it is some other program's database".into()),
            Error::Newer { .. } => Error::BadBackup("it is from a newer affray, so please upgrade".into()),
            error => error,
        })
    }

    pub fn contents(&self) -> Result<Contents> {
        Contents::of(&self.0)
    }

    /// A SQLite file that needs no other beside it.
    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        let mut bytes = self.0.serialize(MAIN_DB)?.to_vec();
        if let Some(mode) = bytes.get_mut(JOURNAL_MODE) {
            mode.copy_from_slice(&STANDS_ALONE);
        }
        Ok(bytes)
    }
}

impl Store {
    pub fn backup(&self) -> Result<Backup> {
        self.read_bulk(|db| Backup::of(db))
    }

    /// Makes the store hold just what the backup does, in one transaction. It replaces something only if that is `meant`.
    pub fn restore(&self, backup: &Backup, meant: bool) -> Result<Restored> {
        let restored = self.write(|db| {
            let kept = match Contents::of(db)? {
                held if held == Contents::default() => None,
                _ if meant => self.keep_a_copy()?,
                held => return Err(Error::Occupied(held)),
            };
            refill(db, &backup.0)?;
            Ok(Restored { contents: Contents::of(db)?, kept })
        })?;
        // The backup is safely in, and a later checkpoint will tidy the file.
        let _ = self.checkpoint();
        Ok(restored)
    }

    /// Only a store in a folder has somewhere to keep one.
    fn keep_a_copy(&self) -> Result<Option<PathBuf>> {
        match &self.folder {
            #[cfg(feature = "store")]
            Some(folder) => super::folder::copy_aside(folder).map(Some),
            _ => Ok(None),
        }
    }
}

fn refill(db: &Db<'_>, backup: &Connection) -> Result<()> {
    let newest: u32 = db.query_row("SELECT coalesce(max(version), 0) FROM games", [], |row| row.get(0))?;
    let mut names = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")?;
    let tables: Vec<String> = names.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
    db.pragma_update(None, "defer_foreign_keys", true)?;
    // The host stays signed in, with the key that was printed.
    let rows = |table: &str| match table {
        "settings" => format!("settings WHERE name <> '{HOST_KEY}'"),
        table => table.to_owned(),
    };
    for table in &tables {
        db.execute(&format!("DELETE FROM {}", rows(table)), [])?;
    }
    for table in &tables {
        let mut select = backup.prepare(&format!("SELECT * FROM {}", rows(table)))?;
        let columns = select.column_count();
        let mut insert = db.prepare(&format!("INSERT INTO {table} VALUES ({})", vec!["?"; columns].join(", ")))?;
        for row in select.query_map([], |row| (0..columns).map(|column| row.get::<_, Value>(column)).collect())? {
            insert.execute(params_from_iter::<Vec<_>>(row?))?;
        }
    }
    // To a page or a server that has a game open, this must look like a newer version of it.
    if newest > 0 {
        db.execute("UPDATE games SET version = version + ?", [newest])?;
        db.execute("UPDATE steps SET version = version + ?", [newest])?;
    }
    Ok(())
}
