//! Searching the built-in monsters.

use serde::Deserialize;

use super::Result;
use crate::input::fight::bestiary;
use crate::referee::bestiary::{self as lookup, Found};

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Search {
    search: String,
    hd: String,
}

pub fn search(Search { search, hd }: Search) -> Result<Found> {
    let levels = (!hd.is_empty()).then(|| hd.parse()).transpose()?;
    Ok(lookup::search(bestiary::built_in(), &search, levels))
}
