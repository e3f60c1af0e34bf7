//! Finding the bouts that links speak of.

use rusqlite::Connection;

use super::{Error, GameId, Result, Store, games};
use crate::live::bout::{Digest, LiveBout};
use crate::live::{Change, Game};

impl Store {
    /// Each copy of a bout, the furthest on first. A restore may have added a second.
    pub(crate) fn bouts_called(&self, name: Digest) -> Result<Vec<(GameId, LiveBout)>> {
        let mut bouts = self.loaded(self.read(|db| opening_with(db, &String::from(name)))?)?;
        bouts.retain(|(_, live)| live.link_name() == Some(name));
        Ok(bouts)
    }

    pub(crate) fn bouts_by_link(&self) -> Result<Vec<(GameId, LiveBout)>> {
        self.loaded(self.read(|db| opening_with(db, "\"post\":"))?)
    }

    /// Two tabs that open one link at the same moment get the same game.
    pub(crate) fn start_unless_held(&self, first: &Change<LiveBout>) -> Result<GameId> {
        let (name, corner) = (first.next.link_name().map(String::from).unwrap_or_default(), first.next.own_corner());
        self.write(|db| {
            for game in opening_with(db, &name)? {
                let query = "SELECT snapshot FROM steps WHERE game = ? AND seq = 1";
                let held =
                    serde_json::from_str::<LiveBout>(&db.query_row(query, [game], |row| row.get::<_, String>(0))?);
                if held.is_ok_and(|it| it.link_name() == first.next.link_name() && it.own_corner() == corner) {
                    return Ok(game);
                }
            }
            games::insert(db, first)
        })
    }

    fn loaded(&self, games: Vec<GameId>) -> Result<Vec<(GameId, LiveBout)>> {
        let each = games.into_iter().map(|game| Ok((game, self.load(game)?.game)));
        each.filter(|bout| !matches!(bout, Err(Error::Damaged(_) | Error::Missing))).collect()
    }
}

/// The bouts whose first snapshot holds this text.
fn opening_with(db: &Connection, text: &str) -> Result<Vec<GameId>> {
    let mut query = db.prepare_cached(
        "SELECT id FROM games JOIN steps ON game = id AND steps.seq = 1
         WHERE kind = ? AND instr(snapshot, ?) ORDER BY games.seq DESC, id",
    )?;
    Ok(query.query_map((LiveBout::KIND, text), |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}
