//! The host's routes for the ladder.

use axum::Json;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::{delete, get, post};
use serde::Deserialize;
use serde_json::{Value, json};

use super::frame::Links;
use super::{ApiError, App, Body, Reply, Site};
use crate::arena::{Corner, Pair};
use crate::input::{self, Problem, Source, limits};
use crate::ladder::{Day, Ladder, Refusal, USUAL_BOOK};
use crate::live::Game;
use crate::live::bout::{Computer, LiveBout};
use crate::referee;
use crate::report::arena::ladder as report;
use crate::store::{Challenge, GameId, Store};

pub fn add(site: Site) -> Site {
    // Room for the largest file that can be read, once it is quoted as JSON.
    let roomy = DefaultBodyLimit::max(2 * limits::LADDER_BYTES);
    site.route("/api/ladder", get(show))
        .route("/api/ladder/history", get(history))
        .route("/api/ladder/call-off", post(call_off_for))
        .route("/api/ladder/entries", post(enter))
        .route("/api/ladder/entries/{number}", get(replay))
        .route("/api/ladder/fill", post(fill))
        .route("/api/ladder/bouts", post(record).layer(DefaultBodyLimit::max(2 * limits::FILE_BYTES)))
        .route("/api/ladder/undo", post(undo))
        .route("/api/ladder/challenges", post(challenge))
        .route("/api/ladder/challenges/{game}", delete(call_off))
        .route("/api/ladder/export", get(export))
        .route("/api/ladder/standings.csv", get(standings))
        .route("/api/ladder/import", post(import).layer(roomy))
}

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> Self {
        Problem::from(refusal).into()
    }
}

#[derive(Deserialize)]
struct When {
    day: Option<Day>,
}

/// Makes a change, and answers with the last entry that it leaves.
async fn change(
    app: &App,
    change: impl FnOnce(&mut Ladder) -> Result<(), Refusal> + Send + 'static,
) -> Reply<Json<Value>> {
    app.with_store(|store| {
        let last = store.change_ladder(|ladder| change(ladder).map(|()| report::history(ladder).pop()))??;
        Ok(Json(json!({ "last": last })))
    })
    .await
}

/// Below 2⁵³, so that JavaScript reads it whole.
fn new_seed() -> Reply<u64> {
    Ok(getrandom::u64().map_err(ApiError::internal)? >> 11)
}

async fn show(State(app): State<App>, Query(When { day }): Query<When>) -> Reply<Json<Value>> {
    app.with_store(move |store| {
        let (ladder, open) = store.ladder()?;
        let mut shown = json!(report::StandingsView::new(&ladder.on(day)?));
        shown["last_day"] = ladder.latest().day.into();
        shown["usual_book"] = USUAL_BOOK.into();
        shown["history"] = json!(report::history(&ladder));
        let (live, at_terminal): (Vec<_>, Vec<_>) = open.iter().partition(|it| it.game.is_some());
        shown["open"] = live.into_iter().map(|it| in_progress(store, it)).collect::<Reply<_>>()?;
        shown["at_terminal"] = at_terminal.into_iter().map(|it| in_progress(store, it)).collect::<Reply<_>>()?;
        Ok(Json(shown))
    })
    .await
}

fn in_progress(store: &Store, challenge: &Challenge) -> Reply<Value> {
    let Challenge { game, day, monks, refusal } = challenge;
    let links = game.map(|game| store.tokens(game)).transpose()?.map(|tokens| Links::new("", tokens));
    let (monks, reason) = (Corner::BOTH.map(|corner| &monks[corner].name), refusal.as_ref().map(Refusal::to_string));
    Ok(json!({ "id": game, "day": day, "title": challenge.title(), "monks": monks, "links": links, "reason": reason }))
}

async fn history(State(app): State<App>) -> Reply<Json<Value>> {
    app.with_store(|store| Ok(Json(json!({ "history": report::history(&store.ladder()?.0) })))).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CallOff {
    monk: String,
}

async fn call_off_for(State(app): State<App>, Body(CallOff { monk }): Body<CallOff>) -> Reply<Json<Challenge>> {
    app.with_store(move |store| Ok(Json(store.call_off_for(&monk)??))).await
}

#[derive(Deserialize)]
struct NewEntry {
    /// How many entries its sender saw, if it would mean something else after others.
    of: Option<usize>,
    #[serde(flatten)]
    form: serde_json::Map<String, Value>,
}

async fn enter(State(app): State<App>, Body(NewEntry { of, form }): Body<NewEntry>) -> Reply<Json<Value>> {
    let (day, kind) = input::arena::ladder::form(&Value::Object(form))?;
    change(&app, move |ladder| ladder.check_seen(of).and_then(|()| ladder.enter(day, kind))).await
}

async fn replay(State(app): State<App>, Path(number): Path<usize>) -> Reply<Json<Value>> {
    app.with_store(move |store| {
        let (ladder, _) = store.ladder()?;
        let (lines, file) = referee::ladder::replay(&ladder, number)?;
        Ok(Json(json!({ "lines": lines, "file": file })))
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fill {
    day: Option<Day>,
    seed: Option<u64>,
}

async fn fill(State(app): State<App>, Body(Fill { day, seed }): Body<Fill>) -> Reply<Json<Value>> {
    let seed = seed.map_or_else(new_seed, Ok)?;
    let mut answer = change(&app, move |ladder| ladder.fill(day, seed)).await?;
    answer["seed"] = seed.into();
    Ok(answer)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    day: Option<Day>,
    file: String,
}

async fn record(State(app): State<App>, Body(Record { day, file }): Body<Record>) -> Reply<Json<Value>> {
    let referee = move |_: &Store| {
        let file = input::arena::bout::read(&Source::new("the bout file", &file), None)?.value;
        Ok(referee::ladder::fought(&file, &file.luck)?.value)
    };
    let fought = app.with_store(referee).await?;
    app.with_store(move |store| Ok(Json(json!({ "last": report::history(&store.record_bout(day, fought)??).pop() }))))
        .await
}

/// Numbers shift, so an undo also says how many entries its sender saw.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Undo {
    entry: usize,
    of: usize,
}

async fn undo(State(app): State<App>, Body(Undo { entry, of }): Body<Undo>) -> Reply<Json<Value>> {
    change(&app, move |ladder| ladder.check_seen(Some(of)).and_then(|()| ladder.undo(entry))).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewChallenge {
    day: Option<Day>,
    challenger: String,
    incumbent: String,
    book: Option<Value>,
    #[serde(default)]
    to_the_death: bool,
}

async fn challenge(State(app): State<App>, Body(asked): Body<NewChallenge>) -> Reply<Json<Value>> {
    app.with_store(move |store| {
        let NewChallenge { day, challenger, incumbent, book, to_the_death } = asked;
        let (ladder, _) = store.ladder()?;
        let today = ladder.on(Some(ladder.open_day(day)?))?;
        let rivals = today.challenge(Pair { challenger: &challenger, incumbent: &incumbent })?;
        let mut setup = json!(rivals.map(|member| &member.monk));
        setup["book"] = book.unwrap_or_else(|| USUAL_BOOK.into());
        setup["computer"] = json!(rivals.computer().map(|(corner, style)| Computer { corner, style, to_the_death }));
        let first = LiveBout::create(serde_json::from_value(setup).map_err(ApiError::internal)?, new_seed()?)?;
        let id = store.start_challenge(today.day, &first)??;
        Ok(Json(json!({ "id": id, "links": Links::new("", store.tokens(id)?) })))
    })
    .await
}

async fn call_off(State(app): State<App>, Path(game): Path<GameId>) -> Reply<Json<Value>> {
    app.with_store(move |store| Ok(store.call_off(game).map(|()| Json(json!({})))?)).await
}

fn download(kind: &str, name: &str, text: String) -> impl IntoResponse + use<> {
    let (kind, name) = (format!("{kind}; charset=utf-8"), format!("attachment; filename=\"{name}\""));
    ([(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, name)], text)
}

async fn export(State(app): State<App>) -> Reply<impl IntoResponse> {
    let text = app.with_store(|store| Ok(report::file::write(&store.ladder()?.0))).await?;
    Ok(download("application/toml", "ladder.toml", text))
}

async fn standings(State(app): State<App>, Query(When { day }): Query<When>) -> Reply<impl IntoResponse> {
    let text = app.with_store(move |store| Ok(report::csv(&store.ladder()?.0.on(day)?))).await?;
    Ok(download("text/csv", "standings.csv", text))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Import {
    file: String,
    #[serde(default)]
    replace: bool,
}

async fn import(State(app): State<App>, Body(Import { file, replace }): Body<Import>) -> Reply<Json<Value>> {
    let imported =
        app.with_store(move |_| Ok(input::arena::ladder::read(&Source::new("the ladder", &file))?.value)).await?;
    app.with_store(move |store| {
        let last = report::history(&imported).pop();
        store.replace_ladder(imported, replace)??;
        Ok(Json(json!({ "last": last })))
    })
    .await
}
