//! The routes that only bouts have, and the printable cards.

use axum::Json;
use axum::routing::{get, post};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Body, Reply, Seat, Site, advice};
use crate::arena::{Action, Book, Unit};
use crate::input::arena::monks;
use crate::input::fight::armoury;
use crate::live::Refusal;
use crate::live::bout::{LiveBout, orders};
use crate::master::Style;
use crate::report::arena::books;
use crate::report::cards;

pub fn add(site: Site) -> Site {
    site.game::<LiveBout>()
        .route("/api/g/{token}/draft", post(draft))
        .route("/api/g/{token}/advice", get(advice::advice))
        .route("/api/g/{token}/reference", get(reference))
        .route("/api/tools/arena", get(offered))
        .route("/api/cards", get(sheets))
}

#[derive(Deserialize)]
struct Slip {
    set: String,
}

async fn draft(seat: Seat, Body(slip): Body<Slip>) -> Reply<Json<Value>> {
    let monk = seat.role.corner().ok_or(Refusal::NotAllowed)?;
    let draft = seat.game::<LiveBout>()?.draft(monk, &slip.set);
    let units: Vec<_> = draft.units.iter().map(Unit::to_string).collect();
    let faults: Vec<_> = draft.problems.iter().map(|it| json!({ "message": it.message, "help": it.help })).collect();
    Ok(Json(json!({ "units": units, "faults": faults, "warnings": draft.warnings, "choices": draft.choices })))
}

/// By a game's link, because under `--lan` a player can reach nothing else.
async fn reference(seat: Seat) -> Reply<Json<Value>> {
    let book = seat.game::<LiveBout>()?.bout().book;
    let actions: Vec<_> = Action::all().map(|it| json!({ "code": it, "name": it.name(), "kind": it.kind() })).collect();
    let mut cards = cards::arena();
    cards.push(cards::books(&[(book.name().unwrap_or("this club"), book)]));
    Ok(Json(json!({ "actions": actions, "orders": orders(book), "cards": cards })))
}

async fn offered() -> Json<Value> {
    let monks = monks::built_in().iter().map(|ready| {
        let mut figures = json!(ready);
        (figures["dpt"], figures["dpg"]) = (ready.monk.dpt().into(), ready.monk.dpg().into());
        figures
    });
    let books = books::OFFERED.map(|(name, book, about)| json!({ "name": name, "about": about, "switches": book }));
    let styles = Style::ALL.map(|style| json!({ "name": style, "about": style.about() }));
    Json(json!({ "monks": monks.collect::<Vec<_>>(), "books": books, "styles": styles }))
}

async fn sheets() -> Json<Value> {
    let sheets = [
        ("To hit", cards::to_hit()),
        ("Grappling and arms", [vec![cards::grappling()], cards::armoury(armoury::built_in())].concat()),
        ("The arena", [cards::arena(), vec![cards::books(&Book::BUILT_IN)]].concat()),
    ];
    Json(json!({ "sheets": sheets.map(|(title, cards)| json!({ "title": title, "cards": cards })) }))
}
