//! Problems in their places.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{Problem, Source};
use crate::text::printable;

/// A problem in its place. A warning is a fault that does not stop the work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub problem: Problem,
    pub place: Option<(Arc<Source>, Range<usize>)>,
}

impl Fault {
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|(source, span)| source.place(span.start).0)
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self { problem, place: None }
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
