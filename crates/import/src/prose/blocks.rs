//! Finding where each stat block begins and ends.
//!
//! Authors disagree about punctuation, and a printer breaks lines anywhere, so a block is a run of
//! labels in which none comes twice.

use std::ops::Range;

use super::entries::Block;
use super::labels::{self, Label};
use super::page::{Line, Page};
use super::{fields, names};
use crate::limits;
use crate::row::{Field, Row};
use crate::text::pattern;

/// No value is longer, and no pair of brackets is further apart.
const LONGEST: usize = 1200;

/// Some labels that belong together.
struct Run {
    labels: Vec<Label>,
    /// The brackets that it stands in, within prose.
    brackets: Option<Range<usize>>,
}

pub fn read(page: &Page) -> Vec<(Block, Row)> {
    let runs = runs(page);
    let (mut rows, mut since) = (Vec::new(), 0);
    let mut name = runs.first().map(|run| name_of(page, run, 0, false));
    for (place, run) in runs.iter().enumerate().take(limits::IMPORTED + 1) {
        let (Some(own), Some(last)) = (name.take(), run.labels.last()) else { break };
        let floor = run.brackets.as_ref().map_or(last.end, |it| it.end.max(last.end));
        name = runs.get(place + 1).map(|next| name_of(page, next, floor, last.field == Field::Special));
        let ceiling = name.as_ref().map_or(page.text.len(), |next| next.start).max(last.end);
        let mut row = Row::at(page.lines[page.line_at(own.start)].number);
        row.put_name_and_count(&own.text);
        row.doubts.extend(own.doubt.map(|reason| (own.text.clone(), reason.to_owned())));
        fields::put_strays(&mut row, &own.aside);
        let ends = run.labels.iter().skip(1).map(|next| next.start).chain([ceiling]);
        for (nth, (label, end)) in run.labels.iter().zip(ends).enumerate() {
            let end =
                run.brackets.as_ref().filter(|it| it.contains(&label.start)).map_or(end, |it| end.min(it.end - 1));
            let value = value_in(&page.text[label.end..end], label.field, nth + 1 == run.labels.len());
            fields::put(&mut row, label.field, &page.text[label.start..label.end], value);
            since = label.end + value.len();
        }
        fields::find_attacks(&mut row);
        row.source = Some(page.text[own.start.min(since)..since.max(floor)].replace("\n\n", "\n"));
        fields::find_class(&mut row);
        let figures = run.labels[0].start..since.max(floor);
        rows.push((Block { name: own.start.min(figures.start), figures, is_inline: run.brackets.is_some() }, row));
    }
    rows
}

/// The runs that are stat blocks, in order.
fn runs(page: &Page) -> Vec<Run> {
    let (text, mut runs) = (&page.text, Vec::<Run>::new());
    let mut since = 0;
    let bracketed = bracket_pairs(text, 0..text.len()).into_iter().filter_map(|pair| {
        let labels = labels_in(text, pair.start + 1..pair.end - 1);
        (is_block(text, &labels) && has(&labels, Field::Ac)).then_some(Run { labels, brackets: Some(pair) })
    });
    for next in bracketed.map(Some).chain([None]) {
        let until = next.as_ref().and_then(|run| run.brackets.clone()).unwrap_or(text.len()..text.len());
        for labels in cut(page, labels_in(text, since..until.start)) {
            match runs.last_mut() {
                _ if is_block(text, &labels) => runs.push(Run { labels, brackets: None }),
                Some(run) if carries_on(page, run, &labels) => run.labels.extend(labels),
                _ => {}
            }
        }
        runs.extend(next);
        since = until.end;
    }
    runs
}

/// The outermost pairs of brackets, but for those that are too far apart to be a pair.
fn bracket_pairs(text: &str, within: Range<usize>) -> Vec<Range<usize>> {
    let (mut pairs, mut open) = (Vec::<Range<usize>>::new(), Vec::new());
    for (place, byte) in (within.start..).zip(text[within].bytes()) {
        match byte {
            b'(' | b'[' => open.push(place),
            b')' | b']' if let Some(start) = open.pop().filter(|start| place - start < LONGEST) => {
                pairs.truncate(pairs.partition_point(|inner| inner.start < start));
                pairs.push(start..place + 1);
            }
            _ => {}
        }
    }
    pairs
}

/// The labels that are in no brackets.
fn labels_in(text: &str, within: Range<usize>) -> Vec<Label> {
    let mut pairs = bracket_pairs(text, within.clone()).into_iter().peekable();
    let (mut found, mut before) = (Vec::<Label>::new(), ' ');
    for (place, c) in text[within.clone()].char_indices().map(|(place, c)| (within.start + place, c)) {
        let starts_word = !std::mem::replace(&mut before, c).is_alphanumeric() && (c.is_ascii_alphabetic() || c == '#');
        while pairs.next_if(|pair| pair.end <= place).is_some() {}
        let last_end = found.last().map_or(within.start, |last| last.end);
        if starts_word && place >= last_end && pairs.peek().is_none_or(|pair| place < pair.start) {
            let gap = &text[last_end..place];
            let after_a_label = !found.is_empty() && gap.len() < 3 && gap.trim().is_empty();
            // An ability's paragraph may speak of hit dice, which must not end the block before its other abilities.
            let is_in_prose = || {
                let is_a_paragraph = || gap.split(' ').nth(6).is_some() || gap.contains(". ");
                found.last().is_some_and(|last| last.field == Field::Unknown)
                    && gap.len() < 4 * LONGEST
                    && !gap.contains('\n')
                    && is_a_paragraph()
            };
            let is_mention = |it: &Label| {
                let is_listed =
                    gap.trim_end().ends_with([';', ',', '|', '.']) && labels::starts_with_figure(&text[it.end..]);
                !text[..it.end].ends_with(':') && !is_listed
            };
            let label =
                labels::at(&text[..within.end], place, after_a_label).filter(|it| !(is_mention(it) && is_in_prose()));
            found.extend(label);
        }
    }
    found
}

/// Cuts wherever another block, or prose, may begin.
fn cut(page: &Page, labels: Vec<Label>) -> Vec<Vec<Label>> {
    const MOST: usize = 60;
    let mut runs: Vec<Vec<Label>> = Vec::new();
    for label in labels {
        match runs.last_mut() {
            Some(run)
                if run.len() < MOST
                    && !repeats(run, label)
                    && !run.last().is_some_and(|last| parts(page, *last, label)) =>
            {
                run.push(label);
            }
            _ => runs.push(vec![label]),
        }
    }
    runs
}

fn repeats(run: &[Label], label: Label) -> bool {
    run.iter().any(|it| match label.field {
        Field::Unknown => false,
        Field::Other | Field::Move | Field::Special | Field::Attacks | Field::Gear => it.word == label.word,
        field => it.field == field,
    })
}

/// Whether a name, a heading or prose stands between two labels.
fn parts(page: &Page, last: Label, next: Label) -> bool {
    let gap = &page.text[last.end..next.start];
    // As in `bear HD 4`, at the head of a paragraph.
    let is_run_in =
        || matches!(next.field, Field::Ac | Field::HitDice) && pattern!(r"\n\n[a-z][-a-z' ]{1,40} $").is_match(gap);
    if gap.len() > LONGEST || has_prose(gap, last.field) || starts_paragraph(gap) || is_run_in() {
        return true;
    }
    let lines = &page.lines[page.line_at(last.end)..=page.line_at(next.start)];
    let is_name = |three: &[Line]| {
        three[1].text.is_empty()
            && (three[0].text.is_empty() || !dangles(&three[0].text))
            && !pattern!(r"\(.*\d|\((?-i:[a-z])").is_match(&three[2].text)
            && names::could_be(&three[2].text)
    };
    let is_named =
        gap.trim_end_matches(|c: char| c.is_whitespace() || c == '*').ends_with([':', '—']) && gap.trim().len() > 3;
    is_named || lines[1..].iter().any(|line| line.is_heading()) || lines[..lines.len() - 1].windows(3).any(is_name)
}

/// Special abilities may take a few sentences, but not a new paragraph.
fn has_prose(gap: &str, field: Field) -> bool {
    let value = gap.trim_end();
    match field {
        Field::Special | Field::Unknown => value.contains(".\n\n"),
        _ => {
            sentence_end(value).is_some()
                || value.split("\n\n").skip(1).any(|it| it.ends_with('.') && it.split(' ').count() > 5)
        }
    }
}

/// Whether a long sentence follows a blank line.
fn starts_paragraph(gap: &str) -> bool {
    gap.split("\n\n").skip(1).any(|paragraph| paragraph.split(' ').count() > 12)
}

/// The first full stop that another sentence follows.
fn sentence_end(text: &str) -> Option<usize> {
    let begins_another =
        |rest: &str| rest.starts_with(char::is_whitespace) && rest.trim_start().starts_with(char::is_uppercase);
    text.match_indices('.').map(|it| it.0).find(|&stop| begins_another(&text[stop + 1..]))
}

/// Whether some words cannot be the end of a value.
fn dangles(text: &str) -> bool {
    let text = text.trim_end();
    let is_open = text.matches(['(', '[']).count() > text.matches([')', ']']).count();
    let last_word = text.rsplit(char::is_whitespace).next().unwrap_or("");
    is_open
        || text.ends_with([',', '/', '+', '&', '×', ':'])
        || ["", "or", "and", "plus", "x", "by", "to"].contains(&last_word)
}

fn has(labels: &[Label], field: Field) -> bool {
    labels.iter().any(|label| label.field == field)
}

/// Prose may mention an armour class, and other tables have hit dice. A block has a figure, and
/// either a name and a colon before it or two of its armour, its hit dice and its attacks.
fn is_block(text: &str, labels: &[Label]) -> bool {
    let is_given = |label: &&Label| {
        let (before, after) = text.split_at(label.end);
        let heads_a_column = after[..after.floor_char_boundary(20)].contains(" & ");
        before.ends_with(':') || labels::starts_with_figure(after) && !heads_a_column
    };
    let gives = |fields: &[Field]| labels.iter().filter(is_given).any(|label| fields.contains(&label.field));
    let (armour, life) = (gives(&[Field::Ac, Field::AscendingAc]), gives(&[Field::HitDice, Field::HitPoints]));
    let blows = gives(&[Field::Attacks, Field::Damage, Field::Gear]) || armour && has(labels, Field::Attacks);
    let is_named = labels.first().is_some_and(|first| text[..first.start].trim_end().ends_with(':'));
    let known = labels.iter().filter(|label| label.field != Field::Unknown).count();
    armour && (life || blows || is_named || known > 2) || life && (blows || is_named && gives(&[Field::HitDice]))
}

/// Whether labels that make no block of their own are the rest of the one before.
fn carries_on(page: &Page, run: &Run, labels: &[Label]) -> bool {
    let (Some(last), Some(first)) = (run.labels.last(), labels.first()) else { return false };
    let from = run.brackets.as_ref().map_or(last.end, |it| it.end.max(last.end));
    let gap = &page.text[from..first.start];
    let has_heading =
        || page.lines[page.line_at(from)..=page.line_at(first.start)][1..].iter().any(|it| it.is_heading());
    if gap.len() > LONGEST || run.labels.len() > 100 || has_heading() {
        false
    } else if run.brackets.is_some() {
        // Hit points are often listed after the brackets.
        gap.trim_matches(|c: char| !c.is_alphabetic()).is_empty() && has(labels, Field::HitPoints)
    } else {
        let is_again = labels.iter().any(|&label| repeats(&run.labels, label));
        !(has_prose(gap, last.field) || gap.contains('\n') && (is_again || gap.split(' ').count() > 12))
    }
}

/// The part of the text after a label that is its value.
fn value_in(text: &str, field: Field, is_last: bool) -> &str {
    if !is_last {
        return text;
    }
    let text = &text[..text.floor_char_boundary(LONGEST)];
    let is_prose = matches!(field, Field::Special | Field::Unknown);
    let ends_here = |&place: &usize| {
        let (value, rest) = (&text[..place], &text[place + 1..]);
        let next = rest.lines().next().unwrap_or("");
        let starts_sentence =
            next.starts_with(char::is_uppercase) && next.split(' ').count() > 5 && !next.contains(['(', ';']);
        let is_sentence = next.starts_with(char::is_uppercase) && next.ends_with('.') && !is_prose;
        !dangles(value)
            && (next.is_empty()
                || names::begins_a_room(next)
                || value.ends_with('.') && !is_prose
                || starts_sentence && !value.ends_with(';')
                || is_sentence)
    };
    let end = text.match_indices('\n').map(|it| it.0).find(ends_here).unwrap_or(text.len());
    &text[..sentence_end(&text[..end]).filter(|_| !is_prose).unwrap_or(end)]
}

struct Named {
    text: String,
    start: usize,
    /// What stands between the name and the first label, such as a class and level.
    aside: String,
    doubt: Option<&'static str>,
}

/// `floor` is where the block before has its last label, and `after_words` whether that one's value is free text.
fn name_of(page: &Page, run: &Run, floor: usize, after_words: bool) -> Named {
    let first = run.brackets.as_ref().map_or(run.labels[0].start, |it| it.start);
    let near = floor.max(page.text.floor_char_boundary(first.saturating_sub(LONGEST)));
    let before = page.text[near..first].trim_end_matches(|c: char| c.is_whitespace() || c == '*');
    // A count or a class may have been pushed to a line of its own.
    let lead = pattern!(
        r"(?:\s*\([^()]{1,20}\)|\s+[x×]\s*\d+)?\s*(?:[-–—]|:(?:\s*[-a-z]*\s*\d[-+\d]*(?:\s*[a-z]+)?\s*[;,])?)?$"
    );
    let tail = &before[before.floor_char_boundary(before.len().saturating_sub(60))..];
    let core_end = near + before.len() - lead.find(tail).map_or(0, |found| found.len());
    let (mut line, floor_line) = (page.line_at(core_end.saturating_sub(1).max(near)), page.line_at(floor));
    let is_inline =
        page.line_at(first) == line && core_end > near || before.ends_with([':', '—', '–']) || run.brackets.is_some();
    let is_picture = pattern!(r"^\S+/").is_match(&page.lines[line].text) && !before.ends_with(':');

    let mut named = Named { text: String::new(), start: first, aside: String::new(), doubt: None };
    if is_inline && !is_picture {
        named.start = page.start_of(line).max(near);
        if floor > 0 && line == floor_line && run.brackets.is_none() {
            named.start = second_on_a_line(&page.text[..core_end], named.start);
            named.doubt = Some("this name was told from the block before it on the same line");
        }
        let lowest = floor_line + usize::from(floor > 0);
        let is_free = |line: usize| {
            let ends_a_value = after_words && page.is_wrapped(line) && !page.is_wrapped(line + 1);
            floor == 0 || !(ends_a_value || dangles(&page.text[floor..page.start_of(line)]))
        };
        while line > lowest
            && names::begins(&page.lines[line - 1], &page.text[named.start..core_end])
            && is_free(line - 1)
        {
            named.doubt =
                named.doubt.or((!page.is_wrapped(line)).then_some("this name was taken to run over two lines"));
            line -= 1;
            named.start = page.start_of(line);
        }
        let written = &page.text[named.start.min(near + before.len())..near + before.len()];
        let (name, aside) =
            written.rsplit_once(':').filter(|it| it.1.trim_end().ends_with([';', ','])).unwrap_or((written, ""));
        named.aside = aside.to_owned();
        named.text = match names::cleaned(name) {
            name if run.brackets.is_none() => {
                let last = name.rsplit(". ").next().filter(|it| name.split(' ').count() > 4 && !it.is_empty());
                last.unwrap_or(&name).to_owned()
            }
            name if names::could_be(&name) && names::ending(&name) == name => name,
            _ => {
                named.doubt = named.doubt.or(Some("this name was taken from a sentence"));
                names::ending(before.rsplit("\n\n").next().unwrap_or(before))
            }
        };
        if run.brackets.is_none() && names::is_sentence(&named.text) {
            (named.text, named.doubt) = (names::ending(&named.text), Some("this name was taken from a sentence"));
        }
    } else {
        let lowest = (floor_line + usize::from(floor > 0)).min(page.line_at(first));
        if let Some(name) = names::above(&page.lines[lowest..page.line_at(first)]) {
            named.doubt = name.doubt;
            (named.text, named.start) = (name.text, page.start_of(lowest + name.place));
        }
    }
    named
}

/// Where the name begins that ends this text, when a value runs into it: `D 1-6. Orc` or `D 1-6 Giant Rat`.
fn second_on_a_line(text: &str, from: usize) -> usize {
    let gap = &text[from..];
    let after_mark = gap.rfind(['.', ';', '|']).map(|mark| mark + 1).filter(|&place| !gap[place..].trim().is_empty());
    let capitals = || pattern!(r"(?-i:(?:[A-Z][^\s\d]*\s*)+)$").find(gap).map_or(gap.len(), |found| found.start());
    from + after_mark.unwrap_or_else(capitals)
}
