//! What one monk does in one unit. An illegal order cannot be made.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Action, Kind};

/// Attacks first, as written, and then blocks in the table's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string", rename = "MonkOrder"))]
#[serde(into = "String", try_from = "String")]
pub struct Order {
    /// Places past `len` hold a rest, so that equal orders compare equal.
    actions: [Action; 3],
    len: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OrderError {
    #[error("an action is missing")]
    Empty,
    #[error("{0:?} is not an action")]
    Unknown(String),
    #[error("{0} takes the whole body, so it stands alone")]
    NotAlone(Action),
    #[error("{0} is made twice at once")]
    Twice(Action),
    #[error("that takes {0} hands")]
    Hands(usize),
    #[error("that takes both feet off the ground")]
    Legs,
    #[error("a strike needs both feet on the ground, so it cannot go with {0}")]
    Ungrounded(Action),
}

impl Order {
    pub const REST: Self = Self::only(Action::Rest);

    /// Any action is an order by itself.
    pub const fn only(action: Action) -> Self {
        Self { actions: [action, Action::Rest, Action::Rest], len: 1 }
    }

    pub fn new(actions: &[Action]) -> Result<Self, OrderError> {
        let of_kind = |kind| actions.iter().copied().filter(move |action| action.kind() == kind);
        let hands =
            of_kind(Kind::HandBlock).count() + of_kind(Kind::Strike).count() + 2 * of_kind(Kind::XBlock).count();
        let mut legs = of_kind(Kind::Kick).chain(of_kind(Kind::KneeBlock));
        let times = |action| actions.iter().filter(|&&other| other == action).count();
        if actions.is_empty() {
            return Err(OrderError::Empty);
        }
        if let Some(movement) = of_kind(Kind::Movement).next().filter(|_| actions.len() > 1) {
            return Err(OrderError::NotAlone(movement));
        }
        if let Some(block) = Action::all().find(|&action| action.is_block() && times(action) > 1) {
            return Err(OrderError::Twice(block));
        }
        if hands > 2 {
            return Err(OrderError::Hands(hands));
        }
        if let Some(leg) = legs.next() {
            if legs.next().is_some() {
                return Err(OrderError::Legs);
            }
            if of_kind(Kind::Strike).next().is_some() {
                return Err(OrderError::Ungrounded(leg));
            }
        }
        let mut order = Self { len: actions.len() as u8, ..Self::REST };
        order.actions[..actions.len()].copy_from_slice(actions);
        order.actions[..actions.len()].sort_by_key(|&action| (!action.is_attack()).then_some(action));
        Ok(order)
    }

    /// The 84 orders. Two different strikes count once, although they may be written either way.
    pub fn all() -> Vec<Self> {
        let mut orders = Vec::new();
        for first in Action::all() {
            orders.push(Self::only(first));
            for second in Action::all().filter(|&second| second >= first) {
                orders.extend(Self::new(&[first, second]));
                let thirds = Action::all().filter(|&third| third >= second);
                orders.extend(thirds.filter_map(|third| Self::new(&[first, second, third]).ok()));
            }
        }
        orders.sort();
        orders
    }

    #[inline]
    pub fn actions(&self) -> &[Action] {
        &self.actions[..self.len.into()]
    }

    /// In the order that they land.
    #[inline]
    pub fn attacks(&self) -> impl Iterator<Item = Action> {
        self.actions().iter().copied().filter(|action| action.is_attack())
    }

    #[inline]
    pub fn kick(self) -> Option<Action> {
        Some(self.actions[0]).filter(|action| action.kind() == Kind::Kick)
    }

    /// Whether it is this action and no other.
    #[inline]
    pub fn is(self, action: Action) -> bool {
        self == Self::only(action)
    }
}

impl FromStr for Order {
    type Err = OrderError;

    fn from_str(text: &str) -> Result<Self, OrderError> {
        let action = |code: &str| match code.trim() {
            "" => Err(OrderError::Empty),
            code => Action::try_from(code.to_owned()),
        };
        Self::new(&text.split('+').map(action).collect::<Result<Vec<_>, _>>()?)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.actions().iter().map(|action| action.code()).collect::<Vec<_>>().join("+"))
    }
}

impl From<Order> for String {
    fn from(order: Order) -> Self {
        order.to_string()
    }
}

impl TryFrom<String> for Order {
    type Error = OrderError;

    fn try_from(text: String) -> Result<Self, OrderError> {
        text.parse()
    }
}
