//! What is wrong, and how to mend it.

use crate::text::printable;

/// A cause, and the likely mend.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub message: String,
    pub help: Option<String>,
}

impl Problem {
    pub fn new(message: impl AsRef<str>) -> Self {
        Self { message: printable(message.as_ref()), help: None }
    }

    pub fn help(self, help: impl AsRef<str>) -> Self {
        Self { help: Some(printable(help.as_ref())), ..self }
    }

    /// Says what it is a problem with.
    pub fn about(self, subject: &str) -> Self {
        Self { message: format!("{}: {}", printable(subject), self.message), ..self }
    }
}
