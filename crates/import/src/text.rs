//! Small tools for reading other people's text.

use affray_gate::words::{plain_dashes, tidy};
use regex_lite::Regex;

/// A pattern that is compiled once, and ignores letter case.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| crate::text::compile($text));
        &*PATTERN
    }};
}
pub(crate) use pattern;

#[expect(clippy::expect_used, reason = "every pattern is a constant, and the tests use each one")]
pub(crate) fn compile(pattern: &str) -> Regex {
    Regex::new(&format!("(?i){pattern}")).expect("a valid pattern")
}

/// With plain dashes and single spaces, and `x` for a times sign.
pub(crate) fn plain(text: &str) -> String {
    let text = pattern!(r"×([a-z]{2})").replace_all(text, " x $1");
    tidy(&plain_dashes(&text).replace('×', "x").replace('⁄', "/").replace("--", "-"))
}

/// Each character with its place, and how many brackets it is inside.
pub(crate) fn depths(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    let mut depth = 0usize;
    text.char_indices().map(move |(place, c)| {
        let outside = if matches!(c, ')' | ']') { depth.saturating_sub(1) } else { depth };
        depth = outside + usize::from(matches!(c, '(' | '['));
        (place, c, outside)
    })
}

/// Splits at any of these, unless it is in brackets.
pub(crate) fn split<'a>(text: &'a str, separators: &[&str]) -> Vec<&'a str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (place, ..) in depths(text).filter(|it| it.2 == 0) {
        let starts_here = |separator: &&&str| {
            text.get(place..place + separator.len()).is_some_and(|it| it.eq_ignore_ascii_case(separator))
        };
        if let Some(separator) = separators.iter().find(starts_here).filter(|_| place >= start) {
            pieces.push(text[start..place].trim());
            start = place + separator.len();
        }
    }
    pieces.push(text[start..].trim());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// What a list prints where there is nothing to say.
pub(crate) fn is_blank(text: &str) -> bool {
    ["", "-", "--", "nil", "none", "n/a"].iter().any(|blank| text.eq_ignore_ascii_case(blank))
}

/// `three` is 3.
pub(crate) fn spelt_number(word: &str) -> Option<usize> {
    let numbers = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
        seventeen eighteen nineteen twenty";
    numbers.split(' ').position(|number| number.eq_ignore_ascii_case(word)).map(|place| place + 1)
}

/// What is outside all brackets, and what is inside each outermost pair.
pub(crate) fn split_brackets(text: &str) -> (String, Vec<String>) {
    let (mut outside, mut insides) = (String::new(), Vec::<String>::new());
    for (_, c, depth) in depths(text) {
        match (c, depth, insides.last_mut()) {
            ('(' | '[', 0, _) => insides.push(String::new()),
            (')' | ']', 0, _) => {}
            (_, 1.., Some(inside)) => inside.push(c),
            _ => outside.push(c),
        }
    }
    (outside, insides)
}
