//! Tables within a document: a monster to a row, or a variant to a column.

use super::page::Line;
use super::{labels, names};
use crate::row::Field;
use crate::text::pattern;
use crate::{Found, limits, sheet};

/// More columns than this are no table of variants.
const MOST_VARIANTS: usize = 30;

/// The lines, with each table of variants written out as blocks. Sheets are taken out, into `found`, and each of their
/// rows leaves a heading, whose place is returned.
pub fn unfold(lines: Vec<Line>, found: &mut Found) -> (Vec<Line>, Vec<usize>) {
    let (mut unfolded, mut places, mut kind) = (Vec::new(), Vec::new(), String::new());
    // Where the lines begin that no earlier table has taken its name from.
    let mut since = 0;
    for run in lines.chunk_by(|a, b| has_cells(a) && has_cells(b)) {
        let rows: Vec<_> = run.iter().filter(|line| has_cells(line)).map(|line| (line.number, cells(line))).collect();
        let is_of_variants =
            rows.iter().any(|(_, cells)| cells.len() > 2 && labels::whole(&cells[0]) == Some(Field::HitDice))
                && rows.iter().any(|(_, cells)| labels::whole(&cells[0]) == Some(Field::Ac));
        if is_of_variants && found.rows.len() + unfolded.len() < 100 * limits::IMPORTED {
            kind = names::above(&unfolded[since..]).map_or(kind, |name| name.text);
            variants(&rows, &kind, &mut unfolded);
            since = unfolded.len();
        } else if let Some(mut sheet) = (rows.len() > 1).then(|| sheet::from_cells(rows.into_iter(), false)).flatten() {
            let name = names::above(&unfolded[since..]).map(|name| name.text).unwrap_or_default();
            for row in sheet.rows.iter_mut().filter(|row| row.get(Field::Name).is_none()) {
                row.put_name_and_count(&name);
            }
            for row in &sheet.rows {
                places.push(unfolded.len() + 1);
                unfolded.extend([Line::default(), Line { number: row.line, text: row.label(), depth: Line::VARIANT }]);
            }
            unfolded.push(Line::default());
            found.rows.extend(sheet.rows);
            found.unused.extend(sheet.unused);
        } else {
            let plain = |line: &Line| match &cells(line)[..] {
                [label, value] if has_cells(line) && labels::whole(label).is_some() => {
                    Line { text: format!("{}: {value}", label.trim_end_matches(':')), ..line.clone() }
                }
                _ => Line { text: line.text.trim().replace('\t', "; "), ..line.clone() },
            };
            unfolded.extend(run.iter().map(plain));
        }
    }
    (unfolded, places)
}

/// Cells are parted by tabs, or by TeX's ampersands.
fn has_cells(line: &Line) -> bool {
    let text = line.text.trim_start();
    line.text.trim_start_matches(' ').contains('\t') || text.starts_with('&') || text.contains(": &")
}

fn cells(line: &Line) -> Vec<String> {
    let text = line.text.trim_start();
    let cells = if text.starts_with('&') || text.contains(": &") { text.split('&') } else { line.text.split('\t') };
    cells.map(|cell| cell.trim().to_owned()).collect()
}

/// A row with no label carries on the one above, unless it heads the columns.
fn variants(rows: &[(usize, Vec<String>)], kind: &str, unfolded: &mut Vec<Line>) {
    let is_labelled = |place: usize| rows.get(place).is_some_and(|row| labels::whole(&row.1[0]).is_some());
    let first = (0..rows.len()).find(|&place| is_labelled(place)).unwrap_or(0);
    let starts = (first..rows.len()).filter(|&place| rows[place].1[0] == rows[first].1[0]);
    let heads = starts.map(|start| start.checked_sub(1).filter(|&above| !is_labelled(above)).unwrap_or(start));
    let bounds: Vec<_> = heads.chain([rows.len()]).collect();
    for part in bounds.windows(2).map(|ends| &rows[ends[0]..ends[1]]) {
        let (head, rows) =
            part.split_at(usize::from(part.first().is_some_and(|row| labels::whole(&row.1[0]).is_none())));
        let columns = rows.iter().map(|row| row.1.len()).max().unwrap_or(0).min(MOST_VARIANTS + 1);
        for column in 1..columns {
            let variant =
                head.first().and_then(|head| head.1.get(column)).cloned().unwrap_or_else(|| column.to_string());
            let variant = variant.trim_matches(['(', ')']).to_owned();
            let is_whole = kind.is_empty() || variant.to_lowercase().contains(&kind.to_lowercase());
            let text = if is_whole { variant } else { format!("{kind}, {variant}") };
            unfolded.extend([Line::default(), Line { number: part[0].0, text, depth: Line::VARIANT }]);
            for (number, cells) in rows {
                // A short row's last cell spans the rest, which TeX marks as `2l`.
                let cell = cells.get(column).or(cells[1..].last()).map_or("", String::as_str);
                let cell = pattern!(r"^\d[lcr]((?-i:[A-Z]))").replace(cell, "$1");
                let label = cells[0].trim_end_matches(':');
                let text = if label.is_empty() { cell.into_owned() } else { format!("{label}: {cell}") };
                unfolded.extend((!text.is_empty()).then_some(Line { number: *number, text, depth: 0 }));
            }
        }
    }
    unfolded.push(Line::default());
}
