//! `affray schema`

use clap::{Args, ValueEnum};

use super::Done;
use super::console::Console;
use crate::input::arena::{keys as arena, ladder_keys as ladder};
use crate::input::fight::adventure::keys as adventure;
use crate::input::fight::keys as fight;
use crate::input::fight::powers::keys as powers;
use crate::input::gate::schema;

/// Print a kind of file's JSON Schema, for an editor to complete and check it
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray schema encounter > encounter.schema.json")]
pub struct Schema {
    /// The kind of file
    #[arg(ignore_case = true)]
    kind: Kind,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Kind {
    /// A fight, for `affray fight` and `affray odds`
    #[value(alias = "fight")]
    Encounter,
    /// A day's adventure, for `affray day`
    #[value(alias = "adventure")]
    Day,
    /// A bout, for `affray arena bout`
    Bout,
    /// A club's rule book for the arena
    Book,
    /// Armour and weapons
    #[value(alias = "armory")]
    Armoury,
    /// Monsters that an encounter can name
    Bestiary,
    /// Powers and casters' lists
    Powers,
    /// A table of saving throws
    Saves,
    /// What `affray ladder export` prints
    Ladder,
    /// What `affray ladder seats` reads
    Seats,
}

impl Schema {
    pub fn run(self, console: &mut Console) -> Done {
        let schema = match self.kind {
            Kind::Encounter => schema::of("An affray encounter", &fight::ENCOUNTER_FILE),
            Kind::Day => schema::of("An affray adventure", &adventure::ADVENTURE_FILE),
            Kind::Bout => schema::of("An affray bout", &arena::BOUT_FILE),
            Kind::Book => schema::of("An affray rule book", &arena::BOOK_FILE),
            Kind::Armoury => schema::of("An affray armoury", &fight::ARMOURY_FILE),
            Kind::Bestiary => schema::of("An affray bestiary", &fight::BESTIARY_FILE),
            Kind::Powers => schema::of("Powers for affray", &powers::POWER_FILE),
            Kind::Saves => schema::of("Saving throws for affray", &powers::SAVES_FILE),
            Kind::Ladder => schema::of("An affray ladder", &ladder::LADDER_FILE),
            Kind::Seats => schema::of("The seats of an affray ladder", &ladder::SEATS_FILE),
        };
        if console.json { console.object(&schema) } else { console.verbatim(&format!("{schema:#}\n")) }
    }
}
