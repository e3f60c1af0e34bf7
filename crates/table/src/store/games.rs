//! Starting, listing and removing games.

use rusqlite::OptionalExtension;

use super::{Db, Error, Result, Store, ladder, links, steps};
use crate::live::{Change, Game, Role};

/// Never used again, even after its game is removed or a backup is restored.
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

    pub(crate) fn kind_of(&self, game: GameId) -> Result<Option<String>> {
        self.read(|db| Ok(db.query_row("SELECT kind FROM games WHERE id = ?", [game], |row| row.get(0)).optional()?))
    }

    /// Whether it is neither over nor removed.
    pub(crate) fn is_in_play(&self, game: GameId) -> Result<bool> {
        self.read(|db| Ok(db.prepare("SELECT 1 FROM games WHERE id = ? AND NOT is_over")?.exists([game])?))
    }

    /// The most lately played first.
    pub(crate) fn games(&self) -> Result<Vec<Summary>> {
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

    /// Its pages go back to the disk, even one that is full.
    pub(crate) fn remove(&self, game: GameId) -> Result<()> {
        self.with_room(|| {
            self.write(|db| {
                // If it was a challenge and has ended, its result must outlive it.
                ladder::settle(db, game)?;
                match db.execute("DELETE FROM games WHERE id = ?", [game])? {
                    0 => Err(Error::Missing),
                    _ => Ok(()),
                }
            })?;
            // The game is gone either way, and a later checkpoint will shrink the file.
            let _ = self.checkpoint();
            Ok(())
        })
    }
}

pub(super) fn insert<G: Game>(db: &Db<'_>, first: &Change<G>) -> Result<GameId> {
    db.execute(
        "INSERT INTO games (kind, title, is_over, version, seq, last, created, updated)
         VALUES (?1, ?2, ?3, 1, 1, 1, ?4, ?4)",
        (G::KIND, first.next.title(), first.next.is_over(), db.system.now()),
    )?;
    let game = db.last_insert_rowid();
    steps::insert_first(db, game, first)?;
    let mut people = G::ROLES.iter().filter(|&&role| first.next.has_link(role));
    people.try_for_each(|&role| links::issue(db, game, role))?;
    Ok(game)
}
