//! `affray party`

use std::path::PathBuf;

use affray_fight_text::input::ground::Asked;
use affray_fight_text::input::include;
use affray_fight_text::party;
use affray_fight_text::report::paper;
use affray_gate::Problem;
use clap::Args;
use serde_json::json;

use super::console::{self, Console};
use super::rules_flag::RulesFlag;
use super::{Done, roll_flags};

/// Roll a party that is ready to play, and print its file or a sheet for each player
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  affray party --level 4 --seed 7 > party.toml\n  affray party --level 4 --seed 7 --sheets"
)]
pub struct Party {
    /// Everyone's level
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: u16,
    /// How many characters
    #[arg(long, value_name = "N", default_value_t = party::USUAL_SIZE)]
    size: u16,
    /// Roll from this seed, to get the same party again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RulesFlag,
    /// Print a sheet for each player, in place of the file
    #[arg(long)]
    sheets: bool,
    /// Print the sheets of this party file, and roll nobody
    #[arg(value_name = "PARTY_FILE", requires = "sheets", conflicts_with_all = ["level", "size", "seed"])]
    file: Option<PathBuf>,
}

impl Party {
    pub fn run(self, console: &mut Console) -> Done {
        let rules = self.rules.asked(console)?;
        if let Some(file) = &self.file {
            let asked = Asked { rules, ..Asked::default() };
            let sheets = paper::characters(&console.accept(include::party(&console::source(file)?, &asked))?, &[]);
            if sheets.sections.is_empty() {
                return Err(Problem::new("there is no character in this party").help("a monster has no sheet").into());
            }
            return console.answer(&json!({ "text": sheets.text(), "sheets": sheets }), sheets.lines());
        }
        let seed = roll_flags::seed_or_new(self.seed)?;
        let party = party::Party::roll(self.level, self.size, rules.unwrap_or_default(), seed)?;
        let sheets = self.sheets.then(|| party.sheets()).transpose()?;
        let text = sheets.as_ref().map_or_else(|| party.toml(), |sheets| Ok(sheets.text()))?;
        if !console.json {
            return console.verbatim(&text);
        }
        let (rules, combatants) = (&party.rules.book.name, &party.characters);
        console
            .object(&json!({ "seed": seed, "rules": rules, "combatants": combatants, "sheets": sheets, "text": text }))
    }
}
