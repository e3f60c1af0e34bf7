//! The server: pages and a JSON API over saved games. It holds no rules.

mod advice;
mod app;
mod bout;
mod computer;
mod error;
mod events;
mod extract;
mod fight;
mod frame;
mod games;
mod guard;
mod heavy;
mod import;
mod ladder;
mod pages;
mod play;
mod reach;
mod recent;
mod rosters;
mod site;
mod table;

use std::io;
use std::net::TcpListener;

use axum::serve::ListenerExt;

pub use app::App;
pub use error::{ApiError, Reply};
pub use extract::{Body, Seat};
pub use reach::Reach;
pub use site::Site;

use crate::master::Effort;
use crate::store::Store;

/// Listening, and ready to [`run`](Self::run).
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    reach: Reach,
    store: Store,
    effort: Option<Effort>,
}

impl Server {
    /// Listens on loopback, or with `lan` on every network. Port 0 takes any that is free.
    pub fn bind(store: Store, port: u16, lan: bool) -> io::Result<Self> {
        let listener = TcpListener::bind((Reach::interface(lan), port))?;
        let key = lan.then(|| store.host_key()).transpose().map_err(io::Error::other)?;
        Ok(Self { reach: Reach::new(listener.local_addr()?.port(), key), listener, store, effort: None })
    }

    /// Replaces the master's usual effort, in play and in advice alike.
    pub fn with_effort(self, effort: Option<Effort>) -> Self {
        Self { effort, ..self }
    }

    pub fn reach(&self) -> &Reach {
        &self.reach
    }

    /// Serves until Ctrl-C. Nothing is left to save by then.
    pub fn run(self) -> io::Result<()> {
        let site = [pages::add, games::add, play::add, rosters::add, fight::add, bout::add, ladder::add]
            .into_iter()
            .fold(Site::default(), |site, add| add(site));
        let router = site.open(self.store, self.reach, self.effort)?;
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_multi_thread().max_blocking_threads(32).enable_all().build()?;
        runtime.block_on(async {
            // Without this a small event can wait 40 ms for the last one's acknowledgement.
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|tcp| drop(tcp.set_nodelay(true)));
            tokio::select! {
                served = axum::serve(listener, router) => served,
                interrupted = tokio::signal::ctrl_c() => interrupted,
            }
        })
    }
}
