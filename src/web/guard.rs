//! The checks that every request passes, and the headers that every response carries.

use std::sync::Arc;

use affray_table::service::{Error, Result};
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::app::App;
use super::{Address, pages};

/// What needs no key: a game's token speaks for itself, and assets and lessons hold nothing of anyone's.
const OPEN: [&str; 6] = ["/g/", "/api/g/", "/assets/", "/favicon.ico", "/lessons", "/api/lessons"];

const HEADERS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'self'; form-action 'self'; \
         frame-ancestors 'none'",
    ),
    // A page's address holds its token.
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

pub async fn guard(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let path = request.uri().path().to_owned();
    let mut response = match admit(&app.address, &request) {
        Ok(Some(signed_in)) => signed_in,
        Ok(None) => next.run(request).await,
        Err(error) => pages::refusal(&path, error),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

pub fn host(headers: &HeaderMap) -> Result<Authority> {
    let host = text(headers, header::HOST).and_then(|host| host.parse().ok());
    host.ok_or_else(|| forbidden("the request names no Host"))
}

/// Lets a request through, refuses it, or answers it by trading the key in its address for a cookie.
fn admit(address: &Address, request: &Request) -> Result<Option<Response>> {
    let (headers, uri) = (request.headers(), request.uri());
    let host = host(headers)?;
    if !address.answers_to(&host) {
        return Err(forbidden("affray does not answer to that Host; use the address that it printed"));
    }
    let own_origin = format!("http://{host}");
    if headers.get(header::ORIGIN).is_some_and(|origin| !origin.as_bytes().eq_ignore_ascii_case(own_origin.as_bytes()))
    {
        return Err(forbidden("a page from another Origin may not use affray"));
    }

    let Some(key) = address.key.as_ref().filter(|_| !OPEN.iter().any(|open| uri.path().starts_with(open))) else {
        return Ok(None);
    };
    // Browsers share cookies between ports.
    let cookie = format!("affray-{}=", address.port);
    if uri.path() == "/" && uri.query().and_then(|query| query.strip_prefix("key=")).is_some_and(|it| same(it, key)) {
        // A strict cookie is withheld when the link is followed from a mail or a chat. A lax one goes only with
        // a visit to a page, and a visit changes nothing.
        let cookie = format!("{cookie}{key}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax");
        return Ok(Some(([(header::SET_COOKIE, cookie)], Redirect::to("/")).into_response()));
    }
    let bearer = text(headers, header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
    // Other programs on this host set cookies too, and theirs may hold any bytes.
    let cookies = headers.get_all(header::COOKIE).iter().flat_map(|all| all.as_bytes().split(|&byte| byte == b';'));
    let cookies = cookies.filter_map(|pair| str::from_utf8(pair).ok());
    if cookies.filter_map(|pair| pair.trim().strip_prefix(&cookie)).chain(bearer).any(|offered| same(offered, key)) {
        return Ok(None);
    }
    Err(forbidden("this is for the host, by the address that affray printed; players need their own link"))
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

/// Compares in constant time, so that timing gives no key away.
fn same(offered: &str, key: &str) -> bool {
    offered.len() == key.len() && offered.bytes().zip(key.bytes()).fold(0, |differ, (a, b)| differ | (a ^ b)) == 0
}

fn forbidden(message: &str) -> Error {
    Error::Forbidden(message.into())
}
