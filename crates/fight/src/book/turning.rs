//! Turning the undead by table.

use affray_dice::{Dice, Throw};
use serde::{Deserialize, Serialize};

use crate::Profile;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turning {
    /// The step of an undead of 1 hit die, of 2, and so on. One of more cannot be turned.
    pub steps: Vec<u16>,
    /// The same for one who has a power.
    pub steps_with_a_power: Vec<u16>,
    /// What the roll must reach when the step is the cleric's level, one more, and so on.
    pub needs: Vec<u8>,
    /// So many steps below his level flee with no roll. Lower ones are destroyed.
    pub flee: u16,
    /// The hit dice that a success reaches.
    pub reaches: Dice,
}

/// What one cleric can do to one undead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Needs(u8),
    Flees,
    Destroyed,
}

impl Turning {
    pub const ROLL: Throw = Throw::of(2, 6);

    /// `None` if it is beyond him.
    pub fn verdict(&self, level: u16, undead: &Profile) -> Option<Verdict> {
        let steps = if undead.powers.is_empty() { &self.steps } else { &self.steps_with_a_power };
        self.at_step(level, *steps.get(usize::from(undead.class.level().saturating_sub(1)))?)
    }

    pub fn at_step(&self, level: u16, step: u16) -> Option<Verdict> {
        match step.checked_sub(level) {
            Some(over) => self.needs.get(usize::from(over)).copied().map(Verdict::Needs),
            None if level - step <= self.flee => Some(Verdict::Flees),
            None => Some(Verdict::Destroyed),
        }
    }
}

impl Verdict {
    /// The least roll that will do.
    pub fn needs(self) -> u8 {
        if let Self::Needs(least) = self { least } else { 0 }
    }
}
