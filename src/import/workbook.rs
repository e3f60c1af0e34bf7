//! xlsx workbooks. Every sheet that has headings is read.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use calamine::{DataRef, Reader, Xlsx};

use super::Found;
use super::sheet::{self, Cells};
use crate::input::{Problem, limits};

/// Anything further to the right is not part of a list.
const COLUMNS: usize = 200;

pub(super) fn read(bytes: &[u8]) -> Result<Found, Problem> {
    let unpacked = Cell::new(0);
    let archive = Metered { bytes: Cursor::new(bytes), parts: parts(bytes)?, unpacked: &unpacked };
    let mut workbook = Xlsx::new(archive).map_err(unreadable)?;
    let names = workbook.sheet_names();
    if names.len() > limits::SHEETS {
        return Err(too_much(&format!("{} sheets", limits::SHEETS)));
    }
    let (mut found, mut spent) = (Found::default(), Spent::default());
    unpacked.set(0);
    for name in names {
        let rows = rows(&mut workbook, &name, &mut spent)?;
        if unpacked.get() > limits::UNPACKED_BYTES {
            return Err(too_large());
        }
        if let Some(sheet) = sheet::from_cells(rows.into_iter(), false).filter(|_| found.rows.len() <= limits::IMPORTED)
        {
            found.rows.extend(sheet.rows);
            found.unused.extend(sheet.unused);
        }
    }
    Ok(found)
}

/// What the sheets so far have held. One long shared string may stand in every cell.
#[derive(Default)]
struct Spent {
    cells: usize,
    bytes: usize,
}

/// Cell by cell, because one stray cell far away would make a whole range enormous.
fn rows(workbook: &mut Xlsx<Metered<'_>>, name: &str, spent: &mut Spent) -> Result<Vec<Cells>, Problem> {
    let mut rows: Vec<Cells> = Vec::new();
    let Ok(mut cells) = workbook.worksheet_cells_reader(name) else { return Ok(rows) };
    while let Some(cell) = cells.next_cell().map_err(unreadable)?.filter(|_| rows.len() <= 2 * limits::IMPORTED) {
        let (line, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        let text = if column < COLUMNS { text(cell.get_value()) } else { continue };
        rows.extend((!text.is_empty() && rows.last().is_none_or(|row| row.0 != line)).then(|| (line, Vec::new())));
        if let Some((_, row)) = rows.last_mut().filter(|_| !text.is_empty()) {
            spent.cells += 1 + column.saturating_sub(row.len());
            spent.bytes += text.len();
            row.resize(column, String::new());
            row.push(text);
        }
        if spent.cells > limits::CELLS {
            return Err(too_much(&format!("{} cells", limits::CELLS)));
        } else if spent.bytes > limits::CELL_BYTES {
            return Err(too_much(&format!("{} MB of text in its cells", limits::CELL_BYTES >> 20)));
        }
    }
    Ok(rows)
}

fn unreadable(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("it cannot be read as an xlsx workbook: {error}")).help("save it again, as xlsx or CSV")
}

fn too_much(limit: &str) -> Problem {
    Problem::new(format!("it has more than the limit of {limit}"))
        .help("save just the sheet of monsters, as xlsx or CSV")
}

fn too_large() -> Problem {
    Problem::new(format!("it unpacks to more than the limit of {} MB", limits::UNPACKED_BYTES >> 20))
}

/// What each part of the archive unpacks to, by where its data starts. A small archive can unpack
/// to gigabytes, whatever sizes it claims.
fn parts(bytes: &[u8]) -> Result<BTreeMap<u64, u64>, Problem> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut parts, mut left) = (BTreeMap::new(), limits::UNPACKED_BYTES);
    for place in 0..archive.len() {
        let part = archive.by_index(place).map_err(unreadable)?;
        let start = part.data_start();
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
        parts.extend(start.map(|start| (start, size)));
    }
    Ok(parts)
}

/// An archive that counts a part each time that it is unpacked, since many sheets may name one part.
struct Metered<'a> {
    bytes: Cursor<&'a [u8]>,
    parts: BTreeMap<u64, u64>,
    unpacked: &'a Cell<u64>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (from, count) = (self.bytes.position(), self.bytes.read(buffer)?);
        let begun: u64 = self.parts.range(from..from + count as u64).map(|(_, size)| size).sum();
        self.unpacked.set(self.unpacked.get() + begun);
        Ok(count)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

fn text(value: &DataRef<'_>) -> String {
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
