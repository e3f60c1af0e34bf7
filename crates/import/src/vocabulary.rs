//! The words in `data/vocabulary.toml`, and how a sentence is searched for them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::attacks::stems;
use crate::text::{pattern, spelt_number};

/// The most words between two terms of a phrase.
const GAP: usize = 7;
/// How many words before a phrase a denial reaches.
const DENIAL_REACH: usize = 3;
/// The rest of a longer sentence is read as another.
pub(crate) const MOST_WORDS: usize = 150;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Vocabulary {
    pub denials: Term,
    deflections: Term,
    pub hedges: Phrases,
    pub immunities: Phrases,
    pub resistances: Phrases,
    pub exceptions: Term,
    pub chapters: Term,
    pub parts: Term,
    pub idle: Phrases,
    pub pointers: Phrases,
    pub sign: Vec<Sign>,
    pub class: Vec<ClassWords>,
    pub weapons: BTreeMap<String, String>,
    pub armour: BTreeMap<String, Term>,
}

#[expect(clippy::expect_used, reason = "the file is a constant, and every test of the importer reads it")]
pub(crate) static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| toml::from_str(include_str!("../data/vocabulary.toml")).expect("a valid vocabulary"));

/// Something that a monster may have.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sign {
    pub name: String,
    pub hints: Phrases,
    pub names: Phrases,
    pub readings: Vec<Reading>,
    pub usual: Option<String>,
    pub echoes: Vec<String>,
    /// A namesake that has it casts doubt on a text that is silent.
    pub deadly: bool,
    /// A monster may have more than one of its readings.
    pub several: bool,
    pub defence: bool,
    /// To miss it does not make a monster incomplete.
    pub idle: bool,
    pub alone: bool,
}

impl Sign {
    /// Whether an ability, or a built-in power of this name, is a case of it.
    pub fn covers(&self, text: &str) -> bool {
        let words = words(text);
        let is_a_defence = !self.defence && VOCABULARY.immunities.are_in(&words);
        !is_a_defence && (self.hints.are_in(&words) || self.names.are_in(&words))
    }
}

#[derive(Debug, Deserialize)]
#[serde(from = "Vec<String>")]
pub(crate) struct Reading {
    /// As a stat block would put it, with gaps such as `{dice}`. `None` if such a sentence is not to be trusted.
    pub means: Option<String>,
    pub says: Phrases,
}

impl From<Vec<String>> for Reading {
    fn from(row: Vec<String>) -> Self {
        let mut row = row.into_iter();
        Self { means: row.next().filter(|it| it != "?"), says: Phrases(row.map(Phrase::from).collect()) }
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct ClassWords {
    pub is: String,
    pub names: Term,
    pub kin: Term,
}

#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Term {
    /// How many words may come before it: since the last term, or in the sentence if it is the first.
    gap: Option<usize>,
    choices: Vec<String>,
}

impl From<String> for Term {
    fn from(text: String) -> Self {
        let bare = text.trim_start_matches(['>', '^']);
        let as_written =
            |word: &str| if word.chars().all(char::is_alphabetic) { singular(word) } else { word.to_owned() };
        Self { gap: (bare.len() < text.len()).then_some(0), choices: bare.split('|').map(as_written).collect() }
    }
}

impl Term {
    pub fn fits(&self, word: &str) -> bool {
        self.choices.iter().any(|choice| match choice.as_bytes() {
            b"#" => is_number(word),
            b"+#" => word.strip_prefix('+').is_some_and(is_number),
            b"d#" => is_dice(word),
            [start @ .., b'*'] => word.as_bytes().starts_with(start),
            [b'*', end @ ..] => word.as_bytes().ends_with(end),
            whole => word.as_bytes() == whole,
        })
    }
}

pub(crate) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|it| it.is_ascii_digit())
}

pub(crate) fn is_dice(word: &str) -> bool {
    word.ends_with(|c: char| c.is_ascii_digit()) && !word.starts_with(['-', '+']) && word.contains(['d', '-'])
}

#[derive(Debug, Deserialize)]
#[serde(from = "String")]
struct Phrase(Vec<Term>);

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(text.split(' ').map(|term| term.to_owned().into()).collect())
    }
}

impl Phrase {
    fn find(&self, words: &[String], minds_denials: bool) -> Option<Range<usize>> {
        let (first, rest) = self.0.split_first()?;
        let starts = (0..words.len()).take(first.gap.map_or(usize::MAX, |gap| gap + 1));
        starts.filter(|&start| first.fits(&words[start])).find_map(|start| {
            let span = start..Self::end(rest, words, start + 1)?;
            let is_denial = |word: &String| {
                minds_denials
                    && (VOCABULARY.denials.fits(word) || VOCABULARY.deflections.fits(word))
                    && !self.0.iter().any(|it| it.fits(word))
            };
            (!words[start.saturating_sub(DENIAL_REACH)..span.end].iter().any(is_denial)).then_some(span)
        })
    }

    fn end(terms: &[Term], words: &[String], from: usize) -> Option<usize> {
        let Some((term, rest)) = terms.split_first() else { return Some(from) };
        let places = (from..words.len()).take(term.gap.unwrap_or(GAP) + 1);
        places.filter(|&place| term.fits(&words[place])).find_map(|place| Self::end(rest, words, place + 1))
    }
}

#[derive(Debug, Default, Deserialize)]
pub(crate) struct Phrases(Vec<Phrase>);

impl Phrases {
    /// The words that the first of them spans, unless it is denied.
    pub fn find(&self, words: &[String]) -> Option<Range<usize>> {
        self.0.iter().find_map(|phrase| phrase.find(words, true))
    }

    pub fn find_even_denied(&self, words: &[String]) -> Option<Range<usize>> {
        self.0.iter().find_map(|phrase| phrase.find(words, false))
    }

    pub fn are_in(&self, words: &[String]) -> bool {
        self.find(words).is_some()
    }
}

/// The words and figures of some text, as phrases are written.
pub(crate) fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for piece in text.split(|c: char| !c.is_alphanumeric() && !"+-/%'’".contains(c)) {
        if piece.contains(|c: char| c.is_ascii_digit()) {
            let figures = pattern!(r"\d*d\d+(?:[-+]\d+)?|\d+[-/]\d+|[-+]?\d+|%|[a-z]+").find_iter(piece);
            words.extend(figures.map(|it| it.as_str().to_lowercase()));
            continue;
        }
        let piece = piece.to_lowercase();
        let is_denial = piece == "cannot" || piece.ends_with("n't") || piece.ends_with("n’t");
        let piece = if is_denial { "not" } else { piece.split(['\'', '’']).next().unwrap_or("") };
        let parts = piece.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty());
        words.extend(parts.map(|word| spelt_number(word).map_or_else(|| singular(word), |it| it.to_string())));
    }
    mark_saves(&mut words);
    words
}

fn singular(word: &str) -> String {
    let is_no_plural = word.len() < 3 || word.ends_with("us");
    stems(word).next().filter(|_| !is_no_plural).unwrap_or_else(|| word.to_owned())
}

/// Makes `vs-poison` of the poison in `save vs. poison` and in `poison save`.
fn mark_saves(words: &mut [String]) {
    let is_save = |word: &String| word == "save" || word == "saving";
    for place in 0..words.len() {
        let (before, after) = (&words[place.saturating_sub(6)..place], &words[place + 1..]);
        let follows = match before {
            [.., kind] if kind == "vs-dragon" => true,
            [.., word] => {
                ["vs", "versus", "v"].contains(&word.as_str()) || word == "against" && before.iter().any(is_save)
            }
            [] => false,
        };
        let leads =
            after.first().is_some_and(is_save) && before.last().is_some_and(|it| it == "a" || it == "successful");
        if follows || leads && words[place] != "successful" {
            words[place].insert_str(0, "vs-");
        }
    }
}
