//! What a role is sent of a game, and how a client says what it already has.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::live::Role;
use crate::store::Seq;

/// JSON that is written once, however many are sent it.
pub type Written = Arc<RawValue>;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "Update"))]
pub struct State {
    pub kind: &'static str,
    pub role: Role,
    pub title: String,
    pub over: bool,
    pub version: u32,
    /// The present step.
    pub seq: Seq,
    pub question: Option<u64>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub undo_what: Option<String>,
    pub redo_what: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional, type = "unknown"))]
    pub view: Option<Written>,
    /// In place of `view`: how it differs from the view at the client's bookmark.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional, type = "unknown"))]
    pub view_delta: Option<Written>,
    #[serde(flatten)]
    pub log: Log,
    /// Whether the client's log before `log_from` still stands.
    pub continues: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional, type = "string"))]
    pub bookmark: Option<Bookmark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub links: Option<Links>,
}

/// The steps from `log_from` on, without those of which the role may know nothing.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Log {
    pub log_from: Seq,
    pub log: Vec<LogEntry>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct LogEntry {
    pub seq: Seq,
    #[cfg_attr(feature = "ts", ts(type = "unknown"))]
    pub told: Written,
}

/// How much a client wants to be sent.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// The state that the client has.
    pub since: Option<Bookmark>,
    /// The client takes a bookmark, a view as a delta, and fewer steps where they are long.
    pub compact: bool,
}

/// Marks a state that a client has been sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    pub version: u32,
    pub seq: Seq,
    /// Follows [`Game::disclosure`](crate::live::Game::disclosure).
    pub disclosure: u64,
}

impl Bookmark {
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.splitn(3, '-');
        let (version, seq) = (numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?);
        Some(Self { version, seq, disclosure: u64::from_str_radix(numbers.next()?, 16).ok()? })
    }
}

impl Serialize for Bookmark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}-{}-{:x}", self.version, self.seq, self.disclosure))
    }
}

/// Each role's address.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "{ gm: string } & { [role: string]: string }"))]
pub struct Links(Vec<(Role, String)>);

impl Links {
    pub fn new(origin: &str, tokens: Vec<(Role, String)>) -> Self {
        Self(tokens.into_iter().map(|(role, token)| (role, format!("{origin}/g/{token}"))).collect())
    }

    pub fn of(&self, role_name: &str) -> Option<&str> {
        self.0.iter().find(|(role, _)| role.name() == role_name).map(|(_, link)| link.as_str())
    }
}

impl Serialize for Links {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(role, link)| (role, link)))
    }
}
