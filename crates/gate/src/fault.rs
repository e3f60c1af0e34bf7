//! Problems in their places.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use crate::text::printable;
use crate::{Problem, Source};

/// A problem in its place. A warning is a fault that does not stop the work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub problem: Problem,
    pub place: Option<(Arc<Source>, Range<usize>)>,
    /// The key at fault, in its usual spelling, even if it is the key's absence that is wrong.
    pub(crate) key: Option<String>,
    /// Its place in a form, which has no lines.
    pub field: Option<Field>,
}

/// The control of a form that a fault belongs beside, and what to say there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Field {
    /// The part of the form, such as `combatant` or `challenger`.
    pub table: Option<String>,
    /// Which one, from 0, if that part is a list.
    pub entry: Option<usize>,
    pub key: Option<String>,
    pub text: String,
}

/// A fault as a page or a script is told it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "Fault"))]
pub struct FaultView {
    pub message: String,
    pub help: Option<String>,
    pub line: Option<usize>,
    pub field: Option<Field>,
}

impl From<&Fault> for FaultView {
    fn from(fault: &Fault) -> Self {
        let Problem { message, help, .. } = fault.problem.clone();
        Self { message, help, line: fault.line(), field: fault.field.clone() }
    }
}

impl Problem {
    /// A fault of one of a form's own controls.
    pub fn at_field(self, key: &str) -> Fault {
        Fault::in_form(self, None, None, Some(key.to_owned()))
    }
}

impl Fault {
    pub fn at(problem: Problem, source: &Arc<Source>, span: Range<usize>) -> Self {
        Self { place: Some((source.clone(), span)), ..problem.into() }
    }

    pub(crate) fn in_form(problem: Problem, table: Option<String>, entry: Option<usize>, key: Option<String>) -> Self {
        let problem = problem.for_form();
        Self { field: Some(Field { table, entry, key, text: problem.sentences() }), ..problem.into() }
    }

    /// Says what it is a fault of.
    pub fn about(self, subject: &str) -> Self {
        Self { problem: self.problem.about(subject), ..self }
    }

    /// Says whose fault it is, unless it says so already.
    pub fn naming(self, name: Option<&str>) -> Self {
        match name {
            Some(name) if !self.problem.message.contains(name) => self.about(name),
            _ => self,
        }
    }

    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|(source, span)| source.place(span.start).0)
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self { problem, place: None, key: None, field: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((source, span)) = &self.place {
            let (line, column) = source.place(span.start);
            write!(f, "{}:{line}:{column}: ", printable(&source.name))?;
        }
        write!(f, "{}", self.problem)?;
        self.problem.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

/// Everything wrong with some input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    /// For a source that nobody wrote, whose lines would mean nothing.
    pub fn unplaced(self) -> Self {
        Self(self.0.into_iter().map(|fault| fault.problem.into()).collect())
    }
}

impl<F: Into<Fault>> From<F> for Faults {
    fn from(fault: F) -> Self {
        Self(vec![fault.into()])
    }
}

/// A value that passed, and what its author should still hear.
#[derive(Clone, Debug)]
pub struct Checked<T> {
    pub value: T,
    pub warnings: Vec<Fault>,
}

/// Passes every fault and warning of a reading through `change`.
pub fn map_faults<T>(read: Result<Checked<T>, Faults>, change: impl Fn(Fault) -> Fault) -> Result<Checked<T>, Faults> {
    match read {
        Ok(Checked { value, warnings }) => Ok(Checked { value, warnings: warnings.into_iter().map(change).collect() }),
        Err(Faults(faults)) => Err(Faults(faults.into_iter().map(change).collect())),
    }
}
