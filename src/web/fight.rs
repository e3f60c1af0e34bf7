//! The routes that only fights have.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{ApiError, App, Body, Reply, Seat, Site, import};
use crate::input::Faults;
use crate::live::fight::{LiveFight, tools};
use crate::live::{Refusal, Role};

pub fn add(site: Site) -> Site {
    import::add(site)
        .game::<LiveFight>()
        .route("/api/g/{token}/odds", get(odds))
        .route("/api/g/{token}/export/present", get(present))
        .route("/api/g/{token}/roster", get(roster))
        .route("/api/tools/choices", get(async || Json(tools::choices())))
        .route("/api/tools/hit", post(|Body(hit)| answer(move || tools::Hit::work_out(&hit))))
        .route("/api/tools/grapple", post(|Body(grapple)| answer(move || tools::Grapple::work_out(&grapple))))
        .route("/api/tools/draft", post(|Body(outline)| answer(move || tools::draft(outline))))
        .route("/api/tools/encounter", post(|Body(setup)| answer(move || tools::encounter(&setup))))
        .route("/api/tools/upload", post(|file: Bytes| answer(move || tools::upload(&file))))
}

/// A long file takes a while to read, so it is kept off the threads that serve play.
async fn answer(work: impl FnOnce() -> Result<Value, Faults> + Send + 'static) -> Reply<Json<Value>> {
    Ok(Json(tokio::task::spawn_blocking(work).await.map_err(ApiError::internal)??))
}

/// All that is behind the game master's screen: even the odds would betray a hidden figure.
fn behind_screen(seat: &Seat) -> Reply<LiveFight> {
    let fight = seat.game()?;
    if seat.role == Role::Gm { Ok(fight) } else { Err(Refusal::NotAllowed.into()) }
}

async fn odds(State(app): State<App>, seat: Seat) -> Reply<Json<Value>> {
    behind_screen(&seat)?;
    seat.ponder(&app, |fight: &LiveFight, _| Ok(fight.odds())).await.map(Json)
}

async fn present(seat: Seat) -> Reply<impl IntoResponse> {
    let headers = [
        (CONTENT_TYPE, "application/toml; charset=utf-8"),
        (CONTENT_DISPOSITION, "attachment; filename=\"fight-as-it-stands.toml\""),
    ];
    Ok((headers, behind_screen(&seat)?.export_present()?))
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Which {
    side: String,
}

async fn roster(seat: Seat, Query(which): Query<Which>) -> Reply<Json<Value>> {
    Ok(Json(json!({ "combatants": behind_screen(&seat)?.roster(&which.side)? })))
}
