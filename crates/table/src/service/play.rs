//! What a game's link opens, for any kind of game.

use std::sync::Arc;

use affray_gate::Problem;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use serde_json::Value;

use super::open_game::{AnyOpenGame, Basis, Command, OpenGame};
use super::reply::to_json;
use super::request::RequestId;
use super::state::{Bookmark, Extent, Links, Log, State};
use super::view::{AnyShown, Shown};
use super::{Error, File, Result, Service};
use crate::live::{Game, Refusal, Role};
use crate::store::{self, Direction, GameId, Seq, Store};

/// A role in a game, proved by its link.
#[derive(Clone, Debug)]
pub struct Seat {
    pub game: GameId,
    pub role: Role,
    token: String,
    open: Arc<dyn AnyOpenGame>,
    /// Only the game master has the others' links.
    links: Option<Links>,
}

#[derive(Debug, Deserialize)]
pub struct ChangeRequest {
    id: RequestId,
    version: u32,
    question: Option<u64>,
    #[serde(default)]
    action: Value,
    since: Option<String>,
}

/// Asks for compact replies. A client whose `since` is no bookmark is sent everything.
#[derive(Debug, Deserialize)]
pub struct Since {
    since: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Page {
    before: Option<Seq>,
    #[serde(default)]
    compact: bool,
}

impl From<Since> for Extent {
    fn from(Since { since }: Since) -> Self {
        Self { compact: since.is_some(), since: since.as_deref().and_then(Bookmark::parse) }
    }
}

impl Service {
    /// `origin` is how the game master's links begin.
    pub(super) fn seat(&self, token: &str, origin: &str) -> Result<Seat> {
        let unknown = || Error::NotFound("no game has this link; it may be mistyped, or the game removed".into());
        let link = self.store.follow(token)?.ok_or_else(unknown)?;
        let tokens = (link.role == Role::Gm).then(|| self.store.tokens(link.game)).transpose()?;
        let links = tokens.map(|tokens| Links::new(origin, tokens));
        let open = self.open_game(link.game, &link.kind)?;
        Ok(Seat { game: link.game, role: link.role, token: token.to_owned(), open, links })
    }

    /// The name of the page that a link opens.
    pub fn page_of(&self, token: &str) -> Result<&'static str> {
        let seat = self.seat(token, "")?;
        Ok(match (seat.shown()?.kind(), seat.role) {
            ("fight", Role::Watcher) => "watch",
            (kind, _) => kind,
        })
    }
}

impl Seat {
    /// The game as it stands, if it is of this kind.
    pub fn now<G: Game>(&self) -> Result<Arc<Shown<G>>> {
        Ok(OpenGame::of(&*self.open)?.now())
    }

    pub fn state(&self, since: Since) -> Result<State> {
        self.state_of(&*self.shown()?, since.into())
    }

    /// Undoes or redoes if given a direction, and otherwise takes the request's action.
    pub fn change(&self, store: &Store, asked: ChangeRequest, way: Option<Direction>) -> Result<State> {
        let ChangeRequest { id, version, question, action, since } = asked;
        let (basis, command) = (Basis { id, version, question }, way.map_or(Command::Act(action), Command::Travel));
        self.state_of(&*self.open.change_json(store, self.role, &basis, command)?, Since { since }.into())
    }

    pub fn follow(self, since: Since) -> Follower {
        Follower { seat: self, extent: since.into(), has_begun: false }
    }

    pub fn log(&self, store: &Store, page: Page) -> Result<Log> {
        self.shown()?.log(store, self.role, page.before.unwrap_or(Seq::MAX), page.compact)
    }

    pub fn export(&self) -> Result<File> {
        let now = self.shown()?;
        let title = now.title();
        let words = title.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name = [now.kind()].into_iter().chain(words.take(8)).collect::<Vec<_>>().join("-").to_lowercase();
        Ok(File::toml(&name, now.export(self.role)?))
    }

    pub fn qr_code(&self, role: String) -> Result<File> {
        let links = self.links.as_ref().ok_or(Refusal::NotAllowed)?;
        let link = links.of(&role).ok_or_else(|| Error::NotFound("this game has no such role".into()))?;
        qr_code(link)
    }

    fn shown(&self) -> Result<Arc<dyn AnyShown>> {
        Ok(self.open.shown().ok_or(store::Error::Missing)?)
    }

    fn state_of(&self, shown: &dyn AnyShown, extent: Extent) -> Result<State> {
        Ok(State { links: self.links.clone(), ..shown.state(self.role, extent)? })
    }
}

pub(super) fn qr_code(link: &str) -> Result<File> {
    let code = QrCode::new(link).map_err(|_| Problem::new("this link is too long for a QR code"))?;
    Ok(File { name: None, media_type: "image/svg+xml", bytes: code.render::<svg::Color<'_>>().build().into() })
}

/// Keeps one client up to date. Nothing queues for a slow one, which is given the latest state when it is ready.
#[derive(Debug)]
pub struct Follower {
    seat: Seat,
    extent: Extent,
    has_begun: bool,
}

impl Follower {
    pub fn game(&self) -> GameId {
        self.seat.game
    }

    /// The state as JSON, the first time and whenever it has changed. An error means that the game is gone.
    ///
    /// Another process's changes bring no [`Event`](super::Event), so ask now and then without one.
    pub fn news(&mut self, service: &Service) -> Result<Option<String>> {
        // After a restore, the game's id may be another game's.
        let link = service.store.follow(&self.seat.token)?;
        link.filter(|link| link.game == self.seat.game).ok_or(store::Error::Missing)?;
        self.seat.open.catch_up(&service.store)?;
        let now = self.seat.shown()?;
        let bookmark = Some(now.bookmark(self.seat.role));
        if self.has_begun && self.extent.since == bookmark {
            return Ok(None);
        }
        let state = self.seat.state_of(&*now, self.extent)?;
        (self.extent.since, self.has_begun) = (bookmark, true);
        to_json(&state).map(Some)
    }
}
