//! The secrets that let people in: a token for each role in each game, and the host's key.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension, ToSql};

use super::{Db, GameId, Result, Store};
use crate::live::Role;

pub(super) const HOST_KEY: &str = "host key";

/// What a token opens.
#[derive(Clone, Debug)]
pub struct Link {
    pub game: GameId,
    pub kind: String,
    pub role: Role,
}

impl Store {
    pub(crate) fn follow(&self, token: &str) -> Result<Option<Link>> {
        self.read(|db| {
            let mut query =
                db.prepare_cached("SELECT game, kind, role FROM links JOIN games ON id = game WHERE token = ?")?;
            let link =
                query.query_row([token], |row| Ok(Link { game: row.get(0)?, kind: row.get(1)?, role: row.get(2)? }));
            Ok(link.optional()?)
        })
    }

    pub fn tokens(&self, game: GameId) -> Result<Vec<(Role, String)>> {
        self.read(|db| tokens(db, game))
    }

    /// It is made once, so the host's browser stays signed in across a restart.
    pub fn host_key(&self) -> Result<String> {
        self.write(|db| {
            db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (HOST_KEY, secret(db)?))?;
            Ok(db.query_row("SELECT value FROM settings WHERE name = ?", [HOST_KEY], |row| row.get(0))?)
        })
    }
}

pub(super) fn issue(db: &Db<'_>, game: GameId, role: Role) -> Result<()> {
    db.execute("INSERT INTO links VALUES (?, ?, ?)", (secret(db)?, game, role))?;
    Ok(())
}

pub(super) fn tokens(db: &Connection, game: GameId) -> Result<Vec<(Role, String)>> {
    let mut query = db.prepare_cached("SELECT role, token FROM links WHERE game = ? ORDER BY rowid")?;
    Ok(query.query_map([game], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
}

/// 128 bits from the system.
fn secret(db: &Db<'_>) -> Result<String> {
    Ok(format!("{:016x}{:016x}", db.system.random()?, db.system.random()?))
}

pub(super) fn is_secret(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

impl ToSql for Role {
    fn to_sql(&self, place: Assign<'_>) -> rusqlite::Result<()> {
        self.name().to_sql(place)
    }
}

impl FromSql for Role {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let name = value.as_str()?;
        Self::ALL.into_iter().find(|role| role.name() == name).ok_or(FromSqlError::InvalidType)
    }
}
