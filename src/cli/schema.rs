//! `affray schema`

use std::path::{Path, PathBuf};
use std::{fs, io};

use affray_arena_text::input::{keys as arena, ladder_keys as ladder};
use affray_fight_text::input::adventure::keys as adventure;
use affray_fight_text::input::keys as fight;
use affray_fight_text::input::powers::keys as powers;
use affray_fight_text::input::rules;

use affray_gate::schema;
use clap::{Args, ValueEnum};
use serde_json::Value;

use super::Done;
use super::console::Console;

/// Print a kind of file's JSON Schema, for an editor to complete and check it
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray schema encounter > encounter.schema.json\n  affray schema --into schemas")]
pub struct Schema {
    /// The kind of file
    #[arg(ignore_case = true, required_unless_present = "into")]
    kind: Option<Kind>,
    /// Write every kind's schema to this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "kind")]
    into: Option<PathBuf>,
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
    /// A rule book for fights
    Rules,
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
        if let Some(schema) = self.kind.map(Kind::schema) {
            return if console.json { console.object(&schema) } else { console.verbatim(&format!("{schema:#}\n")) };
        }
        let folder = self.into.unwrap_or_default();
        console.wrote(write_all(&folder), "schema", &folder)
    }
}

/// Returns the files' names.
fn write_all(folder: &Path) -> io::Result<Vec<String>> {
    fs::create_dir_all(folder)?;
    let write = |kind: &Kind| {
        let name = format!("{kind:?}.schema.json").to_lowercase();
        fs::write(folder.join(&name), format!("{:#}\n", kind.schema()))?;
        Ok(name)
    };
    Kind::value_variants().iter().map(write).collect()
}

impl Kind {
    fn schema(self) -> Value {
        match self {
            Kind::Encounter => schema::of("An affray encounter", &fight::ENCOUNTER_FILE),
            Kind::Day => schema::of("An affray adventure", &adventure::ADVENTURE_FILE),
            Kind::Bout => schema::of("An affray bout", &arena::BOUT_FILE),
            Kind::Book => schema::of("An affray rule book", &arena::BOOK_FILE),
            Kind::Rules => schema::of("An affray rule book for fights", &rules::keys::RULES_FILE),
            Kind::Armoury => schema::of("An affray armoury", &fight::ARMOURY_FILE),
            Kind::Bestiary => schema::of("An affray bestiary", &fight::BESTIARY_FILE),
            Kind::Powers => schema::of("Powers for affray", &powers::POWER_FILE),
            Kind::Saves => schema::of("Saving throws for affray", &powers::SAVES_FILE),
            Kind::Ladder => schema::of("An affray ladder", &ladder::LADDER_FILE),
            Kind::Seats => schema::of("The seats of an affray ladder", &ladder::SEATS_FILE),
        }
    }
}
