//! `affray new`

use affray_fight::SaveTable;
use affray_fight_text::input::{armoury, bestiary, powers, rules};
use clap::{Args, ValueEnum};

use super::Done;
use super::console::Console;

/// Print a commented starter file
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray new bout > bout.toml")]
pub struct New {
    #[arg(ignore_case = true)]
    kind: Kind,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Kind {
    /// An encounter, for `affray fight`
    Fight,
    /// A day's adventure, for `affray day`
    #[value(alias = "adventure")]
    Day,
    /// A bout, for `affray arena bout`
    Bout,
    /// A club's rule book for the arena
    Book,
    /// The d20 rule book for fights, for a club to edit
    Rules,
    /// The built-in armour and weapons, to edit
    #[value(alias = "armory")]
    Armoury,
    /// The built-in monsters, to edit
    Bestiary,
    /// The built-in powers and casters' lists, to edit
    Powers,
    /// The table of saving throws, to edit
    Saves,
}

impl New {
    pub fn run(self, console: &mut Console) -> Done {
        let text = match self.kind {
            Kind::Fight => include_str!("../../data/new-fight.toml"),
            Kind::Day => include_str!("../../data/new-day.toml"),
            Kind::Bout => include_str!("../../data/new-bout.toml"),
            Kind::Book => include_str!("../../data/new-book.toml"),
            Kind::Rules => rules::D20_TEXT,
            Kind::Armoury => armoury::BUILT_IN_TEXT,
            Kind::Bestiary => bestiary::BUILT_IN_TEXT,
            Kind::Powers => powers::BUILT_IN_TEXT,
            Kind::Saves => SaveTable::BUILT_IN_TEXT,
        };
        console.file(text)
    }
}
