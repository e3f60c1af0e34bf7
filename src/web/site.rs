//! The routes and the kinds of game, as each file adds its own.

use std::collections::HashMap;
use std::io;

use axum::extract::DefaultBodyLimit;
use axum::routing::{MethodRouter, post};
use axum::{Router, middleware};

use super::table::{self, Opener};
use super::{App, Reach, games, guard, pages};
use crate::live::Game;
use crate::master::Effort;
use crate::store::Store;

#[derive(Debug, Default)]
pub struct Site {
    router: Router<App>,
    kinds: HashMap<&'static str, Opener>,
}

impl Site {
    /// Hosts a kind of game: `POST /api/{KIND}s` starts one, and its links work.
    pub fn game<G: Game>(mut self) -> Self {
        self.kinds.insert(G::KIND, table::open::<G>);
        self.route(&format!("/api/{}s", G::KIND), post(games::start::<G>))
    }

    /// A route under `/api/g/{token}` must take a [`Seat`](super::Seat). Any other is the host's alone.
    pub fn route(self, path: &str, handler: MethodRouter<App>) -> Self {
        Self { router: self.router.route(path, handler), ..self }
    }

    pub(super) fn open(self, store: Store, reach: Reach, effort: Option<Effort>) -> io::Result<Router> {
        let app = App::new(store, reach, self.kinds, effort)?;
        let router = self.router.fallback(pages::not_found).layer(DefaultBodyLimit::max(guard::BODY_BYTES));
        Ok(router.layer(middleware::from_fn_with_state(app.clone(), guard::guard)).with_state(app))
    }
}
