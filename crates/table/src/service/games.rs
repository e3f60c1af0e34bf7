//! Starting, listing and removing games.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::reply::Done;
use super::request::{Once, RequestId};
use super::state::Links;
use super::{Result, Service};
use crate::live::Game;
use crate::store::{self, GameId, Summary};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Started {
    id: GameId,
    links: Links,
    warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct GameList {
    games: Vec<ListedGame>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct ListedGame {
    id: GameId,
    kind: String,
    title: String,
    over: bool,
    /// In seconds since 1970.
    updated: i64,
    links: Links,
    /// In a bout by link.
    whose_move: Option<String>,
}

impl Service {
    pub(super) fn start<G: Game>(&self, Once { id, body }: Once<G::Setup>) -> Result<Started> {
        let first = G::create(body, self.new_seed()?)?;
        let started = self.started(self.once(G::KIND, id, || Ok(self.store.start(&first)?))?)?;
        Ok(Started { warnings: G::warnings(&first.record).to_vec(), ..started })
    }

    /// A repeated request may find that its game has since been removed.
    pub(super) fn started(&self, id: GameId) -> Result<Started> {
        let tokens = Some(self.store.tokens(id)?).filter(|tokens| !tokens.is_empty()).ok_or(store::Error::Missing)?;
        Ok(Started { id, links: Links::new("", tokens), warnings: Vec::new() })
    }

    /// Makes a change to the store, unless this request has made it already. Either way, gives its answer.
    pub(super) fn once<T: Serialize + DeserializeOwned>(
        &self,
        subject: &str,
        id: Option<RequestId>,
        change: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.store.once(subject, id.map(|id| id.0).as_deref(), change)
    }

    pub(super) fn games(&self) -> Result<GameList> {
        let by_link = self.store.bouts_by_link()?;
        let listed = |Summary { id, kind, title, is_over, updated, tokens }| ListedGame {
            id,
            kind,
            title,
            over: is_over,
            updated,
            links: Links::new("", tokens),
            whose_move: by_link.iter().find(|bout| bout.0 == id).and_then(|bout| bout.1.whose_move()),
        };
        Ok(GameList { games: self.store.games()?.into_iter().map(listed).collect() })
    }

    pub(super) fn remove_game(&self, game: GameId) -> Result<Done> {
        self.store.remove(game)?;
        self.close_game(game);
        Ok(Done {})
    }
}
