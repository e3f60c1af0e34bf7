//! The stream that keeps a page up to date.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::stream;
use tokio::sync::{OwnedSemaphorePermit, watch};

use super::frame::Scene;
use super::{ApiError, App, Reply, Seat};

/// How many streams may be open at once.
pub const VIEWERS: usize = 800;

/// A page that misses two of these knows that its connection is dead.
const HEARTBEAT: Duration = Duration::from_secs(15);

/// Nothing queues for a slow viewer. He is sent the latest scene whenever he is ready for one.
struct Viewer {
    seat: Seat,
    is_open: watch::Receiver<bool>,
    seen: Option<Arc<dyn Scene>>,
    _place: OwnedSemaphorePermit,
}

impl Viewer {
    async fn next(mut self) -> Option<(Result<Event, Infallible>, Self)> {
        if self.seen.is_some() {
            self.is_open.changed().await.ok()?;
        }
        if !*self.is_open.borrow_and_update() {
            return None;
        }
        let scene = self.seat.table.scene();
        let state = self.seat.state(&*scene, self.seen.as_deref()).ok()?;
        self.seen = Some(scene);
        Some((Ok(Event::default().data(state)), self))
    }
}

pub async fn events(State(app): State<App>, seat: Seat) -> Reply<impl IntoResponse> {
    let place = app.viewers.try_acquire_owned().map_err(|_| ApiError::busy("too many people are watching"))?;
    let viewer = Viewer { is_open: seat.table.subscribe(), seat, seen: None, _place: place };
    let heartbeat = KeepAlive::new().interval(HEARTBEAT).event(Event::default().event("beat").data("{}"));
    Ok(Sse::new(stream::unfold(viewer, Viewer::next)).keep_alive(heartbeat))
}
