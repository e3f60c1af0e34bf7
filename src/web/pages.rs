//! The pages, which are static files compiled in from `assets/`.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use rust_embed::Embed;

use super::api;
use super::app::App;
use super::sharing::Use;
use crate::service::{Error, Result};

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

const PAGES: &[(&str, &str)] = &[
    ("/", "index.html"),
    ("/new/fight", "new-fight.html"),
    ("/new/bout", "new-bout.html"),
    ("/ladder", "ladder.html"),
    ("/tools", "tools.html"),
    ("/workshop", "workshop.html"),
    ("/bestiary", "bestiary.html"),
    ("/cards", "cards.html"),
    ("/favicon.ico", "icon.svg"),
];

pub fn add(router: Router<Arc<App>>) -> Router<Arc<App>> {
    let add = |router: Router<_>, (path, name)| router.route(path, get(move || async move { file(name) }));
    PAGES.iter().copied().fold(router, add).route("/g/{token}", get(game)).route("/assets/{*name}", get(asset))
}

async fn game(State(app): State<Arc<App>>, uri: Uri) -> Response {
    let token = uri.path().trim_start_matches("/g/").to_owned();
    let _turn = app.turns.take((token.clone(), Use::Read)).await;
    let page = app.call(move |app| app.service.page_of(&token)).await;
    page.and_then(|page| file(&format!("{page}.html"))).unwrap_or_else(apology)
}

/// A browser keeps its copy, but asks each time whether it is still good.
async fn asset(Path(name): Path<String>, headers: HeaderMap) -> Result<Response> {
    let hash = Assets::get(&name).ok_or_else(Error::no_such_address)?.metadata.sha256_hash();
    let tag = format!("\"{}\"", hash[..12].iter().map(|byte| format!("{byte:02x}")).collect::<String>());
    let unchanged = headers.get(IF_NONE_MATCH).is_some_and(|held| *held == tag);
    let response = if unchanged { StatusCode::NOT_MODIFIED.into_response() } else { file(&name)? };
    Ok(([(ETAG, tag.as_str()), (CACHE_CONTROL, "no-cache")], response).into_response())
}

fn file(name: &str) -> Result<Response> {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    Ok(([(CONTENT_TYPE, kind)], Assets::get(name).ok_or_else(Error::no_such_address)?.data).into_response())
}

pub async fn not_found(uri: Uri) -> Response {
    refusal(uri.path(), Error::no_such_address())
}

/// JSON for a program, and a page for a person.
pub fn refusal(path: &str, error: Error) -> Response {
    if path.starts_with("/api/") { error.into_response() } else { apology(error) }
}

fn apology(error: Error) -> Response {
    let message = error.to_string().replace('&', "&amp;").replace('<', "&lt;");
    (api::status(&error), Html(include_str!("../../assets/sorry.html").replace("{message}", &message))).into_response()
}
