//! What only a bout's link opens, and what is offered for a new bout.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Result;
use super::play::Seat;
use crate::arena::{Action, Unit};
use crate::input::arena::monks;
use crate::live::Refusal;
use crate::live::bout::{LiveBout, orders};
use crate::master::Style;
use crate::report::arena::books;
use crate::report::cards;

#[derive(Debug, Deserialize)]
pub struct Slip {
    set: String,
}

impl Seat {
    pub fn draft(&self, slip: Slip) -> Result<Value> {
        let monk = self.role.corner().ok_or(Refusal::NotAllowed)?;
        let draft = self.now::<LiveBout>()?.moment.game.draft(monk, &slip.set);
        let units: Vec<_> = draft.units.iter().map(Unit::to_string).collect();
        let faults: Vec<_> =
            draft.problems.iter().map(|it| json!({ "message": it.message, "help": it.help })).collect();
        Ok(json!({ "units": units, "faults": faults, "warnings": draft.warnings, "choices": draft.choices }))
    }

    /// By a game's link, because under `--lan` a player can reach nothing else.
    pub fn reference(&self) -> Result<Value> {
        let book = self.now::<LiveBout>()?.moment.game.bout().book;
        let actions: Vec<_> =
            Action::all().map(|it| json!({ "code": it, "name": it.name(), "kind": it.kind() })).collect();
        let mut cards = cards::arena();
        cards.push(cards::books(&[(book.name().unwrap_or("this club"), book)]));
        Ok(json!({ "actions": actions, "orders": orders(book), "cards": cards }))
    }
}

pub fn offered() -> Value {
    let monks = monks::built_in().iter().map(|ready| {
        let mut figures = json!(ready);
        (figures["dpt"], figures["dpg"]) = (ready.monk.dpt().into(), ready.monk.dpg().into());
        figures
    });
    let books = books::OFFERED.map(|(name, book, about)| json!({ "name": name, "about": about, "switches": book }));
    let styles = Style::ALL.map(|style| json!({ "name": style, "about": style.about() }));
    json!({ "monks": monks.collect::<Vec<_>>(), "books": books, "styles": styles })
}
