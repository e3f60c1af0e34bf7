//! `affray rules`

use std::path::PathBuf;

use affray_arena::Book;
use affray_arena_text::input::book;
use affray_arena_text::report;
use affray_fight::{RuleBook, SaveTable};
use affray_fight_text::input::powers::Library;
use affray_fight_text::input::{armoury, rules};
use affray_fight_text::report::{book_cards, cards, power_cards};
use affray_gate::output::{self, Line};
use affray_gate::{Gate, Source};
use clap::{Args, ValueEnum};
use serde_json::json;

use super::Done;
use super::console::Console;
use super::rules_flag::RulesFlag;

/// Print the reference cards
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  affray rules grappling\n  affray rules to-hit --rules d20\n  affray rules books --book club.toml"
)]
pub struct Rules {
    /// One card; without it, all of them
    #[arg(ignore_case = true)]
    card: Option<Card>,
    /// Show this book's switches, or with `arena` its table: a built-in one, or a club's file
    #[arg(long)]
    book: Option<String>,
    /// Show this armoury file, laid over the built-in one
    #[arg(long, alias = "armory", value_name = "FILE")]
    armoury: Option<PathBuf>,
    /// Show this file of powers, laid over the built-in ones
    #[arg(long, value_name = "FILE")]
    power_file: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesFlag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Card {
    /// The chance for each class, level and AC
    #[value(alias = "hit")]
    ToHit,
    /// The d20 book's order of the round, and its table for turning undead
    #[value(aliases = ["initiative", "turning"])]
    Round,
    /// The table of grappling values
    #[value(alias = "grapple")]
    Grappling,
    /// Ranks, width, distance and movement
    #[value(aliases = ["ground", "movement"])]
    Field,
    /// Armour and weapons
    #[value(alias = "armory")]
    Armoury,
    /// The monks' table and actions
    Arena,
    /// The arena's rule books
    #[value(alias = "book")]
    Books,
    /// Saving throws
    #[value(alias = "save")]
    Saves,
    /// Prayers, spells, and what each caster has ready
    #[value(aliases = ["spell", "prayers"])]
    Spells,
    /// Monsters' abilities, manoeuvres and items
    #[value(aliases = ["power", "manoeuvres", "items"])]
    Powers,
}

impl Rules {
    pub fn run(self, console: &mut Console) -> Done {
        let mut asked =
            vec![self.card, self.armoury.as_ref().map(|_| Card::Armoury), self.book.as_ref().map(|_| Card::Books)];
        if self.power_file.is_some() && !matches!(self.card, Some(Card::Spells | Card::Powers)) {
            asked.extend([Some(Card::Spells), Some(Card::Powers)]);
        }
        let books = match &self.book {
            Some(name) => vec![(name.as_str(), book::open(name)?)],
            None => Book::BUILT_IN.to_vec(),
        };
        let built_in = armoury::built_in().clone();
        let armoury = match &self.armoury {
            Some(path) => console.accept(Gate::check(&Source::open(path)?, |gate| armoury::file(gate, built_in)))?,
            None => built_in,
        };
        let built_in = Library::built_in().clone();
        let library = match &self.power_file {
            Some(path) => console.accept(Gate::check(&Source::open(path)?, |gate| built_in.with_file(gate)))?,
            None => built_in,
        };
        let chosen = self.rules.asked(console)?;
        // Only the d20 book has such a card.
        let usual = if self.card == Some(Card::Round) { rules::d20() } else { RuleBook::percentile() };
        let book = chosen.as_ref().map_or(usual, |it| &it.book);
        let wanted = Card::value_variants()
            .iter()
            .filter(|&&card| asked.iter().all(Option::is_none) || asked.contains(&Some(card)));
        let cards: Vec<_> = wanted
            .flat_map(|card| match card {
                Card::ToHit => cards::to_hit(book),
                Card::Round => book_cards::round(book),
                Card::Grappling => vec![cards::grappling()],
                Card::Field => vec![cards::field(book)],
                Card::Armoury => cards::armoury(book, &armoury),
                Card::Arena => report::cards::arena(&books[0].1),
                Card::Books => vec![report::cards::books(&books)],
                Card::Saves => vec![power_cards::saves(book, SaveTable::built_in())],
                Card::Spells => power_cards::spells(book, library.powers(), |class| library.usual(class)),
                Card::Powers => power_cards::powers(book, library.powers()),
            })
            .collect();
        let lines = cards.iter().map(output::Card::lines).collect::<Vec<_>>().join(&Line::blank());
        console.answer(&json!({ "cards": cards }), lines)
    }
}
