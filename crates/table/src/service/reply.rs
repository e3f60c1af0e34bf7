//! What a request is answered with.

use serde::Serialize;

use super::{Error, Follower, Job, Result};

#[derive(Debug)]
pub enum Reply {
    Json(String),
    File(File),
    /// Too long to be worked out here. A [`Worker`](super::Worker) gives its JSON.
    Job(Job),
    /// The state now, and after each change.
    Stream(Follower),
}

#[derive(Debug)]
pub struct File {
    /// What to save it as. A picture that is only shown has none.
    pub name: Option<String>,
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl File {
    pub(super) fn toml(name: &str, text: String) -> Self {
        Self { name: Some(format!("{name}.toml")), media_type: "application/toml; charset=utf-8", bytes: text.into() }
    }
}

/// `{}`, for a request that has nothing to tell.
#[derive(Debug, Serialize)]
pub struct Done {}

pub fn to_json(view: &impl Serialize) -> Result<String> {
    serde_json::to_string(view).map_err(Error::internal)
}
