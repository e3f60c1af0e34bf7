//! How things stood after each step, stored as a delta from the step before.
//!
//! Once the deltas have grown as long as a whole snapshot, a whole one is stored again. So opening a game reads at
//! most two snapshots' worth, however long it has been played.

use rusqlite::Connection;
use serde_json::Value;

use super::steps::{decode, encode};
use super::{Delta, Error, GameId, Result, Seq};

/// What reading a row costs beyond its text, in bytes' worth.
const ROW: usize = 100;

/// A step's snapshot, exactly as the store would give it back.
#[derive(Debug)]
pub struct Snapshot {
    pub json: Value,
    /// The latest step whose snapshot is whole.
    pub base: Seq,
    /// How many more bytes of deltas may follow.
    room: usize,
}

impl Snapshot {
    /// The snapshot of step `seq`, and the text to store for it.
    pub fn after(previous: Option<&Self>, seq: Seq, json: Value) -> Result<(Self, String)> {
        if let Some(previous) = previous {
            let text = encode(&Delta::between(&previous.json, &json).unwrap_or_default())?;
            if let Some(room) = previous.room.checked_sub(text.len() + ROW) {
                return Ok((Self { json, base: previous.base, room }, text));
            }
        }
        let text = encode(&json)?;
        Ok((Self { json, base: seq, room: text.len() }, text))
    }

    /// The text of the whole snapshot at or before `seq`, and of each delta since.
    pub fn fetch(db: &Connection, game: GameId, seq: Seq) -> Result<Vec<String>> {
        let mut query = db.prepare_cached("SELECT base FROM steps WHERE game = ? AND seq = ?")?;
        let base: Seq = query.query_row((game, seq), |row| row.get(0))?;
        let mut query =
            db.prepare_cached("SELECT snapshot FROM steps WHERE game = ? AND seq BETWEEN ? AND ? ORDER BY seq")?;
        let texts: Vec<_> = query.query_map((game, base, seq), |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
        if texts.len() == (base..=seq).count() { Ok(texts) } else { Err(Error::missing_step()) }
    }

    /// From what [`fetch`](Self::fetch) gave.
    pub fn rebuild(seq: Seq, texts: &[String]) -> Result<Self> {
        let (whole, deltas) = texts.split_first().ok_or_else(Error::missing_step)?;
        let mut json = decode(whole)?;
        deltas.iter().try_for_each(|delta| apply(delta, &mut json))?;
        let room = whole.len().saturating_sub(deltas.iter().map(|delta| delta.len() + ROW).sum());
        Ok(Self { json, base: seq - deltas.len() as Seq, room })
    }
}

pub fn apply(delta: &str, json: &mut Value) -> Result<()> {
    decode::<Delta>(delta)?.apply(json).ok_or_else(|| Error::Damaged("a step does not follow from the last".into()))
}
