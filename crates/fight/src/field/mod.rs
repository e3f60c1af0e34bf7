//! The ground that a fight is fought on: a line, so many feet wide, with the sides so many feet apart.
//!
//! The movement phase, missile ranges and running speeds are from later PrinceCon books. The rest is ours.
//! `board/ranks.rs` forms the fronts, `phases/movement.rs` moves people, and `reach` says whom that lets them strike.

pub mod area;
pub(crate) mod bearing;
pub mod place;
pub mod ranges;

use affray_dice::{Dice, Rolls};
use serde::{Deserialize, Serialize};

use crate::{Ask, Encounter};

/// How many stand abreast in every 10 feet.
pub const ABREAST_IN_TEN_FEET: u16 = 3;
/// The enemies that a line holds for each of its members.
pub const HELD_BY_EACH: u16 = 2;
/// The most who can attack one combatant in melee.
pub const MOST_ATTACKERS: u16 = 6;
/// A run is so many times a `move`.
pub const RUN: u16 = 3;
/// Added to the chance to hit from the rear.
pub const FROM_THE_REAR: i32 = 10;
/// Added to the chance to hit one who runs from a melee.
pub const ON_A_RUNNER: i32 = 10;
/// The most feet that a width, distance, speed or range may be.
pub const MAX_FEET: u16 = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    /// No ground at all: anyone can strike or shoot anyone. A game that was stored with no field is one.
    #[default]
    Brawl,
    Open,
    /// So many feet between the walls.
    Walled(u16),
}

impl Field {
    pub const NAMED: [(&str, Self); 5] = [
        ("open", Self::Open),
        ("room", Self::Walled(30)),
        ("corridor", Self::Walled(10)),
        ("doorway", Self::Walled(5)),
        ("brawl", Self::Brawl),
    ];

    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.into_iter().find_map(|(name, field)| (field == self).then_some(name))
    }

    /// How many can stand abreast, if the walls limit that.
    #[inline]
    pub fn places(self) -> Option<u16> {
        if let Self::Walled(feet) = self { Some(abreast_in(feet)) } else { None }
    }
}

#[inline]
fn abreast_in(feet: u16) -> u16 {
    (u32::from(feet) * u32::from(ABREAST_IN_TEN_FEET) / 10).max(1) as u16
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ground {
    pub field: Field,
    /// The feet between the fronts as the fight begins. With none, they touch.
    pub distance: Option<Dice>,
}

impl Ground {
    #[inline]
    pub fn is_brawl(&self) -> bool {
        self.field == Field::Brawl
    }

    /// Like hit points, it comes from the seed and never from the table's dice.
    pub fn roll_distance<R: Rolls<Ask>>(&self, rolls: &mut R) -> Result<u16, R::Stop> {
        let feet = self.distance.as_ref().map_or(Ok(0), |dice| dice.total(|throw| rolls.draw(throw)))?;
        Ok(feet.clamp(0, MAX_FEET.into()) as u16)
    }

    /// The distance, unless it is left to the dice.
    pub fn fixed_distance(&self) -> Option<u16> {
        let (least, most) = self.distance.as_ref().map_or((0, 0), Dice::bounds);
        (least == most).then_some(least.clamp(0, MAX_FEET.into()) as u16)
    }
}

/// What the field and the house rules make of ranks. A brawl has only those that its house rules give it.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// In one front.
    pub places: u16,

    /// Whether those whom a line cannot hold are left over.
    pub outflanks: bool,
    /// A back rank strikes as though it were in front.
    pub back_rank_strikes: bool,
    pub most_attackers: u16,
}

impl Limits {
    pub fn of(Encounter { ground, house_rules: rules, .. }: &Encounter) -> Self {
        let is_brawl = ground.is_brawl();
        Self {
            places: ground.field.places().unwrap_or(u16::MAX),

            outflanks: !is_brawl && !rules.back_rank,
            back_rank_strikes: rules.back_rank && !rules.back_rank_idle,
            most_attackers: rules.max_attackers.unwrap_or(if is_brawl { u16::MAX } else { MOST_ATTACKERS }),
        }
    }
}
