//! Searching the built-in monsters.

use affray_fight_text::input::bestiary;
use affray_fight_text::input::rules::Chosen;
use affray_fight_text::search::{self, Found};
use serde::Deserialize;

use super::Result;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Search {
    search: String,
    hd: String,
}

pub fn search(Search { search, hd }: Search, rules: &Chosen) -> Result<Found> {
    let levels = (!hd.is_empty()).then(|| hd.parse()).transpose()?;
    Ok(search::search(bestiary::built_in(), rules, &search, levels))
}
