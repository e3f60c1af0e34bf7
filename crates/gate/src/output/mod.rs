//! Lines, tables and plots. Terminal and browser print the same lines.

mod card;
pub mod chance;
pub mod distribution;
pub mod histogram;
mod line;
pub mod plot;
pub mod rolls;
pub mod sheet;
pub mod svg;
mod table;

pub use crate::text::{list, plural, printable};
pub use card::Card;
pub use line::{Line, Span, Tone};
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
    pub fn new(event: &'a E, lines: &[Line]) -> Self {
        let lines = lines.iter().filter(|line| !line.is_blank());
        Self { event, text: lines.map(Line::text).collect::<Vec<_>>().join("\n") }
    }
}
