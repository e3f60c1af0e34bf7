//! The printable cards.

use affray_arena::Book;
use affray_arena_text::report;
use affray_fight::{RuleBook, SaveTable};
use affray_fight_text::input::armoury;
use affray_fight_text::input::powers::Library;
use affray_fight_text::report::{book_cards, cards, power_cards};
use affray_gate::output::Card;
use serde::Serialize;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct CardPages {
    sheets: Vec<CardPage>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct CardPage {
    title: &'static str,
    cards: Vec<Card>,
}

pub fn sheets(book: &RuleBook) -> CardPages {
    let library = Library::built_in();
    let mut spells = power_cards::spells(book, library.powers(), |class| library.usual(class));
    let lists = Vec::from_iter(spells.pop());
    let mut abilities = power_cards::powers(book, library.powers());
    let field = [cards::field(book)].into_iter().chain(abilities.pop()).collect();
    let declared = abilities.split_off(1);
    let sheets = [
        ("To hit", cards::to_hit(book)),
        ("The round", book_cards::round(book)),
        ("Grappling and arms", [vec![cards::grappling()], cards::armoury(book, armoury::built_in())].concat()),
        ("The field, and fighters' manoeuvres", field),
        ("The arena", [report::cards::arena(&Book::PRINTED), vec![report::cards::books(&Book::BUILT_IN)]].concat()),
        ("Saves", vec![power_cards::saves(book, SaveTable::built_in())]),
        ("Casters", lists),
        ("Prayers and spells", spells),
        ("Abilities", abilities),
        ("Breaths, manoeuvres and items", declared),
    ];
    let filled = sheets.into_iter().filter(|(_, cards)| !cards.is_empty());
    CardPages { sheets: filled.map(|(title, cards)| CardPage { title, cards }).collect() }
}
