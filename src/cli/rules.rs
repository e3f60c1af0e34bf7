//! `affray rules`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::json;

use super::Done;
use super::console::Console;
use crate::arena::Book;
use crate::input::arena::book;
use crate::input::fight::armoury;
use crate::input::{Gate, Source};
use crate::report::{Line, cards};

/// Print the reference cards
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray rules grappling\n  affray rules books --book club.toml")]
pub struct Rules {
    /// One card; without it, all of them
    #[arg(ignore_case = true)]
    card: Option<Card>,
    /// Show this book's switches: a built-in one, or a club's file
    #[arg(long)]
    book: Option<String>,
    /// Show this armoury file, laid over the built-in one
    #[arg(long, alias = "armory", value_name = "FILE")]
    armoury: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Card {
    /// The chance for each class, level and AC
    #[value(alias = "hit")]
    ToHit,
    /// The table of grappling values
    #[value(alias = "grapple")]
    Grappling,
    /// Armour and weapons
    #[value(alias = "armory")]
    Armoury,
    /// The monks' table and actions
    Arena,
    /// The arena's rule books
    #[value(alias = "book")]
    Books,
}

impl Rules {
    pub fn run(self, console: &mut Console) -> Done {
        let asked = [self.card, self.armoury.as_ref().map(|_| Card::Armoury), self.book.as_ref().map(|_| Card::Books)];
        let books = match &self.book {
            Some(name) => vec![(name.as_str(), book::open(name)?)],
            None => Book::BUILT_IN.to_vec(),
        };
        let built_in = armoury::built_in().clone();
        let armoury = match &self.armoury {
            Some(path) => console.accept(Gate::check(&Source::open(path)?, |gate| armoury::file(gate, built_in)))?,
            None => built_in,
        };
        let wanted = Card::value_variants().iter().filter(|&&card| asked == [None; 3] || asked.contains(&Some(card)));
        let cards: Vec<_> = wanted
            .flat_map(|card| match card {
                Card::ToHit => cards::to_hit(),
                Card::Grappling => vec![cards::grappling()],
                Card::Armoury => cards::armoury(&armoury),
                Card::Arena => cards::arena(),
                Card::Books => vec![cards::books(&books)],
            })
            .collect();
        let lines = cards.iter().map(cards::Card::lines).collect::<Vec<_>>().join(&Line::blank());
        console.answer(&json!({ "cards": cards }), lines)
    }
}
