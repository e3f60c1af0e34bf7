//! Taking connections within the descriptors that the system allows, and closing those that do nothing.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;
use tokio_io_timeout::TimeoutStream;

const CONNECTIONS: usize = 4000;
const STREAMS: usize = 800;
/// Descriptors that are kept for the store and the runtime.
const RESERVED: usize = 32;
/// How long a connection may go without a request, or leave a reply unread.
const IDLE: Duration = Duration::from_secs(30);
/// Between tries when the system refuses a connection.
const PAUSE: Duration = Duration::from_millis(100);
const BETWEEN_WARNINGS: Duration = Duration::from_secs(60);

/// How many of each there is room for. Streams and links' requests together leave a quarter of the connections.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    connections: usize,
    pub streams: usize,
    pub requests: usize,
}

impl Room {
    /// Asks the system for more descriptors than it gives unasked, which on macOS is 256.
    pub fn claim() -> Self {
        let allowed = rlimit::increase_nofile_limit((CONNECTIONS + RESERVED) as u64).unwrap_or(256);
        let connections = usize::try_from(allowed).unwrap_or(usize::MAX).saturating_sub(RESERVED).clamp(8, CONNECTIONS);
        Self { connections, streams: STREAMS.min(connections / 2), requests: connections / 4 }
    }
}

/// Since when a connection has been idle, if it is. Each request carries its own.
#[derive(Clone, Debug)]
pub struct Connection(Arc<Mutex<Option<Instant>>>);

/// While this lives, its connection is not closed to make room.
#[derive(Debug)]
pub struct Busy(Connection);

impl Connection {
    pub fn busy(&self) -> Busy {
        *self.0.lock() = None;
        Busy(self.clone())
    }

    fn rest(&self) {
        *self.0.lock() = Some(Instant::now());
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        self.0.rest();
    }
}

pub async fn serve(listener: TcpListener, router: Router, room: Room) {
    let (mut open, mut warned) = (Vec::<(Connection, JoinHandle<()>)>::new(), None::<Instant>);
    let mut warn = |warning: String| {
        if warned.is_none_or(|last| last.elapsed() > BETWEEN_WARNINGS) {
            warned = Some(Instant::now());
            let _ = writeln!(std::io::stderr(), "warning: {warning}. `ulimit -n` sets how many files affray may open.");
        }
    };
    loop {
        let accepted = listener.accept().await;
        open.retain(|(_, task)| !task.is_finished());
        match accepted {
            Ok((socket, _)) => {
                let count = open.len();
                if count >= room.connections {
                    warn(format!("{count} connections are open, which is the most; idle ones are being closed"));
                }
                if count < room.connections || close_idlest(&mut open).await {
                    let connection = Connection(Arc::new(Mutex::new(Some(Instant::now()))));
                    open.push((connection.clone(), tokio::spawn(converse(socket, router.clone(), connection))));
                }
            }
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                warn(format!("cannot take a connection: {error}"));
                if !close_idlest(&mut open).await {
                    tokio::time::sleep(PAUSE).await;
                }
            }
        }
    }
}

/// Says whether an idle connection was closed. Its descriptor is free on return.
async fn close_idlest(open: &mut Vec<(Connection, JoinHandle<()>)>) -> bool {
    let idle = open.iter().enumerate().filter_map(|(place, (connection, _))| Some(((*connection.0.lock())?, place)));
    let Some((_, place)) = idle.min() else { return false };
    let (_, task) = open.swap_remove(place);
    task.abort();
    let _ = task.await;
    true
}

async fn converse(socket: TcpStream, router: Router, connection: Connection) {
    // Without this a small event can wait 40 ms for the last one's acknowledgement.
    let _ = socket.set_nodelay(true);
    let mut socket = TimeoutStream::new(socket);
    socket.set_write_timeout(Some(IDLE));
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request| {
        connection.rest();
        request.extensions_mut().insert(connection.clone());
        router.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(IDLE).writev(true);
    // A broken connection is the client's to mend.
    let _ = builder.serve_connection(TokioIo::new(Box::pin(socket)), service).await;
}
