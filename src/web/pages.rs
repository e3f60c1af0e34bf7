//! The pages, which are static files compiled in from `assets/` and `docs/`.

use std::sync::Arc;

use affray_table::service::{Error, Result};
use axum::Router;
use axum::extract::{Path, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use rust_embed::{Embed, EmbeddedFile};

use super::api;
use super::app::App;
use super::sharing::Use;

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

/// The manual's Markdown and pictures, which are served as if they were in `assets/docs/`.
#[derive(Embed)]
#[folder = "docs"]
struct Docs;

pub fn add(mut router: Router<Arc<App>>) -> Router<Arc<App>> {
    for (path, name) in Assets::iter().filter_map(|name| Some((path_of(&name)?, name))) {
        // The home page links to files, because the static site has nothing else.
        let redirect = Redirect::to(&path);
        router = router.route(&format!("/{name}"), get(async || redirect));
        router = router.route(&path, get(async move || file(&name).map_err(api::refusal)));
    }
    let assets = async |Path(name): Path<String>, headers| asset(&name, &headers).map_err(api::refusal);
    router.route("/g/{token}", get(game)).route("/assets/{*name}", get(assets))
}

/// Where a file has an address of its own: `NAME.html` is at `/NAME`, but for these few.
fn path_of(name: &str) -> Option<String> {
    match name {
        "index.html" => Some("/".into()),
        "new-fight.html" => Some("/new/fight".into()),
        "new-bout.html" => Some("/new/bout".into()),
        "icon.svg" => Some("/favicon.ico".into()),
        // These are shown for a game's link, or in place of a page that is refused.
        "fight.html" | "watch.html" | "bout.html" | "sorry.html" => None,
        _ => name.strip_suffix(".html").map(|page| format!("/{page}")),
    }
}

fn embedded(name: &str) -> Result<EmbeddedFile> {
    name.strip_prefix("docs/").map_or_else(|| Assets::get(name), Docs::get).ok_or_else(Error::no_such_address)
}

async fn game(State(app): State<Arc<App>>, uri: Uri) -> Response {
    let token = uri.path().trim_start_matches("/g/").to_owned();
    let _turn = app.turns.take((token.clone(), Use::Read)).await;
    let page = app.call(move |app| app.service.page_of(&token)).await;
    page.and_then(|page| file(&format!("{page}.html"))).unwrap_or_else(apology)
}

/// A browser keeps its copy, but asks each time whether it is still good.
fn asset(name: &str, headers: &HeaderMap) -> Result<Response> {
    let hash = embedded(name)?.metadata.sha256_hash();
    let tag = format!("\"{}\"", hash[..12].iter().map(|byte| format!("{byte:02x}")).collect::<String>());
    let unchanged = headers.get(IF_NONE_MATCH).is_some_and(|held| *held == tag);
    let response = if unchanged { StatusCode::NOT_MODIFIED.into_response() } else { file(name)? };
    Ok(([(ETAG, tag.as_str()), (CACHE_CONTROL, "no-cache")], response).into_response())
}

fn file(name: &str) -> Result<Response> {
    let kind = match name.rsplit('.').next() {
        Some("html") => return Ok(page(&String::from_utf8_lossy(&embedded(name)?.data)).into_response()),
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("md") => "text/markdown; charset=utf-8",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    Ok(([(CONTENT_TYPE, kind)], embedded(name)?.data).into_response())
}

/// A page's addresses are relative to the assets, wherever the page itself is shown.
fn page(html: &str) -> Html<String> {
    Html(html.replacen("<head>", r#"<head><base href="/assets/" />"#, 1))
}

pub async fn not_found(uri: Uri) -> Response {
    refusal(uri.path(), Error::no_such_address())
}

/// JSON for a program, and a page for a person.
pub fn refusal(path: &str, error: Error) -> Response {
    if path.starts_with("/api/") { api::refusal(error) } else { apology(error) }
}

fn apology(error: Error) -> Response {
    let message = error.to_string().replace('&', "&amp;").replace('<', "&lt;");
    (api::status(&error), page(&include_str!("../../assets/sorry.html").replace("{message}", &message))).into_response()
}
