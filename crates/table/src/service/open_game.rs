//! An open game. Changes take turns, and each is saved before anyone is told of it.

use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use affray_gate::Problem;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::request::RequestId;
use super::view::{AnyShown, Shown};
use super::{Error, Event, Listener, Result, Service};
use crate::live::bout::LiveBout;
use crate::live::fight::LiveFight;
use crate::live::{Game, Refusal, Role};
use crate::store::{self, Direction, GameId, Moment, Receipt, Store};

/// Past this many open games, those that nobody is using are dropped from memory.
const MOST_OPEN: usize = 64;

/// What the sender of a change was looking at.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Basis {
    pub id: RequestId,
    pub version: u32,
    pub question: Option<u64>,
}

#[derive(Debug)]
pub enum Command<Action> {
    Act(Action),
    Travel(Direction),
}

/// An open game of either kind.
pub trait AnyOpenGame: Any + Debug + Send + Sync {
    /// `None` once the game has been removed or replaced.
    fn shown(&self) -> Option<Arc<dyn AnyShown>>;

    fn close(&self);

    /// Takes up whatever another process has saved.
    fn catch_up(&self, store: &Store) -> Result<()>;

    fn change_json(
        &self,
        store: &Store,
        role: Role,
        basis: &Basis,
        command: Command<Value>,
    ) -> Result<Arc<dyn AnyShown>>;
}

impl Service {
    /// The one copy of a game that everyone shares, loaded if need be.
    pub(super) fn open_game(&self, game: GameId, kind: &str) -> Result<Arc<dyn AnyOpenGame>> {
        let open = self.open_games.lock().get(&game).cloned();
        if let Some(open) = open {
            if open.shown().is_some_and(|now| now.kind() == kind) {
                return open.catch_up(&self.store).map(|()| open);
            }
            // Another process has restored a backup, in which this id is some other game's.
            self.close_game(game);
        }
        match kind {
            LiveFight::KIND => self.load_game::<LiveFight>(game),
            LiveBout::KIND => self.load_game::<LiveBout>(game),
            _ => Err(Error::NotFound("this affray does not know that kind of game".into())),
        }
    }

    fn load_game<G: Game>(&self, game: GameId) -> Result<Arc<dyn AnyOpenGame>> {
        let now = Arc::new(Shown::<G>::new(self.store.load(game)?, None, self.salt));
        let opened = Arc::new(OpenGame {
            turn: Mutex::new(()),
            now: Mutex::new(now),
            is_closed: AtomicBool::new(false),
            listener: Arc::clone(&self.listener),
        });
        let open = {
            let mut open_games = self.open_games.lock();
            if open_games.len() >= MOST_OPEN {
                open_games.retain(|_, open| Arc::strong_count(open) > 1);
            }
            Arc::clone(open_games.entry(game).or_insert_with(|| opened.clone()))
        };
        opened.announce();
        Ok(open)
    }

    /// Drops a game from memory, and ends the streams that still follow it.
    pub(super) fn close_game(&self, game: GameId) {
        let open = self.open_games.lock().remove(&game);
        open.inspect(|open| open.close());
    }
}

pub struct OpenGame<G: Game> {
    /// Held throughout a change. Viewers need only `now`, which is never held for long.
    turn: Mutex<()>,
    now: Mutex<Arc<Shown<G>>>,
    is_closed: AtomicBool,
    listener: Listener,
}

impl<G: Game> OpenGame<G> {
    pub fn of(open: &dyn AnyOpenGame) -> Result<&Self> {
        (open as &dyn Any).downcast_ref().ok_or_else(|| Error::NotFound(format!("only a {} has that", G::KIND)))
    }

    pub fn now(&self) -> Arc<Shown<G>> {
        Arc::clone(&self.now.lock())
    }

    /// Makes a change once, and only to the game that its sender saw.
    pub fn change(
        &self,
        store: &Store,
        role: Role,
        basis: &Basis,
        command: Command<G::Action>,
    ) -> Result<Arc<Shown<G>>> {
        Self::permit(role, &command)?;
        let _turn = self.turn.lock();
        let (shown, receipt) = (self.now(), Receipt { role, id: &basis.id.0 });
        let now = &shown.moment;
        if store.has_done(now.id, receipt)? {
            return Ok(shown);
        }
        let same_question =
            matches!(command, Command::Act(_)) && basis.question.is_some() && basis.question == now.game.question();
        if basis.version != now.cursor.version && !same_question {
            return Err(store::Error::Stale.into());
        }
        let next = match command {
            Command::Act(action) if G::is_step(&action) => {
                store.append(now, receipt, &action, now.game.act(role, &action)?)?
            }
            Command::Act(action) => store.amend(now, receipt, now.game.act(role, &action)?.next)?,
            Command::Travel(direction) => {
                let at_the_end = || Error::Conflict("there is no step further that way".into());
                store.travel(now, receipt, now.cursor.moved(direction).ok_or_else(at_the_end)?)?
            }
        };
        Ok(self.show(next))
    }

    fn permit<Action>(role: Role, command: &Command<Action>) -> Result<()> {
        let may = match command {
            Command::Act(_) => role != Role::Watcher,
            Command::Travel(_) => G::UNDOABLE && role == Role::Gm,
        };
        if may { Ok(()) } else { Err(Refusal::NotAllowed.into()) }
    }

    fn show(&self, moment: Moment<G>) -> Arc<Shown<G>> {
        let before = self.now();
        let shown = Arc::new(Shown::new(moment, Some(&before), before.salt));
        *self.now.lock() = Arc::clone(&shown);
        self.announce();
        shown
    }

    fn announce(&self) {
        let Moment { id, game, .. } = &self.now().moment;
        (self.listener)(Event::Changed(*id));
        if !game.is_over() && G::ROLES.iter().any(|&role| game.is_computer(role)) {
            (self.listener)(Event::ComputerMayMove(*id));
        }
    }

    fn is_behind(&self, store: &Store) -> Result<bool> {
        let now = self.now();
        Ok(store.cursor(now.moment.id)? != now.moment.cursor)
    }
}

impl<G: Game> AnyOpenGame for OpenGame<G> {
    fn shown(&self) -> Option<Arc<dyn AnyShown>> {
        (!self.is_closed.load(Ordering::SeqCst)).then(|| self.now() as _)
    }

    fn close(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
        (self.listener)(Event::Changed(self.now().moment.id));
    }

    fn catch_up(&self, store: &Store) -> Result<()> {
        if self.is_behind(store)? {
            // It may be only a change of our own that is saved but not yet shown.
            let _turn = self.turn.lock();
            if self.is_behind(store)? {
                self.show(store.load(self.now().moment.id)?);
            }
        }
        Ok(())
    }

    fn change_json(
        &self,
        store: &Store,
        role: Role,
        basis: &Basis,
        command: Command<Value>,
    ) -> Result<Arc<dyn AnyShown>> {
        Self::permit(role, &command)?;
        let command = match command {
            Command::Act(action) => {
                Command::Act(serde_json::from_value(action).map_err(|it| Problem::new(it.to_string()).about("action"))?)
            }
            Command::Travel(direction) => Command::Travel(direction),
        };
        Ok(self.change(store, role, basis, command)?)
    }
}

// A game holds secrets, so this names it and no more.
impl<G: Game> Debug for OpenGame<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", G::KIND, self.now().moment.id)
    }
}
