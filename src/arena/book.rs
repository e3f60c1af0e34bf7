//! The choices that the article leaves open, as switches.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Order;

/// How one blow is read against an order of several actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Guard {
    /// The cell kindest to the defender stands.
    Best,
    /// The worst stands, less a step for each block that stops the attack.
    Stepped,
    /// An order is one action.
    Single,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Ring {
    Open,
    /// Nobody can get beyond kicking range.
    Tight,
}

/// How a kick is read against a strike, and a strike against a kick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum WrongRange {
    AsWritten,
    /// By the column for a rest.
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Book {
    pub guard: Guard,
    pub ring: Ring,
    pub jump_backs_per_set: u8,
    pub wrong_range: WrongRange,
    pub order_changes: bool,
    pub max_turns: u16,
}

impl Book {
    pub const PRINTED: Self = Self {
        guard: Guard::Best,
        ring: Ring::Open,
        jump_backs_per_set: 6,
        wrong_range: WrongRange::AsWritten,
        order_changes: true,
        max_turns: 10,
    };
    pub const TOURNAMENT: Self = Self {
        guard: Guard::Stepped,
        ring: Ring::Tight,
        jump_backs_per_set: 1,
        wrong_range: WrongRange::Rest,
        ..Self::PRINTED
    };
    pub const NOVICE: Self = Self { guard: Guard::Single, order_changes: false, ..Self::TOURNAMENT };

    pub const BUILT_IN: [(&str, Self); 3] =
        [("printed", Self::PRINTED), ("tournament", Self::TOURNAMENT), ("novice", Self::NOVICE)];

    /// Its name, if it is a built-in book.
    pub fn name(self) -> Option<&'static str> {
        Self::BUILT_IN.into_iter().find(|(_, book)| *book == self).map(|(name, _)| name)
    }

    pub fn allows(self, order: Order) -> bool {
        self.guard != Guard::Single || order.actions().len() == 1
    }

    pub fn orders(self) -> Vec<Order> {
        Order::all().into_iter().filter(|&order| self.allows(order)).collect()
    }
}
