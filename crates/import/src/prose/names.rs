//! Which of the words before a block are its name.

use affray_gate::limits;
use affray_gate::words::tidy;

use super::page::Line;
use crate::class;
use crate::text::{pattern, spelt_number};

/// How many lines of description may stand between a name and its figures.
const REACH: usize = 30;
const SMALL_WORDS: [&str; 9] = ["of", "the", "or", "and", "in", "de", "von", "x", "a"];

pub struct Name {
    pub text: String,
    /// Its line's place among those that were searched.
    pub place: usize,
    /// Why the name may be wrong, if nothing marks it as a heading.
    pub doubt: Option<&'static str>,
}

/// The name of a block that starts a line, from the lines above it.
pub fn above(lines: &[Line]) -> Option<Name> {
    let near = || lines.iter().enumerate().rev().filter(|(_, line)| !line.text.is_empty()).take(REACH);
    let runs_on = |place: usize| {
        lines
            .get(place + 1)
            .is_some_and(|next| pattern!(r"^(?-i:[a-z]+) [a-z]").is_match(&next.text) && !next.text.contains('@'))
    };
    let is_name =
        |(place, line): &(usize, &Line)| line.is_heading() || could_be(&cleaned(&line.text)) && !runs_on(*place);
    // A character's heading may be far above his figures, with other titles between.
    let has_a_class = |(_, line): &(usize, &Line)| {
        line.text.rsplit(['-', '–', '—', ',', '(']).next().is_some_and(|it| class::is_one(it.trim_end_matches(')')))
    };
    let (place, line) = near().find(|it| it.1.is_heading()).filter(has_a_class).or_else(|| near().find(is_name))?;
    // A character's class may stand on the line under his name.
    if let Some(own) =
        lines[..place].last().filter(|it| class::is_one(&line.text) && (it.is_heading() || could_be(&it.text)))
    {
        return Some(Name { text: format!("{} ({})", cleaned(&own.text), line.text), place: place - 1, doubt: None });
    }
    // Under a heading, a line in ordinary type is more likely to describe it.
    let heading = near().take(4).find(|(_, line)| line.is_heading()).filter(|_| !is_title(&line.text));
    let (place, line) = heading.unwrap_or((place, line));
    let word_before = lines[..place].last().and_then(|before| before.text.rsplit(' ').next());
    let doubt = if line.is_heading() {
        None
    } else if lines[place + 1..].iter().any(|line| line.text.ends_with('.')) {
        Some("this name was taken from above its description")
    } else {
        word_before
            .filter(|word| SMALL_WORDS.contains(word))
            .map(|_| "this name may be only the end of the line before")
    };
    Some(Name { text: cleaned(&line.text), place, doubt })
}

/// Whether a line is short enough, and plain enough, to be a name.
pub fn could_be(text: &str) -> bool {
    let words = text.split(' ').count();
    let describes = pattern!(r"^(?:a|an|the|these|they|this|it) (?-i:[a-z])").is_match(text);
    text.chars().count() <= limits::NAME_CHARS
        && text.starts_with(|c: char| c.is_alphanumeric() && !c.is_lowercase())
        && text.contains(char::is_alphabetic)
        && !text.ends_with(['.', ',', ';', '!', '?'])
        && !text.contains([':', '@', '/'])
        && text.matches('—').count() < 2
        && (words <= 3 && !describes || words <= 9 && is_title(text))
}

/// Whether a line begins the next room of a key: `14. Common room`, or `JAIL: The door is locked and barred`.
pub fn begins_a_room(line: &str) -> bool {
    pattern!(r"(?-i)^(?:\d+[a-z]?\. +[A-Z]|[A-Z][A-Z ']{3,40}: \S+(?: [a-z]+){3})")
        .is_match(&line[..line.floor_char_boundary(200)])
}

/// Whether a line is a sentence, as `Here lies a wight` is and `Guard of the gate` is not.
pub fn is_sentence(text: &str) -> bool {
    pattern!(r"(?-i) (?:is|are|lies?|lives?|lurks?|stands?|waits?|sits?|sleeps?|holds?|contains?|guarded by) ")
        .is_match(text)
}

pub fn is_title(text: &str) -> bool {
    let outside_brackets = text.split('(').next().unwrap_or(text);
    outside_brackets.split(' ').all(|word| !word.starts_with(char::is_lowercase) || SMALL_WORDS.contains(&word))
}

/// Whether a line may be the first part of the name that the next one ends.
pub fn begins(line: &Line, rest: &str) -> bool {
    let text = line.text.trim_end_matches(',');
    let heads_a_list =
        pattern!(r"\b(?:monsters|creatures|bestiary|encounters?|level|room|area|table|npcs?|enemies)\b|\D\d");
    let is_shouted = |text: &str| !text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
    let is_count = text.parse::<u32>().is_ok();
    let fits =
        could_be(text) && is_title(text) && !heads_a_list.is_match(text) && (is_shouted(rest) || !is_shouted(text));
    !line.is_heading() && (is_count || fits) && text.len() + rest.len() < limits::NAME_CHARS
}

/// Without stars, numbering, a typesetter's anchors, or the entry for an index that has run into it.
pub fn cleaned(text: &str) -> String {
    let text = tidy(&text[..text.floor_char_boundary(4 * limits::NAME_CHARS)].replace('*', ""));
    let text = pattern!(r"^(?:#+ |[-+] |\d+[a-z]?[.)] )|(?-i:(?:monster|sec):[A-Z].*)$").replace_all(&text, "");
    let text = text.trim_matches([' ', ':', ';', ',', '|', '-', '–', '—']);
    let words = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|it| !it.is_empty())
            .map(str::to_lowercase)
            .collect::<Vec<_>>()
    };
    let joins = text
        .char_indices()
        .zip(text.chars().skip(1))
        .filter(|((_, a), b)| (a.is_lowercase() || *a == ')') && b.is_uppercase());
    let halves = joins.map(|((place, a), _)| text.split_at(place + a.len_utf8()));
    let repeats = |(index, shown): &(&str, &str)| words(shown).iter().any(|word| words(index).contains(word));
    halves.filter(repeats).last().map_or(text, |(_, shown)| shown).to_owned()
}

/// The name, with any count, that ends some prose: `… guarded by three orcs`.
pub fn ending(prose: &str) -> String {
    let prose = tidy(&prose.replace('*', ""));
    let sentence = prose.rsplit(['.', '!', '?', ':', ';']).find(|it| !it.trim().is_empty()).unwrap_or("").trim();
    let sentence = sentence.trim_start_matches([',', ' ']).trim_start_matches("and ");
    if could_be(sentence) && is_title(sentence) {
        return sentence.to_owned();
    }
    let is_count = |word: &&str| word.parse::<u32>().is_ok() || spelt_number(word).is_some();
    // In `3 burly guards with slings, who watch the stair`, the name is far from the end.
    let counted = pattern!(r"\b(?:are|stand|live|lurk|sit|wait) (\w+ (?:[-a-z]+ ){0,3}?[-a-z]+(?:s|men))(?:,| with| who| that| which| armed)").captures(sentence);
    if let Some(found) = counted.filter(|it| it[1].split(' ').next().is_some_and(|it| is_count(&it))) {
        return found[1].to_owned();
    }
    let clause = sentence.rsplit(',').next().unwrap_or("").trim_end_matches(" here");
    // `three of the guards` are three guards.
    let clause = match clause.split_once(" of the ") {
        Some((count, name)) if count.rsplit(' ').next().and_then(spelt_number).is_some() => format!("{count} {name}"),
        _ => clause.to_owned(),
    };
    let words: Vec<_> = clause.split_whitespace().collect();
    let is_link =
        |word: &&str| pattern!(r"^(?:a|an|the|by|of|with|and|are|is|see|find|some|its|his|her|their)$").is_match(word);
    let near = words.len().saturating_sub(5);
    let from = match (words[near..].iter().rposition(is_count), words[near..].iter().rposition(is_link)) {
        (Some(count), link) if link.is_none_or(|link| link < count) => near + count,
        (_, Some(link)) => near + link + 1,
        _ => words.len().saturating_sub(3),
    };
    words[from..].join(" ")
}
