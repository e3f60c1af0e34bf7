//! Reading all that a backup holds, before it is trusted. SQLite's own check does not look inside a row.

use std::panic::{self, AssertUnwindSafe};

use affray_arena::ladder::Entry;
use rusqlite::Connection;
use serde_json::Value;

use super::steps::{self, decode, unreadable};
use super::{Error, GameId, Result, Seq, adventures, links, rosters, snapshots};
use crate::live::Game;
use crate::live::bout::LiveBout;
use crate::live::fight::LiveFight;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// As each game stands.
    Present,
    /// With its whole log, and all that undo can reach.
    History,
}

/// The titles of the games that do not open.
pub fn damaged_games(db: &Connection, depth: Depth) -> Result<Vec<String>> {
    let (mut query, mut damaged) = (db.prepare("SELECT id, kind, title, is_over FROM games ORDER BY id")?, Vec::new());
    for row in query.query_map([], |row| <(GameId, String, String, bool)>::try_from(row))? {
        let (id, kind, title, _) = row?;
        let opens = || match kind.as_str() {
            LiveFight::KIND => open::<LiveFight>(db, id, depth).is_ok(),
            LiveBout::KIND => open::<LiveBout>(db, id, depth).is_ok(),
            _ => false,
        };
        // The rules trust a saved game, in which a damaged number may be the place of a combatant who is not there.
        if !panic::catch_unwind(AssertUnwindSafe(opens)).unwrap_or(false) {
            damaged.push(title);
        }
    }
    Ok(damaged)
}

/// The rosters, the adventures and the ladder.
pub fn read_the_rest(db: &Connection) -> Result<()> {
    rosters::all(db)?;
    adventures::all(db)?;
    let mut query = db.prepare("SELECT entry FROM ladder_entries")?;
    query.query_map([], |row| row.get::<_, String>(0))?.try_for_each(|text| decode::<Entry>(&text?).map(drop))
}

fn open<G: Game>(db: &Connection, id: GameId, depth: Depth) -> Result<()> {
    let now = steps::moment::<G>(db, id, steps::cursor(db, id)?)?;
    let tokens = links::tokens(db, id)?;
    let people = || G::ROLES.iter().copied().filter(|&role| now.game.has_link(role));
    if !people().all(|role| tokens.iter().any(|(held, token)| *held == role && links::is_secret(token))) {
        return Err(Error::Damaged("a link is missing".into()));
    }
    people().for_each(|role| drop(now.game.view(role)));
    if depth == Depth::Present {
        return Ok(());
    }

    let mut query = db.prepare("SELECT seq, version, base, snapshot, record FROM steps WHERE game = ? ORDER BY seq")?;
    let (mut json, mut whole, mut last) = (Value::Null, 0, 0);
    for row in query.query_map([id], |row| <(Seq, u32, Seq, String, String)>::try_from(row))? {
        let (seq, version, base, snapshot, record) = row?;
        last += 1;
        match base {
            _ if seq != last || version > now.cursor.version => return Err(Error::missing_step()),
            _ if base == seq => (json, whole) = (decode(&snapshot)?, seq),
            _ if base == whole => snapshots::apply(&snapshot, &mut json)?,
            _ => return Err(Error::missing_step()),
        }
        let (then, record) = (G::deserialize(&json).map_err(unreadable)?, decode(&record)?);
        people().for_each(|role| drop((then.view(role), now.game.tell(&record, role))));
    }
    if last == now.cursor.last { Ok(()) } else { Err(Error::missing_step()) }
}
