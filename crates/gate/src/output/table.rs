//! Rows and columns.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Line, Tone};

/// The width of a terminal.
pub(super) const WIDTH: usize = 96;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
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

    pub fn with<T: ToString>(mut self, rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Self {
        rows.into_iter().for_each(|cells| self.row(cells));
        self
    }

    /// With long text in its last column carried over to further rows, so that it fits a terminal.
    pub fn wrapped(&self) -> Self {
        const NARROWEST: usize = 28;
        let last = self.columns.len().saturating_sub(1);
        let rows = || self.rows.iter().chain([&self.columns]);
        let width = |column| rows().filter_map(|row| row.get(column)).map(|cell: &String| cell.width() + 2).max();
        let room = WIDTH.saturating_sub((0..last).filter_map(width).sum()).max(NARROWEST);
        let mut wrapped = Self::new(&self.columns);
        for row in &self.rows {
            let Some(text) = row.get(last).filter(|text| text.width() > room) else {
                wrapped.row(row);
                continue;
            };
            let mut lead = row[..last].to_vec();
            for line in fold(text, room) {
                wrapped.row(lead.iter().chain([&line]));
                lead.fill(String::new());
            }
        }
        wrapped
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

/// Breaks text at its spaces.
pub(super) fn fold(text: &str, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.width() + word.width() < room) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
