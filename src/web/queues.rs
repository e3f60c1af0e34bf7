//! Where long sums run, so that they cannot hold up play.

use std::io;
use std::num::NonZero;
use std::sync::Arc;

use affray_table::service::{Error, Queue, Result, Worker};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

/// How many jobs may wait in one queue. More are turned away.
const WAITING: usize = 64;

#[derive(Debug)]
pub struct Queues {
    worker: Arc<Worker>,
    lanes: Vec<Lane>,
}

/// Runs one job at a time, on every core but one.
#[derive(Debug)]
struct Lane {
    pool: ThreadPool,
    places: Semaphore,
    turn: Arc<Semaphore>,
}

impl Queues {
    pub fn new(worker: Worker) -> io::Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let lane = |_| {
            // A job that panics fails its own request. Without a handler it would end the process.
            let pool = ThreadPoolBuilder::new().num_threads((cores - 1).max(1)).panic_handler(drop).build();
            let (places, turn) = (Semaphore::new(WAITING), Arc::new(Semaphore::new(1)));
            Ok(Lane { pool: pool.map_err(io::Error::other)?, places, turn })
        };
        Ok(Self { worker: Arc::new(worker), lanes: (0..Queue::COUNT).map(lane).collect::<io::Result<_>>()? })
    }

    /// If the caller hangs up before the job's turn, it is never begun. Later, the job is told that it is not wanted.
    pub async fn run<T: Send + 'static>(
        &self,
        queue: Queue,
        job: impl FnOnce(&Worker, &dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Result<T> {
        let (lane, worker) = (&self.lanes[queue as usize], Arc::clone(&self.worker));
        let full = |_| Error::Busy("too much is being worked out; try again".into());
        let _place = lane.places.try_acquire().map_err(full)?;
        let turn = Arc::clone(&lane.turn).acquire_owned().await.map_err(Error::internal)?;
        let (done, answer) = oneshot::channel();
        lane.pool.spawn(move || {
            let answer = job(&worker, &|| !done.is_closed());
            drop(done.send(answer));
            drop(turn);
        });
        answer.await.map_err(Error::internal)
    }
}
