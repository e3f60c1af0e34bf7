//! Excel's xlsx.

use std::cell::Cell;
use std::io::Cursor;

use affray_gate::Problem;
use calamine::{DataRef, Reader, SheetVisible, Xlsx};

use super::archive::{self, Metered, Parts};
use super::grid::{Budget, Format, Grid, UNCALCULATED};
use super::{Sheets, unreadable};
use crate::limits;

/// A sheet is unpacked for its values, its formulas and its merged cells.
const PASSES: u64 = 3;

pub(super) fn read(bytes: &[u8], parts: Parts, sheets: &mut Sheets) -> Result<(), Problem> {
    let unpacked = Cell::new(0);
    let mut workbook =
        Xlsx::new(Metered { bytes: Cursor::new(bytes), parts, unpacked: &unpacked }).map_err(unreadable)?;
    // A program that writes formulas and cannot work them out saves 0 or nothing, and asks Excel to do it.
    let asks_for_calculation = archive::part(bytes, "xl/workbook.xml").is_some_and(|xml| {
        xml.split("fullCalcOnLoad=").skip(1).any(|rest| matches!(rest.as_bytes(), [_, b'1' | b't', ..]))
    });
    let mut wanted = Vec::new();
    for sheet in workbook.sheets_metadata() {
        wanted.extend(sheets.admit(&sheet.name, sheet.visible == SheetVisible::Visible)?.then(|| sheet.name.clone()));
    }
    unpacked.set(0);
    for name in wanted {
        let mut grid = values(&mut workbook, &name, &mut sheets.budget)?;
        if asks_for_calculation {
            mark_uncalculated(&mut workbook, &name, &mut grid, &mut sheets.budget)?;
        }
        for area in workbook.merge_cells_by_sheet_name(&name).unwrap_or_default() {
            grid.merge(area, &mut sheets.budget)?;
        }
        if unpacked.get() > PASSES * limits::UNPACKED_BYTES {
            return Err(archive::too_large());
        }
        sheets.add(grid);
    }
    Ok(())
}

fn values(workbook: &mut Xlsx<Metered<'_>>, name: &str, budget: &mut Budget) -> Result<Grid, Problem> {
    let mut grid = Grid::default();
    // A chart has a sheet to itself, and no cells.
    let Ok(mut cells) = workbook.worksheet_cells_reader(name) else { return Ok(grid) };
    let mut formats = std::collections::HashMap::new();
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
        let format = *formats.entry(style).or_insert_with(|| {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            format.map_or(Format::Plain, |it| Format::of(it.format_id, &it.format_code))
        });
        grid.put(cell.get_position(), &format.text(cell.get_value()), budget)?;
    }
    Ok(grid)
}

fn mark_uncalculated(
    workbook: &mut Xlsx<Metered<'_>>,
    name: &str,
    grid: &mut Grid,
    budget: &mut Budget,
) -> Result<(), Problem> {
    let Ok(mut cells) = workbook.worksheet_cells_reader(name) else { return Ok(()) };
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
        if cell.formula.is_some() && matches!(cell.value, DataRef::Empty | DataRef::Int(0) | DataRef::Float(0.0)) {
            grid.put(cell.pos, UNCALCULATED, budget)?;
        }
    }
    Ok(())
}
