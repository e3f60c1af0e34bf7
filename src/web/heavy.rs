//! A place for long sums, where they cannot hold up play.

use std::io;
use std::num::NonZero;
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

use super::{ApiError, Reply};

/// How many jobs may wait. More are turned away.
const QUEUE: usize = 64;

/// Runs one job at a time, so their memory does not add up, on every core but one. Work that must
/// not wait behind these jobs needs a `Heavy` of its own.
#[derive(Debug)]
pub struct Heavy {
    pool: ThreadPool,
    queue: Semaphore,
    turn: Arc<Semaphore>,
}

impl Heavy {
    pub(super) fn new() -> io::Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        // A job that panics fails its own request. Without a handler it would end the process.
        let pool = ThreadPoolBuilder::new().num_threads((cores - 1).max(1)).panic_handler(drop).build();
        Ok(Self {
            pool: pool.map_err(io::Error::other)?,
            queue: Semaphore::new(QUEUE),
            turn: Arc::new(Semaphore::new(1)),
        })
    }

    /// The job must bound its own work. If the caller hangs up before its turn, it is never begun.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Reply<T> {
        let _place = self.queue.try_acquire().map_err(|_| ApiError::busy("too much is being worked out; try again"))?;
        let turn = Arc::clone(&self.turn).acquire_owned().await.map_err(ApiError::internal)?;
        let (done, answer) = oneshot::channel();
        self.pool.spawn(move || {
            drop(done.send(job()));
            drop(turn);
        });
        answer.await.map_err(ApiError::internal)
    }
}
