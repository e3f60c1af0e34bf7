//! Putting a backup in the place of what a store holds.

use std::collections::HashMap;
use std::path::PathBuf;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension};
use serde::Serialize;

use super::links::HOST_KEY;
use super::{Backup, Contents, Error, GameId, Result, Store, schema};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Restored {
    #[serde(flatten)]
    pub contents: Contents,
    /// The file that keeps what was replaced.
    pub kept: Option<PathBuf>,
    /// The titles of games that were damaged before they were backed up, and still do not open.
    pub damaged: Vec<String>,
}

/// The highest game id and version that clients may have seen before a restore, and so must not see reused.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Past {
    last_id: GameId,
    newest_version: u32,
}

impl Past {
    fn of(db: &Connection) -> Result<Option<Self>> {
        let query =
            "SELECT seq, (SELECT coalesce(max(version), 0) FROM games) FROM sqlite_sequence WHERE name = 'games'";
        Ok(db.query_row(query, [], |row| Ok(Self { last_id: row.get(0)?, newest_version: row.get(1)? })).optional()?)
    }

    /// For a store that was damaged or erased: more than it can have reached, since no game is started every millisecond.
    pub(super) fn unknown(now: i64) -> Self {
        Self { last_id: now * 1000, newest_version: 1_000_000 }
    }
}

impl Store {
    /// Makes the store hold just what the backup does, in one transaction. It replaces something only if `may_replace`.
    pub fn restore(&self, backup: &Backup, may_replace: bool) -> Result<Restored> {
        let kept = self.write(|db| {
            let kept = match Contents::of(db)? {
                held if held == Contents::default() => None,
                _ if may_replace => self.keep_a_copy()?,
                held => return Err(Error::Occupied(held)),
            };
            // Replacing a store that never had a game suggests that the old one was lost, with its ids.
            let lost = if may_replace { Past::unknown(db.system.now()) } else { Past::default() };
            refill(db, &backup.db, Past::of(db)?.unwrap_or(lost))?;
            Ok(kept)
        });
        let kept = match (kept, &self.folder) {
            #[cfg(feature = "disk")]
            (Err(Error::Damaged(_)), Some(folder)) if may_replace => Some(super::folder::overwrite(folder, backup)?),
            (kept, _) => kept?,
        };
        // The backup is safely in, and a later checkpoint will tidy the file.
        let _ = self.checkpoint();
        backup.restored(kept)
    }

    /// Only a store in a folder has somewhere to keep one.
    fn keep_a_copy(&self) -> Result<Option<PathBuf>> {
        match &self.folder {
            #[cfg(feature = "disk")]
            Some(folder) => super::folder::copy_aside(folder).map(Some),
            _ => Ok(None),
        }
    }
}

impl Backup {
    pub(super) fn restored(&self, kept: Option<PathBuf>) -> Result<Restored> {
        Ok(Restored { contents: self.contents()?, kept, damaged: self.damaged.clone() })
    }
}

/// A backup's rows in a new store in memory, whose own tables check them as they go in.
pub(super) fn rebuilt(backup: &Connection, past: Past) -> Result<Connection> {
    let mut db = Connection::open_in_memory()?;
    schema::prepare(&mut db)?;
    let filling = db.transaction()?;
    refill(&filling, backup, past)?;
    filling.commit()?;
    Ok(db)
}

fn refill(db: &Connection, backup: &Connection, past: Past) -> Result<()> {
    let ids = new_ids(db, backup, past.last_id)?;
    // The answers were to this store's own requests, and name its own games.
    let names = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'answers'";
    let tables: Vec<String> = db.prepare(names)?.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
    db.pragma_update(None, "defer_foreign_keys", true)?;
    // The host stays signed in, with the key that was printed.
    let rows = |table: &str| match table {
        "settings" => format!("settings WHERE name <> '{HOST_KEY}'"),
        table => table.to_owned(),
    };
    // A lesson that is solved stays solved.
    for table in tables.iter().filter(|&table| table != "solved_lessons") {
        db.execute(&format!("DELETE FROM {}", rows(table)), [])?;
    }
    for table in &tables {
        let mut select = backup.prepare(&format!("SELECT * FROM {}", rows(table)))?;
        let (columns, game) =
            (select.column_count(), select.column_index(if table == "games" { "id" } else { "game" }).ok());
        let verb = if table == "solved_lessons" { "REPLACE" } else { "INSERT" };
        let mut insert = db.prepare(&format!("{verb} INTO {table} VALUES ({})", vec!["?"; columns].join(", ")))?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            for column in 0..columns {
                let value = match game == Some(column) {
                    true => ValueRef::Integer(
                        *ids.get(&row.get(column)?).ok_or_else(|| Error::Damaged("a game is missing".into()))?,
                    ),
                    false => row.get_ref(column)?,
                };
                insert.raw_bind_parameter(column + 1, value)?;
            }
            insert.raw_execute()?;
        }
    }
    ids.into_values().try_for_each(|game| raise_versions(db, game, past.newest_version))
}

/// To a page or a server that has the game open, every step must look newer than what it has. Versions rise no further
/// than that, or a chain of restores would double them until they overflowed.
fn raise_versions(db: &Connection, game: GameId, seen: u32) -> Result<()> {
    let query = "SELECT max(0, ? + 1 - coalesce(min(version), 1)) FROM steps WHERE game = ?";
    let rise: i64 = db.query_row(query, (seen, game), |row| row.get(0))?;
    if rise > 0 {
        db.execute("UPDATE games SET version = version + ? WHERE id = ?", (rise, game))?;
        db.execute("UPDATE steps SET version = version + ? WHERE game = ?", (rise, game))?;
    }
    Ok(())
}

/// The id that each of the backup's games will have. A game that the store holds, known by its links, keeps the id
/// that it has there. Any other takes one that the store has never given out.
fn new_ids(db: &Connection, backup: &Connection, mut last: GameId) -> Result<HashMap<GameId, GameId>> {
    let mut held = db.prepare("SELECT game FROM links WHERE token = ? AND role = 'gm'")?;
    let mut games =
        backup.prepare("SELECT id, token FROM games LEFT JOIN links ON game = id AND role = 'gm' ORDER BY id")?;
    let ids = games.query_and_then([], |row| {
        let id = row.get(0)?;
        let known = held.query_row([row.get_ref(1)?], |row| row.get(0)).optional()?;
        let unused = || {
            last = last.saturating_add(1).max(id);
            last
        };
        Ok((id, known.unwrap_or_else(unused)))
    });
    ids?.collect()
}
