//! What a bout reports, and what it asks.

use affray_dice::Check;
use serde::{Deserialize, Serialize};

use crate::{Action, Cause, Corner, Force, Intent, Order, Pair, Range, Reading};

/// What a roll is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    Change(Corner),
    ReturnBlow(Corner),
    Grab(Corner),
}

/// A choice that comes up in the middle of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BoutQuestion"))]
#[serde(tag = "question", rename_all = "snake_case")]
pub enum Question {
    /// Will the monk give up rather than take this blow, the unit's first or second?
    Concede {
        blow: u8,
        damage: i32,
        dpt_left: i32,
    },
    ReturnBlow {
        chance: u8,
    },
    Grab {
        chance: u8,
    },
}

/// Whoever answers for the monks. Like a roll, an answer can stop the unit.
pub trait Choices<Stop> {
    /// The order that each tries to change to, now that both have been read. Neither hears the other's first.
    fn changes(&mut self, orders: Pair<Order>) -> Result<Pair<Option<Order>>, Stop>;

    fn says_yes(&mut self, monk: Corner, question: Question) -> Result<bool, Stop>;
}

/// Written orders have their answers ready.
impl<Stop> Choices<Stop> for Pair<Intent> {
    #[inline]
    fn changes(&mut self, _: Pair<Order>) -> Result<Pair<Option<Order>>, Stop> {
        Ok(self.map(|intent| intent.change))
    }

    #[inline]
    fn says_yes(&mut self, monk: Corner, question: Question) -> Result<bool, Stop> {
        Ok(match question {
            Question::Concede { blow, .. } => self[monk].concede_before == Some(blow),
            Question::ReturnBlow { .. } => self[monk].return_blow,
            Question::Grab { .. } => self[monk].grab,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BoutEvent"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Set {
        number: u32,
    },
    Unit {
        number: u8,
        orders: Pair<Order>,
        range: Range,
    },
    Change {
        monk: Corner,
        to: Order,
        #[serde(flatten)]
        check: Check,
    },
    Moved {
        range: Range,
    },
    /// Both have blows to land. With equal DPT, `monk` is `None` and they land together.
    FirstStrike {
        monk: Option<Corner>,
        dpt: Pair<i32>,
    },
    Attack {
        monk: Corner,
        attack: Action,
        cause: Cause,
        cells: Vec<Reading>,
        result: Force,
        half_strength: bool,
        damage: i32,
        /// The opponent's.
        dpt_left: i32,
    },
    Died {
        monk: Corner,
    },
    ReturnBlow {
        monk: Corner,
        #[serde(flatten)]
        check: Check,
    },
    Grab {
        monk: Corner,
        #[serde(flatten)]
        check: Check,
    },
    /// A monk let a grab or a return blow go by.
    Declined {
        monk: Corner,
        #[serde(flatten)]
        question: Question,
    },
    HoldBegan {
        holder: Corner,
    },
    /// Each grabbed the other, so neither holds.
    GrabsCancelled,
    HoldEnded {
        holder: Corner,
    },
    Down {
        monk: Corner,
    },
    Rose {
        monk: Corner,
    },
    SetEnded {
        number: u32,
        dpt: Pair<i32>,
    },
    HalfStrength {
        monk: Corner,
        dpt_left: i32,
    },
    Conceded {
        monk: Corner,
    },
    Stopped {
        turns: u16,
    },
}

impl Event {
    /// A unit's orders, once the changes among its events have been made.
    pub fn after_changes(mut orders: Pair<Order>, events: &[Self]) -> Pair<Order> {
        for event in events {
            match *event {
                Self::Change { monk, to, check } if check.success => orders[monk] = to,
                _ => {}
            }
        }
        orders
    }

    /// The d100 that was rolled for it, if any.
    pub fn roll(&self) -> Option<u8> {
        match self {
            Self::Change { check, .. } | Self::ReturnBlow { check, .. } | Self::Grab { check, .. } => check.roll,
            _ => None,
        }
    }
}
