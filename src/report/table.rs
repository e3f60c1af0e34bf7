//! Rows and columns.

use serde::Serialize;
use ts_rs::TS;
use unicode_width::UnicodeWidthStr;

use super::{Line, Tone};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<T: ToString>(columns: impl IntoIterator<Item = T>) -> Self {
        Self { columns: columns.into_iter().map(|column| column.to_string()).collect(), rows: Vec::new() }
    }

    pub fn row<T: ToString>(&mut self, cells: impl IntoIterator<Item = T>) {
        self.rows.push(cells.into_iter().map(|cell| cell.to_string()).collect());
    }

    /// Columns of figures are set to the right. A table with no titles has no line for them.
    pub fn lines(&self, depth: u8) -> Vec<Line> {
        let cells = |column: usize| self.rows.iter().filter_map(move |row| row.get(column));
        let is_figure = |cell: &String| !cell.contains(|c: char| c.is_alphabetic() || ('█'..='▏').contains(&c));
        let layout: Vec<(usize, bool)> = (self.columns.iter().enumerate())
            .map(|(column, title)| {
                let width = cells(column).chain([title]).map(|cell| cell.width()).max().unwrap_or(0);
                (width, cells(column).all(|cell| is_figure(cell) || cell.ends_with('%')))
            })
            .collect();
        let line = |row: &[String], tone| {
            let padded = row.iter().zip(&layout).map(|(cell, &(width, right))| {
                let padding = " ".repeat(width - cell.width());
                if right { padding + cell } else { format!("{cell}{padding}") }
            });
            Line::at(depth).toned(tone, padded.collect::<Vec<_>>().join("  ").trim_end())
        };
        let titles = Some(line(&self.columns, Tone::Faint)).filter(|line| !line.is_blank());
        titles.into_iter().chain(self.rows.iter().map(|row| line(row, Tone::Plain))).collect()
    }
}
