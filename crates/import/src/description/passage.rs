//! Paragraphs, cut into sentences.

use crate::text::{pattern, plain};
use crate::vocabulary::{MOST_WORDS, Sign, VOCABULARY, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Voice {
    /// Part of the stat block.
    Block,
    Description,
    /// What a family's entry says of all its members.
    Family,
    /// What follows a block of one line, which may be about the room that it is in.
    Room,
    /// What may or may not be true of this one. It can only raise a doubt.
    Hearsay,
}

#[derive(Clone, Debug)]
pub(crate) struct Passage {
    /// With any heading, as in `Poison: It kills in a turn.`
    pub text: String,
    pub voice: Voice,
}

pub(super) struct Sentence<'a> {
    pub text: &'a str,
    /// In its passage.
    pub place: usize,
    pub words: Vec<String>,
    /// The words that are no part of a defence.
    offence: Vec<String>,
    /// `immune` or `resistant`, with the words that say to what.
    pub defences: Vec<(&'static str, Vec<String>)>,
}

impl Passage {
    /// A paragraph ends at a blank line, a full stop that ends a line, or the next heading.
    pub fn all_in(text: &str, voice: Voice) -> Vec<Self> {
        let mut paragraphs: Vec<String> = Vec::new();
        let mut is_open = false;
        for line in text.lines().map(|line| plain(line.trim_start_matches([' ', '-', '*', '.', ';', ',', ')']))) {
            match paragraphs.last_mut().filter(|_| is_open && heading_of(&line).is_none()) {
                Some(paragraph) => *paragraph += &format!(" {line}"),
                None => paragraphs.extend((!line.is_empty()).then(|| line.clone())),
            }
            is_open = !line.is_empty() && !line.ends_with('.');
        }
        paragraphs.into_iter().map(|text| Self { text, voice }).collect()
    }

    /// Its heading, and the rest.
    pub(super) fn sentences(&self) -> (Option<Sentence<'_>>, Vec<Sentence<'_>>) {
        let (heading, rest) =
            heading_of(&self.text).map_or((None, &*self.text), |(heading, rest)| (Some(heading), rest));
        let heading = heading.map(|text| Sentence::of(text, words(text), None));
        // Under `Immunities:` stands a bare list.
        let lead = heading.as_ref().and_then(|it| it.defences.first()).filter(|it| it.1.is_empty()).map(|it| it.0);
        let mut sentences = Vec::new();
        for text in cut(rest) {
            let words = words(text);
            let lead = lead.filter(|_| sentences.is_empty() && heading.as_ref().is_some_and(|it| it.words.len() == 1));
            sentences.extend(words.chunks(MOST_WORDS).map(|words| Sentence::of(text, words.to_vec(), lead)));
        }
        sentences.iter_mut().zip(0..).for_each(|(sentence, place)| sentence.place = place);
        (heading, sentences)
    }
}

fn heading_of(text: &str) -> Option<(&str, &str)> {
    let (heading, rest) =
        text[..text.floor_char_boundary(60)].split_once(':').map(|it| (it.0, &text[it.0.len() + 1..]))?;
    let is_short =
        heading.starts_with(char::is_alphabetic) && !heading.contains(['.', ',']) && heading.split(' ').count() <= 5;
    is_short.then_some((heading, rest.trim()))
}

fn cut(text: &str) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    for (stop, _) in text.match_indices(". ") {
        let before = text[start..stop].rsplit([' ', '(']).next().unwrap_or("");
        if before.len() > 4 || !pattern!(r"^(?:vs?|e\.g|i\.e|ft|pts?|no)$").is_match(before) {
            sentences.push(&text[start..=stop]);
            start = stop + 2;
        }
    }
    sentences.extend((start < text.len()).then(|| &text[start..]));
    sentences
}

impl<'a> Sentence<'a> {
    fn of(text: &'a str, words: Vec<String>, mut lead: Option<&'static str>) -> Self {
        let trigger = |words: &[String]| {
            let found = [("immune", &VOCABULARY.immunities), ("resistant", &VOCABULARY.resistances)];
            found
                .into_iter()
                .filter_map(|(lead, phrases)| Some((lead, phrases.find(words)?)))
                .min_by_key(|it| it.1.start)
        };
        let (mut offence, mut defences, mut rest) = (Vec::new(), Vec::new(), &words[..]);
        loop {
            let next = trigger(rest);
            let (part, after) =
                next.as_ref().map_or((rest, &[][..]), |(_, span)| (&rest[..span.start], &rest[span.end..]));
            let end =
                lead.map_or(0, |_| part.iter().position(|word| VOCABULARY.exceptions.fits(word)).unwrap_or(part.len()));
            defences.extend(lead.map(|lead| (lead, part[..end].to_vec())));
            offence.extend_from_slice(&part[end..]);
            let Some((next, _)) = next else { break };
            // The `fire` of `fire immunity`.
            if after.is_empty() && offence.len() == 1 {
                defences.push((next, std::mem::take(&mut offence)));
            }
            (lead, rest) = (Some(next), after);
        }
        Self { text, place: 0, words, offence, defences }
    }

    pub fn words_for(&self, sign: &Sign) -> &[String] {
        if sign.defence { &self.words } else { &self.offence }
    }

    pub fn opens_with_a_denial(&self, within: usize) -> bool {
        self.words.iter().take(within).any(|word| VOCABULARY.denials.fits(word))
    }
}
