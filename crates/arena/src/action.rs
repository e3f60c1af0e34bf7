//! The eighteen things a monk can do.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::OrderError;

/// In the order of the table's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string", rename = "MonkAction"))]
#[serde(into = "&str", try_from = "String")]
pub enum Action {
    HighBlock,
    MiddleBlock,
    LowBlock,
    XBlockHigh,
    XBlockLow,
    KneeBlock,
    Rest,
    JumpBack,
    JumpForward,
    Duck,
    ReversePunch,
    BackFist,
    KnifeHand,
    FrontKick,
    HeadKick,
    SideKick,
    Sweep,
    Stamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "MonkActionKind"))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    HandBlock,
    XBlock,
    KneeBlock,
    /// Rest, jump or duck: it takes the whole body.
    Movement,
    Strike,
    Kick,
}

const ACTIONS: [(Action, &str, &str, Kind); 18] = [
    (Action::HighBlock, "HB", "high block", Kind::HandBlock),
    (Action::MiddleBlock, "MB", "middle block", Kind::HandBlock),
    (Action::LowBlock, "LB", "low block", Kind::HandBlock),
    (Action::XBlockHigh, "XBH", "high X-block", Kind::XBlock),
    (Action::XBlockLow, "XBL", "low X-block", Kind::XBlock),
    (Action::KneeBlock, "KB", "knee block", Kind::KneeBlock),
    (Action::Rest, "R", "rest", Kind::Movement),
    (Action::JumpBack, "JB", "jump back", Kind::Movement),
    (Action::JumpForward, "JF", "jump forward", Kind::Movement),
    (Action::Duck, "D", "duck", Kind::Movement),
    (Action::ReversePunch, "RP", "reverse punch", Kind::Strike),
    (Action::BackFist, "BF", "back fist", Kind::Strike),
    (Action::KnifeHand, "KH", "knife hand", Kind::Strike),
    (Action::FrontKick, "FK", "front kick", Kind::Kick),
    (Action::HeadKick, "HK", "head kick", Kind::Kick),
    (Action::SideKick, "SK", "side kick", Kind::Kick),
    (Action::Sweep, "SW", "sweep", Kind::Kick),
    (Action::Stamp, "ST", "stamp", Kind::Kick),
];

impl Action {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        ACTIONS.iter().map(|row| row.0)
    }

    /// Reads a code in any letter case. The article spells the knife hand both `KH` and `KF`.
    pub fn from_code(code: &str) -> Option<Self> {
        let knife_hand = code.eq_ignore_ascii_case("KF").then_some(Self::KnifeHand);
        Self::all().find(|action| action.code().eq_ignore_ascii_case(code)).or(knife_hand)
    }

    pub fn code(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    pub fn name(self) -> &'static str {
        ACTIONS[self as usize].2
    }

    #[inline]
    pub fn kind(self) -> Kind {
        ACTIONS[self as usize].3
    }

    #[inline]
    pub fn is_attack(self) -> bool {
        matches!(self.kind(), Kind::Strike | Kind::Kick)
    }

    #[inline]
    pub fn is_block(self) -> bool {
        matches!(self.kind(), Kind::HandBlock | Kind::XBlock | Kind::KneeBlock)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl From<Action> for &str {
    fn from(action: Action) -> Self {
        action.code()
    }
}

impl TryFrom<String> for Action {
    type Error = OrderError;

    fn try_from(code: String) -> Result<Self, Self::Error> {
        Self::from_code(&code).ok_or(OrderError::Unknown(code))
    }
}
