//! What each role is shown of a game at one version. Each part is worked out once, and only if somebody lacks it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use serde::Serialize;
use serde_json::Value;

use super::cache::memo;
use super::state::{Bookmark, Extent, Log, LogEntry, State, Written};
use super::{Error, Result};
use crate::live::{Game, Role};
use crate::store::{Delta, Direction, Moment, Seq, Step, Store};

const PAGE_STEPS: Seq = 50;
/// A compact log stops once it has this many bytes.
const COMPACT_BYTES: usize = 50_000;

type ByRole<T> = [T; Role::ALL.len()];

/// A game at one version, whatever its kind.
pub trait AnyShown: Send + Sync {
    fn kind(&self) -> &'static str;

    fn title(&self) -> String;

    fn bookmark(&self, role: Role) -> Bookmark;

    /// What a role is sent, but for the links, which its seat adds.
    fn state(&self, role: Role, extent: Extent) -> Result<State>;

    /// A page of the log, ending just before a step.
    fn log(&self, store: &Store, role: Role, before: Seq, compact: bool) -> Result<Log>;

    fn export(&self, role: Role) -> Result<String>;
}

pub struct Shown<G: Game> {
    pub moment: Moment<G>,
    pub salt: u64,
    views: Arc<ByRole<OnceLock<Value>>>,
    /// The version before, and such views of it as anybody was sent.
    earlier: Option<(u32, Arc<ByRole<OnceLock<Value>>>)>,
    written: ByRole<OnceLock<Written>>,
    deltas: ByRole<OnceLock<Written>>,
    recent: Vec<Arc<Told>>,
    /// What undo and redo would do.
    summaries: OnceLock<[Option<String>; 2]>,
}

/// A step, and how it last read to each role.
struct Told {
    step: Arc<Step>,
    by_role: ByRole<Mutex<Option<Telling>>>,
}

/// A disclosure, and how the step read under it.
type Telling = (u64, Option<Written>);

impl Told {
    fn new(step: &Arc<Step>) -> Arc<Self> {
        Arc::new(Self { step: Arc::clone(step), by_role: Default::default() })
    }

    fn to<G: Game>(&self, game: &G, role: Role, disclosure: u64) -> Result<Option<Written>> {
        let mut last = self.by_role[role as usize].lock();
        if let Some((_, told)) = last.as_ref().filter(|last| last.0 == disclosure) {
            return Ok(told.clone());
        }
        let told = game.tell(&self.step.record::<G>()?, role).as_ref().map(write).transpose()?;
        *last = Some((disclosure, told.clone()));
        Ok(told)
    }
}

impl<G: Game> Shown<G> {
    pub fn new(moment: Moment<G>, before: Option<&Self>, salt: u64) -> Self {
        let known = |step: &Step| before?.recent.iter().find(|told| told.step.version == step.version).cloned();
        Self {
            recent: moment.recent.iter().map(|step| known(step).unwrap_or_else(|| Told::new(step))).collect(),
            moment,
            salt,
            views: Arc::default(),
            earlier: before.map(|before| (before.moment.cursor.version, Arc::clone(&before.views))),
            written: Default::default(),
            deltas: Default::default(),
            summaries: OnceLock::new(),
        }
    }

    fn view(&self, role: Role) -> Result<&Value> {
        memo(&self.views[role as usize], || serde_json::to_value(self.moment.game.view(role)).map_err(Error::internal))
    }

    /// `None` if the view at that version is no longer to hand.
    fn view_since(&self, role: Role, version: u32) -> Result<Option<Written>> {
        if version == self.moment.cursor.version {
            return write(&Delta::default()).map(Some);
        }
        let earlier = self.earlier.as_ref().filter(|earlier| earlier.0 == version);
        let Some(old) = earlier.and_then(|(_, views)| views[role as usize].get()) else { return Ok(None) };
        let delta = || write(&Delta::between(old, self.view(role)?).unwrap_or_default());
        memo(&self.deltas[role as usize], delta).cloned().map(Some)
    }

    fn summaries(&self) -> Result<&[Option<String>; 2]> {
        let Moment { game, recent, undone, .. } = &self.moment;
        let of = |step: Option<&Arc<Step>>| -> Result<_> {
            Ok(step.map(|step| step.record::<G>()).transpose()?.and_then(|record| game.summary(&record)))
        };
        memo(&self.summaries, || Ok([of(recent.last().filter(|step| step.seq > 1))?, of(undone.as_ref())?]))
    }

    /// Tells of steps that end just before `end`, working back until they run out or a compact log is full.
    fn tell(&self, role: Role, steps: &[Arc<Told>], end: Seq, compact: bool) -> Result<Log> {
        let (game, mut log, mut log_from, mut bytes) = (&self.moment.game, Vec::new(), end, 0);
        let disclosure = game.disclosure(role);
        for told in steps.iter().rev() {
            if compact && bytes >= COMPACT_BYTES {
                break;
            }
            log_from = told.step.seq;
            if let Some(told) = told.to(game, role, disclosure)? {
                bytes += told.get().len();
                log.push(LogEntry { seq: log_from, told });
            }
        }
        log.reverse();
        Ok(Log { log_from, log })
    }
}

impl<G: Game> AnyShown for Shown<G> {
    fn kind(&self) -> &'static str {
        G::KIND
    }

    fn title(&self) -> String {
        self.moment.game.title()
    }

    fn bookmark(&self, role: Role) -> Bookmark {
        let Moment { id, game, cursor, .. } = &self.moment;
        let mut hasher = DefaultHasher::new();
        (self.salt, id, role, game.disclosure(role)).hash(&mut hasher);
        Bookmark { version: cursor.version, seq: cursor.seq, disclosure: hasher.finish() }
    }

    fn state(&self, role: Role, Extent { since, compact }: Extent) -> Result<State> {
        let (Moment { game, cursor, .. }, bookmark) = (&self.moment, self.bookmark(role));
        let since = since.filter(|it| it.disclosure == bookmark.disclosure && it.version <= bookmark.version);
        // A step that had been taken by then is unchanged, and so are all before it.
        let has = |told: &Arc<Told>| since.is_some_and(|it| told.step.seq <= it.seq && told.step.version <= it.version);
        let (held, lacked) = self.recent.split_at(self.recent.partition_point(has));
        let log = self.tell(role, lacked, cursor.seq + 1, compact)?;

        let view_delta = since.filter(|_| compact).map(|it| self.view_since(role, it.version)).transpose()?.flatten();
        let whole_view = || memo(&self.written[role as usize], || write(self.view(role)?)).cloned();
        let may_undo = G::UNDOABLE && role == Role::Gm;
        let [undo_what, redo_what] = if may_undo { self.summaries()?.clone() } else { Default::default() };
        Ok(State {
            kind: G::KIND,
            role,
            title: game.title(),
            over: game.is_over(),
            version: cursor.version,
            seq: cursor.seq,
            question: game.question(),
            can_undo: may_undo && cursor.moved(Direction::Undo).is_some(),
            can_redo: may_undo && cursor.moved(Direction::Redo).is_some(),
            undo_what,
            redo_what,
            view: view_delta.is_none().then(whole_view).transpose()?,
            view_delta,
            continues: held.last().is_some_and(|told| told.step.seq + 1 == log.log_from),
            log,
            bookmark: compact.then_some(bookmark),
            links: None,
        })
    }

    fn log(&self, store: &Store, role: Role, before: Seq, compact: bool) -> Result<Log> {
        let end = before.clamp(1, self.moment.cursor.seq + 1);
        let steps = store.steps(&self.moment, end.saturating_sub(PAGE_STEPS).max(1)..end)?;
        self.tell(role, &Vec::from_iter(steps.iter().map(Told::new)), end, compact)
    }

    fn export(&self, role: Role) -> Result<String> {
        Ok(self.moment.game.export(role)?)
    }
}

fn write(value: &impl Serialize) -> Result<Written> {
    serde_json::value::to_raw_value(value).map(Arc::from).map_err(Error::internal)
}
