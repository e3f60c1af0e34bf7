//! Parties and bands of monsters, kept by name.

use affray_gate::Problem;
use serde::Serialize;
use serde_json::{Map, Value};

use super::reply::Done;
use super::{Error, Result, Service};
use crate::store::Roster;

const NAME_CHARS: usize = 100;

#[derive(Debug, Serialize)]
pub struct RosterList {
    rosters: Vec<Roster>,
}

impl Service {
    pub(super) fn rosters(&self) -> Result<RosterList> {
        Ok(RosterList { rosters: self.store.rosters()? })
    }

    pub(super) fn save_roster(&self, name: String, combatants: Vec<Map<String, Value>>) -> Result<Roster> {
        let roster = Roster { name: checked_name("a roster", name)?, combatants };
        self.store.save_roster(&roster)?;
        Ok(roster)
    }

    pub(super) fn remove_roster(&self, name: String) -> Result<Done> {
        let removed = self.store.remove_roster(&name)?.then_some(Done {});
        removed.ok_or_else(|| Error::NotFound("there is no roster of that name".into()))
    }
}

/// A name to save something under.
pub fn checked_name(whose: &str, name: String) -> Result<String> {
    if name.trim().is_empty() || name.chars().count() > NAME_CHARS || name.contains(char::is_control) {
        return Err(Problem::new(format!("{whose}'s name is one line of 1 to {NAME_CHARS} characters")).into());
    }
    Ok(name)
}
