//! What the game master's spells and rulings lay on a combatant.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A circumstance that the grappling table prices. None changes a chance to hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    Hasted,
    Slowed,
    Prone,
    /// He is behind whomever he grapples.
    Rear,
    /// His first grapple takes its victim by surprise.
    Surprise,
    /// The first grapple on him takes him by surprise.
    Surprised,
    /// Two or more are grappling him. A fight also works this out for itself.
    Beset,
}

impl Condition {
    pub const ALL: [Self; 7] =
        [Self::Hasted, Self::Slowed, Self::Prone, Self::Rear, Self::Surprise, Self::Surprised, Self::Beset];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hasted => "hasted",
            Self::Slowed => "slowed",
            Self::Prone => "prone",
            Self::Rear => "rear",
            Self::Surprise => "surprise",
            Self::Surprised => "surprised",
            Self::Beset => "beset",
        }
    }
}

/// A set of conditions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<Condition>", from = "Vec<Condition>")]
pub struct Conditions(pub(super) u8);

impl Conditions {
    pub fn has(self, condition: Condition) -> bool {
        self.0 & (1 << condition as u8) != 0
    }

    pub fn set(&mut self, condition: Condition, on: bool) {
        self.0 = self.0 & !(1 << condition as u8) | u8::from(on) << condition as u8;
    }

    pub fn iter(self) -> impl Iterator<Item = Condition> {
        Condition::ALL.into_iter().filter(move |&condition| self.has(condition))
    }
}

impl From<Conditions> for Vec<Condition> {
    fn from(conditions: Conditions) -> Self {
        conditions.iter().collect()
    }
}

impl From<Vec<Condition>> for Conditions {
    fn from(list: Vec<Condition>) -> Self {
        let mut conditions = Self::default();
        list.into_iter().for_each(|condition| conditions.set(condition, true));
        conditions
    }
}

/// Labelled percentages: a spell, a manoeuvre, bad light.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    pub label: String,
    /// Added to his own chances to hit.
    pub to_hit: i32,
    /// Added to the chances of those who attack him.
    pub to_be_hit: i32,
    /// Added to his grappling value.
    pub grapple: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Condition(Condition),
    /// Shared, so that laying it on a combatant allocates nothing.
    Modifier(Arc<Modifier>),
}

impl Effect {
    pub fn name(&self) -> &str {
        match self {
            Self::Condition(condition) => condition.name(),
            Self::Modifier(modifier) => &modifier.label,
        }
    }

    /// Whether it goes by this name, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        self.name().chars().flat_map(char::to_lowercase).eq(name.chars().flat_map(char::to_lowercase))
    }
}
