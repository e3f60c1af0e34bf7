//! The pages, which are static files compiled in from `assets/`.

use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use rust_embed::Embed;

use super::{ApiError, Reply, Seat, Site};
use crate::live::Role;

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

const PAGES: [(&str, &str); 7] = [
    ("/", "index.html"),
    ("/new/fight", "new-fight.html"),
    ("/new/bout", "new-bout.html"),
    ("/ladder", "ladder.html"),
    ("/tools", "tools.html"),
    ("/cards", "cards.html"),
    ("/favicon.ico", "icon.svg"),
];

pub fn add(site: Site) -> Site {
    let site =
        PAGES.into_iter().fold(site, |site, (path, name)| site.route(path, get(move || async move { file(name) })));
    site.route("/g/{token}", get(game)).route("/assets/{*name}", get(asset))
}

async fn game(seat: Reply<Seat>) -> Response {
    let page = seat.and_then(|seat| match (seat.table.scene().frame(seat.role).standing.kind, seat.role) {
        ("fight", Role::Watcher) => file("watch.html"),
        (kind, _) => file(&format!("{kind}.html")),
    });
    page.unwrap_or_else(apology)
}

/// A browser keeps its copy, but asks each time whether it is still good.
async fn asset(Path(name): Path<String>, headers: HeaderMap) -> Reply<Response> {
    let hash = Assets::get(&name).ok_or_else(nothing_here)?.metadata.sha256_hash();
    let tag = format!("\"{}\"", hash[..12].iter().map(|byte| format!("{byte:02x}")).collect::<String>());
    let unchanged = headers.get(IF_NONE_MATCH).is_some_and(|held| *held == tag);
    let response = if unchanged { StatusCode::NOT_MODIFIED.into_response() } else { file(&name)? };
    Ok(([(ETAG, tag.as_str()), (CACHE_CONTROL, "no-cache")], response).into_response())
}

fn file(name: &str) -> Reply<Response> {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    Ok(([(CONTENT_TYPE, kind)], Assets::get(name).ok_or_else(nothing_here)?.data).into_response())
}

pub async fn not_found(uri: Uri) -> Response {
    refusal(uri.path(), nothing_here())
}

fn nothing_here() -> ApiError {
    ApiError::not_found("there is nothing at this address")
}

/// JSON for a program, and a page for a person.
pub fn refusal(path: &str, error: ApiError) -> Response {
    if path.starts_with("/api/") { error.into_response() } else { apology(error) }
}

fn apology(error: ApiError) -> Response {
    let message = error.message.replace('&', "&amp;").replace('<', "&lt;");
    (error.status, Html(include_str!("../../assets/sorry.html").replace("{message}", &message))).into_response()
}
