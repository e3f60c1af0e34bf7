//! Every use case of the table: who may, acting once, undo, and the computer's seat.
//!
//! It is synchronous, and knows nothing of sockets, threads or the clock. An adapter finds a request's [`Route`] and
//! hands it to [`Service::handle`], gives any [`Job`] to a [`Worker`], and acts on each [`Event`].

mod advice;
mod backup;
mod bestiary;
mod bout;
pub mod cache;
mod cards;
mod computer;
mod error;
mod fight;
mod games;
mod import;
mod jobs;
mod ladder;
mod lessons;
mod open_game;
mod party;
mod play;
mod post;
mod reply;
mod request;
mod review;
mod rosters;
mod routes;
mod season;
mod state;
mod surveys;
mod texts;
#[cfg(feature = "ts")]
pub mod typescript;
mod view;
mod workshop;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use open_game::AnyOpenGame;
use parking_lot::Mutex;

use crate::store::{GameId, Store};

pub use computer::{ComputerMove, ComputerTurn};
pub use error::{Error, Result};
pub use jobs::{Job, Queue, Worker};
pub use play::Follower;
pub use reply::{File, Reply};
pub use routes::Route;

/// What an adapter must act on. It is told on whichever thread made the change, so it should only take note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The game's [`Follower`]s may have news.
    Changed(GameId),
    /// [`Service::computer_turn`] may have a turn to give.
    ComputerMayMove(GameId),
}

type Listener = Arc<dyn Fn(Event) + Send + Sync>;

pub struct Service {
    store: Store,
    open_games: Mutex<HashMap<GameId, Arc<dyn AnyOpenGame>>>,
    listener: Listener,
    /// Is hashed into each bookmark, so that a player cannot work out hidden state from one.
    salt: u64,
    surveys: surveys::Surveys,
}

impl Service {
    /// Time and entropy come from the store's [`System`](crate::store::System).
    pub fn new(store: Store, listener: impl Fn(Event) + Send + Sync + 'static) -> Result<Self> {
        let (salt, surveys) = (store.random()?, surveys::Surveys::new());
        Ok(Self { salt, surveys, store, open_games: Mutex::default(), listener: Arc::new(listener) })
    }

    /// Leaves all that is saved in the store's one file.
    pub fn close(&self) -> Result<()> {
        Ok(self.store.checkpoint()?)
    }

    /// For an adapter that takes turns with others at the store's file.
    pub fn store_mut(&mut self) -> &mut Store {
        &mut self.store
    }

    /// Below 2⁵³, so that JavaScript reads it whole.
    fn new_seed(&self) -> Result<u64> {
        Ok(self.store.random()? >> 11)
    }
}

impl fmt::Debug for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Service").field("store", &self.store).finish_non_exhaustive()
    }
}
