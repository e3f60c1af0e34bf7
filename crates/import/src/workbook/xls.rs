//! Excel's older xls.
//!
//! calamine reads the values. It keeps no cell's format, and copies a shared string into every cell that uses it, so
//! the file's records are first surveyed for the one and the cost of the other. They are described in Microsoft's
//! [MS-XLS].

use std::collections::HashMap;
use std::io::{Cursor, Read};

use affray_gate::Problem;
use calamine::{Data, DataRef, Reader, SheetVisible, Xls, XlsOptions};

use super::grid::{Budget, Format, Grid, UNCALCULATED};
use super::{Sheets, unreadable};
use crate::limits;

const FORMULA: u16 = 0x0006;
const END_OF_SHEET: u16 = 0x000a;
const CONTINUATION: u16 = 0x003c;
const SHEET: u16 = 0x0085;
const SHORT_NUMBERS: u16 = 0x00bd;
const STYLE: u16 = 0x00e0;
const SHARED_STRINGS: u16 = 0x00fc;
const SHARED_STRING_CELL: u16 = 0x00fd;
const NUMBER: u16 = 0x0203;
const SHORT_NUMBER: u16 = 0x027e;
const FORMAT: u16 = 0x041e;

type Formats = HashMap<(u32, u32), Format>;

pub(super) fn read(bytes: &[u8], sheets: &mut Sheets) -> Result<(), Problem> {
    let formats = survey(&stream(bytes)?)?;
    let mut options = XlsOptions::default();
    options.max_cells = limits::CELLS;
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(unreadable)?;
    for (sheet, formats) in workbook.sheets_metadata().to_vec().into_iter().zip(formats) {
        if !sheets.admit(&sheet.name, sheet.visible == SheetVisible::Visible)? {
            continue;
        }
        let (mut grid, values) = (Grid::default(), workbook.worksheet_range(&sheet.name).map_err(unreadable)?);
        let at = |start: Option<(u32, u32)>, row: usize, column: usize| {
            start.map_or((0, 0), |start| (start.0 + row as u32, start.1 + column as u32))
        };
        let formulas = workbook.worksheet_formula(&sheet.name).map_err(unreadable)?;
        for (row, column, value) in values.used_cells() {
            let place = at(values.start(), row, column);
            let format = formats.get(&place).copied().unwrap_or_default();
            // A program that cannot store a formula's result stores 0, as LibreOffice does for text.
            let is_lost = *value == Data::Float(0.0) && formulas.get_value(place).is_some_and(|it| !it.is_empty());
            grid.put(place, &if is_lost { UNCALCULATED.into() } else { text(format, value) }, &mut sheets.budget)?;
        }
        for area in workbook.merge_cells_by_sheet_name(&sheet.name).map_err(unreadable)? {
            grid.merge(area, &mut sheets.budget)?;
        }
        sheets.add(grid);
    }
    Ok(())
}

fn text(format: Format, value: &Data) -> String {
    match *value {
        Data::Int(number) => format.text(&DataRef::Int(number)),
        Data::Float(number) => format.text(&DataRef::Float(number)),
        Data::DateTime(date) => format.text(&DataRef::DateTime(date)),
        _ => value.to_string(),
    }
}

fn stream(bytes: &[u8]) -> Result<Vec<u8>, Problem> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(unreadable)?;
    let name = ["Workbook", "Book"].into_iter().find(|name| file.is_stream(name)).ok_or_else(|| {
        Problem::new("it is an old Office file, such as a .doc, and not a workbook").help("save it as text")
    })?;
    let mut stream = Vec::new();
    file.open_stream(name).and_then(|it| it.take(bytes.len() as u64).read_to_end(&mut stream)).map_err(unreadable)?;
    Ok(stream)
}

/// The type and body of each record, up to the end of the workbook's own or of a sheet's.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let head = stream.split_off(..4)?;
        Some((word(head, 0)?, stream.split_off(..usize::from(word(head, 2)?))?))
    })
    .take_while(|record| record.0 != END_OF_SHEET)
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    bytes.get(at..)?.first_chunk().copied().map(u16::from_le_bytes)
}

fn long(bytes: &[u8], at: usize) -> Option<usize> {
    bytes.get(at..)?.first_chunk().map(|&four| u32::from_le_bytes(four) as usize)
}

/// How many numbers a run holds, if its columns agree with its size. calamine overflows on one whose do not.
fn run_length(body: &[u8]) -> Option<usize> {
    let (first, last) = (word(body, 2)?, word(body, body.len().checked_sub(2)?)?);
    Some(usize::from(last.checked_sub(first)?.checked_add(1)?)).filter(|count| body.len() == 6 + 6 * count)
}

/// For each sheet, the cells whose format says something of what was typed.
fn survey(stream: &[u8]) -> Result<Vec<Formats>, Problem> {
    let (mut starts, mut codes, mut styles, mut strings) = (Vec::new(), HashMap::new(), Vec::new(), Vec::new());
    let mut continued = 0;
    for (kind, body) in records(stream) {
        continued = if kind == CONTINUATION { continued } else { kind };
        match continued {
            SHARED_STRINGS => strings.push(body),
            SHEET if kind == SHEET => starts.push(long(body, 0).unwrap_or(usize::MAX)),
            STYLE if kind == STYLE => styles.push(word(body, 2).unwrap_or(0)),
            // Only the code's plain letters matter, so its encoding does not.
            FORMAT => codes.extend(word(body, 0).zip(body.get(5..).map(|code| String::from_utf8_lossy(code)))),
            _ => {}
        }
    }
    let known: HashMap<_, _> = codes.iter().map(|(&number, code)| (number, Format::of(None, code))).collect();
    let format_of = |style: u16| {
        let number = *styles.get(usize::from(style))?;
        Some(known.get(&number).copied().unwrap_or_else(|| Format::of(Some(number.into()), "")))
    };
    let (lengths, mut budget) = (string_lengths(&strings), Budget::default());
    let sheet = |start: usize| -> Result<Formats, Problem> {
        let mut formats = Formats::new();
        for (kind, body) in records(stream.get(start..).unwrap_or_default()) {
            let shared = long(body, 6).filter(|_| kind == SHARED_STRING_CELL).and_then(|place| lengths.get(place));
            // Many sheets may name one place, so every record that is passed has its cost.
            budget.spend(1 + body.len() / 16, shared.copied().unwrap_or(0))?;
            let cells = match kind {
                NUMBER | SHORT_NUMBER | FORMULA => 1,
                SHORT_NUMBERS => run_length(body).ok_or_else(|| unreadable("a run of numbers is damaged"))?,
                _ => 0,
            };
            formats.extend((0..cells).filter_map(|nth| {
                let format = format_of(word(body, 4 + 6 * nth)?).filter(|&it| it != Format::Plain)?;
                Some(((word(body, 0)?.into(), u32::from(word(body, 2)?) + nth as u32), format))
            }));
        }
        Ok(formats)
    };
    starts.into_iter().map(sheet).collect()
}

/// In characters. The table runs on from piece to piece, and a string that is cut says again how wide its letters are.
fn string_lengths(pieces: &[&[u8]]) -> Vec<usize> {
    let mut pieces = pieces.iter().copied();
    let mut piece = pieces.next().and_then(|first| first.get(8..)).unwrap_or_default();
    std::iter::from_fn(|| {
        while piece.is_empty() {
            piece = pieces.next()?;
        }
        let (length, flags) = (usize::from(word(piece.split_off(..2)?, 0)?), *piece.split_off_first()?);
        let runs = if flags & 8 == 0 { 0 } else { 4 * usize::from(word(piece.split_off(..2)?, 0)?) };
        let phonetics = if flags & 4 == 0 { 0 } else { long(piece.split_off(..4)?, 0)? };
        let (mut letters, mut width) = (length, 1 + usize::from(flags & 1));
        while letters * width > piece.len() {
            letters -= piece.len() / width;
            piece = pieces.next()?;
            width = 1 + usize::from(*piece.split_off_first()? & 1);
        }
        let mut rest = (letters * width + runs).saturating_add(phonetics);
        while rest > piece.len() {
            rest -= piece.len();
            piece = pieces.next()?;
        }
        piece = &piece[rest..];
        Some(length)
    })
    .collect()
}
