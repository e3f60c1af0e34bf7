//! Standing instructions, which spare a monk the questions that he does not care about.

use affray_arena::Tries;
use serde::{Deserialize, Serialize};

/// When a monk wants to be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "AskWhen"))]
#[serde(rename_all = "snake_case")]
pub enum When {
    Never,
    /// Before a killing blow.
    Deadly,
    /// Before any blow or sweep.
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

/// What a monk does with a chance to grab, or to return a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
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
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Instructions {
    pub changes: When,
    pub concede: When,
    pub grabs: Habit,
    pub return_blows: Habit,
}

impl Instructions {
    /// The set is played as written, and nothing is asked.
    pub const AS_WRITTEN: Self =
        Self { changes: When::Never, concede: When::Never, grabs: Habit::Always, return_blows: Habit::Always };

    /// With a file's word on grabs and return blows.
    pub fn trying(self, Tries { grabs, return_blows }: Tries) -> Self {
        let habit = |tries| if tries { Habit::Always } else { Habit::Never };
        Self { grabs: habit(grabs), return_blows: habit(return_blows), ..self }
    }

    pub(super) fn tries(self) -> Tries {
        Tries { grabs: self.grabs != Habit::Never, return_blows: self.return_blows != Habit::Never }
    }
}

impl Default for Instructions {
    fn default() -> Self {
        Self { changes: When::Deadly, concede: When::Deadly, ..Self::AS_WRITTEN }
    }
}
