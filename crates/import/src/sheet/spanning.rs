//! Cells that span several rows of a sheet, and monsters that do.

use affray_fight_text::limits;

use super::{Cells, DITTO};
use crate::dates;
use crate::row::Field;

/// One monster's cells.
pub(super) struct Joined {
    pub line: usize,
    pub cells: Vec<String>,
    pub flaw: Option<String>,
}

/// A row that has no name of its own, and gives only more attacks or abilities, belongs to the monster above it.
pub(super) fn monsters(rows: impl Iterator<Item = Cells>, fields: &[Option<Field>]) -> impl Iterator<Item = Joined> {
    let (mut rows, mut above) = (rows.peekable(), Vec::new());
    std::iter::from_fn(move || {
        let (line, mut cells) = rows.next()?;
        for (cell, above) in cells.iter_mut().zip(&above).filter(|(cell, _)| *cell == DITTO) {
            cell.clone_from(above);
        }
        above.clone_from(&cells);
        let mut parts = vec![cells];
        while parts.len() <= limits::ATTACKS
            && let Some((_, more)) = rows.next_if(|(next, cells)| *next == line + parts.len() && goes_on(cells, fields))
        {
            parts.push(more);
        }
        Some(join(line, parts, fields))
    })
}

fn is_own(cell: &str) -> bool {
    !cell.trim().is_empty() && cell != DITTO
}

fn goes_on(cells: &[String], fields: &[Option<Field>]) -> bool {
    let mut given =
        cells.iter().zip(fields).filter(|(cell, _)| is_own(cell)).filter_map(|(_, field)| *field).peekable();
    given.peek().is_some()
        && given
            .all(|field| matches!(field, Field::Attacks | Field::Damage | Field::Special | Field::Move | Field::Fly))
}

fn join(line: usize, parts: Vec<Vec<String>>, fields: &[Option<Field>]) -> Joined {
    let mut joined = Joined { line, cells: parts[0].clone(), flaw: None };
    if parts.len() == 1 {
        return joined;
    }
    joined.cells.resize(joined.cells.len().max(fields.len()), String::new());
    let column = |place: usize| parts.iter().map(move |row| row.get(place).map_or("", |cell| cell.trim()));
    for (place, _) in fields.iter().enumerate().filter(|(_, field)| field.is_some()) {
        joined.cells[place] = column(place).filter(|cell| is_own(cell)).collect::<Vec<_>>().join(", ");
    }
    let place_of = |wanted| fields.iter().position(|&field| field == Some(wanted));
    let (Some(damage), attacks) = (place_of(Field::Damage), place_of(Field::Attacks)) else { return joined };
    let harms: Vec<_> = column(damage).collect();
    let counts: Vec<_> = attacks.map_or(vec![""; parts.len()], |place| column(place).collect());
    if harms[1..].iter().chain(&counts[1..]).all(|cell| !is_own(cell)) {
        return joined;
    }

    if harms.iter().chain(&counts).any(|cell| dates::read(cell).is_some()) {
        joined.flaw = Some("a spreadsheet has turned one of its attacks into a date: format the column as text".into());
    } else if counts[1..].iter().all(|cell| !is_own(cell)) {
        // One count, or none, stands for all the rows.
        joined.cells[damage] = harms.iter().copied().filter(|cell| is_own(cell)).collect::<Vec<_>>().join("/");
    } else if let Some(place) = attacks {
        let mut harm = "";
        let each = std::iter::zip(&counts, &harms).filter(|(count, own)| is_own(count) || is_own(own)).map(
            |(&count, &own)| {
                harm = if own == DITTO { harm } else { own };
                let attack = match count.parse::<u32>() {
                    Ok(count @ (0 | 2..)) => format!("{count} attacks"),
                    Err(_) if is_own(count) => count.to_owned(),
                    _ => "1 attack".to_owned(),
                };
                if harm.is_empty() { attack } else { format!("{attack} ({harm})") }
            },
        );
        joined.cells[place] = each.collect::<Vec<_>>().join(", ");
        joined.cells[damage].clear();
    }
    joined
}
