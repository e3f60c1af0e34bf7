//! A reference card.

use serde::Serialize;

use super::{Line, Table};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Card {
    pub title: String,
    #[serde(flatten)]
    pub table: Table,
    pub notes: Vec<String>,
}

impl Card {
    pub fn new<T: ToString>(title: &str, table: Table, notes: impl IntoIterator<Item = T>) -> Self {
        Self { title: title.to_owned(), table, notes: notes.into_iter().map(|note| note.to_string()).collect() }
    }

    pub fn lines(&self) -> Vec<Line> {
        let notes = self.notes.iter().map(|note| Line::at(1).faint(note));
        std::iter::once(Line::heading(&self.title)).chain(self.table.wrapped().lines(1)).chain(notes).collect()
    }
}
