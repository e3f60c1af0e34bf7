//! Standard input, output and error.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use affray_gate::output::{Line, Span, Tone, plural, printable};
use affray_gate::{Checked, Fault, Faults, Problem, Source, limits};
use affray_import::allowed_in;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;
use serde_json::json;

use super::Done;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    BadInput(#[from] Faults),
    #[error("{0}")]
    System(#[from] io::Error),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::BadInput(problem.into())
    }
}

/// Parses the program's arguments, or exits. clap quotes a bad one as it stands, so the complaint
/// is made of a copy that is safe to print.
pub fn arguments<P: clap::Parser>() -> P {
    P::try_parse().unwrap_or_else(|error| {
        let shown = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()));
        P::try_parse_from(shown).err().unwrap_or_else(|| clap::Error::new(error.kind()).with_cmd(&P::command())).exit()
    })
}

/// Reads a file, or standard input for `-`.
pub fn source(path: &Path) -> Result<Arc<Source>, Faults> {
    source_within(path, limits::FILE_BYTES)
}

pub fn source_within(path: &Path, limit: usize) -> Result<Arc<Source>, Faults> {
    let source = if path == Path::new("-") {
        Source::read_within(limit, "standard input", io::stdin(), Some(Path::new("")))
    } else {
        Source::open_within(limit, path)
    };
    Ok(allowed_in(source?))
}

#[derive(Debug)]
pub struct Console {
    pub json: bool,
    /// Leave out the lines that show working.
    pub brief: bool,
    out: BufWriter<io::Stdout>,
    coloured: bool,
}

impl Console {
    pub fn new(json: bool) -> Self {
        // Making the stream also turns on a Windows console's colours.
        let coloured = AutoStream::auto(io::stdout()).current_choice() != ColorChoice::Never;
        Self { json, brief: false, out: BufWriter::new(io::stdout()), coloured }
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = Line>) -> Done {
        let shown = lines.into_iter().filter(|line| !(self.brief && line.working));
        for line in shown.flat_map(|line| line.spelt_out().into_iter().chain([line])) {
            write!(self.out, "{:1$}", "", 2 * usize::from(line.depth))?;
            for Span(tone, text) in &line.spans {
                let style = if self.coloured { style(*tone) } else { Style::new() };
                write!(self.out, "{style}{text}{style:#}")?;
            }
            writeln!(self.out)?;
        }
        Ok(())
    }

    /// Text that is a file's contents, and so takes no colour.
    pub fn verbatim(&mut self, text: &str) -> Done {
        Ok(self.out.write_all(text.as_bytes())?)
    }

    /// A file's contents, which under `--json` are an object's `text`.
    pub fn file(&mut self, text: &str) -> Done {
        if self.json { self.object(&json!({ "text": text })) } else { self.verbatim(text) }
    }

    pub fn object(&mut self, object: &impl Serialize) -> Done {
        serde_json::to_writer(&mut self.out, object).map_err(io::Error::from)?;
        Ok(writeln!(self.out)?)
    }

    /// Prints the object under `--json`, and otherwise the lines.
    pub fn answer(&mut self, object: &impl Serialize, lines: impl IntoIterator<Item = Line>) -> Done {
        if self.json { self.object(object) } else { self.lines(lines) }
    }

    /// Reports the files, each a `noun`, that a command's `--into` has written to a folder.
    pub fn wrote(&mut self, files: io::Result<Vec<String>>, noun: &str, folder: &Path) -> Done {
        let folder = folder.display();
        let files = files.map_err(|error| io::Error::other(format!("cannot write to {folder}: {error}")))?;
        self.answer(&json!({ "files": files }), [Line::of(format!("Wrote {} to {folder}.", plural(files.len(), noun)))])
    }

    pub fn flush(&mut self) -> Done {
        Ok(self.out.flush()?)
    }

    /// The value, once its warnings are out.
    pub fn accept<T>(&mut self, checked: Result<Checked<T>, Faults>) -> Result<T, Failure> {
        let Checked { value, warnings } = checked?;
        self.warn_of(warnings);
        Ok(value)
    }

    /// Remarks for the reader, on standard error, while standard output is a file's contents.
    pub fn aside(&mut self, lines: impl IntoIterator<Item = Line>) {
        let _ = self.out.flush();
        let _ = lines.into_iter().try_for_each(|line| writeln!(io::stderr(), "{line}"));
    }

    pub fn warn(&mut self, warning: impl Into<Fault>) {
        self.complain(Level::WARNING, &warning.into());
    }

    pub fn warn_of<F: Into<Fault>>(&mut self, warnings: impl IntoIterator<Item = F>) {
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    pub fn finish(mut self, done: Done) -> ExitCode {
        match done.and_then(|()| self.flush()) {
            Ok(()) => ExitCode::SUCCESS,
            Err(Failure::System(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            Err(Failure::System(error)) => {
                self.complain(Level::ERROR, &Problem::new(error.to_string()).into());
                ExitCode::FAILURE
            }
            Err(Failure::BadInput(Faults(faults))) => {
                faults.iter().for_each(|fault| self.complain(Level::ERROR, fault));
                ExitCode::from(2)
            }
        }
    }

    /// If standard error is closed too, there is nobody left to tell.
    fn complain(&mut self, level: Level<'static>, fault: &Fault) {
        let _ = self.out.flush();
        let _ = writeln!(anstream::stderr(), "{}", render(level, fault));
    }
}

fn render(level: Level<'static>, fault: &Fault) -> String {
    /// A longer line is named but not quoted.
    const QUOTED_BYTES: usize = 400;
    let mut group = Group::with_title(level.primary_title(&fault.problem.message));
    if let Some((source, span)) = &fault.place {
        let (line, column) = source.place(span.start);
        let text = source.text.split('\n').nth(line - 1).unwrap_or("");
        let path = printable(&source.name);
        group = if text.len() > QUOTED_BYTES || span == &(0..0) {
            group.element(annotate_snippets::Origin::path(path).line(line).char_column(column))
        } else {
            let shown = printable(&text.replace('\t', " "));
            let length = source.text.get(span.clone()).map_or(0, |marked| marked.chars().count());
            let byte = |chars| shown.char_indices().nth(chars).map_or(shown.len(), |(byte, _)| byte);
            let mark = AnnotationKind::Primary.span(byte(column - 1)..byte(column - 1 + length));
            group.element(Snippet::source(shown).line_start(line).path(path).annotation(mark))
        };
    }
    let group = group.elements(fault.problem.help.iter().map(|help| Level::HELP.message(help)));
    Renderer::styled().render(&[group])
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Heading => Style::new().bold(),
        Tone::Name => AnsiColor::Cyan.on_default(),
        Tone::Success => AnsiColor::Green.on_default(),
        Tone::Harm => AnsiColor::Red.on_default(),
        Tone::Notice => AnsiColor::Yellow.on_default(),
        Tone::Faint => Style::new().dimmed(),
    }
}

/// A problem as clap shows it, for a flag's value.
pub fn for_flag(problem: Problem) -> String {
    Fault::from(problem).to_string()
}
