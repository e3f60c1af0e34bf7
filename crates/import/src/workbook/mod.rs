//! Workbooks: xlsx, ods and xls. Every visible sheet that has headings is read.

mod archive;
mod grid;
mod ods;
mod xls;
mod xlsx;

use affray_gate::Problem;
use grid::{Budget, Grid};

use crate::{Found, limits, sheet};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = &[0xd0, 0xcf, 0x11, 0xe0];

pub(crate) fn looks_like(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub(crate) fn read(bytes: &[u8]) -> Result<Found, Problem> {
    let mut sheets = Sheets::default();
    if bytes.starts_with(COMPOUND_FILE) {
        xls::read(bytes, &mut sheets)?;
    } else {
        let parts = archive::measure(bytes)?;
        match archive::part(bytes, "content.xml") {
            Some(content) => ods::read(&content, &mut sheets)?,
            None => xlsx::read(bytes, parts, &mut sheets)?,
        }
    }
    if let Some(name) = sheets.hidden.first().filter(|_| sheets.found.rows.is_empty()) {
        let problem = Problem::new(format!("no sheet in sight has monsters, and the sheet `{name}` is hidden"));
        return Err(problem.help("unhide it, if it is the list"));
    }
    let mut found = sheets.found;
    found.unused.splice(..0, sheets.hidden.iter().map(|name| format!("the hidden sheet `{name}`")));
    Ok(found)
}

/// What the sheets so far have held.
#[derive(Default)]
struct Sheets {
    found: Found,
    /// People hide drafts and old versions, whose figures must not pass for the list's.
    hidden: Vec<String>,
    count: usize,
    budget: Budget,
}

impl Sheets {
    /// Says whether a sheet is to be read.
    fn admit(&mut self, name: &str, is_visible: bool) -> Result<bool, Problem> {
        self.count += 1;
        if self.count > limits::SHEETS {
            return Err(too_much(&format!("{} sheets", limits::SHEETS)));
        }
        self.hidden.extend((!is_visible).then(|| name.chars().take(limits::NAME_CHARS).collect()));
        Ok(is_visible && self.found.rows.len() <= limits::IMPORTED)
    }

    fn add(&mut self, grid: Grid) {
        if let Some(sheet) = sheet::from_cells(grid.into_rows(), false) {
            self.found.rows.extend(sheet.rows);
            self.found.unused.extend(sheet.unused);
        }
    }
}

fn unreadable(error: impl std::fmt::Display) -> Problem {
    Problem::new(format!("it cannot be read as a workbook: {error}")).help("save it again, as xlsx, CSV or text")
}

fn too_much(limit: &str) -> Problem {
    Problem::new(format!("it has more than the limit of {limit}"))
        .help("save just the sheet of monsters, as xlsx or CSV")
}
