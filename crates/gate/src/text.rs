//! What every message needs, whether it reports a fault or a fight.

use std::fmt;

/// The text, with a mark in place of whatever could drive a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), "\u{fffd}")
}

/// `1 round`, `2 rounds`.
pub fn plural<N: fmt::Display>(count: N, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" {
        ""
    } else if noun.ends_with("sh") {
        "es"
    } else {
        "s"
    };
    format!("{count} {noun}{ending}")
}

/// `Brand, Wren and Odo`.
pub fn list(names: impl IntoIterator<Item = String>) -> String {
    let mut names: Vec<_> = names.into_iter().collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
