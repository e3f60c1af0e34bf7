//! The store's version, and the way up from each older one.

use rusqlite::{Connection, TransactionBehavior};

use super::{Error, Result, format_1, format_2};

pub type Migration = fn(&Connection) -> Result<()>;

/// The one at index N takes a store from version N to N + 1. Once released, a migration never changes.
const MIGRATIONS: &[Migration] =
    &[|db| Ok(db.execute_batch(include_str!("migrations/1.sql"))?), format_1::migrate, format_2::migrate];

pub const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Afry");

/// Refuses a file that is not a sound store of a version that we know. It only reads.
pub fn inspect(db: &mut Connection) -> Result<()> {
    let db = db.transaction()?;
    let owner: i32 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
    let blank: bool = db.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get(0))?;
    if owner != APPLICATION_ID && !blank {
        return Err(Error::Foreign);
    }
    pending(&db, MIGRATIONS)?;
    let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Error::Damaged(verdict.lines().last().unwrap_or_default().to_owned())) }
}

/// Makes a store that has passed [`inspect`] ready for use.
pub fn prepare(db: &mut Connection) -> Result<()> {
    db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON")?;
    upgrade(db)?;
    // Only a file that has been rebuilt with this setting gives back the pages of a deleted game. If there is no
    // room or no chance to rebuild it now, the next opening tries again.
    if db.pragma_query_value(None, "auto_vacuum", |row| row.get(0)) == Ok(0) {
        match db.execute_batch("PRAGMA auto_vacuum = FULL; VACUUM").map_err(Error::from) {
            Err(Error::Full | Error::Busy) => {}
            rebuilt => rebuilt?,
        }
    }
    Ok(())
}

pub fn upgrade(db: &mut Connection) -> Result<()> {
    migrate(db, MIGRATIONS)
}

/// Brings the store up to date, wholly or not at all.
pub fn migrate(db: &mut Connection, migrations: &[Migration]) -> Result<()> {
    if pending(db, migrations)?.is_empty() {
        return Ok(());
    }
    // Another process may get there first, so look again once the lock is ours.
    let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for migration in pending(&db, migrations)? {
        migration(&db)?;
    }
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", migrations.len() as u32)?;
    Ok(db.commit()?)
}

pub fn pending<'a>(db: &Connection, migrations: &'a [Migration]) -> Result<&'a [Migration]> {
    let found: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    migrations.get(found as usize..).ok_or(Error::Newer { found, known: migrations.len() as u32 })
}
