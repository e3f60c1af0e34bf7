//! Matching what people type against what the program knows.

use crate::limits;

/// A name without its letter case, spaces, hyphens and underscores.
pub fn fold(text: &str) -> String {
    folding(text).collect()
}

/// Whether [`fold`] would give this. It stops at the first difference, so a long list is quick to search.
pub fn folds_to(text: &str, folded: &str) -> bool {
    folding(text).eq(folded.chars())
}

pub fn folds_alike(one: &str, other: &str) -> bool {
    folding(one).eq(folding(other))
}

fn folding(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace() && !matches!(c, '-' | '_')).flat_map(char::to_lowercase)
}

/// The same without apostrophes either, which a phone may curl and a hurried typist drop.
pub fn fold_power(text: &str) -> String {
    folding(text).filter(|c| !matches!(c, '\'' | '’')).collect()
}

/// Whether two names differ only in punctuation, or in the width of their letters.
pub fn look_alike(one: &str, other: &str) -> bool {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')).unwrap_or(c),
        _ => c,
    };
    let letters = |text| folding(text).map(narrow).filter(|c| c.is_alphanumeric()).collect::<String>();
    letters(one) == letters(other) && !letters(one).is_empty()
}

/// A name without its letter case, and with single spaces.
pub fn fold_name(text: &str) -> String {
    tidy(text).to_lowercase()
}

/// With single spaces, and none at the ends.
pub fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// With typographic dashes and minus signs as hyphens.
pub fn plain_dashes(text: &str) -> String {
    text.replace(['\u{2010}', '\u{2011}', '\u{2012}', '–', '—', '−'], "-")
}

/// The candidate that a slip of the fingers most likely meant.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Pairs of letters compared. A hint is not worth a wait.
    const EFFORT: usize = 1_000_000;
    let typed = fold(typed);
    if typed.len() > 2 * limits::NAME_CHARS {
        return None;
    }
    let allowed = typed.chars().count().div_ceil(4).max(1);
    let distance = |candidate: &str| match fold(candidate) {
        folded if typed.len() > 3 && folded.len() > 2 && (folded.contains(&typed) || typed.starts_with(&folded)) => {
            allowed.min(strsim::osa_distance(&typed, &folded))
        }
        folded => strsim::osa_distance(&typed, &folded),
    };
    let mut spent = 0;
    let affordable = candidates.into_iter().take_while(|candidate| {
        spent += typed.len() * candidate.len();
        spent <= EFFORT
    });
    let scored = affordable.map(|candidate| (distance(candidate), candidate));
    scored.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance).map(|(_, it)| it)
}

/// Whether two names are one slip apart, and not just told apart by their ends, like `team A` and `team B`.
pub fn is_slip_for(typed: &str, meant: &str) -> bool {
    let (mut typed, mut meant) = (fold(typed), fold(meant));
    let near = typed.len().max(meant.len()) > 3 && strsim::osa_distance(&typed, &meant) <= 1;
    let numbered = typed.ends_with(|c: char| c.is_ascii_digit());
    let lettered = typed.pop() != meant.pop() && typed == meant;
    near && !numbered && !lettered
}

/// Whether one letter is wrong, missing, extra or out of turn, in a word long enough to tell.
pub fn is_one_slip_from(typed: &str, meant: &str) -> bool {
    meant.len() > 3 && strsim::osa_distance(typed, meant) == 1
}

/// The mend for a word that is none of these.
pub fn suggest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str> + Clone) -> String {
    const SHOWN: usize = 40;
    if let Some(meant) = nearest(typed, candidates.clone()) {
        return format!("did you mean `{meant}`?");
    }
    let all: Vec<_> = candidates.into_iter().take(SHOWN + 1).collect();
    let more = if all.len() > SHOWN { ", …" } else { "" };
    format!("choose from: {}{more}", all[..all.len().min(SHOWN)].join(", "))
}

/// Someone's text, fit to quote in a message.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 60;
    let more = if text.chars().count() > SHOWN { "…" } else { "" };
    format!("`{}{more}`", text.chars().take(SHOWN).collect::<String>())
}
