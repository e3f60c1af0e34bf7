//! A game's history: a step for each action, and a cursor that undo and redo move along them.

use std::ops::Range;
use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, GameId, Result, Store};
use crate::live::{Change, Game, Role};

/// A step's place in its game, from 1.
pub type Seq = u32;

/// How many records a [`Moment`] holds.
pub const RECENT: Seq = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    /// Rises with every change, undo and redo included.
    pub version: u32,
    pub seq: Seq,
    last: Seq,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

impl Cursor {
    /// One step that way, if there is one.
    pub fn moved(self, direction: Direction) -> Option<Self> {
        let seq = match direction {
            Direction::Undo => self.seq.saturating_sub(1),
            Direction::Redo => self.seq + 1,
        };
        (1..=self.last).contains(&seq).then_some(Self { version: self.version + 1, seq, ..self })
    }

    fn advanced(self) -> Self {
        Self { version: self.version + 1, seq: self.seq + 1, last: self.seq + 1 }
    }

    pub fn recent(self) -> Range<Seq> {
        self.seq.saturating_sub(RECENT) + 1..self.seq + 1
    }
}

/// Who asked for a change, and the id that tells a repeat of it from a new request.
#[derive(Clone, Copy, Debug)]
pub struct Receipt<'a> {
    pub role: Role,
    pub id: &'a str,
}

/// A saved game as it stood at one version.
#[derive(Clone, Debug)]
pub struct Moment<G: Game> {
    pub id: GameId,
    pub cursor: Cursor,
    pub game: G,
    /// The records of [`Cursor::recent`].
    pub recent: Vec<Arc<G::Record>>,
}

impl Store {
    /// Reads one snapshot and a few records, however long the game.
    pub fn load<G: Game>(&self, id: GameId) -> Result<Moment<G>> {
        self.read(|db| moment(db, id, cursor(db, id)?))
    }

    pub fn cursor(&self, id: GameId) -> Result<Cursor> {
        self.read(|db| cursor(db, id))
    }

    pub fn records<G: Game>(&self, id: GameId, steps: Range<Seq>) -> Result<Vec<Arc<G::Record>>> {
        self.read(|db| records(db, id, steps))
    }

    pub fn has_done(&self, id: GameId, receipt: Receipt<'_>) -> Result<bool> {
        self.read(|db| {
            let mut query = db.prepare_cached("SELECT 1 FROM receipts WHERE game = ? AND role = ? AND id = ?")?;
            Ok(query.exists((id, receipt.role, receipt.id))?)
        })
    }

    /// Saves an action taken at `now`, in place of any steps that waited to be redone.
    pub fn append<G: Game>(
        &self,
        now: &Moment<G>,
        receipt: Receipt<'_>,
        action: &G::Action,
        change: Change<G>,
    ) -> Result<Moment<G>> {
        let step = Step::new(receipt.role, Some(encode(action)?), &change)?;
        let kept = now.recent.iter().skip(usize::from(now.recent.len() == RECENT as usize));
        let recent = kept.cloned().chain([Arc::new(change.record)]).collect();
        let next = Moment { id: now.id, cursor: now.cursor.advanced(), game: change.next, recent };
        self.write(|db| {
            settle(db, now.cursor, &next, receipt)?;
            db.prepare_cached("DELETE FROM steps WHERE game = ? AND seq > ?")?.execute((now.id, now.cursor.seq))?;
            step.insert(db, now.id, next.cursor.seq)
        })?;
        Ok(next)
    }

    /// Undoes or redoes, to a cursor from [`Cursor::moved`].
    pub fn travel<G: Game>(&self, now: &Moment<G>, receipt: Receipt<'_>, to: Cursor) -> Result<Moment<G>> {
        let next = self.read(|db| match cursor(db, now.id)? {
            saved if saved == now.cursor => moment(db, now.id, to),
            _ => Err(Error::Stale),
        })?;
        self.write(|db| settle(db, now.cursor, &next, receipt))?;
        Ok(next)
    }
}

/// A row made ready before the write lock is taken.
pub(super) struct Step {
    role: Role,
    action: Option<String>,
    record: String,
    snapshot: String,
}

impl Step {
    pub fn new<G: Game>(role: Role, action: Option<String>, change: &Change<G>) -> Result<Self> {
        Ok(Self { role, action, record: encode(&change.record)?, snapshot: encode(&change.next)? })
    }

    pub fn insert(&self, db: &Connection, game: GameId, seq: Seq) -> Result<()> {
        let mut insert = db.prepare_cached("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?)")?;
        insert.execute((game, seq, self.role, &self.action, &self.record, &self.snapshot))?;
        Ok(())
    }
}

/// Makes `next` the present, unless another process has changed the game since `from`.
fn settle<G: Game>(db: &Connection, from: Cursor, next: &Moment<G>, receipt: Receipt<'_>) -> Result<()> {
    let Cursor { version, seq, last } = next.cursor;
    let mut update = db.prepare_cached(
        "UPDATE games SET title = ?, is_over = ?, version = ?, seq = ?, last = ?, updated = unixepoch()
         WHERE id = ? AND version = ?",
    )?;
    if update.execute((next.game.title(), next.game.is_over(), version, seq, last, next.id, from.version))? == 0 {
        return Err(Error::Stale);
    }
    db.prepare_cached("INSERT INTO receipts VALUES (?, ?, ?)")?.execute((next.id, receipt.role, receipt.id))?;
    Ok(())
}

pub(super) fn cursor(db: &Connection, id: GameId) -> Result<Cursor> {
    let mut query = db.prepare_cached("SELECT version, seq, last FROM games WHERE id = ?")?;
    let cursor = query.query_row([id], |row| Ok(Cursor { version: row.get(0)?, seq: row.get(1)?, last: row.get(2)? }));
    cursor.optional()?.ok_or(Error::Missing)
}

pub(super) fn moment<G: Game>(db: &Connection, id: GameId, cursor: Cursor) -> Result<Moment<G>> {
    let recent = records(db, id, cursor.recent())?;
    let mut query = db.prepare_cached("SELECT snapshot FROM steps WHERE game = ? AND seq = ?")?;
    let snapshot: String = query.query_row((id, cursor.seq), |row| row.get(0))?;
    Ok(Moment { id, cursor, game: decode(&snapshot)?, recent })
}

fn records<R: DeserializeOwned>(db: &Connection, id: GameId, steps: Range<Seq>) -> Result<Vec<Arc<R>>> {
    let mut query =
        db.prepare_cached("SELECT record FROM steps WHERE game = ? AND seq >= ? AND seq < ? ORDER BY seq")?;
    let rows = query.query_and_then((id, steps.start, steps.end), |row| decode(&row.get::<_, String>(0)?))?;
    let records: Vec<_> = rows.collect::<Result<_>>()?;
    if records.len() == steps.len() { Ok(records) } else { Err(Error::Damaged("a step is missing".into())) }
}

pub(super) fn encode(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::System(error.to_string()))
}

pub(super) fn decode<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| Error::Damaged(format!("an entry does not read: {error}")))
}
