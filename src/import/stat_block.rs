//! Stat blocks as modules print them: `Gnoll (6): AC 5; HD 2; #AT 1; D 2-8`.
//!
//! Authors disagree about commas and semicolons, so a block is cut at its labels.

use super::labels::{Label, before_unknown_label, labelled, labels, opening_label};
use super::row::{Field, Row};
use super::text::{depths, pattern, spelt_number};
use crate::input::limits;

/// A longer line is a paragraph, and only its start is searched.
const MAX_LINE: usize = 8000;

pub(super) fn read(text: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    for (line, text) in joined_lines(text) {
        let bracketed = in_brackets(&text, line);
        if bracketed.is_empty() {
            rows.extend(block(&text, line))
        } else {
            rows.extend(bracketed)
        }
        if rows.len() > limits::IMPORTED {
            break;
        }
    }
    rows
}

/// Lines without their markup. One that starts with a label carries on from a name or a block above.
fn joined_lines(text: &str) -> Vec<(usize, String)> {
    let mut lines: Vec<(usize, String)> = Vec::new();
    let mut last = 0;
    for (number, line) in (1..).zip(text.lines()) {
        let line = without_markup(&line[..line.floor_char_boundary(MAX_LINE)]);
        let opening = opening_label(&line);
        if opening.is_some() && number - last <= 2 && ends_in_description(&lines) {
            lines.pop();
        }
        match (lines.last_mut(), opening) {
            _ if line.is_empty() => continue,
            (Some((_, above)), Some(label)) if number - last <= 2 && carries_on(above, label) => {
                *above = format!("{above}; {line}")
            }
            (Some((_, above)), None) if number - last == 1 && is_cut_short(above, &line) => {
                *above = format!("{above} {line}")
            }
            _ => lines.push((number, line)),
        }
        last = number;
    }
    lines
}

fn without_markup(line: &str) -> String {
    let line = line.trim().trim_start_matches(['>', '•', '·', '%', ' ']).replace(['_', '`'], "");
    let unmarked = if line.starts_with(['#', '-', '*', '+']) || line.starts_with(|c: char| c.is_ascii_digit()) {
        pattern!(r"^(?:#+ +|[-*+] +|\d+[a-z]?[.)] +)").replace(&line, "").into_owned()
    } else {
        line
    };
    // The stars after hit dice mark special abilities, and go the same way as those for bold type.
    unmarked.replace('*', "").replace('\t', "; ").trim().to_owned()
}

fn is_name(line: &str) -> bool {
    line.chars().count() <= limits::NAME_CHARS && !line.ends_with('.') && labels(line).is_empty()
}

/// Some books put a sentence between a monster's name and its figures.
fn ends_in_description(lines: &[(usize, String)]) -> bool {
    let [.., (named_at, name), (described_at, prose)] = lines else { return false };
    described_at - named_at <= 2 && is_name(name) && prose.ends_with('.') && labels(prose).is_empty()
}

fn carries_on(above: &str, label: Label) -> bool {
    let known = labels(above);
    let repeats = known.iter().any(|it| it.field == label.field && !matches!(it.field, Field::Other | Field::Special));
    is_name(above) || !known.is_empty() && !repeats && above.len() < MAX_LINE
}

fn is_cut_short(above: &str, next: &str) -> bool {
    let open = depths(&format!("{above} ")).last().is_some_and(|it| it.2 > 0);
    let found = labels(above);
    let ends_in_label = found.last().is_some_and(|label| label.end == above.len());
    let starts_in_figure =
        next.starts_with(|c: char| c.is_ascii_digit() || c.is_lowercase()) && !is_block(&labels(next), next);
    above.len() < MAX_LINE
        && (open && above.contains("AC")
            || !found.is_empty() && (ends_in_label || above.ends_with([',', '/']) && starts_in_figure))
}

/// Prose may mention an armour class. A block has two figures, or a name and a colon before one.
fn is_block(labels: &[Label], text: &str) -> bool {
    let is_figure = |label: &&Label| {
        matches!(label.field, Field::Ac | Field::AscendingAc | Field::HitDice | Field::HitPoints | Field::Damage)
            && text[label.end..]
                .trim_start_matches([' ', ':', '=', '['])
                .starts_with(|c: char| c.is_numeric() || "-−–".contains(c))
    };
    let figures: Vec<_> = labels.iter().filter(is_figure).collect();
    let named = figures.first().is_some_and(|first| text[..first.start].trim_end().ends_with(':'));
    figures.len() > 1 || named || !figures.is_empty() && labels.len() > 2
}

fn block(text: &str, line: usize) -> Option<Row> {
    let text = &labelled(text);
    let labels = labels(text);
    // A name may hold a label's word, as `Attack Dog` does.
    let is_in_name = |label: &&Label| {
        let after = text[label.end..].trim_start_matches([' ', ':']);
        label.start == 0 && !after.starts_with(|c: char| !c.is_alphabetic())
    };
    let labels = &labels[labels.iter().take_while(is_in_name).count()..];
    let first = labels.first().filter(|_| is_block(labels, text))?;
    let mut row = Row::at(line);
    row.put_name_and_count(text[..first.start].trim_end_matches([' ', ':', ';', ',', '.', '|', '-', '–', '—']));
    let ends = labels.iter().skip(1).map(|label| label.start).chain([text.len()]);
    for (label, end) in labels.iter().zip(ends) {
        let value = text[label.end..end].trim_start_matches([' ', ':', '=', '.']);
        let value = if label.field == Field::Special { value } else { value.split(". ").next().unwrap_or(value) };
        let (value, unknown) = before_unknown_label(label.field, value.trim_end_matches([' ', ';', ',', '.', '|']));
        row.put(label.field, value);
        row.put(Field::Special, unknown);
    }
    Some(row)
}

/// Blocks within prose: `… guarded by 3 orcs (AC 6; HD 1; D 1-6), who …`.
fn in_brackets(text: &str, line: usize) -> Vec<Row> {
    let (mut rows, mut since, mut opened) = (Vec::new(), 0, 0);
    for (place, c, _) in depths(text).filter(|it| it.2 == 0) {
        match c {
            '(' | '[' => opened = place,
            ')' | ']' if opened >= since && text[opened..].starts_with(['(', '[']) => {
                let inside = &text[opened + 1..place];
                if is_block(&labels(inside), inside) {
                    rows.extend(block(&format!("{}: {inside}", name_in_prose(&text[since..opened])), line));
                    since = place + 1;
                }
            }
            _ => {}
        }
    }
    rows
}

/// The last few words, from a count or an article on.
fn name_in_prose(prose: &str) -> String {
    let words: Vec<_> = prose
        .trim_end_matches([' ', ':'])
        .rsplit(['.', ',', ';', ':'])
        .next()
        .unwrap_or("")
        .split_whitespace()
        .collect();
    for place in (words.len().saturating_sub(5)..words.len().saturating_sub(1)).rev() {
        let (word, name) = (words[place].to_lowercase(), words[place + 1..].join(" "));
        match spelt_number(&word).or(word.parse().ok()) {
            Some(count) => return format!("{count} {name}"),
            None if ["a", "an", "the", "their", "his", "her"].contains(&word.as_str()) => return name,
            None => {}
        }
    }
    words[words.len().saturating_sub(5)..].join(" ")
}
