//! The host's routes for starting, listing and removing games.

use axum::Json;
use axum::extract::{Path, State};
use axum::routing::{delete, get};
use serde_json::{Value, json};

use super::frame::Links;
use super::{ApiError, App, Body, Reply, Site};
use crate::input::Problem;
use crate::live::Game;
use crate::store::{GameId, Summary};

pub fn add(site: Site) -> Site {
    site.route("/api/games", get(list)).route("/api/games/{id}", delete(remove))
}

pub async fn start<G: Game>(State(app): State<App>, Body(setup): Body<Value>) -> Reply<Json<Value>> {
    app.with_store(move |store| {
        let setup = serde_json::from_value(setup);
        let setup = setup.map_err(|error| Problem::new(error.to_string()).about("the request"))?;
        // Below 2⁵³, so that JavaScript reads it whole.
        let seed = getrandom::u64().map_err(ApiError::internal)? >> 11;
        let id = store.start(&G::create(setup, seed)?)?;
        Ok(Json(json!({ "id": id, "links": Links::new("", store.tokens(id)?) })))
    })
    .await
}

async fn list(State(app): State<App>) -> Reply<Json<Value>> {
    let entry = |Summary { id, kind, title, is_over, updated, tokens }| {
        let links = Links::new("", tokens);
        json!({ "id": id, "kind": kind, "title": title, "over": is_over, "updated": updated, "links": links })
    };
    let games = app.with_store(|store| Ok(store.games()?)).await?;
    Ok(Json(json!({ "games": games.into_iter().map(entry).collect::<Vec<_>>() })))
}

async fn remove(State(app): State<App>, Path(id): Path<GameId>) -> Reply<Json<Value>> {
    let shared = app.clone();
    app.with_store(move |store| {
        store.remove(id)?;
        shared.clear_table(id);
        Ok(Json(json!({})))
    })
    .await
}
