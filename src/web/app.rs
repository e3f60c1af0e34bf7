//! What every request shares: the store, and the tables that are open.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Semaphore;

use super::advice::Adviser;
use super::computer::{self, Thinker};
use super::heavy::Heavy;
use super::table::{AnyTable, Opener};
use super::{ApiError, Reach, Reply, events};
use crate::master::Effort;
use crate::store::{GameId, Link, Store};

/// Past this many open tables, those that nobody is at are put away.
const OPEN_TABLES: usize = 64;

#[derive(Clone, Debug)]
pub struct App {
    pub reach: Arc<Reach>,
    pub heavy: Arc<Heavy>,
    pub(super) thinker: Arc<Thinker>,
    pub(super) adviser: Arc<Adviser>,
    pub(super) viewers: Arc<Semaphore>,
    store: Arc<Store>,
    kinds: Arc<HashMap<&'static str, Opener>>,
    tables: Arc<Mutex<HashMap<GameId, Arc<dyn AnyTable>>>>,
}

impl App {
    pub(super) fn new(
        store: Store,
        reach: Reach,
        kinds: HashMap<&'static str, Opener>,
        effort: Option<Effort>,
    ) -> io::Result<Self> {
        Ok(Self {
            reach: Arc::new(reach),
            heavy: Arc::new(Heavy::new()?),
            thinker: Arc::new(Thinker::new(effort.unwrap_or(Effort::FULL))?),
            adviser: Arc::new(Adviser::new(effort.unwrap_or(Effort::ADVICE))?),
            viewers: Arc::new(Semaphore::new(events::VIEWERS)),
            store: Arc::new(store),
            kinds: Arc::new(kinds),
            tables: Arc::default(),
        })
    }

    /// Runs work that may wait for the disk. Once begun it finishes, even if the caller hangs up.
    pub async fn with_store<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let store = Arc::clone(&self.store);
        tokio::task::spawn_blocking(move || work(&store)).await.map_err(ApiError::internal)?
    }

    /// The one table at which a game is played, opened if need be.
    pub(super) fn table(&self, link: &Link) -> Reply<Arc<dyn AnyTable>> {
        if let Some(table) = self.tables().get(&link.game) {
            return Ok(Arc::clone(table));
        }
        let open = self.kinds.get(link.kind.as_str());
        let open = open.ok_or_else(|| ApiError::not_found("this affray does not know that kind of game"))?;
        let opened = open(&self.store, link.game)?;
        let mut tables = self.tables();
        if tables.len() >= OPEN_TABLES {
            tables.retain(|_, table| Arc::strong_count(table) > 1);
        }
        let table = tables.entry(link.game).or_insert_with(|| {
            computer::sit_at(&opened, self);
            opened
        });
        Ok(Arc::clone(table))
    }

    /// Sends away whoever is still watching a game that has been removed.
    pub(super) fn clear_table(&self, game: GameId) {
        if let Some(table) = self.tables().remove(&game) {
            table.close();
        }
    }

    fn tables(&self) -> MutexGuard<'_, HashMap<GameId, Arc<dyn AnyTable>>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
