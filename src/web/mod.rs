//! The server: an adapter that puts the service and the pages on HTTP. It holds no use cases.

mod address;
mod api;
mod app;
mod connections;
mod events;
mod guard;
mod network;
mod pages;
mod queues;
pub mod sharing;
mod signals;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use affray_arena::master::Effort;
use affray_table::store::Store;
use app::App;
use axum::routing::any;
use axum::{Router, middleware};
use connections::Room;
use signals::Signals;
use tokio::runtime::Runtime;

pub use address::Address;

/// Listening, and ready to [`run`](Self::run).
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    signals: Signals,
    room: Room,
    app: Arc<App>,
    runtime: Runtime,
}

impl Server {
    /// Port 0 takes any that is free, and `lan` lets in every network that this computer is on.
    /// `effort` replaces the master's usual.
    pub fn bind(
        store: Store,
        port: u16,
        lan: bool,
        known_as: Option<String>,
        effort: Option<Effort>,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind((if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }, port))?;
        listener.set_nonblocking(true)?;
        store.reserve_room();
        let key = lan.then(|| store.host_key()).transpose().map_err(io::Error::other)?;
        let address = Address { known_as, port: listener.local_addr()?.port(), key };
        let runtime = tokio::runtime::Builder::new_multi_thread().max_blocking_threads(64).enable_all().build()?;
        let room = Room::claim();
        let (signals, app) = {
            let _inside = runtime.enter();
            (Signals::listen()?, App::start(store, address, room, effort)?)
        };
        Ok(Self { listener, signals, room, app, runtime })
    }

    pub fn address(&self) -> &Address {
        &self.app.address
    }

    /// Serves until it is asked to stop, and then leaves the store whole in its one file.
    pub fn run(self) -> io::Result<()> {
        let Self { listener, signals, room, app, runtime } = self;
        let router = pages::add(Router::new()).route("/api/{*route}", any(api::answer)).fallback(pages::not_found);
        let router = router.layer(middleware::from_fn_with_state(Arc::clone(&app), guard::guard));
        let router = router.with_state(Arc::clone(&app));
        runtime.block_on(async {
            tokio::spawn(connections::serve(tokio::net::TcpListener::from_std(listener)?, router, room));
            signals.heard().await;
            io::Result::Ok(())
        })?;
        // This waits for each change that has begun.
        drop(runtime);
        app.service.close().map_err(io::Error::other)
    }
}
