//! The host's routes for rosters.

use axum::Json;
use axum::extract::{Path, State};
use axum::routing::{get, put};
use serde_json::{Map, Value, json};

use super::{ApiError, App, Body, Reply, Site};
use crate::input::Problem;
use crate::store::Roster;

const NAME_CHARS: usize = 100;

pub fn add(site: Site) -> Site {
    site.route("/api/rosters", get(list)).route("/api/rosters/{name}", put(save).delete(remove))
}

async fn list(State(app): State<App>) -> Reply<Json<Value>> {
    app.with_store(|store| Ok(Json(json!({ "rosters": store.rosters()? })))).await
}

async fn save(
    State(app): State<App>,
    Path(name): Path<String>,
    Body(combatants): Body<Vec<Map<String, Value>>>,
) -> Reply<Json<Roster>> {
    if name.trim().is_empty() || name.chars().count() > NAME_CHARS || name.contains(char::is_control) {
        return Err(Problem::new(format!("a roster's name is one line of 1 to {NAME_CHARS} characters")).into());
    }
    let roster = Roster { name, combatants };
    app.with_store(move |store| Ok(store.save_roster(&roster).map(|()| Json(roster))?)).await
}

async fn remove(State(app): State<App>, Path(name): Path<String>) -> Reply<Json<Value>> {
    let removed = app.with_store(move |store| Ok(store.remove_roster(&name)?)).await?;
    if removed { Ok(Json(json!({}))) } else { Err(ApiError::not_found("there is no roster of that name")) }
}
