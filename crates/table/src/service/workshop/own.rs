//! Finding a game master's own monster by a phrase.

use affray_fight_text::input::{bestiary, own};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Form;
use crate::service::{Result, Service};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seek {
    phrase: String,
    /// They outrank those of the rosters.
    #[serde(default)]
    monsters: Vec<Form>,
    /// An adventure's book, arms and powers.
    #[serde(default)]
    rows: Form,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct OwnMonster {
    /// As it is kept.
    #[cfg_attr(feature = "ts", ts(type = "Record<string, any>"))]
    monster: Form,
    roster: Option<String>,
    /// With all that the phrase says of it.
    #[cfg_attr(feature = "ts", ts(type = "Record<string, any>"))]
    entry: Value,
}

impl Service {
    pub(in crate::service) fn own_monster(&self, Seek { phrase, monsters, rows }: Seek) -> Result<Option<OwnMonster>> {
        // An ogre who was kept from a fight, wounds and all, is not what `ogre` means.
        let is_a_survivor = |entry: &Form| {
            let name = entry.get("name").and_then(Value::as_str).unwrap_or_default();
            entry.contains_key("max_hp") && bestiary::built_in().get(name).is_some()
        };
        let kept = self.store.rosters()?.into_iter().flat_map(|roster| {
            roster.combatants.into_iter().filter(|it| !is_a_survivor(it)).map(move |it| (Some(roster.name.clone()), it))
        });
        let (mut rosters, mut all): (Vec<_>, Vec<_>) = monsters.into_iter().map(|it| (None, it)).chain(kept).unzip();
        let found = if all.is_empty() { None } else { own::spell(&phrase, &all, &rows)? };
        Ok(found.map(|(at, entry)| OwnMonster { monster: all.swap_remove(at), roster: rosters.swap_remove(at), entry }))
    }
}
