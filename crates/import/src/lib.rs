//! Other people's lists of monsters: stat blocks, sheets and JSON.
//!
//! Each format only finds rows. One reader then makes combatants of them, and accounts for every part:
//! as a figure, a power, a field that is known to be of no use, or a doubt that the user is shown. Words that may
//! hold a power, and are not understood, mark the monster as `incomplete`.

mod abilities;
mod armour_class;
mod attacks;
mod class;
mod dates;
mod description;
mod hit_dice;
mod json_list;
pub mod limits;
mod monster;
mod prose;
mod row;
mod saves;
mod sheet;
mod speed;
mod statblock;
mod text;
mod variants;
mod vocabulary;
#[cfg(feature = "xlsx")]
mod workbook;

use std::collections::HashMap;
use std::sync::Arc;

use affray_gate::words::fold_name;
use affray_gate::{Problem, Source};
use monster::Reading;
use row::{Field, Row};
use serde::Serialize;

pub use armour_class::AcOrder;

pub use affray_gate::Form;

/// Something to say about one line of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ImportRemark"))]
pub struct Remark {
    pub line: usize,
    pub name: String,
    pub reason: String,
}

/// Something that was assumed, left out or refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ImportDoubt"))]
pub struct Doubt {
    /// The words of the source that it is about, if it is about some.
    pub text: String,
    pub reason: String,
}

/// One monster of a list, read or skipped, beside its own words.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ImportEntry"))]
pub struct Entry {
    pub line: usize,
    pub name: String,
    pub source: String,
    pub doubts: Vec<Doubt>,
    /// Its place among the combatants, unless it was skipped.
    pub combatant: Option<usize>,
    /// As much of it as could be read.
    #[cfg_attr(feature = "ts", ts(type = "Record<string, any>"))]
    pub partial: Form,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ImportView"))]
pub struct Import {
    #[cfg_attr(feature = "ts", ts(type = "Array<Record<string, any>>"))]
    pub combatants: Vec<Form>,
    pub skipped: Vec<Remark>,
    /// Whatever was assumed, converted, renamed or left in a note.
    pub remarks: Vec<Remark>,
    /// About the list as a whole.
    pub notes: Vec<String>,
    pub entries: Vec<Entry>,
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
        _ if workbook::looks_like(bytes) => finish(name, workbook::read(bytes).map_err(|it| it.about(name))?, order),
        _ => read_text(&*Source::read(name, bytes, None)?, order),
    }
}

fn read_text(source: &Source, order: AcOrder) -> Result<Import, Problem> {
    let found = if json_list::looks_like(&source.text) {
        json_list::read(source)?
    } else if statblock::looks_like(&source.text) {
        statblock::read(&source.text)
    } else {
        // A block that is broken between its labels and their figures can look like a row of headings.
        let is_filled =
            |row: &Row| row.get(Field::Ac).is_some_and(|ac| ac.len() < 4) && row.get(Field::HitDice).is_some();
        match (!prose::has_tables(&source.text)).then(|| sheet::read(&source.text)).flatten() {
            Some(sheet) if sheet.rows.iter().any(is_filled) => sheet,
            sheet => match (prose::read(&source.text), sheet) {
                (prose, Some(sheet)) if prose.rows.is_empty() || sheet.rows.len() > 10 * prose.rows.len() => sheet,
                (prose, _) => prose,
            },
        }
    };
    finish(&source.name, found, order)
}

/// The same source, able to name any list of text as its bestiary.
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
    let rows: Vec<_> = found.rows.iter().flat_map(variants::of).take(limits::IMPORTED + 1).collect();
    if rows.len() > limits::IMPORTED {
        return Err(Problem::new(format!("{name} has more than the limit of {} entries", limits::IMPORTED)));
    }
    let (scale, pace) = (armour_class::Scale::of(&rows, order), speed::Pace::of(&rows));
    let (mut import, mut known) = (Import::default(), HashMap::new());
    rows.iter().for_each(|row| import.add(row, monster::read(row, scale, pace), &mut known));
    import.notes =
        notes(&import.combatants, &found.unused).into_iter().chain(scale.note()).chain(pace.notes()).collect();
    Ok(import)
}

impl Import {
    /// `known` has the place and line of each name so far.
    fn add(&mut self, row: &Row, reading: Reading, known: &mut HashMap<String, (usize, usize)>) {
        let Reading { mut table, mut doubts, remarks, faults } = reading;
        let about = |reason: String| Remark { line: row.line, name: row.label(), reason };
        let entry = Entry { line: row.line, name: row.label(), source: row.shown(), ..Entry::default() };
        if !faults.is_empty() {
            self.skipped.push(about(faults.join("; ")));
            doubts.splice(..0, faults.into_iter().map(|reason| Doubt { text: String::new(), reason }));
            return self.entries.push(Entry { doubts, partial: table, ..entry });
        }
        let place = self.combatants.len();
        match *known.entry(fold_name(&row.label())).or_insert((place, row.line)) {
            (first, _) if first == place => {}
            (first, line) if self.combatants[first] == table => {
                return self.remarks.push(about(format!("it repeats line {line}, and is listed once")));
            }
            (_, line) => {
                let short: String = row.label().chars().take(limits::NAME_CHARS - 30).collect();
                let lettered = (2..).map(|nth| format!("{short} (line {}, {nth})", row.line));
                let mut names = std::iter::once(format!("{short} (line {})", row.line)).chain(lettered);
                let renamed = names.find(|name| !known.contains_key(&fold_name(name))).unwrap_or_default();
                known.insert(fold_name(&renamed), (place, row.line));
                let reason = format!("line {line} has this name with other figures, so this is `{renamed}`");
                doubts.insert(0, Doubt { text: row.label(), reason });
                table.insert("name".into(), renamed.into());
            }
        }
        self.remarks.extend(doubts.iter().map(|doubt| doubt.reason.clone()).chain(remarks).map(about));
        self.entries.push(Entry { doubts, combatant: Some(place), partial: table.clone(), ..entry });
        self.combatants.push(table);
    }
}

fn notes(combatants: &[Form], unused: &[String]) -> Vec<String> {
    let natural =
        combatants.iter().any(|it| it.contains_key("hd") && !it.contains_key("armed") && !it.contains_key("weapon"));
    let natural = natural.then(|| {
        "A monster that is not `armed` was taken to fight with teeth and claws, at +12 to hit in percentile combat. Add `armed = true` to any that has a weapon.".into()
    });
    let having = |key| combatants.iter().filter(|it| it.contains_key(key)).count();
    let (with_powers, with_notes) = (having("powers"), having("note"));
    let noted = (with_powers + with_notes > 0).then(|| {
        format!("Given powers: {with_powers}. With something kept in `note`, which is not simulated: {with_notes}.")
    });
    let unused = (!unused.is_empty())
        .then(|| affray_gate::text::printable(&format!("Not used: {}.", unused[..unused.len().min(30)].join(", "))));
    let incomplete = (having("incomplete") > 0).then(|| {
        format!("Marked `incomplete`, since a power may be missing: {}. Check each against its page, and then remove the mark.", having("incomplete"))
    });
    [natural, noted, incomplete, unused].into_iter().flatten().collect()
}
