//! What a monk needs on d100 to change an order.

use std::fmt;
use std::str::FromStr;

use affray_dice::Need;
use serde::{Deserialize, Serialize};

/// So many times his Dexterity, and so many more. It is written `dex`, `dex x 3`, `dex + 20` or `50`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ChangeRoll {
    times_dexterity: u8,
    plus: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a change roll is a number from 1 to 100, or `dex` with a multiple, a bonus or a penalty")]
pub struct ChangeRollError;

impl ChangeRoll {
    /// Seaton's.
    pub const DEXTERITY: Self = Self { times_dexterity: 1, plus: 0 };

    pub fn need(self, dexterity: u8) -> Need {
        Need::AtMost(i32::from(self.times_dexterity) * i32::from(dexterity) + i32::from(self.plus))
    }
}

impl FromStr for ChangeRoll {
    type Err = ChangeRollError;

    fn from_str(text: &str) -> Result<Self, ChangeRollError> {
        let text: String = text.to_lowercase().replace("dexterity", "dex").split_whitespace().collect();
        let within = |text: &str, least| {
            text.trim_end_matches('%').parse::<i8>().ok().filter(|it| (least..=100).contains(it)).ok_or(ChangeRollError)
        };
        let Some(rest) = text.strip_prefix("dex") else {
            return Ok(Self { times_dexterity: 0, plus: within(&text, 1)? });
        };
        let (times, plus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let times = if times.is_empty() { "1" } else { times.strip_prefix(['x', '×', '*']).ok_or(ChangeRollError)? };
        let plus = if plus.is_empty() { 0 } else { within(plus, -100)? };
        Ok(Self { times_dexterity: within(times, 1)?.unsigned_abs(), plus })
    }
}

impl fmt::Display for ChangeRoll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.times_dexterity {
            0 => return write!(f, "{}", self.plus),
            1 => f.write_str("dex")?,
            times => write!(f, "dex x {times}")?,
        }
        match self.plus {
            0 => Ok(()),
            plus => write!(f, " {} {}", if plus < 0 { '-' } else { '+' }, plus.unsigned_abs()),
        }
    }
}

impl From<ChangeRoll> for String {
    fn from(roll: ChangeRoll) -> Self {
        roll.to_string()
    }
}

impl TryFrom<String> for ChangeRoll {
    type Error = ChangeRollError;

    fn try_from(text: String) -> Result<Self, ChangeRollError> {
        text.parse()
    }
}
