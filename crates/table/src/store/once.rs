//! Doing what a request asks only once, however often it is sent. A game's own actions have receipts instead.

use rusqlite::{OptionalExtension, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::steps::{decode, encode};
use super::{Db, Error, Result, Store};

/// How many answers are remembered. A repeat comes within seconds of its request.
const KEPT: i64 = 1000;

impl Store {
    /// Runs `work` as one transaction and remembers its answer, or gives the answer that this request had before.
    /// What fails is not remembered. `work` holds the write lock, so anything slow belongs before it.
    pub(crate) fn once<T: Serialize + DeserializeOwned, E: From<Error>>(
        &self,
        subject: &str,
        id: Option<&str>,
        work: impl FnOnce() -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let Some(id) = id else { return work() };
        self.transact(&self.writer.lock(), TransactionBehavior::Immediate, |db| {
            if let Some(answer) = recall(db, subject, id)? {
                return Ok(answer);
            }
            let answer = work()?;
            remember(db, subject, id, &answer)?;
            Ok(answer)
        })
    }
}

fn recall<T: DeserializeOwned>(db: &Db<'_>, subject: &str, id: &str) -> Result<Option<T>> {
    let query = "SELECT answer FROM answers WHERE subject = ? AND id = ?";
    let answer: Option<String> = db.query_row(query, (subject, id), |row| row.get(0)).optional()?;
    answer.as_deref().map(decode).transpose()
}

fn remember(db: &Db<'_>, subject: &str, id: &str, answer: &impl Serialize) -> Result<()> {
    db.execute("INSERT INTO answers (subject, id, answer) VALUES (?, ?, ?)", (subject, id, encode(answer)?))?;
    db.execute("DELETE FROM answers WHERE number <= ?", [db.last_insert_rowid() - KEPT])?;
    Ok(())
}
