//! What every request shares, and the tasks that act on the service's events.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use affray_arena::master::Effort;
use affray_table::service::{Error, Event, Job, Result, Service, Worker};
use affray_table::store::{GameId, Store};
use parking_lot::Mutex;
use tokio::sync::{mpsc, watch};

use super::Address;
use super::connections::Room;
use super::queues::Queues;
use super::sharing::{Places, Turns, Use};

/// How long the computer waits when its move could not be made, as on a full disk.
const PAUSE: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub struct App {
    pub address: Address,
    pub service: Service,
    queues: Queues,
    pub streams: Places,
    pub requests: Places,
    pub turns: Turns<(String, Use)>,
    computers: Turns<GameId>,
    followed: Mutex<HashMap<GameId, watch::Sender<()>>>,
}

impl App {
    /// Needs a runtime.
    pub fn start(store: Store, address: Address, room: Room, effort: Option<Effort>) -> io::Result<Arc<Self>> {
        let (tell, events) = mpsc::unbounded_channel();
        let app = Arc::new(Self {
            address,
            service: Service::new(store, move |event| _ = tell.send(event)).map_err(io::Error::other)?,
            queues: Queues::new(Worker::new(effort))?,
            streams: Places::new(room.streams),
            requests: Places::new(room.requests),
            turns: Turns::default(),
            computers: Turns::default(),
            followed: Mutex::default(),
        });
        tokio::spawn(Arc::clone(&app).heed(events));
        Ok(app)
    }

    /// Runs work that may wait for the disk. Once begun it finishes, even if the caller hangs up.
    pub async fn call<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let app = Arc::clone(self);
        tokio::task::spawn_blocking(move || work(&app)).await.map_err(Error::internal)?
    }

    /// The JSON that answers a job's request.
    pub async fn work_out(self: &Arc<Self>, job: Job) -> Result<String> {
        let app = Arc::clone(self);
        let answer = self.queues.run(job.queue(), move |worker, is_wanted| {
            app.service.prepare(worker.survey_for(&job));
            worker.run(job, is_wanted)
        });
        answer.await?
    }

    /// A receiver that wakes whenever the game changes.
    pub fn subscribe(&self, game: GameId) -> watch::Receiver<()> {
        let mut followed = self.followed.lock();
        followed.retain(|_, changes| !changes.is_closed());
        followed.entry(game).or_default().subscribe()
    }

    async fn heed(self: Arc<Self>, mut events: mpsc::UnboundedReceiver<Event>) {
        while let Some(event) = events.recv().await {
            match event {
                Event::Changed(game) => _ = self.followed.lock().get(&game).map(|changes| changes.send(())),
                Event::ComputerMayMove(game) => _ = tokio::spawn(Arc::clone(&self).play_computer(game)),
            }
        }
    }

    async fn play_computer(self: Arc<Self>, game: GameId) {
        let _turn = self.computers.take(game).await;
        while self.computer_move(game).await.is_err() {
            tokio::time::sleep(PAUSE).await;
        }
    }

    /// Makes one move. No loop is needed: this move, or a change that overtook it, raises another event.
    async fn computer_move(self: &Arc<Self>, game: GameId) -> Result<()> {
        let Some(turn) = self.call(move |app| app.service.computer_turn(game)).await? else { return Ok(()) };
        let app = Arc::clone(self);
        let chosen = self.queues.run(turn.queue(), move |worker, _| {
            app.service.prepare(worker.survey_for_turn(&turn));
            worker.decide(turn)
        });
        let chosen = chosen.await?;
        self.call(|app| app.service.play_computer(chosen)).await
    }
}
