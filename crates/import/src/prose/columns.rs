//! Tables of variants whose columns are parted only by spaces, as they come out of a PDF.

use super::page::Line;
use super::{labels, names};
use crate::row::Field;
use crate::text::pattern;

/// Puts tabs between the cells of each such table.
pub fn mark(lines: &mut [Line]) {
    let is_row = |line: &Line| labelled(&line.text).is_some();
    let lengths: Vec<_> = lines.chunk_by(|a, b| is_row(a) && is_row(b)).map(<[Line]>::len).collect();
    let mut start = 0;
    for length in lengths {
        let (above, rest) = lines.split_at_mut(start);
        if let Some(columns) = columns(&rest[..length]) {
            rest[..length].iter_mut().for_each(|line| mark_row(line, columns));
            if let [.., kind, titles] = above
                && names::could_be(&kind.text)
                && let Some(cells) = cells(&titles.text, columns)
            {
                titles.text = format!("\t{}", cells.join("\t"));
            }
        }
        start += length;
    }
}

fn labelled(text: &str) -> Option<(Field, &str, &str)> {
    let (label, value) = text.split_once(':').filter(|it| it.0.len() < 30 && !text.contains('\t'))?;
    Some((labels::whole(label)?, label, value.trim()))
}

/// How many variants there are, if the rows give as many armour classes as hit dice, and several.
fn columns(rows: &[Line]) -> Option<usize> {
    let figures = |wanted: Field| {
        let (.., value) = rows.iter().filter_map(|line| labelled(&line.text)).find(|it| it.0 == wanted)?;
        pattern!(r"^(?:[-–−]?\d[-+/\d*]*(?: +|$))+$").is_match(value).then(|| value.split_whitespace().count())
    };
    figures(Field::Ac).filter(|&count| count > 1 && figures(Field::HitDice) == Some(count))
}

/// A row that does not fall into cells is left whole, and so holds for every variant.
fn mark_row(line: &mut Line, columns: usize) {
    let Some((field, label, value)) = labelled(&line.text) else { return };
    let is_one_phrase = !value.contains("  ") && (field == Field::Special || value.contains(" or "));
    let cells = cells(value, columns).filter(|_| !is_one_phrase).unwrap_or_else(|| vec![value; columns]);
    line.text = format!("{label}:\t{}", cells.join("\t"));
}

/// A row's cells, parted by wide gaps or else by single spaces.
fn cells(text: &str, columns: usize) -> Option<Vec<&str>> {
    let by = |gap| text.split(gap).map(str::trim).filter(|it| !it.is_empty()).collect::<Vec<_>>();
    [by("  "), by(" ")].into_iter().find(|cells| cells.len() == columns)
}
