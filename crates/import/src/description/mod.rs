//! What an entry's paragraphs say of its powers.
//!
//! A sentence that is understood becomes the words that a stat block would use, which `abilities` then reads. One that
//! only hints at a power is owned up to.

mod passage;

use passage::Sentence;
pub(crate) use passage::{Passage, Voice};

use crate::abilities::harm;
use crate::vocabulary::{Sign, VOCABULARY, is_dice, is_number};

/// How many sentences after a hint are still about it.
const FOLLOWING: usize = 2;

/// What one passage says of one sign.
#[derive(Debug)]
pub(crate) struct Mention {
    /// `None` for an immunity.
    pub sign: Option<&'static Sign>,
    pub sense: Sense,
    /// The source's own words.
    pub text: String,
    /// Its passage's place.
    pub passage: usize,
    /// The lowest of a sign's is believed.
    rank: (bool, usize),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    /// As a stat block would put it.
    Means(String),
    /// Its heading names it, and its paragraph takes that back.
    Denied,
    /// The words are about something else.
    Beside,
    Unclear,
}

impl Mention {
    pub fn is_of(&self, sign: &Sign) -> bool {
        self.sign.is_some_and(|it| std::ptr::eq(it, sign))
    }

    /// Whether it says for certain what the monster has, or lacks.
    pub fn settles(&self) -> bool {
        matches!(self.sense, Sense::Means(_) | Sense::Denied)
    }
}

/// Every mention, and of each sign the most telling first: a monster's own words outrank its family's.
pub(crate) fn read(passages: &[Passage]) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for (place, passage) in passages.iter().enumerate() {
        let (heading, sentences) = passage.sentences();
        let known = mentions.len();
        let mut note = |sign, sense, text: &str, rank| {
            let rank = (passage.voice == Voice::Family, rank);
            mentions.push(Mention { sign, sense, text: text.to_owned(), passage: place, rank });
            mentions.len()
        };
        let mut count = known;
        for sentence in &sentences {
            for (lead, words) in &sentence.defences {
                for word in words.iter().filter(|word| harm(word).is_some()) {
                    count = note(None, Sense::Means(format!("{lead} to {word}")), sentence.text, 0);
                }
            }
        }
        for sign in &VOCABULARY.sign {
            if sign.alone && count > known {
                continue;
            }
            for (rank, sense, text) in senses(sign, heading.as_ref(), &sentences) {
                let is_telling = !sign.idle && sense != Sense::Beside;
                let total = note(Some(sign), sense, text, rank);
                count = if is_telling { total } else { count };
            }
        }
    }
    mentions.sort_by_key(|it| it.rank);
    mentions
}

/// Each with its rank, and the words that gave it.
fn senses<'a>(sign: &Sign, heading: Option<&Sentence<'a>>, sentences: &[Sentence<'a>]) -> Vec<(usize, Sense, &'a str)> {
    let hints = |it: &Sentence<'_>| sign.hints.are_in(it.words_for(sign));
    let heading = heading.filter(|it| hints(it));
    let hinted: Vec<usize> = (0..sentences.len()).filter(|&place| hints(&sentences[place])).collect();
    let mut stretches: Vec<&[Sentence<'_>]> = match heading {
        Some(_) if !sign.several => vec![sentences],
        _ => {
            let reach = if sign.several || sign.defence || sign.idle { 0 } else { FOLLOWING };
            hinted.iter().map(|&place| &sentences[place..sentences.len().min(place + 1 + reach)]).collect()
        }
    };
    stretches.extend(heading.map(std::slice::from_ref));
    let mut senses: Vec<_> = stretches.iter().filter_map(|stretch| reading(sign, stretch)).collect();
    if senses.iter().any(|it| it.1 != Sense::Beside) {
        return senses;
    }
    let last = sign.readings.len();
    senses.extend(match (heading, &sign.usual) {
        (Some(heading), _) if sentences.first().is_some_and(Sentence::opens_with_a_denial) => {
            Some((last, Sense::Denied, heading.text))
        }
        (Some(heading), Some(usual)) if senses.is_empty() => Some((last, Sense::Means(usual.clone()), heading.text)),
        (Some(heading), _) => Some((last + 1, Sense::Unclear, heading.text)),
        (None, _) => {
            stretches.iter().find(|it| reading(sign, it).is_none()).map(|it| (last + 1, Sense::Unclear, it[0].text))
        }
    });
    senses
}

/// The first of a sign's readings that some sentence fits. One that is about something else must fit the first.
fn reading<'a>(sign: &Sign, stretch: &[Sentence<'a>]) -> Option<(usize, Sense, &'a str)> {
    sign.readings.iter().enumerate().find_map(|(rank, reading)| {
        let among = if reading.means.is_empty() { stretch.get(..1)? } else { stretch };
        // What works only by chance, as `a 10% chance of poison` does, is not known well enough.
        let mut sure = among.iter().filter(|it| sign.defence || !it.words.iter().any(|word| word == "%"));
        let (sentence, span) = sure.find_map(|it| Some((it, reading.says.find(it.words_for(sign))?)))?;
        if reading.means.is_empty() {
            return Some((rank, Sense::Beside, sentence.text));
        }
        let (spanned, all) = (&sentence.words_for(sign)[span], || stretch.iter().flat_map(|it| it.words_for(sign)));
        let is_signed = |word: &&String| word.strip_prefix(['+', '-']).is_some_and(is_number);
        let near_a_save = sentence.words.iter().skip_while(|word| !word.starts_with("sav")).take(7);
        let gaps = [
            ("{dice}", spanned.iter().find(|word| is_dice(word))),
            ("{number}", spanned.iter().find(|word| is_number(word))),
            ("{kind}", all().find(|word| harm(word).is_some())),
            ("{plus}", all().filter(is_signed).find(|word| word.starts_with('+'))),
            ("{bonus}", { near_a_save }.find(is_signed)),
        ];
        let means = gaps
            .into_iter()
            .fold(reading.means.clone(), |text, (gap, word)| text.replace(gap, word.map_or("", String::as_str)));
        Some((rank, Sense::Means(affray_gate::words::tidy(&means)), sentence.text))
    })
}
