//! Which paragraphs go with which stat block: its own description, and its family's.

use std::collections::HashSet;
use std::ops::Range;

use super::names;
use super::page::{Line, Page};
use crate::attacks::stems;
use crate::description::{Passage, Voice};
use crate::limits;
use crate::row::Row;
use crate::vocabulary::VOCABULARY;

/// A heading over more blocks than this is a chapter's, and what it says is not of one family.
const LARGEST_FAMILY: usize = 40;
/// Nothing closes a title in plain text, so only the last few are remembered.
const MOST_OPEN: usize = 12;

/// Where a block stands in its page.
pub struct Block {
    pub name: usize,
    /// From its first label to the end of its last value.
    pub figures: Range<usize>,
    /// It is within a sentence.
    pub is_inline: bool,
}

/// A title with prose under it, and no block.
struct Family {
    depth: u8,
    title: Vec<String>,
    text: Vec<Passage>,
    is_clipped: bool,
    members: Vec<usize>,
}

pub fn describe(page: &Page, blocks: &[Block], rows: &mut [Row]) {
    let mut families: Vec<Family> = Vec::new();
    // The families that the next block may belong to.
    let mut open: Vec<usize> = Vec::new();
    let mut from = 0;
    for (place, block) in blocks.iter().enumerate() {
        let line = page.line_at(block.name);
        for (title, body) in sections(page, from..block.name.max(from)) {
            open.retain(|&it| is_under(&families[it], title.depth));
            open.drain(..open.len().saturating_sub(MOST_OPEN));
            open.push(families.len());
            let body = &page.text[body];
            families.push(Family {
                depth: title.depth,
                title: stems(&title.text).collect(),
                text: Passage::all_in(&body[..body.floor_char_boundary(limits::PROSE)], Voice::Family),
                is_clipped: body.len() > limits::PROSE,
                members: Vec::new(),
            });
        }
        let (own, name) = (&page.lines[line], Vec::from_iter(stems(&rows[place].label())));
        open.retain(|&it| own.depth == 0 || families[it].depth == 0 || families[it].depth < own.depth);
        for &it in &open {
            let Family { depth, title, members, .. } = &mut families[it];
            let is_named = title.first().is_some_and(|word| name.contains(word)) && title.len() <= 2;
            let is_chapter = title.iter().any(|word| VOCABULARY.chapters.fits(word));
            members.extend((!is_chapter && (is_named || *depth > 0 && own.depth > *depth)).then_some(place));
        }

        let ceiling = blocks.get(place + 1).map_or(page.text.len(), |next| next.name).max(block.figures.end);
        from = own_end(page, block, own, ceiling);
        let voice = match page.line_at(block.figures.start) == line && !own.is_heading() {
            _ if block.is_inline => Voice::Hearsay,
            true => Voice::Room,
            false => Voice::Description,
        };
        let before = page.start_of(line + 1).min(block.figures.start)..block.figures.start;
        for span in [before, block.figures.end..from] {
            rows[place].describe(&page.text[span], voice);
        }
    }
    for family in families.iter().filter(|it| it.members.len() <= LARGEST_FAMILY) {
        share(rows, &family.members, &family.text, family.is_clipped);
    }
    share_among_variants(page, blocks, rows);
}

fn is_under(family: &Family, depth: u8) -> bool {
    depth == 0 || family.depth > 0 && family.depth < depth
}

/// A heading, or in plain text a title that stands after a break.
fn is_title(page: &Page, line: usize) -> bool {
    let (own, before) = (&page.lines[line], line.checked_sub(1).map(|it| &*page.lines[it].text));
    let is_plain_title = || {
        let text = names::cleaned(&own.text);
        let is_a_part = stems(&text).next().is_some_and(|word| VOCABULARY.parts.fits(&word));
        before.is_none_or(|it| it.is_empty() || it.ends_with('.'))
            && names::could_be(&text)
            && names::is_title(&text)
            && !is_a_part
            && !text.contains(|c: char| c.is_numeric() || c == ';')
    };
    own.is_heading() || own.text.len() < 80 && !own.text.is_empty() && is_plain_title()
}

/// Where a block's own description ends: at a title that is not beneath its own, or at the next room.
fn own_end(page: &Page, block: &Block, name: &Line, ceiling: usize) -> usize {
    let after = page.line_at(block.figures.end) + 1..page.line_at(ceiling.saturating_sub(1)) + 1;
    let ends = |&line: &usize| {
        let own = &page.lines[line];
        match (name.is_heading(), own.is_heading()) {
            (true, true) => own.depth <= name.depth || name.depth == Line::VARIANT,
            (true, false) if name.depth != Line::VARIANT => false,
            _ => is_title(page, line) || names::begins_a_room(&own.text),
        }
    };
    { after }.find(ends).map_or(ceiling, |line| page.start_of(line))
}

/// Each title in a stretch that has no block, with the text under it.
fn sections(page: &Page, within: Range<usize>) -> Vec<(&Line, Range<usize>)> {
    let lines = page.line_at(within.start)..page.line_at(within.end);
    let titles: Vec<_> = lines.filter(|&line| page.start_of(line) >= within.start && is_title(page, line)).collect();
    let ends = titles.iter().skip(1).map(|&line| page.start_of(line)).chain([within.end]);
    let section = |(&line, end): (&usize, usize)| (&page.lines[line], page.start_of(line + 1).min(end)..end);
    titles.iter().zip(ends).map(section).collect()
}

/// The columns or rows of one table have one description between them, which stands after the last.
fn share_among_variants(page: &Page, blocks: &[Block], rows: &mut [Row]) {
    let line = |place: usize| page.line_at(blocks[place].name);
    let are_of_one_table = |&a: &usize, &b: &usize| {
        let between = &page.lines[page.line_at(blocks[a].figures.end).min(line(b))..line(b)];
        [a, b].into_iter().all(|it| page.lines[line(it)].depth == Line::VARIANT)
            && between.iter().skip(1).all(|it| it.text.is_empty())
    };
    for members in Vec::from_iter(0..blocks.len()).chunk_by(are_of_one_table) {
        let &[_, .., last] = members else { continue };
        let text = Vec::from_iter(rows[last].passages.extract_if(.., |it| it.voice != Voice::Family));
        let is_clipped = rows[last].is_clipped;
        share(rows, if members.len() <= LARGEST_FAMILY { members } else { &[] }, &text, is_clipped);
    }
}

/// Gives each member what is said of all. A paragraph that names some of them is only about those.
fn share(rows: &mut [Row], members: &[usize], text: &[Passage], is_clipped: bool) {
    members.iter().for_each(|&it| rows[it].is_clipped |= is_clipped);
    let names: Vec<HashSet<String>> = members.iter().map(|&it| stems(&rows[it].label()).collect()).collect();
    let is_telling = |word: &String| word.len() > 2 && !names.iter().all(|name| name.contains(word));
    for passage in text {
        // Later in a paragraph, a member is only an example.
        let opening: HashSet<_> = stems(&passage.text).take(8).filter(is_telling).collect();
        let names_any = names.iter().any(|name| !name.is_disjoint(&opening));
        for (&member, _) in members.iter().zip(&names).filter(|it| !names_any || !it.1.is_disjoint(&opening)) {
            rows[member].add_passage(passage.clone());
        }
    }
}
