//! Stat blocks, as books and modules print them: in plain text, Markdown or HTML.

mod blocks;
mod columns;
mod entries;
mod fields;
mod labels;
mod markup;
mod names;
mod page;
mod tables;

use crate::Found;

pub(crate) use markup::has_tables;

/// A description as a reader would see it.
pub(crate) fn without_markup(text: &str) -> String {
    page::Page::of(markup::lines(text)).text
}

pub(crate) fn read(text: &str) -> Found {
    let mut found = Found::default();
    let mut lines = markup::lines(text);
    columns::mark(&mut lines);
    let page = tables::unfold(lines, &mut found);
    found.rows.extend(blocks::read(&page::Page::of(page)));
    found.rows.sort_by_key(|row| row.line);
    found
}
