//! The printable cards.

use serde::Serialize;
use ts_rs::TS;

use crate::arena::Book;
use crate::input::fight::armoury;
use crate::report::cards::{self, Card};

#[derive(Debug, Serialize, TS)]
pub struct Sheets {
    sheets: Vec<Sheet>,
}

#[derive(Debug, Serialize, TS)]
struct Sheet {
    title: &'static str,
    cards: Vec<Card>,
}

pub fn sheets() -> Sheets {
    let sheets = [
        ("To hit", cards::to_hit()),
        ("Grappling and arms", [vec![cards::grappling()], cards::armoury(armoury::built_in())].concat()),
        ("The arena", [cards::arena(), vec![cards::books(&Book::BUILT_IN)]].concat()),
    ];
    Sheets { sheets: sheets.map(|(title, cards)| Sheet { title, cards }).into() }
}
