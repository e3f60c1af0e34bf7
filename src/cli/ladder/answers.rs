//! What the ladder's commands print for `--json`, where that is more than an entry or the standings.

use affray_arena_text::report::ladder::{HistoryEntry, MemberView};
use serde::Serialize;

#[derive(Serialize)]
pub struct Filled {
    #[serde(flatten)]
    pub entry: Option<HistoryEntry>,
    pub seed: u64,
}

#[derive(Serialize)]
pub struct Undone<'a> {
    /// The one that was named.
    pub undone: Option<&'a HistoryEntry>,
    /// With the rest of its season, if it ended one.
    pub entries: &'a [HistoryEntry],
}

#[derive(Serialize)]
pub struct Seats<S> {
    pub seats: Vec<S>,
}

#[derive(Serialize)]
pub struct Imported {
    pub entries: usize,
    pub monks: usize,
}

#[derive(Serialize)]
pub struct History<'a> {
    pub monk: Option<MemberView>,
    pub entries: &'a [HistoryEntry],
}

#[derive(Serialize)]
pub struct Replay<'a> {
    pub file: &'a str,
    pub lines: Vec<String>,
}

#[derive(Serialize)]
pub struct Export {
    pub file: String,
}
