//! What an entry's paragraphs say of its powers.
//!
//! A sentence that is understood becomes the words that a stat block would use, which `abilities` then reads. A hint of
//! something deadly is either played, plainly denied, or owned up to.

mod passage;

use passage::Sentence;
pub(crate) use passage::{Passage, Voice};

use crate::abilities::harm;
use crate::vocabulary::{Sign, VOCABULARY, is_dice, is_number};

/// How many sentences after a hint are still about it.
const FOLLOWING: usize = 2;
/// The rank of whatever no reading fits.
const LAST: usize = usize::MAX;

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
    /// Nothing but a sentence stands behind it: no heading, and no saving throw.
    pub is_loose: bool,
    /// The place of the reading that it fits. The lowest is believed.
    rank: usize,
    /// Its sentence's place.
    place: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    /// As a stat block would put it.
    Means(String),
    /// Its heading names it, and its paragraph takes that back.
    Denied,
    /// A sentence denies it, perhaps only in part, as in `it cannot regenerate burns`.
    Absent,
    Unclear,
}

impl Mention {
    fn new(sense: Sense, rank: usize, sentence: &Sentence<'_>) -> Self {
        let is_loose = !sentence.words.iter().any(|word| word.starts_with("vs-") || word == "save");
        Self { sign: None, sense, text: sentence.text.to_owned(), passage: 0, is_loose, rank, place: sentence.place }
    }

    pub fn is_of(&self, sign: &Sign) -> bool {
        self.sign.is_some_and(|it| it.name == sign.name)
    }

    /// Whether it is of a kind that a reading gives up on, and so casts doubt on the bare word in the block.
    pub fn is_contrary(&self) -> bool {
        self.sense == Sense::Unclear && self.rank != LAST
    }

    /// Whether it says for certain what the monster has, or lacks.
    pub fn settles(&self) -> bool {
        matches!(self.sense, Sense::Means(_) | Sense::Denied)
    }
}

/// Every mention, and of each sign the most telling first: a monster's own words outrank its family's.
pub(crate) fn read(passages: &[Passage]) -> Vec<Mention> {
    let of = |(place, passage)| mentions_in(passage).into_iter().map(move |it| Mention { passage: place, ..it });
    let mut mentions: Vec<_> = passages.iter().enumerate().flat_map(of).collect();
    mentions.sort_by_key(|it| (passages[it.passage].voice == Voice::Family, it.rank));
    mentions
}

fn mentions_in(passage: &Passage) -> Vec<Mention> {
    let (heading, sentences) = passage.sentences();
    let mut found = Vec::new();
    for sentence in &sentences {
        for (lead, words) in &sentence.defences {
            let harms = words.iter().filter(|word| harm(word).is_some());
            found.extend(harms.map(|word| Mention::new(Sense::Means(format!("{lead} to {word}")), 0, sentence)));
        }
    }
    let heads = |sign: &Sign| heading.as_ref().filter(|it| sign.hints.are_in(it.words_for(sign)));
    // A paragraph is about what its heading names. The paralysis of one who is swallowed is not in the bite.
    let has_a_subject = VOCABULARY.sign.iter().any(|it| !it.defence && !it.alone && heads(it).is_some());
    for sign in &VOCABULARY.sign {
        let own = heads(sign).map_or_else(|| by_sentences(sign, &sentences), |it| under(it, sign, &sentences));
        for mut mention in own {
            let is_about = |it: &Mention| {
                it.sign.is_some_and(|it| !it.idle) && (it.place..=it.place + FOLLOWING).contains(&mention.place)
            };
            if sign.alone && (has_a_subject || found.iter().any(is_about)) {
                continue;
            }
            let is_aside = has_a_subject && !sign.defence && heads(sign).is_none() || passage.voice == Voice::Hearsay;
            if is_aside && matches!(mention.sense, Sense::Means(_)) {
                mention.sense = Sense::Unclear;
            }
            mention.is_loose = match passage.voice {
                Voice::Room => true,
                Voice::Block => false,
                _ => mention.is_loose && !sign.defence && heads(sign).is_none(),
            };
            found.push(Mention { sign: Some(sign), ..mention });
        }
    }
    found
}

/// What is said of a sign under a heading that names it.
fn under(heading: &Sentence<'_>, sign: &Sign, sentences: &[Sentence<'_>]) -> Vec<Mention> {
    let at_a_time = if sign.several { 1 } else { sentences.len().max(1) };
    let mut mentions: Vec<_> = sentences.chunks(at_a_time).filter_map(|it| reading(sign, it)).collect();
    // One sentence of several may be beside the point, as that on mirrors is.
    if mentions.is_empty() || sign.several && !mentions.iter().any(Mention::settles) {
        let usual = sign.usual.clone().filter(|_| !is_hedged(sign, heading));
        // `Undead: Make no noise` takes nothing back.
        let opening = if sign.idle { 1 } else { 3 };
        mentions.push(match reading(sign, std::slice::from_ref(heading)) {
            _ if sentences.first().is_some_and(|it| it.opens_with_a_denial(opening)) => {
                Mention::new(Sense::Denied, LAST, heading)
            }
            Some(own) => own,
            None => Mention::new(usual.map_or(Sense::Unclear, Sense::Means), LAST, heading),
        });
    }
    mentions
}

/// What each sentence that hints at a sign says of it.
fn by_sentences(sign: &Sign, sentences: &[Sentence<'_>]) -> Vec<Mention> {
    let reach = if sign.several || sign.defence || sign.idle { 0 } else { FOLLOWING };
    let of = |(place, sentence): (usize, &Sentence<'_>)| {
        let words = sentence.words_for(sign);
        let hint = sign.hints.find_even_denied(words)?;
        if !sign.hints.are_in(words) {
            let is_plain = words[hint.start.saturating_sub(2)..hint.end].iter().any(|it| VOCABULARY.denials.fits(it));
            let mention = Mention::new(Sense::Unclear, LAST, sentence);
            let sense = if is_plain && mention.is_loose { Sense::Absent } else { Sense::Unclear };
            return (sign.deadly && !sign.defence).then_some(Mention { sense, ..mention });
        }
        // What follows a sentence can only add to it.
        let fuller = |_| reading(sign, &sentences[place..sentences.len().min(place + 1 + reach)]);
        let read = reading(sign, &sentences[place..=place]).and_then(fuller);
        Some(Mention { place, ..read.unwrap_or_else(|| Mention::new(Sense::Unclear, LAST, sentence)) })
    };
    sentences.iter().enumerate().filter_map(of).collect()
}

/// A defence may well be given as a percentage.
fn is_hedged(sign: &Sign, sentence: &Sentence<'_>) -> bool {
    !sign.defence && VOCABULARY.hedges.are_in(&sentence.words)
}

/// The first of a sign's readings that some sentence fits. One that gives up must fit the first sentence.
fn reading(sign: &Sign, stretch: &[Sentence<'_>]) -> Option<Mention> {
    sign.readings.iter().enumerate().find_map(|(rank, reading)| {
        // A defence is often told by a denial: `no damage from normal weapons`.
        let find = |words| if sign.defence { reading.says.find_even_denied(words) } else { reading.says.find(words) };
        let mut among = if reading.means.is_some() { stretch } else { stretch.get(..1)? }.iter();
        let (sentence, span) =
            among.find_map(|it| Some((it, find(it.words_for(sign)).filter(|_| !is_hedged(sign, it))?)))?;
        let Some(means) = &reading.means else { return Some(Mention::new(Sense::Unclear, rank, sentence)) };

        let (spanned, all) = (&sentence.words_for(sign)[span], || stretch.iter().flat_map(|it| it.words_for(sign)));
        let gaps = [
            ("{dice}", spanned.iter().find(|word| is_dice(word))),
            ("{number}", spanned.iter().find(|word| is_number(word))),
            ("{kind}", all().find(|word| harm(word).is_some())),
            ("{plus}", signed_near(stretch, &["weapon", "better", "enchantment"]).filter(|it| it.starts_with('+'))),
            ("{bonus}", signed_near(stretch, &["save", "saving"])),
        ];
        let means = gaps
            .into_iter()
            .fold(means.clone(), |text, (gap, word)| text.replace(gap, word.map_or("", String::as_str)));
        Some(Mention::new(Sense::Means(affray_gate::words::tidy(&means)), rank, sentence))
    })
}

/// The first bonus or penalty that stands within a few words of one of these, and nearer to no saving throw.
fn signed_near<'a>(sentences: &'a [Sentence<'_>], anchors: &[&str]) -> Option<&'a String> {
    const NEAR: usize = 5;
    let mut all = sentences.iter().flat_map(|it| (0..it.words.len()).map(move |place| (&it.words, place)));
    let found = all.find(|&(words, place)| {
        let gap = |anchors: &[&str]| {
            let mut near = (0..=NEAR).flat_map(|gap| [(gap, place.wrapping_sub(gap)), (gap, place + gap)]);
            near.find(|it| words.get(it.1).is_some_and(|word| anchors.contains(&word.as_str()))).map(|it| it.0)
        };
        let is_signed = words[place].strip_prefix(['+', '-']).is_some_and(is_number);
        is_signed && gap(anchors).is_some_and(|own| gap(&["save", "saving"]).is_none_or(|save| own <= save))
    });
    found.map(|(words, place)| &words[place])
}
