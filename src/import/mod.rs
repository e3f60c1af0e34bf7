//! Other people's lists of monsters: stat blocks, sheets and JSON.
//!
//! Each format only finds rows. One reader then makes combatants of them, and whatever it
//! cannot be sure of is skipped with its reason, never guessed.

mod armour_class;
mod attacks;
mod dates;
mod hit_dice;
mod json_list;
mod labels;
mod monster;
mod row;
mod sheet;
mod stat_block;
mod text;
#[cfg(feature = "xlsx")]
mod workbook;

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;

pub use armour_class::AcOrder;
use row::Row;

pub use crate::input::gate::Table;
use crate::input::gate::words::fold_name;
use crate::input::{Problem, Source, limits};

/// Something to say about one line of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Remark {
    pub line: usize,
    pub name: String,
    pub reason: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Import {
    pub combatants: Vec<Table>,
    pub skipped: Vec<Remark>,
    /// What was taken for a weapon, recovered from a date, converted or renamed.
    pub remarks: Vec<Remark>,
    /// About the list as a whole.
    pub notes: Vec<String>,
}

/// The rows of a list, and the headings of its columns that mean nothing to us.
#[derive(Debug, Default)]
struct Found {
    rows: Vec<Row>,
    unused: Vec<String>,
}

/// Reads a file of any kind that it knows, whatever the file is called.
pub fn read(name: &str, bytes: &[u8], order: AcOrder) -> Result<Import, Problem> {
    match bytes {
        #[cfg(feature = "xlsx")]
        [b'P', b'K', 3, 4, ..] => finish(name, workbook::read(bytes).map_err(|problem| problem.about(name))?, order),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Err(Problem::new(format!("{name} is an old .xls or .doc file")).help("save it as xlsx, CSV or text"))
        }
        _ => read_text(&*Source::read(name, bytes, None)?, order),
    }
}

pub fn read_text(source: &Source, order: AcOrder) -> Result<Import, Problem> {
    let found = if json_list::looks_like(&source.text) {
        json_list::read(source)?
    } else {
        sheet::read(&source.text).unwrap_or_else(|| Found { rows: stat_block::read(&source.text), unused: Vec::new() })
    };
    finish(&source.name, found, order)
}

/// The same source, able to name any list that [`read_text`] reads as its bestiary.
pub fn allowed_in(source: Arc<Source>) -> Arc<Source> {
    source.with_importer(Some(|list| {
        read_text(list, AcOrder::Unstated).map(|import| (import.combatants, import.skipped.len()))
    }))
}

fn finish(name: &str, found: Found, order: AcOrder) -> Result<Import, Problem> {
    if found.rows.is_empty() {
        let help =
            "give lines such as `Ogre: AC 5; HD 4+1; D 1-10`, or a sheet with headings such as Name, AC, HD and Damage";
        return Err(Problem::new(format!("{name} holds no monsters that can be recognised")).help(help));
    }
    if found.rows.len() > limits::IMPORTED {
        return Err(Problem::new(format!("{name} has more than the limit of {} entries", limits::IMPORTED)));
    }
    let scale = armour_class::Scale::of(&found.rows, order);
    let mut import = Import::default();
    let mut known: HashMap<String, (usize, usize)> = HashMap::new();
    for row in &found.rows {
        let about = |reason: String| Remark { line: row.line, name: row.label(), reason };
        let (mut table, remarks) = match monster::read(row, scale) {
            Ok(monster) => monster,
            Err(reasons) => {
                import.skipped.push(about(reasons.join("; ")));
                continue;
            }
        };
        match *known.entry(fold_name(&row.label())).or_insert((import.combatants.len(), row.line)) {
            (place, _) if place == import.combatants.len() => {}
            (place, line) if import.combatants[place] == table => {
                import.remarks.push(about(format!("it repeats line {line}, and is listed once")));
                continue;
            }
            (_, line) => {
                let renamed = format!(
                    "{} (line {})",
                    row.label().chars().take(limits::NAME_CHARS - 20).collect::<String>(),
                    row.line
                );
                import
                    .remarks
                    .push(about(format!("line {line} has this name with other figures, so this is `{renamed}`")));
                table.insert("name".into(), renamed.into());
            }
        }
        import.remarks.extend(remarks.into_iter().map(about));
        import.combatants.push(table);
    }
    import.notes = notes(&import.combatants, &found.unused).into_iter().chain(scale.note()).collect();
    Ok(import)
}

fn notes(combatants: &[Table], unused: &[String]) -> Vec<String> {
    let natural =
        combatants.iter().any(|it| it.contains_key("hd") && !it.contains_key("armed") && !it.contains_key("weapon"));
    let natural = natural.then(|| {
        "A monster that is not `armed` was taken to fight with teeth and claws, at +12 to hit. Add `armed = true` to any that has a weapon.".into()
    });
    let noted = combatants.iter().any(|it| it.contains_key("note"));
    let noted = noted.then(|| "Special abilities are kept in `note`, and are not simulated.".into());
    let unused = (!unused.is_empty())
        .then(|| crate::text::printable(&format!("Not used: {}.", unused[..unused.len().min(30)].join(", "))));
    [natural, noted, unused].into_iter().flatten().collect()
}
