//! Parties and bands of monsters, kept by name from one fight to the next.

use rusqlite::Connection;
use serde::Serialize;
use serde_json::{Map, Value};

use super::steps::{decode, encode};
use super::{Result, Store};

#[derive(Clone, Debug, Serialize)]
pub struct Roster {
    pub name: String,
    /// As an encounter file's `[[combatant]]` tables. They are checked when they join a fight.
    pub combatants: Vec<Map<String, Value>>,
}

impl Store {
    pub fn rosters(&self) -> Result<Vec<Roster>> {
        self.read(|db| all(db))
    }

    /// Replaces any roster of the same name.
    pub fn save_roster(&self, roster: &Roster) -> Result<()> {
        let combatants = encode(&roster.combatants)?;
        self.write(|db| Ok(db.execute("REPLACE INTO rosters VALUES (?, ?)", (&roster.name, combatants)).map(drop)?))
    }

    /// Whether there was one.
    pub fn remove_roster(&self, name: &str) -> Result<bool> {
        self.write(|db| Ok(db.execute("DELETE FROM rosters WHERE name = ?", [name])? > 0))
    }
}

pub(super) fn all(db: &Connection) -> Result<Vec<Roster>> {
    let mut query = db.prepare("SELECT name, combatants FROM rosters ORDER BY name COLLATE NOCASE")?;
    let rosters = query
        .query_and_then([], |row| Ok(Roster { name: row.get(0)?, combatants: decode(&row.get::<_, String>(1)?)? }));
    rosters?.collect()
}
