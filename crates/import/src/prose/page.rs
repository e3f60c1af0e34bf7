//! A document without its markup, which remembers the lines that it came from.

/// A table's cells have tabs between them.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// In the source, from 1.
    pub number: usize,
    pub text: String,
    /// Of a heading, from 1 for the greatest. It is 0 for any other line.
    pub depth: u8,
}

impl Line {
    /// The depth of the heading that is made for a column of a table.
    pub const VARIANT: u8 = 7;

    pub fn is_heading(&self) -> bool {
        self.depth > 0
    }
}

/// The lines as one text, so that a break in a block is only a space.
#[derive(Debug)]
pub struct Page {
    pub text: String,
    pub lines: Vec<Line>,
    starts: Vec<usize>,
}

impl Page {
    pub fn of(lines: Vec<Line>) -> Self {
        let (mut text, mut starts) = (String::new(), Vec::new());
        for line in &lines {
            starts.push(text.len());
            text += &line.text;
            text.push('\n');
        }
        Self { text, lines, starts }
    }

    /// The place among the lines of the one that holds this byte.
    pub fn line_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset).saturating_sub(1)
    }

    pub fn start_of(&self, line: usize) -> usize {
        self.starts.get(line).copied().unwrap_or(self.text.len())
    }

    /// Whether a line began only because its first word did not fit on the one before.
    pub fn is_wrapped(&self, line: usize) -> bool {
        /// The lines on either side from which the width of the column is judged.
        const NEAR: usize = 12;
        let width = |line: &Line| line.text.chars().take(1000).count();
        let Some(before) = line.checked_sub(1).map(|before| &self.lines[before]) else { return false };
        let column = self.lines[line.saturating_sub(NEAR)..].iter().take(2 * NEAR).map(width).max().unwrap_or(0);
        let word = self.lines[line].text.split(' ').next().unwrap_or("").chars().count();
        !before.text.is_empty() && width(before) + 1 + word > column
    }
}
