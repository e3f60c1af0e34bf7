//! Rolling a party.

use affray_fight_text::input::rules::Chosen;
use affray_fight_text::party::{self, Party};
use affray_fight_text::report::paper::Paper;
use affray_gate::Form;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Result, Service};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartyRequest {
    level: u16,
    size: Option<u16>,
    seed: Option<u64>,
    #[serde(default)]
    rules: Value,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RolledParty {
    seed: u64,
    #[cfg_attr(feature = "ts", ts(type = "Array<Sheet>"))]
    combatants: Vec<Form>,
    /// For the players.
    sheets: Paper,
    /// For the command line.
    file: String,
}

impl Service {
    pub(super) fn roll_party(&self, PartyRequest { level, size, seed, rules }: PartyRequest) -> Result<RolledParty> {
        let seed = seed.map_or_else(|| self.new_seed(), Ok)?;
        let party = Party::roll(level, size.unwrap_or(party::USUAL_SIZE), Chosen::of_json(&rules)?, seed)?;
        let (sheets, file) = (party.sheets()?, party.toml()?);
        Ok(RolledParty { seed, combatants: party.characters.into_iter().map(|it| it.entry).collect(), sheets, file })
    }
}
