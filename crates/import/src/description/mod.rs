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
        let defences = sentences.iter().flat_map(|it| it.defences.iter().map(move |defence| (defence, it.text)));
        let immunities = defences.flat_map(|((lead, words), text)| {
            let harms = words.iter().filter(|word| harm(word).is_some());
            harms.map(move |word| (None, 0, Sense::Means(format!("{lead} to {word}")), text))
        });
        let mut found: Vec<(Option<&'static Sign>, _, _, _)> = immunities.collect();
        // A paragraph is about what its heading names. The paralysis of one who is swallowed is not in the bite.
        let is_the_subject = |sign: &Sign| {
            heading.as_ref().is_some_and(|it| !sign.defence && !sign.alone && sign.hints.are_in(it.words_for(sign)))
        };
        let has_a_subject = VOCABULARY.sign.iter().any(is_the_subject);
        for sign in &VOCABULARY.sign {
            if sign.alone && found.iter().any(|it| it.0.is_none_or(|sign| !sign.idle)) {
                continue;
            }
            let is_aside = has_a_subject && !sign.defence && !is_the_subject(sign) || passage.voice == Voice::Hearsay;
            for (rank, sense, text) in senses(sign, heading.as_ref(), &sentences) {
                found.push((
                    Some(sign),
                    rank,
                    if is_aside && sense != Sense::Beside { Sense::Unclear } else { sense },
                    text,
                ));
            }
        }
        mentions.extend(found.into_iter().map(|(sign, rank, sense, text)| Mention {
            sign,
            sense,
            text: text.to_owned(),
            passage: place,
            rank: (passage.voice == Voice::Family, rank),
        }));
    }
    mentions.sort_by_key(|it| it.rank);
    mentions
}

/// Each with its rank, and the words that gave it.
fn senses<'a>(sign: &Sign, heading: Option<&Sentence<'a>>, sentences: &[Sentence<'a>]) -> Vec<(usize, Sense, &'a str)> {
    let (hints, last) = (|it: &Sentence<'_>| sign.hints.are_in(it.words_for(sign)), sign.readings.len());
    let heading = heading.filter(|it| hints(it));
    let mut senses = Vec::new();
    if heading.is_some() && !sign.several {
        senses.extend(reading(sign, sentences));
    } else {
        let reach = if sign.several || sign.defence || sign.idle { 0 } else { FOLLOWING };
        for place in 0..sentences.len() {
            if !hints(&sentences[place]) {
                senses.extend(heading.and_then(|_| reading(sign, &sentences[place..=place])));
                continue;
            }
            // What follows a sentence can only add to it.
            let fuller = || reading(sign, &sentences[place..sentences.len().min(place + 1 + reach)]);
            senses.push(reading(sign, &sentences[place..=place]).and_then(|_| fuller()).unwrap_or((
                last,
                Sense::Unclear,
                sentences[place].text,
            )));
        }
    }
    let Some(heading) = heading.filter(|_| !senses.iter().any(|it| matches!(it.1, Sense::Means(_)))) else {
        return senses;
    };
    let own = reading(sign, std::slice::from_ref(heading));
    let usual = sign.usual.clone().filter(|_| senses.iter().all(|it| it.0 == last));
    senses.push(match (own, usual) {
        _ if sentences.first().is_some_and(Sentence::opens_with_a_denial) => (last, Sense::Denied, heading.text),
        (Some(own), _) => own,
        (None, Some(usual)) if !is_hedged(sign, heading) => (last, Sense::Means(usual), heading.text),
        _ => (last, Sense::Unclear, heading.text),
    });
    senses
}

/// A defence may well be given as a percentage.
fn is_hedged(sign: &Sign, sentence: &Sentence<'_>) -> bool {
    !sign.defence && VOCABULARY.hedges.are_in(&sentence.words)
}

/// The first of a sign's readings that some sentence fits. One that gives nothing to play must fit the first.
fn reading<'a>(sign: &Sign, stretch: &[Sentence<'a>]) -> Option<(usize, Sense, &'a str)> {
    sign.readings.iter().enumerate().find_map(|(rank, reading)| {
        let given_up = [("", Sense::Beside), ("?", Sense::Unclear)].into_iter().find(|it| it.0 == reading.means);
        let mut among = if given_up.is_some() { stretch.get(..1)? } else { stretch }.iter();
        let fits = |it: &'_ Sentence<'_>| reading.says.find(it.words_for(sign)).filter(|_| !is_hedged(sign, it));
        let (sentence, span) = among.find_map(|it| Some((it, fits(it)?)))?;
        if let Some((_, sense)) = given_up {
            return Some((rank, sense, sentence.text));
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
