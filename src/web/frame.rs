//! What one role is shown of a game at one version. It is built once, however many are watching.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use tokio::sync::OnceCell;

use super::{ApiError, Reply};
use crate::live::{Game, Role};
use crate::store::{Direction, Moment, Seq, Store};

/// A game at one version, whatever its kind.
pub trait Scene: Any + Debug + Send + Sync {
    fn frame(&self, role: Role) -> &Frame;

    /// A page of the log, ending just before a step.
    fn log(&self, store: &Store, role: Role, before: Seq) -> Reply<Log>;

    fn export(&self, role: Role) -> Reply<String>;
}

#[derive(Debug)]
pub struct Frame {
    pub standing: Standing,
    recent: Log,
    pub pondered: OnceCell<Reply<Value>>,
}

#[derive(Debug, Serialize)]
pub struct Standing {
    pub kind: &'static str,
    role: Role,
    pub title: String,
    over: bool,
    version: u32,
    seq: Seq,
    question: Option<u64>,
    can_undo: bool,
    can_redo: bool,
    view: Box<RawValue>,
}

/// The steps from `log_from` on, without those of which the role may know nothing.
#[derive(Debug, Serialize)]
pub struct Log {
    log_from: Seq,
    log: Vec<Entry>,
}

#[derive(Debug, Serialize)]
struct Entry {
    seq: Seq,
    told: Box<RawValue>,
}

impl Log {
    pub fn new<G: Game>(game: &G, role: Role, from: Seq, records: &[Arc<G::Record>]) -> Self {
        let told = |(seq, record): (Seq, &Arc<G::Record>)| Some(Entry { seq, told: raw(&game.tell(record, role)?) });
        Self { log_from: from, log: (from..).zip(records).filter_map(told).collect() }
    }

    fn told(&self, seq: Seq) -> Option<&str> {
        self.log.iter().find(|entry| entry.seq == seq).map(|entry| entry.told.get())
    }
}

impl Frame {
    pub fn new<G: Game>(Moment { game, cursor, recent, .. }: &Moment<G>, role: Role) -> Self {
        let can = |direction| G::UNDOABLE && role == Role::Gm && cursor.moved(direction).is_some();
        let standing = Standing {
            kind: G::KIND,
            role,
            title: game.title(),
            over: game.is_over(),
            version: cursor.version,
            seq: cursor.seq,
            question: game.question(),
            can_undo: can(Direction::Undo),
            can_redo: can(Direction::Redo),
            view: raw(&game.view(role)),
        };
        Self { standing, recent: Log::new(game, role, cursor.recent().start, recent), pondered: OnceCell::new() }
    }

    pub fn json(&self, seen: Option<&Self>, links: Option<&Links>) -> Reply<String> {
        #[derive(Serialize)]
        struct State<'a> {
            #[serde(flatten)]
            standing: &'a Standing,
            log_from: Seq,
            log: &'a [Entry],
            #[serde(skip_serializing_if = "Option::is_none")]
            links: Option<&'a Links>,
        }
        let log_from = seen.map_or(self.recent.log_from, |seen| self.first_news(seen));
        let log = &self.recent.log[self.recent.log.partition_point(|entry| entry.seq < log_from)..];
        serde_json::to_string(&State { standing: &self.standing, log_from, log, links }).map_err(ApiError::internal)
    }

    /// The first step that reads otherwise than it did. An undo or a reveal can change an old one.
    fn first_news(&self, seen: &Self) -> Seq {
        let known = seen.recent.log_from..=seen.standing.seq;
        let is_news = |&seq: &Seq| !known.contains(&seq) || self.recent.told(seq) != seen.recent.told(seq);
        (self.recent.log_from..=self.standing.seq).find(is_news).unwrap_or(self.standing.seq + 1)
    }
}

fn raw(value: &Value) -> Box<RawValue> {
    // Writing a `Value` cannot fail.
    to_raw_value(value).unwrap_or_default()
}

/// Each role's address.
#[derive(Clone, Debug)]
pub struct Links(Vec<(Role, String)>);

impl Links {
    pub fn new(origin: &str, tokens: Vec<(Role, String)>) -> Self {
        Self(tokens.into_iter().map(|(role, token)| (role, format!("{origin}/g/{token}"))).collect())
    }

    pub fn get(&self, wanted: Role) -> Option<&str> {
        self.0.iter().find(|(role, _)| *role == wanted).map(|(_, link)| link.as_str())
    }
}

impl Serialize for Links {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(role, link)| (role, link)))
    }
}
