//! The stream that keeps a page up to date.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use affray_table::service::{Error, Follower, Result};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use tokio::sync::watch;

use super::app::App;
use super::connections::Busy;
use super::sharing::{Place, Use};

/// A page that misses two of these knows that its connection is dead.
const HEARTBEAT: Duration = Duration::from_secs(15);
/// Between looks for what another process has saved.
const LOOK: Duration = Duration::from_secs(3);

struct Viewer {
    app: Arc<App>,
    token: String,
    changes: watch::Receiver<()>,
    _held: (Place, Option<Busy>),
}

pub fn stream(app: &Arc<App>, token: String, follower: Follower, busy: Option<Busy>) -> Result<Response> {
    let place = app.streams.take(&token).ok_or_else(|| Error::Busy("too many people are watching".into()))?;
    let mut changes = app.subscribe(follower.game());
    changes.mark_changed();
    let viewer = Viewer { app: Arc::clone(app), token, changes, _held: (place, busy) };
    let heartbeat = KeepAlive::new().interval(HEARTBEAT).event(Event::default().event("beat").data("{}"));
    Ok(Sse::new(stream::unfold((viewer, follower), next)).keep_alive(heartbeat).into_response())
}

async fn next(
    (mut viewer, mut follower): (Viewer, Follower),
) -> Option<(std::result::Result<Event, Infallible>, (Viewer, Follower))> {
    loop {
        tokio::time::timeout(LOOK, viewer.changes.changed()).await.unwrap_or(Ok(())).ok()?;
        let turn = viewer.app.turns.take((viewer.token.clone(), Use::Stream)).await;
        let look = move |app: &App| {
            let _turn = turn;
            Ok((follower.news(&app.service)?.map(|state| Event::default().data(state)), follower))
        };
        let event;
        (event, follower) = viewer.app.call(look).await.ok()?;
        if let Some(event) = event {
            return Some((Ok(event), (viewer, follower)));
        }
    }
}
