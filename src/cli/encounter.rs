//! The flags that give an encounter: a file, phrases, or both.

use std::path::PathBuf;
use std::sync::Arc;

use affray_fight_text::doubts;
use affray_fight_text::input::scenario::{Additions, Scenario};
use affray_gate::{Faults, Source};
use clap::Args;

use super::console::{self, Console, Failure};
use super::ground::GroundFlags;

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
    /// Play monsters' powers and casters' usual spells even if the file says `monster_powers = false`
    #[arg(long)]
    powers: bool,
    #[command(flatten)]
    pub ground: GroundFlags,
}

impl EncounterArgs {
    /// Reads it, and gives its warnings.
    pub fn open(&self, console: &mut Console) -> Result<Scenario, Failure> {
        self.open_source(&self.source()?, console)
    }

    pub fn source(&self) -> Result<Arc<Source>, Faults> {
        self.file.as_deref().map_or_else(|| Ok(Source::new("the encounter", "")), console::source)
    }

    pub fn adds_anything(&self) -> bool {
        !self.party.is_empty() || !self.against.is_empty() || self.bestiary.is_some()
    }

    pub fn open_source(&self, source: &Arc<Source>, console: &mut Console) -> Result<Scenario, Failure> {
        let party = self.party.iter().map(|it| (it.clone(), "party"));
        let additions = Additions {
            phrases: party.chain(self.against.iter().map(|it| (it.clone(), "monsters"))).collect(),
            bestiary: self.bestiary.as_deref().map(console::source).transpose()?,
            usual_powers: self.powers,
            ground: self.ground.asked(console)?,
        };
        let scenario = console.accept(Scenario::open(source, &additions))?;
        console.warn_of(doubts::of_encounter(&scenario.described.encounter));
        Ok(scenario)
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
        let words = words.chain(bestiary).chain(self.powers.then(|| "--powers".to_owned()));
        words.collect::<Vec<_>>().join(" ") + &self.ground.for_shell()
    }
}

pub fn quoted(word: &str) -> String {
    let plain = word.chars().all(|c| c.is_alphanumeric() || "-_./:\\".contains(c));
    if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', "'\\''")) }
}
