//! What only a bout's link opens, and what is offered for a new bout.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Result;
use super::play::Seat;
use crate::arena::{Action, Book, Kind, Order, Unit};
use crate::input::arena::monks::{self, ReadyMade};
use crate::live::Refusal;
use crate::live::bout::{Draft, LiveBout, Warning, orders};
use crate::master::Style;
use crate::report::arena::books;
use crate::report::cards::{self, Card};

#[derive(Debug, Deserialize)]
pub struct Slip {
    set: String,
}

/// The referee's word on a set, or the start of one.
#[derive(Debug, Serialize, TS)]
pub struct CheckedSlip {
    units: Vec<String>,
    faults: Vec<SlipFault>,
    warnings: Vec<Warning>,
    /// For each of the six units, the orders that could stand there.
    choices: Vec<Vec<Order>>,
}

#[derive(Debug, Serialize, TS)]
struct SlipFault {
    message: String,
    help: Option<String>,
}

/// What a player may look up in mid-bout.
#[derive(Debug, Serialize, TS)]
pub struct BoutReference {
    actions: Vec<NamedAction>,
    /// Every order that the book allows.
    choices: Vec<Order>,
    cards: Vec<Card>,
}

#[derive(Debug, Serialize, TS)]
struct NamedAction {
    code: Action,
    name: &'static str,
    kind: Kind,
}

impl Seat {
    pub fn draft(&self, slip: Slip) -> Result<CheckedSlip> {
        let monk = self.role.corner().ok_or(Refusal::NotAllowed)?;
        let Draft { units, problems, warnings, choices } = self.now::<LiveBout>()?.moment.game.draft(monk, &slip.set);
        let faults = problems.into_iter().map(|it| SlipFault { message: it.message, help: it.help }).collect();
        Ok(CheckedSlip { units: units.iter().map(Unit::to_string).collect(), faults, warnings, choices })
    }

    /// By a game's link, because under `--lan` a player can reach nothing else.
    pub fn reference(&self) -> Result<BoutReference> {
        let book = self.now::<LiveBout>()?.moment.game.bout().book;
        let actions = Action::all().map(|code| NamedAction { code, name: code.name(), kind: code.kind() }).collect();
        let mut cards = cards::arena(&book);
        cards.push(cards::books(&[(book.name().unwrap_or("this club"), book)]));
        Ok(BoutReference { actions, choices: orders(book), cards })
    }
}

/// What there is to choose from for a new bout.
#[derive(Debug, Serialize, TS)]
pub struct ArenaOffers {
    monks: Vec<OfferedMonk>,
    books: Vec<OfferedBook>,
    /// The weakest first.
    styles: Vec<OfferedStyle>,
}

#[derive(Debug, Serialize, TS)]
struct OfferedMonk {
    #[serde(flatten)]
    ready_made: ReadyMade,
    dpt: i32,
    dpg: i32,
}

#[derive(Debug, Serialize, TS)]
struct OfferedBook {
    name: &'static str,
    about: &'static str,
    switches: Book,
}

#[derive(Debug, Serialize, TS)]
struct OfferedStyle {
    name: Style,
    about: &'static str,
}

pub fn offered() -> ArenaOffers {
    let offer = |it: &ReadyMade| OfferedMonk { ready_made: it.clone(), dpt: it.monk.dpt(), dpg: it.monk.dpg() };
    ArenaOffers {
        monks: monks::built_in().iter().map(offer).collect(),
        books: books::OFFERED.map(|(name, switches, about)| OfferedBook { name, about, switches }).into(),
        styles: Style::ALL.map(|name| OfferedStyle { name, about: name.about() }).into(),
    }
}
