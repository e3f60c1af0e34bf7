//! The service, as one tab's worker runs it. To the store, each tab is another process.

use std::sync::mpsc::{self, Receiver};

use affray_table::service::{Error, Event, Follower, Reply, Route, Service};
use affray_table::store::{self, Store};
use rusqlite::Connection;
use wasm_bindgen::prelude::*;

use crate::answer::{self, Result};
use crate::browser::Browser;
use crate::folder::Folder;

#[wasm_bindgen]
#[derive(Debug)]
pub struct Keeper {
    service: Service,
    events: Receiver<Event>,
}

/// A stream's place in its game.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Stream(Follower);

#[wasm_bindgen]
impl Keeper {
    /// Checks the store, and brings an older one up to date.
    pub fn open(folder: &Folder) -> Result<Keeper> {
        Self::new(Store::on(folder.connect()?, Box::new(Browser))?)
    }

    /// With an empty store that is kept nowhere.
    pub fn in_memory() -> Result<Keeper> {
        let connection = Connection::open_in_memory().map_err(store::Error::from)?;
        Self::new(Store::on(connection, Box::new(Browser))?)
    }

    pub fn forbid_changes(&mut self) -> Result<()> {
        Ok(self.service.store_mut().forbid_changes()?)
    }

    pub fn suspend(&mut self) -> Result<()> {
        Ok(self.service.store_mut().suspend()?)
    }

    pub fn resume(&mut self, folder: &Folder) -> Result<()> {
        Ok(self.service.store_mut().resume(folder.connect()?)?)
    }

    /// Gives an answer, some work, or a [`Stream`]. A game master's links are bare paths.
    pub fn handle(&self, method: &str, address: &str, body: Vec<u8>) -> Result<JsValue> {
        Ok(match self.service.handle(Route::find(method, address)?, body, "")? {
            Reply::Json(text) => answer::json(&text),
            Reply::File(file) => answer::file(file),
            Reply::Job(job) => answer::work(job.queue(), &job)?,
            Reply::Stream(follower) => Stream(follower).into(),
        })
    }

    pub fn news(&self, stream: &mut Stream) -> Result<Option<String>> {
        Ok(stream.0.news(&self.service)?)
    }

    pub fn page_of(&self, token: &str) -> Result<String> {
        Ok(self.service.page_of(token)?.to_owned())
    }

    /// The games in which the computer may have a turn, since this was last asked.
    pub fn computers(&self) -> Vec<i64> {
        let game = |event| if let Event::ComputerMayMove(game) = event { Some(game) } else { None };
        self.events.try_iter().filter_map(game).collect()
    }

    /// Work, or `undefined` if the game is not waiting for the computer.
    pub fn computer_turn(&self, game: i64) -> Result<JsValue> {
        self.service.computer_turn(game)?.map_or(Ok(JsValue::UNDEFINED), |turn| answer::work(turn.queue(), &turn))
    }

    pub fn play_computer(&self, chosen: &str) -> Result<()> {
        Ok(self.service.play_computer(serde_json::from_str(chosen).map_err(Error::internal)?)?)
    }
}

impl Keeper {
    fn new(store: Store) -> Result<Self> {
        let (tell, events) = mpsc::channel();
        Ok(Self { service: Service::new(store, move |event| _ = tell.send(event))?, events })
    }
}
