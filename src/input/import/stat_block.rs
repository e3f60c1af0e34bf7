//! Stat blocks as modules print them: `Gnoll (6): AC 5; HD 2; #AT 1; D 2-8`.
//!
//! Authors disagree about commas and semicolons, so a block is cut at its labels.

use super::row::{Field, Row};
use super::text::{depths, pattern, spelt_number};
use crate::input::limits;

/// Labels that are no English words, and so are labels wherever they stand.
const PLAIN: &str = "#att|#atk|#at|# attacks|#attacks|aac|dac|ac|hd|hp|htk|atks|atk|att|dmg|mv|thac0|thaco|ml|xp|sv|cl/xp|\
    armor class|armour class|hit dice|hit points|no. of attacks|no. attacks|number of attacks|damage/attack|no. appearing";
/// These are labels only after punctuation, or with a capital and a figure.
const WORDY: &str = "special attacks|special defenses|special defences|special abilities|special|attacks|attack|at|damage|dam|dg|d|\
    sa|sd|sq|mr|magic resistance|movement|move|saving throw|save as|saves|save|st|morale|alignment|align|al|cl|na|tt|treasure|size|sz|int|ab|bab|\
    frequency|in lair|intelligence|psionic ability|class";
/// A longer line is a paragraph, and only its start is searched.
const MAX_LINE: usize = 8000;

#[derive(Clone, Copy, Debug)]
struct Label {
    field: Field,
    start: usize,
    end: usize,
}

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
        let opening = labels(&line).first().copied().filter(|label| label.start == 0);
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

fn labels(text: &str) -> Vec<Label> {
    let mut found: Vec<Label> = Vec::new();
    let mut before = ' ';
    for (start, c, depth) in depths(text) {
        let starts_word = !std::mem::replace(&mut before, c).is_alphanumeric() && (c.is_ascii_alphabetic() || c == '#');
        if starts_word && depth == 0 && found.last().is_none_or(|last| start >= last.end) {
            found.extend(label_at(text, start));
        }
    }
    found
}

fn label_at(text: &str, start: usize) -> Option<Label> {
    let rest = &text[start..];
    let fits = |word: &&str| {
        rest.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word))
            && !rest[word.len()..].starts_with(char::is_alphabetic)
    };
    let before = text[..start].trim_end();
    let word = PLAIN.split('|').find(fits).or_else(|| {
        let word = WORDY.split('|').find(fits)?;
        let after = &rest[word.len()..];
        let punctuated = before.is_empty() || before.ends_with([';', ',', ':', '.', '|']);
        let figure = after.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == ':');
        // `d6` is a die, and `D12` a saving throw, but `D1-6` is damage.
        let parted = word != "d" || after.starts_with([' ', ':']) || rest.starts_with('D') && starts_with_range(after);
        let capital = rest.starts_with(char::is_uppercase) && figure;
        (parted && (capital || punctuated && (figure || !before.is_empty() || word.len() > 3))).then_some(word)
    })?;
    // In `HD 80 hp` it is a unit, and no label.
    let unit = word == "hp"
        && before.ends_with(|c: char| c.is_ascii_digit())
        && !rest[2..].trim_start_matches([' ', ':']).starts_with(|c: char| c.is_ascii_digit());
    (!unit).then(|| Label { field: Field::called(word).unwrap_or(Field::Other), start, end: start + word.len() })
}

fn starts_with_range(text: &str) -> bool {
    let found = pattern!(r"^(\d+)[-–](\d+)").captures(text);
    found.is_some_and(|ends| ends[1].parse::<u32>().ok() < ends[2].parse().ok())
}

/// Puts a label before each figure that has it behind, or has none: `3 HD`, `12 hp`, `F2`, `Level 3 Fighter`.
fn labelled(text: &str) -> String {
    let rewrites = [
        (pattern!(r"([:,;]) (\d+(?:[-+]\d+)?) HD([,;]|$)"), "$1 HD $2$3"),
        (pattern!(r"([,;]) (\d+) hp([,;]|$)"), "$1 hp $2$3"),
        (pattern!(r"([,;]) F(\d+)([,;])"), "$1 Class fighter $2$3"),
        (pattern!(r"([,;]) C(\d+)([,;])"), "$1 Class cleric $2$3"),
        (pattern!(r"([,;]) MU(\d+)([,;])"), "$1 Class mage $2$3"),
        (pattern!(r"([,;]) level (\d+) ([-a-z]+)([,;])"), "$1 Class $3 $2$4"),
    ];
    rewrites.iter().fold(text.to_owned(), |text, (written, plain)| written.replace(&text, *plain).into_owned())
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
        row.put(label.field, value.trim_end_matches([' ', ';', ',', '.', '|']));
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
