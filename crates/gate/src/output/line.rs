//! Lines of text with emphasis, which each shell shows in its own way.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::table::{WIDTH, fold};
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    Heading,
    Name,
    Success,
    Harm,
    Notice,
    Faint,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Span(pub Tone, pub String);

/// A line of text with emphasis. No control character can get into one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Line {
    pub depth: u8,
    /// It shows the working behind the line before, and a brief log leaves it out.
    pub working: bool,
    pub spans: Vec<Span>,
    /// The same for a newcomer, if it is written in signs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub in_words: Option<String>,
}

impl Line {
    pub fn at(depth: u8) -> Self {
        Self { depth, ..Self::default() }
    }

    pub fn blank() -> Self {
        Self::default()
    }

    pub fn of(text: impl AsRef<str>) -> Self {
        Self::blank().plain(text)
    }

    pub fn heading(text: impl AsRef<str>) -> Self {
        Self::blank().toned(Tone::Heading, text)
    }

    pub fn working(depth: u8, text: impl AsRef<str>) -> Self {
        Self { working: true, ..Self::at(depth).faint(text) }
    }

    pub fn toned(mut self, tone: Tone, text: impl AsRef<str>) -> Self {
        let text = printable(text.as_ref());
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(Span(last, so_far)) if *last == tone => so_far.push_str(&text),
            _ => self.spans.push(Span(tone, text)),
        }
        self
    }

    pub fn plain(self, text: impl AsRef<str>) -> Self {
        self.toned(Tone::Plain, text)
    }

    pub fn name(self, text: impl AsRef<str>) -> Self {
        self.toned(Tone::Name, text)
    }

    pub fn success(self, text: impl AsRef<str>) -> Self {
        self.toned(Tone::Success, text)
    }

    pub fn harm(self, text: impl AsRef<str>) -> Self {
        self.toned(Tone::Harm, text)
    }

    pub fn notice(self, text: impl AsRef<str>) -> Self {
        self.toned(Tone::Notice, text)
    }

    pub fn faint(self, text: impl AsRef<str>) -> Self {
        self.toned(Tone::Faint, text)
    }

    pub fn in_words(self, text: Option<String>) -> Self {
        Self { in_words: text.as_deref().map(printable), ..self }
    }

    /// Its words for a newcomer, if it has any, as lines of a terminal's width.
    pub fn spelt_out(&self) -> Vec<Self> {
        let rows =
            fold(self.in_words.as_deref().unwrap_or_default(), WIDTH.saturating_sub(2 * usize::from(self.depth)));
        rows.into_iter().filter(|row| !row.is_empty()).map(|row| Self::working(self.depth, row)).collect()
    }

    pub fn is_blank(&self) -> bool {
        self.spans.is_empty()
    }

    /// Its words, without indent or emphasis.
    pub fn text(&self) -> String {
        self.spans.iter().map(|span| span.1.as_str()).collect()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:indent$}{}", "", self.text(), indent = 2 * usize::from(self.depth))
    }
}
