//! What the journal holds. Its serialized form is stored data.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::master::Style;
use crate::{Bout, Monk, Outcome, Pair, Recovery, State};

/// A day of the campaign.
pub type Day = u32;

/// Some 2,700 years on.
pub const LAST_DAY: Day = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub day: Day,
    #[serde(rename = "deed")]
    pub kind: EntryKind,
    /// It belongs to the next [`EntryKind::Season`], and is undone with it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_season: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum EntryKind {
    /// These replace all the seats.
    Seats {
        seats: Vec<Seat>,
    },
    Joined {
        monks: Vec<Recruit>,
    },
    Bout(Fought),
    Cure {
        monk: String,
        cure: Cure,
        count: u32,
    },
    Scroll {
        monk: String,
        note: String,
    },
    /// The monk rises a level without a bout.
    Promoted {
        monk: String,
    },
    Retired {
        monk: String,
    },
    /// A season of so many days ends.
    Season {
        days: Day,
    },
    /// Stands in for stored text that does not read, so that it has a number and can be struck out.
    #[serde(skip)]
    Damaged {
        stored: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub level: u8,
    pub title: String,
    #[serde(default = "one")]
    pub places: u8,
}

fn one() -> u8 {
    1
}

impl Seat {
    pub const STAND_INS: &str = include_str!("../../data/seats.toml");

    /// What a ladder starts with. A test shows that the list reads cleanly.
    pub fn stand_ins() -> &'static [Self] {
        #[derive(Deserialize)]
        struct File {
            seat: Vec<Seat>,
        }
        static SEATS: LazyLock<Vec<Seat>> =
            LazyLock::new(|| toml::from_str(Seat::STAND_INS).map(|file: File| file.seat).unwrap_or_default());
        &SEATS
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recruit {
    pub monk: Monk,
    /// How the computer plays the monk. With none, a person does.
    pub style: Option<Style>,
}

/// A finished bout. Its result is kept beside its file, so a later change of rule moves no seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fought {
    pub monks: Pair<Monk>,
    pub outcome: Outcome,
    pub dpt_left: Pair<i32>,
    /// A bout file that carries its book and its rolls.
    pub file: String,
}

impl Fought {
    /// `None` if the bout is not over.
    pub fn new(bout: &Bout, state: &State, file: String) -> Option<Self> {
        Some(Self { monks: bout.monks.clone(), outcome: state.outcome?, dpt_left: state.dpt, file })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cure {
    Light,
    Serious,
    Wish,
}

impl Cure {
    pub const ALL: [Self; 3] = [Self::Light, Self::Serious, Self::Wish];

    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Serious => "serious",
            Self::Wish => "wish",
        }
    }

    pub fn heals(self) -> u32 {
        match self {
            Self::Light => Recovery::CURE_LIGHT,
            Self::Serious => Recovery::CURE_SERIOUS,
            Self::Wish => Recovery::WISH,
        }
    }
}
