//! The address of each use case. Every adapter goes through this one table.

use affray_arena_text::limits;
use affray_fight_text::input::rules::Chosen;
use percent_encoding::percent_decode_str;
use serde::Serialize;

use super::jobs::Work;
use super::play::{Seat, qr_code};
use super::post::Pasted;
use super::reply::to_json;
use super::request::Request;
use super::workshop::{self, WorkshopJob};
use super::{Error, Reply, Result, Service, backup, bestiary, bout, cards, lessons, texts};
use crate::live::fight::{LiveFight, tools};
use crate::store::Direction::{Redo, Undo};

const BODY_BYTES: usize = 1 << 20;

/// Under `/api`. An adapter must let only the host use these, but for the lessons.
#[rustfmt::skip]
const HOSTS: &[Row<ForHost>] = &[
    host("POST", "fights", |it, req| json(it.start::<LiveFight>(req.once()?)?)),
    host("POST", "bouts", |it, req| json(it.start_bout(req.once()?)?)),
    host("POST", "challenges", |it, req| json(it.challenge_by_link(req.once()?)?)),
    host("POST", "links", |it, req| json(it.open_link(req.json()?)?)),
    host("GET", "games", |it, _| json(it.games()?)),
    host("DELETE", "games/{id}", |it, req| json(it.remove_game(req.part("id")?)?)),

    host("GET", "backup", |it, _| it.backup().map(Reply::File)),
    host("POST", "restore", |it, req| json(it.restore(req.query()?, req.body)?)).up_to(backup::BYTES),

    host("GET", "rosters", |it, _| json(it.rosters()?)),
    host("PUT", "rosters/{name}", |it, req| json(it.save_roster(req.part("name")?, req.json()?)?)),
    host("DELETE", "rosters/{name}", |it, req| json(it.remove_roster(req.part("name")?)?)),

    host("GET", "bestiary", |_, req| json(bestiary::search(req.query()?, &Chosen::default())?)),
    host("POST", "bestiary", |_, req| json(bestiary::search(req.query()?, &rules(&req)?)?)),
    host("GET", "cards", |_, _| json(cards::sheets(&Chosen::default().book))),
    host("POST", "cards", |_, req| json(cards::sheets(&rules(&req)?.book))),
    host("POST", "tools/rules", |_, req| json(tools::CheckedRules::from(rules(&req)?))),
    host("POST", "tools/rules/upload", |_, req| json(tools::upload_rules(&req.body)?)),
    host("POST", "tools/carry", |_, req| json(tools::carry(req.json()?)?)).up_to(limits::FILE_BYTES),
    host("GET", "tools/arena", |_, _| json(bout::offered())),
    host("POST", "tools/monk", |it, _| json(it.roll_scores()?)),
    host("GET", "tools/choices", |_, _| json(tools::choices())),
    host("GET", "tools/usual-powers", |_, req| json(tools::usual_powers(req.query()?))),
    host("POST", "tools/hit", |_, req| json(tools::Hit::work_out(&req.json()?)?)),
    host("POST", "tools/grapple", |_, req| json(tools::Grapple::work_out(&req.json()?)?)),
    host("POST", "tools/party", |it, req| json(it.roll_party(req.json()?)?)),
    host("POST", "tools/draft", |_, req| json(tools::draft(&req.json()?, req.query()?)?)),
    host("POST", "tools/encounter", |_, req| json(tools::encounter(&req.json()?)?)),
    host("POST", "tools/upload", |_, req| json(tools::upload(&req.body)?)).up_to(limits::FILE_BYTES),
    host("POST", "tools/text", |_, req| json(texts::decoded(&req.body)?)).up_to(limits::LADDER_BYTES),
    host("POST", "tools/markdown", |_, req| json(texts::chapter(&req.body)?)),
    host("POST", "tools/import", |_, req| Ok(Reply::Job(Work::Import(req.query()?, req.body).into()))).up_to(limits::FILE_BYTES),

    host("GET", "records", |it, req| json(it.records(req.query()?)?)),
    host("GET", "survey", |it, _| json(it.surveying())),
    host("GET", "progress", |it, _| json(it.progress()?)),
    host("POST", "progress", |it, req| json(it.note_progress(req.json()?)?)),
    host("GET", "lessons", |_, _| json(lessons::course())),
    host("POST", "lessons/{name}", |_, req| json(lessons::mark(req.part("name")?, req.json()?)?)),
    host("POST", "lessons/{name}/draft", |_, req| json(lessons::draft(req.part("name")?, req.json()?)?)),

    host("GET", "adventures", |it, _| json(it.adventures()?)),
    host("PUT", "adventures/{name}", |it, req| json(it.save_adventure(req.part("name")?, req.json()?)?)),
    host("DELETE", "adventures/{name}", |it, req| json(it.remove_adventure(req.part("name")?)?)),
    host("POST", "workshop/forecast", |it, req| it.workshop_job(WorkshopJob::Forecast(req.json()?)).map(Reply::Job)),
    host("POST", "workshop/replay", |it, req| it.workshop_job(WorkshopJob::Replay(req.json()?)).map(Reply::Job)),
    host("POST", "workshop/balance", |it, req| it.workshop_job(WorkshopJob::Balance(req.json()?)).map(Reply::Job)),
    host("POST", "workshop/matters", |it, req| it.workshop_job(WorkshopJob::Matters(req.json()?)).map(Reply::Job)),
    host("POST", "workshop/rate", |it, req| it.workshop_job(WorkshopJob::Rate(req.json()?)).map(Reply::Job)),
    host("POST", "workshop/sheet", |_, req| json(workshop::sheet(req.json()?)?)),
    host("POST", "workshop/upload", |_, req| json(workshop::upload(&req.body)?)),
    host("POST", "workshop/fights", |it, req| json(it.start_stage(req.once()?)?)),
    host("POST", "workshop/camp", |it, req| json(it.go_on(req.json()?)?)),
    host("POST", "workshop/own", |it, req| json(it.own_monster(req.json()?)?)),

    host("GET", "ladder", |it, req| json(it.ladder(req.query()?)?)),
    host("GET", "ladder/history", |it, _| json(it.ladder_history()?)),
    host("GET", "ladder/entries/{number}", |it, req| json(it.replay_entry(req.part("number")?)?)),
    host("GET", "ladder/entries/{number}/review", |it, req| it.review_entry(req.part("number")?).map(Reply::Job)),
    host("GET", "ladder/export", |it, _| it.export_ladder().map(Reply::File)),
    host("GET", "ladder/standings.csv", |it, req| it.standings_csv(req.query()?).map(Reply::File)),
    host("POST", "ladder/entries", |it, req| json(it.enter(req.once()?)?)),
    host("POST", "ladder/fill", |it, req| json(it.fill_seats(req.once()?)?)),
    host("POST", "ladder/undo", |it, req| json(it.undo_entry(req.once()?)?)),
    host("POST", "ladder/challenges", |it, req| json(it.challenge(req.once()?)?)),
    host("DELETE", "ladder/challenges/{game}", |it, req| json(it.call_off(req.part("game")?)?)),
    host("POST", "ladder/call-off", |it, req| json(it.call_off_for(req.once()?)?)),
    host("POST", "ladder/season/play", |it, req| it.play_season(req.json()?).map(Reply::Job)),
    // Room for the largest file that can be read, once it is quoted as JSON.
    host("POST", "ladder/bouts", |it, req| json(it.record_bout(req.once()?)?)).up_to(2 * limits::FILE_BYTES),
    host("POST", "ladder/season", |it, req| json(it.enter_season(req.once()?)?)).up_to(2 * limits::LADDER_BYTES),
    host("POST", "ladder/import", |it, req| json(it.import_ladder(req.once()?)?)).up_to(2 * limits::LADDER_BYTES),
];

/// Under `/api/g/{token}`. The token gives the seat, and the seat's role says what is allowed.
#[rustfmt::skip]
const SEATS: &[Row<ForSeat>] = &[
    seat("GET", "", |_, seat, req| json(seat.state(req.query()?)?)),
    seat("GET", "events", |_, seat, req| Ok(Reply::Stream(seat.follow(req.query()?)))),
    seat("GET", "log", |it, seat, req| json(seat.log(&it.store, req.query()?)?)),
    seat("GET", "export", |_, seat, _| seat.export().map(Reply::File)),
    seat("GET", "qr/{role}", |_, seat, req| seat.qr_code(req.part("role")?).map(Reply::File)),
    seat("POST", "actions", |it, seat, req| json(seat.change(&it.store, req.json()?, None)?)),
    seat("POST", "undo", |it, seat, req| json(seat.change(&it.store, req.json()?, Some(Undo))?)),
    seat("POST", "redo", |it, seat, req| json(seat.change(&it.store, req.json()?, Some(Redo))?)),

    seat("GET", "odds", |_, seat, _| seat.odds().map(Reply::Job)),
    seat("GET", "export/present", |_, seat, _| seat.export_present().map(Reply::File)),
    seat("GET", "combatant", |_, seat, req| json(seat.combatant(req.query()?)?)),
    seat("GET", "roster", |_, seat, req| json(seat.roster(req.query()?)?)),

    seat("POST", "draft", |_, seat, req| json(seat.draft(req.json()?)?)),
    seat("GET", "reference", |_, seat, _| json(seat.reference()?)),
    seat("GET", "survey", |it, seat, _| json(it.surveying_for(&seat)?)),
    seat("GET", "advice", |it, seat, _| it.advice(&seat).map(Reply::Job)),
    seat("GET", "review", |_, seat, _| seat.review().map(Reply::Job)),
    seat("POST", "rematch", |it, seat, _| json(it.rematch(&seat)?)),
    seat("POST", "links", |it, seat, req| json(it.open_link_at(&seat, req.json()?)?)),
    seat("GET", "watch-link", |_, seat, _| json(seat.watch_link()?)),
    seat("POST", "qr", |_, _, req| qr_code(&req.json::<Pasted>()?.link).map(Reply::File)),
];

type ForHost = fn(&Service, Request) -> Result<Reply>;
type ForSeat = fn(&Service, Seat, Request) -> Result<Reply>;
type Parts = Vec<(&'static str, String)>;

#[derive(Clone, Copy, Debug)]
struct Row<Handler> {
    method: &'static str,
    path: &'static str,
    body_limit: usize,
    handler: Handler,
}

const fn host(method: &'static str, path: &'static str, handler: ForHost) -> Row<ForHost> {
    Row { method, path, body_limit: BODY_BYTES, handler }
}

const fn seat(method: &'static str, path: &'static str, handler: ForSeat) -> Row<ForSeat> {
    Row { method, path, body_limit: BODY_BYTES, handler }
}

fn json(view: impl Serialize) -> Result<Reply> {
    to_json(&view).map(Reply::Json)
}

fn rules(request: &Request) -> Result<Chosen> {
    Ok(request.json::<tools::Under>()?.chosen()?)
}

impl<Handler: Copy> Row<Handler> {
    const fn up_to(self, body_limit: usize) -> Self {
        Self { body_limit, ..self }
    }

    fn find(rows: &[Self], method: &str, path: &str) -> Result<(Self, Parts)> {
        let mut here = rows.iter().filter_map(|row| Some((*row, row.parts_of(path)?)));
        let allowed: Vec<_> = here.clone().map(|(row, _)| row.method).collect();
        let refusal = || if allowed.is_empty() { Error::no_such_address() } else { Error::WrongMethod { allowed } };
        here.find(|(row, _)| row.method == method).ok_or_else(refusal)
    }

    fn parts_of(&self, path: &str) -> Option<Parts> {
        let (mut given, mut parts) = (path.split('/'), Parts::new());
        for wanted in self.path.split('/') {
            match (wanted.strip_prefix('{').and_then(|it| it.strip_suffix('}')), given.next()?) {
                (Some(_), "") => return None,
                (Some(name), text) => parts.push((name, percent_decode_str(text).decode_utf8().ok()?.into())),
                (None, text) if text == wanted => {}
                (None, _) => return None,
            }
        }
        given.next().is_none().then_some(parts)
    }
}

/// The use case that a request is addressed to.
#[derive(Debug)]
pub struct Route {
    handler: Handler,
    path: &'static str,
    parts: Parts,
    query: String,
    body_limit: usize,
}

#[derive(Debug)]
enum Handler {
    Host(ForHost),
    Seat(String, ForSeat),
}

impl Route {
    /// `address` is a path under `/api`, with any query.
    pub fn find(method: &str, address: &str) -> Result<Self> {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let path = path.strip_prefix("/api/").ok_or_else(Error::no_such_address)?;
        let (handler, path, parts, body_limit) = if let Some(path) = path.strip_prefix("g/") {
            let (token, path) = path.split_once('/').unwrap_or((path, ""));
            let (row, parts) = Row::find(SEATS, method, path)?;
            (Handler::Seat(token.to_owned(), row.handler), row.path, parts, row.body_limit)
        } else {
            let (row, parts) = Row::find(HOSTS, method, path)?;
            (Handler::Host(row.handler), row.path, parts, row.body_limit)
        };
        Ok(Self { handler, path, parts, query: query.to_owned(), body_limit })
    }

    /// The game's link that it came by. Without one, it is the host's alone.
    pub fn token(&self) -> Option<&str> {
        match &self.handler {
            Handler::Host(_) => None,
            Handler::Seat(token, _) => Some(token),
        }
    }

    /// Whether it reads far back into a game, which the game's present state should not wait behind.
    pub fn is_history(&self) -> bool {
        self.path == "log"
    }

    pub fn body_limit(&self) -> usize {
        self.body_limit
    }
}

impl Service {
    /// May wait for the disk, but for no long sum. `origin` is how a game master's links should begin.
    pub fn handle(&self, route: Route, body: Vec<u8>, origin: &str) -> Result<Reply> {
        let Route { handler, parts, query, body_limit, .. } = route;
        if body.len() > body_limit {
            return Err(Error::TooLarge { limit: body_limit });
        }
        let request = Request { parts, query, body };
        match handler {
            Handler::Host(handle) => handle(self, request),
            Handler::Seat(token, handle) => handle(self, self.seat(&token, origin)?, request),
        }
    }
}
