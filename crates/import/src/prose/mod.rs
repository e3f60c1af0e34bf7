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
    let (lines, places) = tables::unfold(lines, &mut found);
    let page = page::Page::of(lines);
    let of_sheets = places.into_iter().map(|line| {
        let end = page.start_of(line + 1) - 1;
        entries::Block { name: page.start_of(line), figures: end..end, is_inline: false }
    });
    let mut all: Vec<_> = of_sheets.zip(found.rows).chain(blocks::read(&page)).collect();
    all.sort_by_key(|it| it.0.name);
    let (blocks, mut rows): (Vec<_>, Vec<_>) = all.into_iter().unzip();
    entries::describe(&page, &blocks, &mut rows);
    Found { rows, ..found }
}
