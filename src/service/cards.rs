//! The printable cards.

use serde::Serialize;
use ts_rs::TS;

use crate::arena::Book;
use crate::input::fight::armoury;
use crate::input::fight::powers::Library;
use crate::percentile::SaveTable;
use crate::report::cards::{self, Card};
use crate::report::fight::power_cards;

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
    let library = Library::built_in();
    let mut spells = power_cards::spells(library.powers(), |class| library.usual(class));
    let saves_and_lists = [power_cards::saves(SaveTable::built_in())].into_iter().chain(spells.pop()).collect();
    let mut abilities = power_cards::powers(library.powers());
    let declared = abilities.split_off(1);
    let sheets = [
        ("To hit", cards::to_hit()),
        ("Grappling and arms", [vec![cards::grappling()], cards::armoury(armoury::built_in())].concat()),
        ("The arena", [cards::arena(&Book::PRINTED), vec![cards::books(&Book::BUILT_IN)]].concat()),
        ("Saves and casters", saves_and_lists),
        ("Prayers and spells", spells),
        ("Abilities", abilities),
        ("Breaths, manoeuvres and items", declared),
    ];
    Sheets { sheets: sheets.map(|(title, cards)| Sheet { title, cards }).into() }
}
