//! Which lessons have been solved. The list only grows, so two pages cannot undo each other's work.

use super::{Result, Store};

impl Store {
    pub(crate) fn solved_lessons(&self) -> Result<Vec<String>> {
        self.read(|db| {
            let mut query = db.prepare("SELECT name FROM solved_lessons")?;
            Ok(query.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
        })
    }

    pub(crate) fn note_solved(&self, names: &[String]) -> Result<()> {
        self.write(|db| {
            let mut insert = db.prepare("INSERT OR IGNORE INTO solved_lessons VALUES (?)")?;
            Ok(names.iter().try_for_each(|name| insert.execute([name]).map(drop))?)
        })
    }
}
