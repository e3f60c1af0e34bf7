//! What is printed for the table: words, tables and boxes to cross off, which a terminal or a page lays out.

mod characters;
pub(super) mod figures;

pub use characters::characters;

use affray_gate::output::{Line, Table};
use serde::Serialize;

/// More hit points or uses than this get a space to write in.
const MOST_BOXES: u32 = 150;
/// The characters of a terminal's line that boxes or words may fill.
const ROOM: usize = 92;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Paper {
    pub title: String,
    /// How to read it.
    pub key: Vec<String>,
    pub sections: Vec<Section>,
}

/// What should stay together on a page.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "PaperSection"))]
pub struct Section {
    pub title: String,
    pub parts: Vec<Part>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "PaperPart"))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Part {
    /// Its label may be empty. It has a box for each use.
    Text {
        label: String,
        text: String,
        boxes: u32,
    },
    /// Each row's first cell is its heading.
    Table {
        table: Table,
    },
    HitPoints {
        tracks: Vec<Track>,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "PaperTrack"))]
pub struct Track {
    pub name: String,
    /// `12`, or for the wounded `12 of 20`.
    pub hp: String,
    /// With none, there is a space to write in.
    pub boxes: u32,
}

impl Part {
    pub(super) fn said(text: impl Into<String>) -> Self {
        Self::labelled("", text)
    }

    pub(super) fn labelled(label: impl Into<String>, text: impl Into<String>) -> Self {
        Self::with_uses(label.into(), text.into(), None)
    }

    pub(super) fn with_uses(label: String, text: String, uses: Option<u16>) -> Self {
        Self::Text { label, text, boxes: boxes(uses.unwrap_or(0).into()) }
    }

    fn lines(&self) -> Vec<Line> {
        match self {
            Self::Text { label, text, boxes } => {
                let lead = if label.is_empty() { String::new() } else { format!("{label}. ") };
                let mut lines = vec![Line::at(1).name(lead)];
                for word in text.split(' ').map(str::to_owned).chain(fives(*boxes)) {
                    let last = lines.pop().unwrap_or_default();
                    let so_far = last.text();
                    let gap = if so_far.is_empty() || so_far.ends_with(' ') { "" } else { " " };
                    match so_far.chars().count() + word.chars().count() < ROOM {
                        true => lines.push(last.plain(gap).plain(word)),
                        false => lines.extend([last, Line::at(2).plain(word)]),
                    }
                }
                lines
            }
            Self::Table { table } => table.lines(1),
            Self::HitPoints { tracks } => {
                let rows = tracks.iter().map(|Track { name, hp, boxes }| {
                    let boxes = if *boxes == 0 { "_".repeat(30) } else { fives(*boxes).join(" ") };
                    [name.clone(), format!("{hp} hp"), boxes]
                });
                Table::new([""; 3]).with(rows).wrapped().lines(1)
            }
        }
    }
}

impl Track {
    fn new(name: &str, hp: i32, full: i32) -> Self {
        let shown = if hp == full { hp.to_string() } else { format!("{hp} of {full}") };
        Self { name: name.to_owned(), hp: shown, boxes: boxes(hp) }
    }
}

fn boxes(count: i32) -> u32 {
    u32::try_from(count).ok().filter(|&count| count <= MOST_BOXES).unwrap_or(0)
}

/// A letter serves as a box, since every printer has it.
fn fives(boxes: u32) -> Vec<String> {
    (0..boxes).step_by(5).map(|done| "O".repeat((boxes - done).min(5) as usize)).collect()
}

impl Paper {
    pub fn lines(&self) -> Vec<Line> {
        let mut lines = vec![Line::heading(&self.title)];
        lines.extend(self.key.iter().flat_map(|text| Part::said(text).lines()));
        for Section { title, parts } in &self.sections {
            lines.extend([Line::blank(), Line::heading(title)]);
            let is_text = |part: &Part| matches!(part, Part::Text { .. });
            for (place, run) in parts.chunk_by(|a, b| is_text(a) && is_text(b)).enumerate() {
                lines.extend((place > 0).then(Line::blank).into_iter().chain(run.iter().flat_map(Part::lines)));
            }
        }
        lines
    }

    /// As a plain file.
    pub fn text(&self) -> String {
        self.lines().iter().map(|line| format!("{line}\n")).collect()
    }
}
