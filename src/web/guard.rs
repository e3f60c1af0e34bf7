//! The checks that every request passes, and the headers that every response carries.

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::{ApiError, App, Reach, Reply, pages};

pub const BODY_BYTES: usize = 1 << 20;

/// What needs no key: a game's token speaks for itself, and assets hold nothing of anyone's.
const OPEN: [&str; 4] = ["/g/", "/api/g/", "/assets/", "/favicon.ico"];

const HEADERS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; \
         frame-ancestors 'none'",
    ),
    // A page's address holds its token.
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

pub async fn guard(State(app): State<App>, request: Request, next: Next) -> Response {
    let path = request.uri().path().to_owned();
    let mut response = match admit(&app.reach, &request) {
        Ok(Some(signed_in)) => signed_in,
        Ok(None) => in_our_shape(next.run(request).await).await,
        Err(error) => pages::refusal(&path, error),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

pub fn host(headers: &HeaderMap) -> Reply<Authority> {
    let host = text(headers, header::HOST).and_then(|host| host.parse().ok());
    host.ok_or_else(|| ApiError::forbidden("the request names no Host"))
}

/// Lets a request through, refuses it, or answers it by trading the key in its address for a cookie.
fn admit(reach: &Reach, request: &Request) -> Reply<Option<Response>> {
    let (headers, uri) = (request.headers(), request.uri());
    let host = host(headers)?;
    if !reach.answers_to(&host) {
        return Err(ApiError::forbidden("affray does not answer to that Host; use the address that it printed"));
    }
    let own_origin = format!("http://{host}");
    if headers.get(header::ORIGIN).is_some_and(|origin| !origin.as_bytes().eq_ignore_ascii_case(own_origin.as_bytes()))
    {
        return Err(ApiError::forbidden("a page from another Origin may not use affray"));
    }

    let Some(key) = reach.key().filter(|_| !OPEN.iter().any(|open| uri.path().starts_with(open))) else {
        return Ok(None);
    };
    // Browsers share cookies between ports.
    let cookie = format!("affray-{}=", reach.port());
    if uri.path() == "/" && uri.query().and_then(|query| query.strip_prefix("key=")).is_some_and(|it| same(it, key)) {
        let cookie = format!("{cookie}{key}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Strict");
        return Ok(Some(([(header::SET_COOKIE, cookie)], Redirect::to("/")).into_response()));
    }
    let bearer = text(headers, header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
    let cookies = text(headers, header::COOKIE).unwrap_or_default().split(';');
    if cookies.filter_map(|pair| pair.trim().strip_prefix(&cookie)).chain(bearer).any(|offered| same(offered, key)) {
        return Ok(None);
    }
    Err(ApiError::forbidden("this is for the host, by the address that affray printed; players need their own link"))
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

/// Takes as long wherever the two differ.
fn same(offered: &str, key: &str) -> bool {
    offered.len() == key.len() && offered.bytes().zip(key.bytes()).fold(0, |differ, (a, b)| differ | (a ^ b)) == 0
}

/// axum's own refusals are plain text or empty. Callers should have only one shape of error to read.
async fn in_our_shape(response: Response) -> Response {
    let status = response.status();
    let plain = text(response.headers(), header::CONTENT_TYPE).is_none_or(|kind| kind.starts_with("text/plain"));
    if !(plain && status.is_client_error()) {
        return response;
    }
    let body = axum::body::to_bytes(response.into_body(), BODY_BYTES).await.unwrap_or_default();
    let message = if body.is_empty() { status.to_string().into() } else { String::from_utf8_lossy(&body) };
    ApiError::new(status, message).into_response()
}
