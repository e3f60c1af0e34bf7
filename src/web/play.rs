//! What a game's token opens, for any kind of game.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get, post};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;

use super::frame::Log;
use super::table::Request;
use super::{ApiError, App, Body, Reply, Seat, Site, events};
use crate::live::{Refusal, Role};
use crate::store::{Direction, Seq};

pub fn add(site: Site) -> Site {
    site.route("/api/g/{token}", get(state))
        .route("/api/g/{token}/events", get(events::events))
        .route("/api/g/{token}/log", get(log))
        .route("/api/g/{token}/actions", change(None))
        .route("/api/g/{token}/undo", change(Some(Direction::Undo)))
        .route("/api/g/{token}/redo", change(Some(Direction::Redo)))
        .route("/api/g/{token}/export", get(export))
        .route("/api/g/{token}/qr/{role}", get(qr))
}

fn json(text: String) -> impl IntoResponse {
    ([(CONTENT_TYPE, "application/json")], text)
}

async fn state(seat: Seat) -> Reply<impl IntoResponse> {
    seat.state(&*seat.table.scene(), None).map(json)
}

fn change(direction: Option<Direction>) -> MethodRouter<App> {
    post(move |State(app): State<App>, seat: Seat, Body(request): Body<Request>| async move {
        app.with_store(move |store| seat.state(&*seat.table.change(store, seat.role, request, direction)?, None))
            .await
            .map(json)
    })
}

#[derive(Debug, Deserialize)]
struct Page {
    before: Option<Seq>,
}

async fn log(State(app): State<App>, seat: Seat, Query(page): Query<Page>) -> Reply<Json<Log>> {
    let before = page.before.unwrap_or(Seq::MAX);
    app.with_store(move |store| seat.table.scene().log(store, seat.role, before)).await.map(Json)
}

async fn export(seat: Seat) -> Reply<impl IntoResponse> {
    let scene = seat.table.scene();
    let standing = &scene.frame(seat.role).standing;
    let words = standing.title.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = [standing.kind].into_iter().chain(words.take(8)).collect::<Vec<_>>().join("-").to_lowercase();
    let headers = [
        (CONTENT_TYPE, "application/toml; charset=utf-8".to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.toml\"")),
    ];
    Ok((headers, scene.export(seat.role)?))
}

async fn qr(seat: Seat, Path((_, role)): Path<(String, Role)>) -> Reply<impl IntoResponse> {
    let links = seat.links.ok_or(Refusal::NotAllowed)?;
    let link = links.get(role).ok_or_else(|| ApiError::not_found("this game has no such role"))?;
    let picture = QrCode::new(link).map_err(ApiError::internal)?.render::<svg::Color<'_>>().build();
    Ok(([(CONTENT_TYPE, "image/svg+xml")], picture))
}
