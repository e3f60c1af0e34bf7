//! The screen and keyboard, which may be pipes.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::time::Duration;

use ::console::Term;
use affray_gate::limits;
use affray_gate::output::{Line, Span, printable};
use unicode_width::UnicodeWidthStr;

use super::Stop;
use crate::cli::Done;
use crate::cli::console::Console;

const BETWEEN_UNITS: Duration = Duration::from_millis(650);

#[derive(Debug)]
pub struct Terminal<'a> {
    pub console: &'a mut Console,
    /// A person is typing, not a script.
    pub attended: bool,
    /// Two people can see the screen, so their orders must stay off it.
    pub shared: bool,
    /// How many rows have been filled since something private was shown.
    private_rows: Option<usize>,
}

impl<'a> Terminal<'a> {
    pub fn new(console: &'a mut Console) -> Self {
        Self { console, attended: io::stdin().is_terminal(), shared: false, private_rows: None }
    }

    /// Under `--json`, standard output is kept for the object.
    fn screen(&self) -> Term {
        if self.console.json { Term::stderr() } else { Term::stdout() }
    }

    pub fn say(&mut self, lines: impl IntoIterator<Item = Line>) -> Done {
        let columns = self.screen().size_checked().map_or(usize::MAX, |(_, columns)| columns.into());
        for line in lines.into_iter().flat_map(|line| wrap(line, columns)) {
            self.count_rows(&line.to_string());
            match self.console.json {
                true if line.working && self.console.brief => {}
                true => writeln!(io::stderr(), "{line}")?,
                false => self.console.lines([line])?,
            }
        }
        self.console.flush()
    }

    /// A beat between units, for somebody who is watching.
    pub fn pause(&self) {
        if self.attended && self.screen().is_term() && !self.console.brief {
            std::thread::sleep(BETWEEN_UNITS);
        }
    }

    /// A line typed in the open.
    pub fn ask(&mut self, prompt: &str) -> Result<String, Stop> {
        self.read(prompt, false)
    }

    /// A line that a second player must not see.
    pub fn ask_secretly(&mut self, prompt: &str) -> Result<String, Stop> {
        if self.shared { self.read(&format!("{prompt} (hidden)"), true) } else { self.ask(prompt) }
    }

    /// On a shared screen, waits for the other to look away. The lines last until the next answer.
    pub fn confide(&mut self, what: &str, other: &str, lines: Vec<Line>) -> Result<(), Stop> {
        if self.shared && self.attended {
            self.read(&format!("{what}. Press Enter when {other} is looking away"), true)?;
            self.private_rows = Some(0);
        }
        Ok(self.say(lines)?)
    }

    fn count_rows(&mut self, text: &str) {
        if let Some(rows) = self.private_rows {
            self.private_rows = Some(rows + text.width().div_ceil(self.screen().size().1.max(1).into()).max(1));
        }
    }

    fn read(&mut self, prompt: &str, hidden: bool) -> Result<String, Stop> {
        let (prompt, mut screen) = (format!("{}> ", printable(prompt)), self.screen());
        write!(screen, "{prompt}")?;
        screen.flush()?;
        self.count_rows(&prompt);
        let line = if hidden && self.attended { hidden_line() } else { open_line() }?;
        match &line {
            // A pipe has no echo, and the transcript should still read well.
            Some(line) if !self.attended && !hidden => writeln!(screen, "{}", printable(line.trim()))?,
            Some(_) if self.attended => {}
            _ => writeln!(screen)?,
        }
        if let Some(rows) = self.private_rows.take().filter(|_| screen.is_term()) {
            screen.clear_last_lines(rows)?;
        }
        line.map(|line| line.trim().trim_start_matches('\u{feff}').to_owned()).ok_or(Stop::Left)
    }
}

/// Breaks a line between words, and indents what is carried over.
fn wrap(line: Line, columns: usize) -> Vec<Line> {
    // A player is told in words, and not in the table's signs.
    let line = line.in_words.as_ref().map_or_else(|| line.clone(), |words| Line::working(line.depth, words));
    let row_at = |depth| Line { working: line.working, ..Line::at(depth) };
    let (mut rows, mut row) = (Vec::new(), row_at(line.depth));
    for Span(tone, text) in &line.spans {
        for word in text.split_inclusive(' ') {
            let so_far = row.to_string();
            if so_far.ends_with(' ') && !row.is_blank() && so_far.width() + word.width() > columns {
                rows.push(std::mem::replace(&mut row, row_at(line.depth + 2)));
            }
            row = row.toned(*tone, word);
        }
    }
    rows.push(row);
    rows
}

/// `None` at the end of input. What is far too long for any answer is cut short.
fn open_line() -> io::Result<Option<String>> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    if input.by_ref().take(limits::NOTE_CHARS as u64).read_until(b'\n', &mut bytes)? == limits::NOTE_CHARS
        && !bytes.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}

fn hidden_line() -> io::Result<Option<String>> {
    match rpassword::read_password() {
        Err(error) if matches!(error.kind(), io::ErrorKind::UnexpectedEof | io::ErrorKind::Interrupted) => Ok(None),
        line => line.map(Some),
    }
}
