//! Sheets: a row of headings, perhaps under a title, and then a monster to a row.

mod spanning;

use affray_gate::words::quote;
use spanning::{Joined, monsters};

use crate::row::{Field, Row, heads_a_part};
use crate::text::pattern;
use crate::{Found, limits};

/// How far down the headings may be.
const HEADINGS_WITHIN: usize = 40;

/// Stands in a cell that is merged with the one above it.
pub(crate) const DITTO: &str = "〃";

/// A row's number and its cells.
pub(crate) type Cells = (usize, Vec<String>);

/// `None` if no delimiter makes a sheet of the text.
pub(crate) fn read(text: &str) -> Option<Found> {
    b",;\t|".iter().find_map(|&delimiter| {
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        let records = reader.into_records().map_while(Result::ok).map(|record| {
            // The reader's position is before any blank lines that it has passed over.
            let (line, byte) = record.position().map_or((0, 0), |it| (it.line() as usize, it.byte() as usize));
            let blank = text.as_bytes().iter().skip(byte).take_while(|&&it| it == b'\n').count();
            (line + blank, record.iter().map(str::to_owned).collect())
        });
        from_cells(records, true)
    })
}

/// `None` if there is no row of headings. In `delimited` text, a stray delimiter shifts cells along.
pub(crate) fn from_cells(mut records: impl Iterator<Item = Cells>, delimited: bool) -> Option<Found> {
    let (headings, fields) = records
        .by_ref()
        .take(HEADINGS_WITHIN)
        .find_map(|(_, cells)| fields_of(&cells).map(|fields| (cells, fields)))?;
    let unused = headings.iter().zip(&fields).filter(|it| it.1.is_none() && !it.0.trim().is_empty());
    let mut found = Found { rows: Vec::new(), unused: unused.map(|it| it.0.trim().to_owned()).collect() };
    let parts: Vec<_> = headings.iter().enumerate().filter(|(_, heading)| heads_a_part(heading)).collect();
    for Joined { line, cells, flaw } in monsters(records, &fields) {
        let is_ruling = |cell: &String| cell.chars().all(|c| matches!(c, '-' | ':' | ' '));
        if cells.iter().all(is_ruling) || cells == headings {
            continue;
        }
        let mut row = Row::at(line);
        (row.from_sheet, row.flaw) = (true, flaw);
        for ((cell, field), heading) in cells.iter().zip(&fields).zip(&headings) {
            match *field {
                Some(field) => row.put(field, unguarded(cell)),
                None => row.overhear(heading, cell),
            }
        }
        if delimited && cells.iter().skip(headings.len()).any(|cell| !cell.trim().is_empty()) {
            row.flaw = Some(
                "it has more cells than there are headings: put quotes round any cell that holds the delimiter".into(),
            );
        } else if cells
            .iter()
            .any(|cell| cell.matches('\n').count() > 1 && cell.matches([',', ';', '\t']).count() > 2 * headings.len())
        {
            row.flaw = Some("a quotation mark is never closed, so the rows below have run into this one".into());
        }
        let is_formula = |(cell, field): &(&String, &Option<Field>)| {
            !matches!(field, None | Some(Field::Name | Field::Move | Field::Fly))
                && pattern!(r"^=[^\x22]").is_match(cell.trim())
        };
        if let Some(place) = cells.iter().zip(&fields).position(|it| is_formula(&it)) {
            let mend = "open the file in a spreadsheet, and save it again as xlsx";
            row.flaw = Some(format!("the formula under {} was never worked out: {mend}", quote(&headings[place])));
        }
        let is_error = |(cell, field): (&String, &Option<Field>)| {
            field.is_some() && pattern!(r"^(?:#(?:div/0!|n/a|value!|ref!|name\?|num!)|err:\d+)$").is_match(cell.trim())
        };
        if let Some(place) = cells.iter().zip(&fields).position(is_error) {
            row.flaw =
                Some(format!("the formula under {} gives the error {}", quote(&headings[place]), quote(&cells[place])));
        }
        for (place, heading) in &parts {
            row.put_part(heading, cells.get(*place).map_or("", String::as_str));
        }
        found.rows.push(row);
        if found.rows.len() > limits::IMPORTED {
            break;
        }
    }
    Some(found)
}

/// What each column holds, if these cells are headings.
fn fields_of(cells: &[String]) -> Option<Vec<Option<Field>>> {
    let mut fields: Vec<_> = cells.iter().map(|cell| Field::called(cell.trim())).collect();
    let figures = fields
        .iter()
        .flatten()
        .filter(|field| !matches!(field, Field::Name | Field::Special | Field::Move | Field::Fly))
        .count();
    if figures >= 2 && !fields.contains(&Some(Field::Name)) {
        // Whatever the first column is called, the names are there.
        fields.first_mut()?.get_or_insert(Field::Name);
    }
    (figures >= 2).then_some(fields)
}

/// People write `'1-1` or `="1-1"` to keep a spreadsheet from seeing a date, and `**Orc**` for bold type.
fn unguarded(cell: &str) -> &str {
    let cell = cell.trim();
    let cell = cell.strip_prefix("**").and_then(|rest| rest.strip_suffix("**")).unwrap_or(cell);
    let quoted = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    quoted.or(cell.strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphabetic))).unwrap_or(cell)
}
