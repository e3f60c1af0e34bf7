//! A game's history: a step for each action, and a cursor that undo and redo move along them.

use std::ops::Range;
use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::snapshots::{self, Snapshot};
use super::{Db, Delta, Error, GameId, Result, Store};
use crate::live::{Change, Game, Role};

/// A step's place in its game, from 1.
pub type Seq = u32;

/// How many steps a [`Moment`] holds.
const RECENT: Seq = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    /// Rises with every change, undo and redo included.
    pub version: u32,
    pub seq: Seq,
    pub(super) last: Seq,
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
}

/// Who asked for a change, and the id that tells a repeat of it from a new request.
#[derive(Clone, Copy, Debug)]
pub struct Receipt<'a> {
    pub role: Role,
    pub id: &'a str,
}

/// What one action came to. Its record is decoded only if somebody asks to be told of it.
#[derive(Debug)]
pub struct Step {
    pub seq: Seq,
    /// The game's version when the step was taken. No other step of the game has had it.
    pub version: u32,
    record: String,
}

impl Step {
    pub fn record<G: Game>(&self) -> Result<G::Record> {
        decode(&self.record)
    }
}

/// A saved game as it stood at one version.
#[derive(Clone, Debug)]
pub struct Moment<G: Game> {
    pub(crate) id: GameId,
    pub(crate) cursor: Cursor,
    pub game: G,
    /// The last few steps, up to the present one.
    pub(crate) recent: Vec<Arc<Step>>,
    /// The step that waits to be redone.
    pub(crate) undone: Option<Arc<Step>>,
    /// The present step's, without any amendment.
    snapshot: Arc<Snapshot>,
}

impl Store {
    /// Reads a bounded amount, however long the game.
    pub fn load<G: Game>(&self, id: GameId) -> Result<Moment<G>> {
        self.read(|db| Rows::present(db, id, cursor(db, id)?))?.decode()
    }

    pub(crate) fn cursor(&self, id: GameId) -> Result<Cursor> {
        self.read(|db| cursor(db, id))
    }

    /// Steps that lead up to `now`.
    pub(crate) fn steps<G: Game>(&self, now: &Moment<G>, wanted: Range<Seq>) -> Result<Vec<Arc<Step>>> {
        let found = self.read_bulk(|db| steps(db, now.id, wanted));
        match found {
            Ok(steps) if steps.iter().any(|step| step.version > now.cursor.version) => Err(Error::Stale),
            Err(_) if self.cursor(now.id)? != now.cursor => Err(Error::Stale),
            found => found,
        }
    }

    pub(crate) fn has_done(&self, id: GameId, receipt: Receipt<'_>) -> Result<bool> {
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
        let (cursor, action) = (now.cursor.advanced(), encode(action)?);
        let (snapshot, text) = Snapshot::after(Some(&now.snapshot), cursor.seq, to_json(&change.next)?)?;
        let step = Arc::new(Step { seq: cursor.seq, version: cursor.version, record: encode(&change.record)? });
        let kept = now.recent.iter().filter(|step| step.seq + RECENT > cursor.seq);
        let recent = kept.chain([&step]).cloned().collect();
        let next = Moment { id: now.id, cursor, game: change.next, recent, undone: None, snapshot: Arc::new(snapshot) };
        self.write(|db| {
            make_present(db, now.cursor, &next, None, receipt)?;
            db.prepare_cached("DELETE FROM steps WHERE game = ? AND seq > ?")?.execute((now.id, now.cursor.seq))?;
            let row = (now.id, step.seq, step.version, next.snapshot.base, receipt.role, action, text, &step.record);
            Ok(db.prepare_cached(INSERT)?.execute(row)?)
        })?;
        Ok(next)
    }

    /// Saves a change that is no step, so undo does not take it back and redo is not lost.
    pub(crate) fn amend<G: Game>(&self, now: &Moment<G>, receipt: Receipt<'_>, game: G) -> Result<Moment<G>> {
        let cursor = Cursor { version: now.cursor.version + 1, ..now.cursor };
        self.save_amended(now, receipt, Moment { cursor, game, ..now.clone() })
    }

    /// Undoes or redoes, to a cursor from [`Cursor::moved`].
    pub(crate) fn travel<G: Game>(&self, now: &Moment<G>, receipt: Receipt<'_>, to: Cursor) -> Result<Moment<G>> {
        let rows = self.read(|db| match cursor(db, now.id)? {
            saved if saved == now.cursor => Rows::at(db, now.id, to),
            _ => Err(Error::Stale),
        })?;
        let mut next = rows.decode::<G>()?;
        next.game.keep_from(&now.game);
        self.save_amended(now, receipt, next)
    }

    fn save_amended<G: Game>(&self, now: &Moment<G>, receipt: Receipt<'_>, next: Moment<G>) -> Result<Moment<G>> {
        let amendment = Delta::between(&next.snapshot.json, &to_json(&next.game)?).as_ref().map(encode).transpose()?;
        self.write(|db| make_present(db, now.cursor, &next, amendment, receipt))?;
        Ok(next)
    }
}

const INSERT: &str = "INSERT INTO steps (game, seq, version, base, role, action, snapshot, record)
                      VALUES (?, ?, ?, ?, ?, ?, ?, ?)";

pub(super) fn insert_first<G: Game>(db: &Connection, game: GameId, first: &Change<G>) -> Result<()> {
    let row = (game, 1, 1, 1, Role::Gm, None::<&str>, encode(&first.next)?, encode(&first.record)?);
    Ok(db.prepare_cached(INSERT)?.execute(row).map(drop)?)
}

/// Makes `next` the present, unless another process has changed the game since `from`.
fn make_present<G: Game>(
    db: &Db<'_>,
    from: Cursor,
    next: &Moment<G>,
    amendment: Option<String>,
    receipt: Receipt<'_>,
) -> Result<()> {
    let (Cursor { version, seq, last }, game) = (next.cursor, &next.game);
    let mut update = db.prepare_cached(
        "UPDATE games SET title = ?, is_over = ?, version = ?, seq = ?, last = ?, amendment = ?, updated = ?
         WHERE id = ? AND version = ?",
    )?;
    let row = (game.title(), game.is_over(), version, seq, last, amendment, db.system.now(), next.id, from.version);
    if update.execute(row)? == 0 {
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
    Rows::present(db, id, cursor)?.decode()
}

/// A moment's text. It is decoded once the connection is free for others.
struct Rows {
    id: GameId,
    cursor: Cursor,
    steps: Vec<Arc<Step>>,
    snapshot: Vec<String>,
    amendment: Option<String>,
}

impl Rows {
    fn at(db: &Connection, id: GameId, cursor: Cursor) -> Result<Self> {
        let steps = steps(db, id, cursor.seq.saturating_sub(RECENT) + 1..cursor.last.min(cursor.seq + 1) + 1)?;
        Ok(Self { id, cursor, steps, snapshot: Snapshot::fetch(db, id, cursor.seq)?, amendment: None })
    }

    fn present(db: &Connection, id: GameId, cursor: Cursor) -> Result<Self> {
        let amendment = db.query_row("SELECT amendment FROM games WHERE id = ?", [id], |row| row.get(0))?;
        Ok(Self { amendment, ..Self::at(db, id, cursor)? })
    }

    fn decode<G: Game>(self) -> Result<Moment<G>> {
        let Self { id, cursor, steps: mut recent, snapshot, amendment } = self;
        let snapshot = Snapshot::rebuild(cursor.seq, &snapshot)?;
        let mut json = snapshot.json.clone();
        amendment.iter().try_for_each(|delta| snapshots::apply(delta, &mut json))?;
        let (game, undone) = (G::deserialize(json).map_err(unreadable)?, recent.pop_if(|step| step.seq > cursor.seq));
        Ok(Moment { id, cursor, game, recent, undone, snapshot: Arc::new(snapshot) })
    }
}

fn steps(db: &Connection, id: GameId, wanted: Range<Seq>) -> Result<Vec<Arc<Step>>> {
    let mut query = db.prepare_cached(
        "SELECT seq, version, record FROM steps WHERE game = ? AND seq >= ? AND seq < ? ORDER BY seq",
    )?;
    let rows = query.query_map((id, wanted.start, wanted.end), |row| {
        Ok(Arc::new(Step { seq: row.get(0)?, version: row.get(1)?, record: row.get(2)? }))
    })?;
    let steps: Vec<_> = rows.collect::<rusqlite::Result<_>>()?;
    if steps.len() == wanted.len() { Ok(steps) } else { Err(Error::missing_step()) }
}

fn to_json(value: &impl Serialize) -> Result<Value> {
    serde_json::to_value(value).map_err(|error| Error::System(error.to_string()))
}

pub(super) fn encode(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::System(error.to_string()))
}

pub(super) fn decode<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(unreadable)
}

pub(super) fn unreadable(error: serde_json::Error) -> Error {
    Error::Damaged(format!("an entry does not read: {error}"))
}
