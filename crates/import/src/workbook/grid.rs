//! One sheet's cells, as the text that was typed into them, so far as that can be known.

use std::collections::BTreeMap;

use affray_gate::Problem;
use calamine::{DataRef, Dimensions};

use super::too_much;
use crate::sheet::{Cells, DITTO};
use crate::{dates, limits};

/// Anything further to the right is not part of a list.
pub(super) const COLUMNS: u32 = 200;
/// Stands for a formula that was saved with no result.
pub(super) const UNCALCULATED: &str = "=…";

/// What all the sheets so far have cost. One long shared string may stand in every cell.
#[derive(Default)]
pub(super) struct Budget {
    cells: usize,
    bytes: usize,
}

impl Budget {
    pub fn spend(&mut self, cells: usize, bytes: usize) -> Result<(), Problem> {
        (self.cells, self.bytes) = (self.cells + cells, self.bytes + bytes);
        if self.cells > limits::CELLS {
            Err(too_much(&format!("{} cells", limits::CELLS)))
        } else if self.bytes > limits::CELL_BYTES {
            Err(too_much(&format!("{} MB of text in its cells", limits::CELL_BYTES >> 20)))
        } else {
            Ok(())
        }
    }
}

/// By row, from 0. It is sparse, because one stray cell far away would make a whole range enormous.
#[derive(Default)]
pub(super) struct Grid(BTreeMap<u32, Vec<String>>);

impl Grid {
    pub fn put(&mut self, (row, column): (u32, u32), text: &str, budget: &mut Budget) -> Result<(), Problem> {
        if text.is_empty() || column >= COLUMNS {
            return Ok(());
        }
        let (cells, column) = (self.0.entry(row).or_default(), column as usize);
        let text = &text[..text.floor_char_boundary(limits::NOTE_CHARS)];
        budget.spend(1 + column.saturating_sub(cells.len()), text.len())?;
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text.to_owned();
        Ok(())
    }

    /// A merged cell holds for each row that it spans. Across columns it does not: an AC is not also an HD.
    pub fn merge(&mut self, Dimensions { start, end }: Dimensions, budget: &mut Budget) -> Result<(), Problem> {
        if start.0 >= end.0 {
            return Ok(());
        }
        let rows: Vec<_> = self.0.range(start.0 + 1..=end.0).map(|(&row, _)| row).collect();
        budget.spend(rows.len(), 0)?;
        let is_filled = self.0.get(&start.0).and_then(|row| row.get(start.1 as usize)).is_some_and(|it| !it.is_empty());
        rows.into_iter().filter(|_| is_filled).try_for_each(|row| self.put((row, start.1), DITTO, budget))
    }

    pub fn into_rows(self) -> impl Iterator<Item = Cells> {
        self.0.into_iter().map(|(row, cells)| (row as usize + 1, cells))
    }
}

/// The format that a spreadsheet gives a cell as it is typed, which tells what was typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Format {
    #[default]
    Plain,
    Percent,
    DayAndMonth,
    MonthAndYear,
}

impl Format {
    /// By its number, if it is built in, and otherwise by its code.
    pub fn of(number: Option<u32>, code: &str) -> Self {
        // Quoted text, and locales and colours in brackets, are no part of the pattern.
        let outside = code.split('"').step_by(2).flat_map(|piece| piece.split(['[', ']']).step_by(2));
        let pattern = outside.collect::<String>().replace("\\%", "").to_lowercase();
        match (number, ['%', 'd', 'm', 'y'].map(|sign| pattern.contains(sign))) {
            (Some(9 | 10), _) | (_, [true, ..]) => Self::Percent,
            (Some(16), _) | (_, [_, true, true, false]) => Self::DayAndMonth,
            (Some(17), _) | (_, [_, false, true, true]) => Self::MonthAndYear,
            _ => Self::Plain,
        }
    }

    pub fn number(self, number: f64) -> String {
        // 0.07 × 100 is not quite 7.
        if self == Self::Percent { format!("{:+}%", (number * 1e8).round() / 1e6) } else { number.to_string() }
    }

    pub fn date(self, year: u32, month: u32, day: u32) -> String {
        match (self, dates::month_name(month)) {
            (Self::DayAndMonth, Some(name)) => format!("{day}-{name}"),
            (Self::MonthAndYear, Some(name)) if day == 1 => format!("{name}-{:02}", year % 100),
            _ => format!("{year:04}-{month:02}-{day:02}"),
        }
    }

    pub fn text(self, value: &DataRef<'_>) -> String {
        let clipped = |text: &str| text[..text.floor_char_boundary(limits::NOTE_CHARS)].to_owned();
        match value {
            DataRef::Empty => String::new(),
            DataRef::Int(number) => self.number(*number as f64),
            DataRef::Float(number) => self.number(*number),
            DataRef::Bool(flag) => flag.to_string(),
            DataRef::SharedString(text) => clipped(text),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => clipped(text),
            DataRef::DateTime(date) if (1.0..100_000.0).contains(&date.as_f64()) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                self.date(year.into(), month.into(), day.into())
            }
            DataRef::DateTime(date) => date.as_f64().to_string(),
            DataRef::Error(error) => error.to_string(),
        }
    }
}
