//! Standing instructions, which spare a monk the questions that he does not care about.

use serde::{Deserialize, Serialize};

/// When he wants to be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    Never,
    /// When he is about to be killed.
    Deadly,
    /// When he is about to be hit or swept.
    Hurt,
    Always,
}

impl When {
    pub(super) fn asks(self, hurt: bool, deadly: bool) -> bool {
        match self {
            Self::Never => false,
            Self::Deadly => deadly,
            Self::Hurt => hurt,
            Self::Always => true,
        }
    }
}

/// What he does when he has the chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    Always,
    Ask,
    Never,
}

impl Habit {
    pub(super) fn answer(self) -> Option<bool> {
        (self != Self::Ask).then_some(self == Self::Always)
    }
}

/// Orders may arrive days apart, so by default a monk is asked only when his life is at stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Standing {
    pub changes: When,
    pub concede: When,
    pub grabs: Habit,
    pub return_blows: Habit,
}

impl Standing {
    /// He does as his set is written, and is asked nothing.
    pub const AS_WRITTEN: Self =
        Self { changes: When::Never, concede: When::Never, grabs: Habit::Always, return_blows: Habit::Always };
}

impl Default for Standing {
    fn default() -> Self {
        Self { changes: When::Deadly, concede: When::Deadly, ..Self::AS_WRITTEN }
    }
}
