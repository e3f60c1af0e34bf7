//! The flags that give an encounter: a file, phrases, or both.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::console::{self, Console, Failure};
use crate::input::fight::bestiary;
use crate::input::fight::outline::Outline;
use crate::input::{Gate, Source};

#[derive(Debug, Args)]
pub struct EncounterArgs {
    /// The encounter, or - for standard input. With --against, it may hold the party alone
    #[arg(required_unless_present = "party")]
    file: Option<PathBuf>,
    /// Add to the side `party`, as in "4 x fighter 3, hp 18, chain, long sword". May be repeated
    #[arg(long, value_name = "PHRASE")]
    party: Vec<String>,
    /// Add to the side `monsters`, as in "8 orcs" or "2 x monster 4+1, ac 5, d10". May be repeated
    #[arg(long, value_name = "PHRASE")]
    against: Vec<String>,
    /// Look up those phrases' monsters in this list too
    #[arg(long, value_name = "FILE")]
    bestiary: Option<PathBuf>,
}

impl EncounterArgs {
    /// The file, with a table added at its end for each phrase.
    pub fn source(&self, console: &mut Console) -> Result<Arc<Source>, Failure> {
        let file = self.file.as_deref().map_or_else(|| Ok(Source::new("the encounter", "")), console::source)?;
        let sides = [(&self.party, "party"), (&self.against, "monsters")];
        let phrases = sides
            .iter()
            .flat_map(|(phrases, side)| phrases.iter().map(move |phrase| json!({ "phrase": phrase, "side": side })));
        let outline = Outline { combatant: phrases.collect(), ..Outline::default() };
        if outline.combatant.is_empty() && self.bestiary.is_none() {
            return Ok(file);
        }
        let mut monsters = Gate::check(&file, |gate| bestiary::of(gate, &gate.toml()?))?.value.into_owned();
        if let Some(path) = &self.bestiary {
            monsters = console.accept(Gate::check(&console::source(path)?, |gate| monsters.with_file(gate)))?;
        }
        // Another spelling makes a second list, which TOML allows even after `combatant = [...]`.
        let heading = if file.text.contains("Combatants") { "[[COMBATANTS" } else { "[[Combatants" };
        let added = outline.spell_out_from(&monsters)?.named_apart_from(&Outline::cast_of(&file)?);
        // Checked now, while a fault can still be laid at its combatant and not at a line that nobody wrote.
        added.check_each()?;
        let added = added.toml()?.replace("[[combatant", heading).replace("combatant = []", "");
        Ok(Arc::new(Source {
            name: file.name.clone(),
            text: format!("{}\n{added}", file.text),
            folder: file.folder.clone(),
            importer: file.importer,
        }))
    }

    /// The same again, as words to type.
    pub fn for_shell(&self) -> String {
        let path = |path: &PathBuf| quoted(&path.display().to_string());
        let flags = |flag: &str, texts: &[String]| {
            texts.iter().map(|text| format!("--{flag} {}", quoted(text))).collect::<Vec<_>>()
        };
        let bestiary = self.bestiary.iter().map(|file| format!("--bestiary {}", path(file)));
        let words =
            self.file.iter().map(path).chain(flags("party", &self.party)).chain(flags("against", &self.against));
        words.chain(bestiary).collect::<Vec<_>>().join(" ")
    }
}

fn quoted(word: &str) -> String {
    let plain = word.chars().all(|c| c.is_alphanumeric() || "-_./:\\".contains(c));
    if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', "'\\''")) }
}
