//! Every way in which a request is refused. None of them changes anything.

use std::fmt::Display;

use affray_arena::ladder;
use affray_arena_text::input::ladder::explained;
use affray_gate::{FaultView, Faults, Problem};
use serde_json::json;

use crate::live::Refusal;
use crate::store;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Invalid(#[from] Faults),
    #[error("{0}")]
    Forbidden(String),
    #[error("{0}")]
    NotFound(String),
    #[error("405 Method Not Allowed")]
    WrongMethod { allowed: Vec<&'static str> },
    #[error("{0}")]
    Conflict(String),
    #[error("this request may hold at most {} MB", .limit >> 20)]
    TooLarge { limit: usize },
    #[error("{0}")]
    Busy(String),
    #[error("nobody was waiting for that any longer")]
    CalledOff,
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("affray went wrong: {0}")]
    Internal(String),
}

impl Error {
    pub fn internal(cause: impl Display) -> Self {
        Self::Internal(cause.to_string())
    }

    pub fn no_such_address() -> Self {
        Self::NotFound("there is nothing at this address".into())
    }

    /// The HTTP status, by which a page tells the kinds apart however it was reached.
    pub fn status(&self) -> u16 {
        use store::Error::*;
        match self {
            Self::Invalid(_) | Self::Store(BadBackup(_)) => 400,
            Self::Forbidden(_) => 403,
            Self::NotFound(_) | Self::Store(Missing) => 404,
            Self::WrongMethod { .. } => 405,
            Self::Conflict(_) | Self::Store(Stale | Occupied(_)) => 409,
            Self::TooLarge { .. } => 413,
            Self::Internal(_) | Self::Store(Damaged(_) | Foreign | Newer { .. } | ReadOnly | StrayLog | System(_)) => {
                500
            }
            Self::Busy(_) | Self::CalledOff | Self::Store(Busy) => 503,
            Self::Store(Full) => 507,
        }
    }

    pub fn json(&self) -> String {
        let faults = match self {
            Self::Invalid(Faults(faults)) => faults.iter().map(FaultView::from).collect(),
            _ => Vec::new(),
        };
        json!({ "error": { "message": self.to_string(), "faults": faults } }).to_string()
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Invalid(problem.into())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::NotAllowed => Self::Forbidden(refusal.to_string()),
            Refusal::Invalid(faults) => faults.into(),
        }
    }
}

impl From<ladder::Refusal> for Error {
    fn from(refusal: ladder::Refusal) -> Self {
        explained(refusal).into()
    }
}
