//! Carrying a request to the service, and its reply back.

use std::sync::Arc;
use std::time::Duration;

use affray_gate::Problem;
use affray_table::service::{Error, File, Reply, Result, Route};
use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::header::{ALLOW, CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;

use super::app::App;
use super::connections::Connection;
use super::sharing::{Turn, Use};
use super::{events, guard};

/// How long a sender may pause in the middle of a body.
const PATIENCE: Duration = Duration::from_secs(30);
/// A reply of this many bytes keeps its link's turn until it is sent, so that unread ones cannot pile up.
const LARGE: usize = 1 << 20;

pub async fn answer(State(app): State<Arc<App>>, request: Request) -> Response {
    carry(app, request).await.unwrap_or_else(refusal)
}

async fn carry(app: Arc<App>, request: Request) -> Result<Response> {
    let (head, body) = request.into_parts();
    let method = if head.method == Method::HEAD { Method::GET } else { head.method };
    let route = Route::find(method.as_str(), head.uri.path_and_query().map_or("", |it| it.as_str()))?;
    let (host, body) = (guard::host(&head.headers)?, read(body, route.body_limit()).await?);
    let busy = head.extensions.get::<Connection>().map(Connection::busy);

    let token = route.token().map(str::to_owned);
    let crowded = || Error::Busy("too many requests by this link are waiting; try again".into());
    let _place = token.as_ref().map(|token| app.requests.take(token).ok_or_else(crowded)).transpose()?;
    let take_turn = async |kind| Some(app.turns.take((token.clone()?, kind)).await);

    let kind = match method {
        Method::GET if route.is_history() => Use::History,
        Method::GET => Use::Read,
        _ => Use::Change,
    };
    // The work holds the link's turn, because it carries on even if the caller hangs up.
    let turn = take_turn(kind).await;
    let handle = move |app: &App| Ok((app.service.handle(route, body, &app.address.origin_for(&host))?, turn));
    Ok(match app.call(handle).await? {
        (Reply::Json(text), turn) => json(paced(text.into(), turn)),
        (Reply::File(File { name, media_type, bytes }), turn) => {
            let name = name.map(|name| [(CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))]);
            ([(CONTENT_TYPE, media_type)], name, paced(bytes, turn)).into_response()
        }
        (Reply::Job(job), turn) => {
            drop(turn);
            let _turn = take_turn(Use::Job).await;
            json(app.work_out(job).await?.into())
        }
        (Reply::Stream(follower), _) => events::stream(&app, token.clone().unwrap_or_default(), follower, busy)?,
    })
}

async fn read(body: Body, limit: usize) -> Result<Vec<u8>> {
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    let cut_short = || Error::from(Problem::new("the request was cut short"));
    while let Some(chunk) = tokio::time::timeout(PATIENCE, chunks.next()).await.map_err(|_| cut_short())? {
        bytes.extend_from_slice(&chunk.map_err(|_| cut_short())?);
        if bytes.len() > limit {
            return Err(Error::TooLarge { limit });
        }
    }
    Ok(bytes)
}

fn paced(bytes: Vec<u8>, turn: Option<Turn>) -> Bytes {
    struct Sending {
        bytes: Vec<u8>,
        _turn: Option<Turn>,
    }
    impl AsRef<[u8]> for Sending {
        fn as_ref(&self) -> &[u8] {
            &self.bytes
        }
    }
    Bytes::from_owner(Sending { _turn: turn.filter(|_| bytes.len() >= LARGE), bytes })
}

fn json(body: Bytes) -> Response {
    ([(CONTENT_TYPE, "application/json")], body).into_response()
}

pub fn status(error: &Error) -> StatusCode {
    StatusCode::from_u16(error.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
}

pub fn refusal(error: Error) -> Response {
    let allow = match &error {
        Error::WrongMethod { allowed } => Some([(ALLOW, allowed.join(",").replace("GET", "GET,HEAD"))]),
        _ => None,
    };
    (status(&error), allow, json(error.json().into())).into_response()
}
