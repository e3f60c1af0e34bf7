//! Reading other people's lists, and naming monsters from them.

mod accounting;
mod bestiary;
mod books;
mod characters;
mod d20;
mod descriptions;
mod long_text;
mod monsters;
mod sheets;
mod speeds;
mod stat_blocks;
mod workbooks;

use affray_import::{AcOrder, Form, Import, Remark};

fn read(list: impl AsRef<[u8]>) -> Import {
    affray_import::read("a list", list.as_ref(), AcOrder::Unstated).unwrap()
}

/// Each combatant in a line, without the side that every one is given, or any mark, which `descriptions` tests.
fn brief(import: &Import) -> Vec<String> {
    let line = |table: &Form| {
        let fields = table.iter().filter(|(key, _)| !["side", "incomplete"].contains(&key.as_str())).map(
            |(key, value)| match (key.as_str(), value.as_str()) {
                ("name", Some(name)) => name.to_owned(),
                (_, text) => format!("{key} {}", text.map_or_else(|| value.to_string(), str::to_owned)),
            },
        );
        fields.collect::<Vec<_>>().join(", ")
    };
    import.combatants.iter().map(line).collect()
}

#[track_caller]
fn assert_skips(import: &Import, expected: &[(usize, &str)]) {
    let matches =
        |(skipped, (line, words)): (&Remark, &(usize, &str))| skipped.line == *line && skipped.reason.contains(words);
    assert!(import.skipped.len() == expected.len() && import.skipped.iter().zip(expected).all(matches), "{import:#?}");
}
