//! Adventures, kept by name as the workshop left them.

use rusqlite::Connection;
use serde::Serialize;
use serde_json::{Map, Value};

use super::steps::{decode, encode};
use super::{Result, Store};

#[derive(Clone, Debug, Serialize)]
pub struct SavedAdventure {
    pub name: String,
    /// The keys of an adventure's file. It may be unfinished, and is checked when it is used.
    pub adventure: Map<String, Value>,
}

impl Store {
    pub(crate) fn adventures(&self) -> Result<Vec<SavedAdventure>> {
        self.read_bulk(|db| all(db))
    }

    /// Replaces any of the same name.
    pub(crate) fn save_adventure(&self, SavedAdventure { name, adventure }: &SavedAdventure) -> Result<()> {
        let row = (name, encode(adventure)?);
        self.write(|db| Ok(db.execute("REPLACE INTO adventures VALUES (?, ?)", row).map(drop)?))
    }

    /// Whether there was one.
    pub(crate) fn remove_adventure(&self, name: &str) -> Result<bool> {
        self.write(|db| Ok(db.execute("DELETE FROM adventures WHERE name = ?", [name])? > 0))
    }
}

pub(super) fn all(db: &Connection) -> Result<Vec<SavedAdventure>> {
    let mut query = db.prepare("SELECT name, adventure FROM adventures ORDER BY name COLLATE NOCASE")?;
    let saved = query.query_and_then([], |row| {
        Ok(SavedAdventure { name: row.get(0)?, adventure: decode(&row.get::<_, String>(1)?)? })
    });
    saved?.collect()
}
