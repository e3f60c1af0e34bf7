//! The choices that the article leaves open, as switches.

use serde::{Deserialize, Serialize};

use crate::{Cells, ChangeRoll, Order};

/// How one blow is read against an order of several actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Guard {
    /// The cell kindest to the defender stands.
    Best,
    /// The worst stands, less a step for each block that stops the attack.
    Stepped,
    /// An order is one action.
    Single,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Ring {
    Open,
    /// Nobody can get beyond kicking range.
    Tight,
}

/// How a kick is read against a strike, and a strike against a kick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum WrongRange {
    AsWritten,
    /// By the column for a rest.
    Rest,
}

/// The switches after `max_turns` are written out only where a club has moved them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Book {
    pub guard: Guard,
    pub ring: Ring,
    pub jump_backs_per_set: u8,
    pub wrong_range: WrongRange,
    pub order_changes: bool,
    #[serde(with = "turn_limit")]
    #[cfg_attr(feature = "ts", ts(type = "number | \"none\""))]
    pub max_turns: Option<u16>,
    /// Whether a kick may go without a block.
    #[serde(skip_serializing_if = "allows_bare_kicks")]
    #[cfg_attr(feature = "ts", ts(as = "Option<bool>", optional))]
    pub bare_kicks: bool,
    /// In percent of a monk's full DPT.
    #[serde(skip_serializing_if = "is_three_quarters")]
    #[cfg_attr(feature = "ts", ts(as = "Option<u8>", optional))]
    pub half_strength_below: u8,
    #[serde(skip_serializing_if = "is_dexterity")]
    #[cfg_attr(feature = "ts", ts(as = "Option<String>", optional))]
    pub change_roll: ChangeRoll,
    #[serde(skip_serializing_if = "is_as_printed")]
    #[cfg_attr(feature = "ts", ts(as = "Option<Vec<String>>", optional))]
    pub cells: Cells,
}

fn allows_bare_kicks(allowed: &bool) -> bool {
    *allowed
}

fn is_three_quarters(percent: &u8) -> bool {
    *percent == Book::PRINTED.half_strength_below
}

fn is_dexterity(roll: &ChangeRoll) -> bool {
    *roll == ChangeRoll::DEXTERITY
}

fn is_as_printed(cells: &Cells) -> bool {
    *cells == Cells::PRINTED
}

/// TOML has no null, so a lifted limit is a word.
mod turn_limit {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Written {
        None,
        #[serde(untagged)]
        Turns(u16),
    }

    pub fn serialize<S: Serializer>(turns: &Option<u16>, to: S) -> Result<S::Ok, S::Error> {
        turns.map_or(Written::None, Written::Turns).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u16>, D::Error> {
        Ok(if let Written::Turns(turns) = Written::deserialize(from)? { Some(turns) } else { None })
    }
}

impl Default for Book {
    fn default() -> Self {
        Self::PRINTED
    }
}

impl Book {
    pub const PRINTED: Self = Self {
        guard: Guard::Best,
        ring: Ring::Open,
        jump_backs_per_set: 6,
        wrong_range: WrongRange::AsWritten,
        order_changes: true,
        max_turns: Some(10),
        bare_kicks: true,
        half_strength_below: 75,
        change_roll: ChangeRoll::DEXTERITY,
        cells: Cells::PRINTED,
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

    #[inline]
    pub fn allows(&self, order: Order) -> bool {
        match order.actions().len() {
            1 => self.bare_kicks || order.kick().is_none(),
            _ => self.guard != Guard::Single,
        }
    }

    pub fn orders(self) -> Vec<Order> {
        Order::all().into_iter().filter(|&order| self.allows(order)).collect()
    }
}
