//! The labels in a stat block, told apart from the same words in a name or in prose.

use super::names;
use crate::row::Field;
use crate::text::pattern;

/// Labels that are no English words, and so are labels wherever they stand.
const PLAIN: &str = "#att|#atk|#at|#a|#e|hde/xp|# attacks|#attacks|# of attacks|# at|aac|dac|ac|hd|hp|htk|atks|atk|att|dmg|mv|thac0|thaco|\
    ml|cl/xp|xp value|xp|xpv|sv|armor class|armour class|hit dice|hit die|hit points|\
    armorclass|armourclass|hitdice|hitpoints|no. of attacks|no. attacks|\
    no of attacks|number of attacks|damage/attack|damage per attack|no. appearing|# appearing|#appearing|#app|no. app.|no. enc.|no. encountered|number appearing|level/xp";
/// These are labels only before a colon, after punctuation, or with a capital and a figure.
const WORDY: &str = "special attacks|special attack|special defenses|special defences|special abilities|special qualities|\
    special|melee attacks|attack bonus|attacks|attack|at|damage|dam|dm|dg|d|sa|sd|sq|sp|mr|magic resistance|movement|move|\
    saving throws|saving throw|save as|saves|save|st|morale|alignment|align|al|cl|na|tt|hc|hoard class|treasure type|treasure|\
    size|sz|int|ab|bab|frequency|in lair|lair probability|lair group|wandering group|habitat|intelligence|psionic ability|\
    class|initiative|init|speed|to hit|act|type|experience|challenge level/xp|challenge level|level/x.p.|total xp|\
    str|dex|con|wis|cha|dx|climate/terrain|organization|activity cycle|diet|rarity";

/// These are labels only before a colon.
const OF_CHARACTERS: &str = "level|lvl|race|weapons|weapon|armour|armor|equipment|gear|items|spells|strength|dexterity|constitution|wisdom|charisma";

#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub field: Field,
    /// Which label it is, so that a repeat can be told. Empty for one that is not known.
    pub word: &'static str,
    pub start: usize,
    /// Where its value begins.
    pub end: usize,
}

/// The field of a cell that is a label and nothing more.
pub fn whole(cell: &str) -> Option<Field> {
    let cell = cell.trim().trim_end_matches(':');
    let known = PLAIN.split('|').chain(WORDY.split('|')).find(|word| length_of(word, cell) == Some(cell.len()));
    known.map(field_of)
}

fn field_of(word: &str) -> Field {
    match Field::called(word) {
        // In a sheet these are names from the armoury. In prose they may be anything.
        Some(Field::Key("weapon" | "armor")) => Field::Gear,
        None if word == "items" => Field::Gear,
        field => field.unwrap_or(Field::Other),
    }
}

/// The label that starts at this byte of the text, if one does.
pub fn at(text: &str, start: usize, after_a_label: bool) -> Option<Label> {
    let (rest, before) = (&text[start..], Before::of(&text[..start]));
    let find = |words: &'static str| words.split('|').find_map(|word| Some((word, length_of(word, rest)?)));
    let label = |(word, length): (&'static str, usize)| {
        let after = rest[length..].trim_start_matches(['*', ' ']);
        let tight_comma =
            || after.strip_prefix(',').filter(|value| value.starts_with(|c: char| c.is_alphanumeric() || c == '-'));
        let length =
            after.strip_prefix([':', '=']).or_else(tight_comma).map_or(length, |value| rest.len() - value.len());
        Label { field: field_of(word), word, start, end: start + length }
    };
    let plain = find(PLAIN).filter(|&(word, length)| is_plain_label(word, rest.split_at(length), before));
    let wordy = || find(WORDY).filter(|&(word, length)| is_wordy_label(word, rest, length, before, after_a_label));
    let known = plain.or_else(wordy).map(label);
    // `Attack penalty:` and `Damage immunity:` head paragraphs.
    let heads_a_paragraph =
        |it: &Label| known.is_some_and(|known| known.end < it.end - 1) && is_sentence(&text[it.end..]);
    let before_a_colon = |&(_, length): &(&str, usize)| {
        (rest[length..].starts_with(':')
            || pattern!(r"^level \d+ +ac\b").is_match(&rest[..rest.floor_char_boundary(20)]))
            && (before.starts_line || before.is_one_of(";,|") || before.last.is_some_and(char::is_numeric))
    };
    match known {
        Some(_) => {
            before.starts_line.then(|| unknown(text, start, before)).flatten().filter(heads_a_paragraph).or(known)
        }
        None => find(OF_CHARACTERS).filter(before_a_colon).map(label).or_else(|| unknown(text, start, before)),
    }
}

/// Whether the rest of a line is some words and a full stop.
fn is_sentence(text: &str) -> bool {
    let line = text[..text.floor_char_boundary(2000)].lines().next().unwrap_or("").trim_end();
    line.ends_with('.')
        && line.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() >= 3
        && !pattern!(r"; (?-i:[A-Z])").is_match(line)
}

/// What stands before a word.
#[derive(Clone, Copy)]
struct Before {
    last: Option<char>,
    starts_line: bool,
}

impl Before {
    fn of(text: &str) -> Self {
        let trimmed = text.trim_end_matches(|c: char| c.is_whitespace() || c == '*');
        Self {
            last: trimmed.chars().next_back(),
            starts_line: trimmed.is_empty() || text[trimmed.len()..].contains('\n'),
        }
    }

    fn is_one_of(self, marks: &str) -> bool {
        self.last.is_some_and(|last| marks.contains(last))
    }
}

/// How much of the text is this label, whose spaces stand for any white space.
fn length_of(word: &str, text: &str) -> Option<usize> {
    let mut rest = text;
    for letter in word.chars() {
        rest = match letter {
            ' ' => rest.strip_prefix(char::is_whitespace)?.trim_start(),
            '/' => rest.strip_prefix('/')?.trim_start(),
            _ => rest.strip_prefix(|c: char| c.eq_ignore_ascii_case(&letter))?,
        };
    }
    let runs_on = rest.starts_with(char::is_alphabetic)
        || rest.starts_with(['-', '\'']) && rest[1..].starts_with(char::is_alphabetic);
    (!runs_on).then_some(text.len() - rest.len())
}

fn next_mark(after: &str) -> &str {
    after.trim_start_matches(|c: char| c.is_whitespace() || c == '*')
}

pub fn starts_with_figure(text: &str) -> bool {
    let text = next_mark(text).trim_start_matches([',', '[', '+', '-', '−', '–', '<']);
    let text = text.strip_prefix('d').unwrap_or(text);
    text.trim_start().starts_with(char::is_numeric)
}

/// In `HD 80 hp`, `Hound, 4 HD` and `8 XP per hp` the last word is a unit, and in prose it is only a word.
fn is_plain_label(word: &str, (written, after): (&str, &str), before: Before) -> bool {
    let may_be_a_unit = matches!(field_of(word), Field::HitDice | Field::HitPoints);
    let is_prose = written.contains(char::is_whitespace) && written.starts_with(char::is_lowercase);
    let ends_an_entry = before.last.is_some_and(|last| last.is_numeric() || last == '/')
        && pattern!(r"^\n\s*\d+\s+(?:[x×]\s+)?(?-i:[A-Z][a-z]{2})").is_match(after);
    !(may_be_a_unit || is_prose) || next_mark(after).starts_with(':') || starts_with_figure(after) && !ends_an_entry
}

fn is_wordy_label(word: &str, rest: &str, length: usize, before: Before, after_a_label: bool) -> bool {
    let (written, after) = rest.split_at(length);
    let (capital, figure) = (
        written.starts_with(char::is_uppercase),
        starts_with_figure(after) || word.starts_with("save") && pattern!(r"^ d\d").is_match(after),
    );
    let punctuated = before.is_one_of(";,|([") || before.is_one_of(".:") && capital;
    if next_mark(after).starts_with(':') {
        return capital || punctuated || before.starts_line;
    }
    // `d6` is a die, and `D12 W13`, `D 13, C 14` and `D, K` are a saving throw, a score and treasure.
    let is_other_d = word == "d"
        && (!capital && !after.starts_with(char::is_whitespace)
            || !figure
                && !pattern!(r"^\s+(?-i:[a-z]{3}|by|By|None|Nil|Special|See|Weapon|Energy|Paraly|Petrif|Poison)")
                    .is_match(after)
            || pattern!(r"^\s*\d+[,;]?\s*(?:w|r|c|co|con|ch)\s*\d").is_match(after)
            || pattern!(r"^\d+(?:[^-–\dd]|$)").is_match(after));
    // As in `Attack Dog: AC 7`.
    let is_in_name =
        before.starts_line && pattern!(r"^ (?-i:[A-Z][a-z]+)[a-z ]*(?:\(\d+\))? ?(?::|[-–—] )").is_match(after);
    let is_shouted = !written.contains(char::is_lowercase) && written.len() > 1;
    let stands_out = is_shouted
        || capital && (figure || punctuated || before.starts_line && written.len() > 3)
        || punctuated && figure;
    // As in `Move along gutters.` and `At this stage a cure may fail.`
    let begins_prose = !is_shouted
        && !word.starts_with("special")
        && pattern!(r"^ (?-i:[a-z]+) [^\d;(\n]*\.").is_match(&after[..after.floor_char_boundary(200)]);
    stands_out
        && !begins_prose
        && !after.starts_with('/')
        && !is_other_d
        && !is_in_name
        && (!after_a_label || after.starts_with(','))
}

/// `Lair Chance: 20%`, but not the name in `Gnoll: AC 5`.
fn unknown(text: &str, start: usize, before: Before) -> Option<Label> {
    let rest = &text[start..];
    let ends_a_figure =
        before.is_one_of(",") && text[..start].trim_end().trim_end_matches(',').ends_with(char::is_numeric);
    let may_be =
        (before.starts_line || before.is_one_of(";|") || ends_a_figure) && rest.starts_with(char::is_uppercase);
    let found = may_be.then(|| pattern!(r"^[a-z][-a-z/']{0,20}(?: [-a-z/']{1,20}){0,3}:\s").find(rest))??;
    let value = next_mark(&rest[found.end()..]);
    let is_known = |words: &'static str| {
        words.split('|').any(|word| {
            length_of(word, value).is_some_and(|length| {
                PLAIN.split('|').any(|plain| plain == word)
                    || starts_with_figure(value[length..].trim_start_matches(':'))
            })
        })
    };
    let is_a_name = is_known(PLAIN)
        || is_known(WORDY)
        || pattern!(r"^(?:\d+(?:[-+]\d+)?\s+hd\b|[-a-z]+\s?\d+\s*[;,]\s*(?:ac|hp))").is_match(value);
    let ends_in_a_label = found
        .as_str()
        .trim_end()
        .rsplit_once(' ')
        .is_some_and(|(path, last)| path.contains('/') && whole(last).is_some());
    (!is_a_name && !ends_in_a_label && !names::begins_a_room(rest)).then_some(Label {
        field: Field::Unknown,
        word: "",
        start,
        end: start + found.end(),
    })
}
