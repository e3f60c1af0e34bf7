//! The flag that chooses a rule book.

use std::path::Path;

use affray_fight_text::input::rules::Chosen;
use affray_gate::Source;
use clap::Args;

use super::console::{Console, Failure};
use super::encounter::quoted;

#[derive(Debug, Args)]
pub struct RulesFlag {
    /// The rule book, whatever the file says: percentile, d20, d20-ascending, or a club's file
    #[arg(long, value_name = "BOOK")]
    rules: Option<String>,
}

impl RulesFlag {
    pub fn asked(&self, console: &mut Console) -> Result<Option<Chosen>, Failure> {
        let Some(text) = &self.rules else { return Ok(None) };
        match Chosen::named(text).map_err(|problem| problem.about("--rules"))? {
            None => console.accept(Chosen::of_file(&Source::open(Path::new(text))?)).map(Some),
            built_in => Ok(built_in),
        }
    }

    pub fn chosen(&self, console: &mut Console) -> Result<Chosen, Failure> {
        Ok(self.asked(console)?.unwrap_or_default())
    }

    /// The same again, as words to type, with a space before them.
    pub fn for_shell(&self) -> String {
        self.rules.as_ref().map_or(String::new(), |rules| format!(" --rules {}", quoted(rules)))
    }
}
