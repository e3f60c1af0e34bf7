//! Events and figures as words, tables and JSON. Terminal and browser print the same lines.

pub mod advice;
pub mod books;
pub mod bout;
pub mod bout_file;
pub mod cards;
pub mod chance;
pub mod contest;
pub mod distribution;
pub mod fight;
mod histogram;
pub mod ladder;
mod line;
pub mod odds;
pub mod plot;
pub mod rolls;
pub mod sheet;
pub mod sums;
mod svg;
pub mod sweep;
mod table;
mod unit;
pub mod veiled;

pub use line::{Line, Span, Tone, plural, printable};
pub use table::Table;

use serde::Serialize;

/// An event for scripts: its fields, and the sentence that a referee would say.
#[derive(Debug, Serialize)]
pub struct Told<'a, E> {
    #[serde(flatten)]
    event: &'a E,
    text: String,
}

impl<'a, E> Told<'a, E> {
    fn new(event: &'a E, lines: &[Line]) -> Self {
        let lines = lines.iter().filter(|line| !line.is_blank());
        Self { event, text: lines.map(Line::text).collect::<Vec<_>>().join("\n") }
    }
}
