//! xlsx workbooks. Every sheet that has headings is read.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};

use super::Found;
use super::sheet::{self, Cells};
use crate::input::{Problem, limits};

/// Anything further to the right is not part of a list.
const COLUMNS: usize = 200;

pub(super) fn read(bytes: &[u8]) -> Result<Found, Problem> {
    check_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut found = Found::default();
    for name in workbook.sheet_names() {
        // Cell by cell, because one stray cell far away would make a whole range enormous.
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        let mut rows: Vec<Cells> = Vec::new();
        while let Some(cell) = cells.next_cell().map_err(unreadable)?.filter(|_| rows.len() <= 2 * limits::IMPORTED) {
            let (line, column, text) =
                (cell.get_position().0 as usize + 1, cell.get_position().1 as usize, text(cell.get_value()));
            if column < COLUMNS && !text.is_empty() {
                rows.extend(rows.last().is_none_or(|row| row.0 != line).then(|| (line, Vec::new())));
                if let Some((_, row)) = rows.last_mut() {
                    row.resize(column, String::new());
                    row.push(text);
                }
            }
        }
        if let Some(sheet) = sheet::from_cells(rows.into_iter(), false).filter(|_| found.rows.len() <= limits::IMPORTED)
        {
            found.rows.extend(sheet.rows);
            found.unused.extend(sheet.unused);
        }
    }
    Ok(found)
}

fn unreadable(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("it cannot be read as an xlsx workbook: {error}")).help("save it again, as xlsx or CSV")
}

/// A small archive can unpack to gigabytes, whatever sizes it claims.
fn check_size(bytes: &[u8]) -> Result<(), Problem> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut left = limits::UNPACKED_BYTES;
    for place in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(place).map_err(unreadable)?.take(left + 1), &mut io::sink())
            .map_err(unreadable)?;
        let too_large =
            || Problem::new(format!("it unpacks to more than the limit of {} MB", limits::UNPACKED_BYTES >> 20));
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn text(value: &DataRef<'_>) -> String {
    // One long shared string may stand in every cell.
    let clipped = |text: &str| text[..text.floor_char_boundary(limits::NOTE_CHARS)].to_owned();
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::SharedString(text) => clipped(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => clipped(text),
        DataRef::DateTime(date) if (1.0..100_000.0).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        DataRef::DateTime(date) => date.as_f64().to_string(),
        DataRef::Error(error) => error.to_string(),
    }
}
