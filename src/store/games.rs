//! Starting, listing and removing games.

use rusqlite::Connection;

use super::steps::Step;
use super::{Error, Result, Store, ladder, links};
use crate::live::{Change, Game, Role};

/// Never used again, even after its game is removed.
pub type GameId = i64;

/// A game as a list shows it.
#[derive(Clone, Debug)]
pub struct Summary {
    pub id: GameId,
    pub kind: String,
    pub title: String,
    pub is_over: bool,
    /// In seconds since 1970.
    pub updated: i64,
    pub tokens: Vec<(Role, String)>,
}

impl Store {
    pub fn start<G: Game>(&self, first: &Change<G>) -> Result<GameId> {
        self.write(|db| insert(db, first))
    }

    /// The most lately played first.
    pub fn games(&self) -> Result<Vec<Summary>> {
        self.read(|db| {
            let mut query =
                db.prepare("SELECT id, kind, title, is_over, updated FROM games ORDER BY updated DESC, id DESC")?;
            let summaries = query.query_and_then([], |row| {
                let (id, kind, title, is_over, updated) = row.try_into()?;
                Ok(Summary { id, kind, title, is_over, updated, tokens: links::tokens(db, id)? })
            });
            summaries?.collect()
        })
    }

    pub fn remove(&self, game: GameId) -> Result<()> {
        self.write(|db| {
            // If it was a challenge and has ended, its result must outlive it.
            ladder::settle(db)?;
            match db.execute("DELETE FROM games WHERE id = ?", [game])? {
                0 => Err(Error::Missing),
                _ => Ok(()),
            }
        })
    }
}

pub(super) fn insert<G: Game>(db: &Connection, first: &Change<G>) -> Result<GameId> {
    db.execute(
        "INSERT INTO games (kind, title, is_over, version, seq, last) VALUES (?, ?, ?, 1, 1, 1)",
        (G::KIND, first.next.title(), first.next.is_over()),
    )?;
    let game = db.last_insert_rowid();
    Step::new(Role::Gm, None, first)?.insert(db, game, 1)?;
    let mut people = G::ROLES.iter().filter(|&&role| !first.next.is_computer(role));
    people.try_for_each(|&role| links::issue(db, game, role))?;
    Ok(game)
}
