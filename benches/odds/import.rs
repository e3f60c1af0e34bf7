//! Whether a list ten times as long takes ten times as long to import.

use std::process::Command;

use tempfile::NamedTempFile;

use super::{Done, PROGRAM, race, report, seconds};

/// What each is called, its headings, and an entry in which `@` stands for a name.
const FORMATS: [(&str, &str, &str); 4] = [
    ("one-liners", "", "@: AC 5; MV 9; HD 4+1; hp 19; #AT 3; D 1-3/1-3/1-6; SA poison\n"),
    (
        "Markdown",
        "",
        "## @\n\nIt lurks.\n\n**AC** 5 [14], **HD** 4* (18hp), **Att** 2 × claw (1d4), 1 × bite (1d8)\n\n",
    ),
    ("CSV", "Name,AC,HD,Attacks,Damage\n", "@,5,4+1,3,1-3/1-3/1-6\n"),
    ("JSON", "", "{\"name\": \"@\", \"ac\": 5, \"hd\": \"4+1\", \"damage\": \"1d10\"}\n"),
];
const FEW: usize = 2_000;
const MANY: usize = 20_000;

pub fn rows() -> Done {
    for (format, headings, entry) in FORMATS {
        let list = |entries| {
            let file = NamedTempFile::new()?;
            let text: String = (0..entries).map(|nth| entry.replace('@', &format!("Beast no{nth}"))).collect();
            std::fs::write(&file, headings.to_owned() + &text)?;
            Done::Ok(file)
        };
        let (short, long) = (list(FEW)?, list(MANY)?);
        let (few, many) = race(3, || for_each_entry(&short, FEW), || for_each_entry(&long, MANY))?;
        let figures =
            format!("{:.0} µs an entry of {MANY}; of {FEW}, {:.0}; ratio {:.2}", 1e6 * many, 1e6 * few, many / few);
        report(&format!("import {format}"), &figures, "1.5", many / few <= 1.5);
    }
    Ok(())
}

/// The whole process's seconds, shared among the entries.
fn for_each_entry(list: &NamedTempFile, entries: usize) -> Done<f64> {
    let mut printed = Vec::new();
    let time = seconds(|| {
        printed = Command::new(PROGRAM).arg("import").arg(list.path()).output()?.stdout;
        Ok(())
    })?;
    let read = String::from_utf8(printed)?.matches("[[combatant]]").count();
    if read == entries { Ok(time / entries as f64) } else { Err(format!("{read} of {entries} were read").into()) }
}
