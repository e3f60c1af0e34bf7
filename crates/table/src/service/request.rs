//! Reading a request's text into the typed values that use cases take.

use std::str::FromStr;

use affray_gate::Problem;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::{Error, Result};

const ID_BYTES: usize = 100;

#[derive(Debug)]
pub struct Request {
    /// What stood for each `{name}` in the route's path.
    pub parts: Vec<(&'static str, String)>,
    pub query: String,
    pub body: Vec<u8>,
}

/// What its sender makes up for a change, so that a repeat of it can be told from a new one.
#[derive(Clone, Debug, Serialize)]
pub struct RequestId(pub(super) String);

/// A request that is done only once, if it has an `id`.
#[derive(Debug)]
pub struct Once<T> {
    pub id: Option<RequestId>,
    pub body: T,
}

impl Request {
    pub fn part<T: FromStr>(&self, name: &str) -> Result<T> {
        let text = self.parts.iter().find(|part| part.0 == name).ok_or_else(Error::no_such_address)?;
        text.1.parse().map_err(|_| Problem::new(format!("{name}: cannot read `{}`", text.1)).into())
    }

    pub fn query<T: DeserializeOwned>(&self) -> Result<T> {
        let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(self.query.as_bytes()));
        Ok(serde_path_to_error::deserialize(pairs)
            .map_err(|error| Problem::new(error.to_string()).about("the query"))?)
    }

    /// The body, whatever type it claims to be, so that a bare `curl -d` works.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.body).map_err(unreadable)
    }

    pub fn once<T: DeserializeOwned>(&self) -> Result<Once<T>> {
        let mut body: Map<String, Value> = self.json()?;
        let id = serde_json::from_value(body.shift_remove("id").unwrap_or_default()).map_err(unreadable)?;
        Ok(Once { id, body: serde_json::from_value(body.into()).map_err(unreadable)? })
    }
}

fn unreadable(error: serde_json::Error) -> Error {
    Problem::new(error.to_string()).about("the request").into()
}

impl RequestId {
    pub fn of_computer(version: u32) -> Self {
        Self(format!("computer-{version}"))
    }
}

impl<'de> Deserialize<'de> for RequestId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let id = Some(String::deserialize(deserializer)?).filter(|id| (1..=ID_BYTES).contains(&id.len()));
        id.map(Self)
            .ok_or_else(|| serde::de::Error::custom(format!("id: it must hold from 1 to {ID_BYTES} characters")))
    }
}
