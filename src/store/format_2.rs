//! The way up from format 2.

use rusqlite::Connection;

use super::Result;

pub fn migrate(db: &Connection) -> Result<()> {
    Ok(db.execute_batch(include_str!("migrations/3.sql"))?)
}
