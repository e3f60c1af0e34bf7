//! Every refusal, as a status and one shape of JSON.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::input::{Fault, Faults, Problem};
use crate::live::Refusal;
use crate::store;

pub type Reply<T> = Result<T, ApiError>;

#[derive(Clone, Debug)]
pub struct ApiError {
    pub status: StatusCode,
    pub message: String,
    pub faults: Vec<Fault>,
}

impl ApiError {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, message: message.to_string(), faults: Vec::new() }
    }

    pub fn forbidden(message: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub fn busy(message: impl Display) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("affray went wrong: {cause}"))
    }
}

impl From<Faults> for ApiError {
    fn from(faults: Faults) -> Self {
        Self { status: StatusCode::BAD_REQUEST, message: faults.to_string(), faults: faults.0 }
    }
}

impl From<Problem> for ApiError {
    fn from(problem: Problem) -> Self {
        Faults::from(problem).into()
    }
}

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::NotAllowed => Self::forbidden(refusal),
            Refusal::Invalid(faults) => faults.into(),
        }
    }
}

impl From<store::Error> for ApiError {
    fn from(error: store::Error) -> Self {
        use store::Error::*;
        let status = match error {
            Full => StatusCode::INSUFFICIENT_STORAGE,
            Busy => StatusCode::SERVICE_UNAVAILABLE,
            Stale => StatusCode::CONFLICT,
            Missing => StatusCode::NOT_FOUND,
            Damaged(_) | Foreign | Newer { .. } | System(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self::new(status, error)
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let fault = |fault: &Fault| json!({ "message": fault.problem.message, "help": fault.problem.help, "line": fault.line() });
        let faults: Vec<_> = self.faults.iter().map(fault).collect();
        (self.status, Json(json!({ "error": { "message": self.message, "faults": faults } }))).into_response()
    }
}
