//! An open game. Changes take turns, and each is saved before anyone is told of it.

use std::fmt::{self, Debug};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::watch;

use super::frame::{Frame, Log, Scene};
use super::{ApiError, Reply};
use crate::input::Problem;
use crate::live::{Game, Refusal, Role};
use crate::store::{self, Direction, GameId, Moment, Receipt, Seq, Store};

const LOG_PAGE: Seq = 50;
const ID_BYTES: usize = 100;

pub type Opener = fn(&Store, GameId) -> Reply<Arc<dyn AnyTable>>;

/// A request to change a game, and what its sender was looking at.
#[derive(Debug, Deserialize)]
pub struct Request {
    pub id: String,
    pub version: u32,
    pub question: Option<u64>,
    #[serde(default)]
    pub action: Value,
}

/// A table, whatever is played at it.
pub trait AnyTable: Debug + Send + Sync {
    fn scene(&self) -> Arc<dyn Scene>;

    /// Changes with the scene, and holds `false` once the game is removed.
    fn subscribe(&self) -> watch::Receiver<bool>;

    fn close(&self);

    /// Takes up whatever another process has saved.
    fn catch_up(&self, store: &Store) -> Reply<()>;

    /// Undoes or redoes if given a direction, and otherwise takes the request's action.
    fn change(
        &self,
        store: &Store,
        role: Role,
        request: Request,
        direction: Option<Direction>,
    ) -> Reply<Arc<dyn Scene>>;
}

pub fn open<G: Game>(store: &Store, id: GameId) -> Reply<Arc<dyn AnyTable>> {
    let now = Mutex::new(Staged::new(store.load::<G>(id)?));
    Ok(Arc::new(Table { turn: Mutex::new(()), now, is_open: watch::Sender::new(true) }))
}

struct Table<G: Game> {
    /// Held throughout a change. Viewers need only `now`, which is never held for long.
    turn: Mutex<()>,
    now: Mutex<Arc<Staged<G>>>,
    is_open: watch::Sender<bool>,
}

impl<G: Game> Table<G> {
    fn now(&self) -> Arc<Staged<G>> {
        Arc::clone(&lock(&self.now))
    }

    fn show(&self, moment: Moment<G>) -> Arc<Staged<G>> {
        let staged = Staged::new(moment);
        *lock(&self.now) = Arc::clone(&staged);
        self.is_open.send_modify(|_| ());
        staged
    }

    fn is_behind(&self, store: &Store) -> Reply<bool> {
        let now = self.now();
        Ok(store.cursor(now.moment.id)? != now.moment.cursor)
    }
}

impl<G: Game> AnyTable for Table<G> {
    fn scene(&self) -> Arc<dyn Scene> {
        self.now()
    }

    fn subscribe(&self) -> watch::Receiver<bool> {
        self.is_open.subscribe()
    }

    fn close(&self) {
        self.is_open.send_replace(false);
    }

    fn catch_up(&self, store: &Store) -> Reply<()> {
        if self.is_behind(store)? {
            // It may be only a change of our own that is saved but not yet shown.
            let _turn = lock(&self.turn);
            if self.is_behind(store)? {
                self.show(store.load(self.now().moment.id)?);
            }
        }
        Ok(())
    }

    fn change(
        &self,
        store: &Store,
        role: Role,
        request: Request,
        direction: Option<Direction>,
    ) -> Reply<Arc<dyn Scene>> {
        if role == Role::Watcher || direction.is_some() && !(G::UNDOABLE && role == Role::Gm) {
            return Err(Refusal::NotAllowed.into());
        }
        if !(1..=ID_BYTES).contains(&request.id.len()) {
            return Err(Problem::new(format!("id: it must hold from 1 to {ID_BYTES} characters")).into());
        }
        let _turn = lock(&self.turn);
        let (staged, receipt) = (self.now(), Receipt { role, id: &request.id });
        let now = &staged.moment;
        if store.has_done(now.id, receipt)? {
            return Ok(staged);
        }
        let same_question =
            direction.is_none() && request.question.is_some() && request.question == now.game.question();
        if request.version != now.cursor.version && !same_question {
            return Err(store::Error::Stale.into());
        }
        let next = if let Some(direction) = direction {
            let at_the_end = || ApiError::new(StatusCode::CONFLICT, "there is no step further that way");
            store.travel(now, receipt, now.cursor.moved(direction).ok_or_else(at_the_end)?)?
        } else {
            let action = serde_json::from_value(request.action);
            let action = action.map_err(|error| Problem::new(error.to_string()).about("action"))?;
            store.append(now, receipt, &action, now.game.act(role, &action)?)?
        };
        Ok(self.show(next))
    }
}

/// A moment, and each role's frame once somebody has asked for it.
pub struct Staged<G: Game> {
    pub moment: Moment<G>,
    frames: [OnceLock<Frame>; Role::ALL.len()],
}

impl<G: Game> Staged<G> {
    fn new(moment: Moment<G>) -> Arc<Self> {
        Arc::new(Self { moment, frames: Default::default() })
    }
}

impl<G: Game> Scene for Staged<G> {
    fn frame(&self, role: Role) -> &Frame {
        self.frames[role as usize].get_or_init(|| Frame::new(&self.moment, role))
    }

    fn log(&self, store: &Store, role: Role, before: Seq) -> Reply<Log> {
        let end = before.clamp(1, self.moment.cursor.seq + 1);
        let from = end.saturating_sub(LOG_PAGE).max(1);
        Ok(Log::new(&self.moment.game, role, from, &store.records::<G>(self.moment.id, from..end)?))
    }

    fn export(&self, role: Role) -> Reply<String> {
        Ok(self.moment.game.export(role)?)
    }
}

/// What these locks guard is replaced whole, so a panic cannot leave it half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

// A game holds secrets, so these name it and no more.
impl<G: Game> Debug for Staged<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} at version {}", G::KIND, self.moment.id, self.moment.cursor.version)
    }
}

impl<G: Game> Debug for Table<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.now().fmt(f)
    }
}
