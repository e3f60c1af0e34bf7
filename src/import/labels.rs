//! The labels in a stat block, told apart from the same words in a name or in prose.

use super::row::Field;
use super::text::{depths, pattern};

/// Labels that are no English words, and so are labels wherever they stand.
const PLAIN: &str = "#att|#atk|#at|# attacks|#attacks|aac|dac|ac|hd|hp|htk|atks|atk|att|dmg|mv|thac0|thaco|ml|xp|sv|cl/xp|\
    armor class|armour class|hit dice|hit points|no. of attacks|no. attacks|number of attacks|damage/attack|no. appearing";
/// These are labels only after punctuation, or with a capital and a figure.
const WORDY: &str = "special attacks|special defenses|special defences|special abilities|special|attacks|attack|at|damage|dam|dg|d|\
    sa|sd|sq|mr|magic resistance|movement|move|saving throw|save as|saves|save|st|morale|alignment|align|al|cl|na|tt|treasure|size|sz|int|ab|bab|\
    frequency|in lair|intelligence|psionic ability|class|initiative|init|speed|to hit|act";

#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub field: Field,
    pub start: usize,
    pub end: usize,
}

pub(super) fn labels(text: &str) -> Vec<Label> {
    let mut found: Vec<Label> = Vec::new();
    let mut before = ' ';
    for (start, c, depth) in depths(text) {
        let starts_word = !std::mem::replace(&mut before, c).is_alphanumeric() && (c.is_ascii_alphabetic() || c == '#');
        if starts_word && depth == 0 && found.last().is_none_or(|last| start >= last.end) {
            let in_special = found.last().is_some_and(|last| last.field == Field::Special);
            found.extend(label_at(text, start, in_special));
        }
    }
    found
}

fn label_at(text: &str, start: usize, in_special: bool) -> Option<Label> {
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
        // Special abilities are prose: `poison, save or die`.
        let prose = in_special && !figure && rest.starts_with(char::is_lowercase);
        (parted && !prose && (capital || punctuated && (figure || !before.is_empty() || word.len() > 3)))
            .then_some(word)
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

/// Puts a label before each figure that has it behind, or has none: `3 HD`, `12 hp`, `F2`, `Cleric 3`, `Level 3 Fighter`.
pub(super) fn labelled(text: &str) -> String {
    let rewrites = [
        (pattern!(r"^([^:;,(]+) \(((?:[FC]|MU|(?:fighter|cleric|mage|magic-user|scout) )\d+)\):"), "$1; $2;"),
        (pattern!(r"(^[^:;,]+:|[,;]) ((?:fighter|cleric|mage|magic-user|scout) \d+)([,;]|$)"), "$1 Class $2$3"),
        (pattern!(r"([:,;]) (\d+(?:[-+]\d+)?) HD([,;]|$)"), "$1 HD $2$3"),
        (pattern!(r"([,;]) (\d+) hp([,;]|$)"), "$1 hp $2$3"),
        (pattern!(r"([,;]) F(\d+)([,;])"), "$1 Class fighter $2$3"),
        (pattern!(r"([,;]) C(\d+)([,;])"), "$1 Class cleric $2$3"),
        (pattern!(r"([,;]) MU(\d+)([,;])"), "$1 Class mage $2$3"),
        (pattern!(r"([,;]) level (\d+) ([-a-z]+)([,;])"), "$1 Class $3 $2$4"),
    ];
    rewrites.iter().fold(text.to_owned(), |text, (written, plain)| written.replace(&text, *plain).into_owned())
}

/// The label that a line starts with, unless it is the first word of a name, as in `Attack Dog: AC 7`.
pub(super) fn opening_label(line: &str) -> Option<Label> {
    let labels = labels(line);
    let first = labels.first().copied().filter(|label| label.start == 0)?;
    let starts_name = |next: &Label| pattern!(r"^ [a-z][^:;]*[-–—:] *$").is_match(&line[first.end..next.start]);
    (!labels.get(1).is_some_and(starts_name)).then_some(first)
}

/// Parts a figure from one that follows under a label that we do not know: `4; Str 16`.
pub(super) fn before_unknown_label(field: Field, value: &str) -> (&str, &str) {
    let is_figure = matches!(field, Field::Ac | Field::AscendingAc | Field::HitDice | Field::HitPoints | Field::Key(_));
    // In `2, Head 7` the second figure is another armour class.
    let part = pattern!(r"^. (?:head|body|front|rear|back|flank|belly|under|shell|tail|eye|tentacle)");
    let starts_label =
        |rest: &str| pattern!(r"^[,;] (?-i:[A-Z])[a-z ]*:? [-+]?\d").is_match(rest) && !part.is_match(rest);
    let cut = depths(value).find(|&(place, _, depth)| is_figure && depth == 0 && starts_label(&value[place..]));
    cut.map_or((value, ""), |(place, ..)| (&value[..place], &value[place + 2..]))
}
