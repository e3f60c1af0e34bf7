//! What handlers take from a request: its JSON, and the seat that its token gives.

use std::any::Any;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::frame::{Links, Scene};
use super::table::{AnyTable, Staged};
use super::{ApiError, App, Reply, guard};
use crate::input::Problem;
use crate::live::{Game, Role};

/// A JSON body, whatever type it claims, so that a bare `curl -d` works.
#[derive(Debug)]
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<App> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &App) -> Reply<Self> {
        let bytes = Bytes::from_request(request, app).await.map_err(|refused| match refused.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                ApiError::new(status, format!("a request may hold at most {} bytes", guard::BODY_BYTES))
            }
            status => ApiError::new(status, refused.body_text()),
        })?;
        let value = serde_json::from_slice(&bytes);
        Ok(Self(value.map_err(|error| Problem::new(error.to_string()).about("the request"))?))
    }
}

/// A role at a table, proved by the `{token}` in the path.
#[derive(Clone, Debug)]
pub struct Seat {
    pub role: Role,
    pub(super) table: Arc<dyn AnyTable>,
    /// Only the game master has the others' links.
    pub(super) links: Option<Links>,
}

impl FromRequestParts<App> for Seat {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Reply<Self> {
        #[derive(Deserialize)]
        struct InPath {
            token: String,
        }
        let unknown = || ApiError::not_found("no game has this link; it may be mistyped, or the game removed");
        let Path(InPath { token }) = Path::from_request_parts(parts, app).await.map_err(|_| unknown())?;
        let (host, shared) = (guard::host(&parts.headers)?, app.clone());
        app.with_store(move |store| {
            let link = store.follow(&token)?.ok_or_else(unknown)?;
            let table = shared.table(&link)?;
            table.catch_up(store)?;
            let tokens = (link.role == Role::Gm).then(|| store.tokens(link.game)).transpose()?;
            let links = tokens.map(|tokens| Links::new(&shared.reach.origin_for(&host), tokens));
            Ok(Self { role: link.role, table, links })
        })
        .await
    }
}

impl Seat {
    /// The game as it stands, if it is of this kind.
    pub fn game<G: Game>(&self) -> Reply<G> {
        Ok(staged::<G>(self.table.scene())?.moment.game.clone())
    }

    /// Works something out from the present position, away from play, and once for all who share this role.
    /// A kind of game may have one such thing.
    pub async fn ponder<G: Game>(
        &self,
        app: &App,
        work: impl FnOnce(&G, Role) -> Reply<Value> + Send + 'static,
    ) -> Reply<Value> {
        let (now, role) = (staged::<G>(self.table.scene())?, self.role);
        let job = {
            let now = Arc::clone(&now);
            move || work(&now.moment.game, role)
        };
        now.frame(role).pondered.get_or_try_init(|| app.heavy.run(job)).await?.clone()
    }

    /// The JSON that tells this seat how things stand, with only the log that has changed since `seen`.
    pub(super) fn state(&self, scene: &dyn Scene, seen: Option<&dyn Scene>) -> Reply<String> {
        scene.frame(self.role).json(seen.map(|seen| seen.frame(self.role)), self.links.as_ref())
    }
}

pub(super) fn staged<G: Game>(scene: Arc<dyn Scene>) -> Reply<Arc<Staged<G>>> {
    let scene: Arc<dyn Any + Send + Sync> = scene;
    scene.downcast().map_err(|_| ApiError::not_found(format!("only a {} has that", G::KIND)))
}
