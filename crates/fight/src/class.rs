//! What a combatant is: a character of some calling and level, or a monster of some hit dice.

use std::fmt;

use affray_dice::{Rolls, Throw};
use serde::{Deserialize, Serialize};

use crate::{Ask, Reach};

/// For a monster of 0+Y hit dice, the hit points that count as one level.
const POINTS_A_LEVEL: i32 = 5;

listed! {
    /// A character's class.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Calling in ALL {
        Fighter = "fighter",
        FighterMage = "fighter/mage",
        Scout = "scout",
        Cleric = "cleric",
        Mage = "mage",
    }
}

impl Calling {
    pub fn to_hit_per_level(self, reach: Reach) -> i32 {
        match (self, reach) {
            (Self::Fighter | Self::FighterMage, _) | (Self::Scout, Reach::Missile) => 4,
            (Self::Scout | Self::Cleric, _) => 3,
            (Self::Mage, _) => 2,
        }
    }

    pub fn grapple_per_level(self) -> i32 {
        match self {
            Self::Fighter | Self::FighterMage => 6,
            Self::Scout => 5,
            Self::Cleric => 4,
            Self::Mage => 3,
        }
    }
}

/// A monster's X+Y hit dice, where X is `dice` over `per`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HitDice {
    pub dice: u16,
    pub per: std::num::NonZeroU16,
    pub plus: i32,
}

impl HitDice {
    /// X times `rate`, rounded down. Every other term of a sum is whole, so this is its one rounding.
    #[inline]
    pub fn times(self, rate: i32) -> i32 {
        rate * i32::from(self.dice) / i32::from(self.per.get())
    }

    /// X alone, without the plus.
    pub fn bare(self) -> Self {
        Self { plus: 0, ..self }
    }

    /// Ordinary hit dice, in place of a dragon's or a golem's 0+Y.
    pub fn ordinary(self) -> Self {
        match self.dice {
            0 if self.plus < POINTS_A_LEVEL => {
                Self { dice: 1, per: std::num::NonZeroU16::MIN.saturating_add(1), plus: 0 }
            }
            0 => Self { dice: Class::Monster(self).level(), per: std::num::NonZeroU16::MIN, plus: 0 },
            _ => self,
        }
    }

    /// No less than the most hit points that [`HitDice::roll`] can give.
    pub(crate) fn most(self) -> i32 {
        8 * i32::from(self.dice.div_ceil(self.per.get())) + self.plus
    }

    /// A d8 for each die and a share of one for a fraction, plus Y, and at least 1.
    #[inline]
    pub(crate) fn roll<R: Rolls<Ask>>(self, rolls: &mut R) -> Result<i32, R::Stop> {
        let (whole, part) = (self.dice / self.per, self.dice % self.per);
        let mut hp = self.plus;
        if whole > 0 {
            hp += rolls.draw(Throw::of(whole, 8))?;
        }
        if part > 0 {
            let shares = rolls.draw(Throw::of(1, 8))? as u32 * u32::from(part);
            hp += shares.div_ceil(self.per.get().into()) as i32;
        }
        Ok(hp.max(1))
    }
}

impl fmt::Display for HitDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.dice)?;
        if self.per.get() > 1 {
            write!(f, "/{}", self.per)?;
        }
        if self.plus != 0 {
            write!(f, "{:+}", self.plus)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    Character(Calling, u16),
    Monster(HitDice),
}

impl Class {
    pub(crate) const WEIGHT_OF_A_LEVEL: u32 = 8;

    /// Like [`Class::level`], but a fraction of a hit die counts as that fraction.
    #[inline]
    pub(crate) fn weight(self) -> u32 {
        match self {
            Self::Monster(hit_dice) if (1..hit_dice.per.get()).contains(&hit_dice.dice) => {
                hit_dice.times(Self::WEIGHT_OF_A_LEVEL as i32) as u32
            }
            _ => u32::from(self.level()) * Self::WEIGHT_OF_A_LEVEL,
        }
    }

    /// With so many levels or hit dice lost, but never the last.
    #[inline]
    pub(crate) fn drained_of(self, levels: u16) -> Self {
        if levels == 0 {
            return self;
        }
        let lost = levels.min(self.level().saturating_sub(1));
        match self {
            Self::Character(calling, level) => Self::Character(calling, level - lost),
            Self::Monster(it @ HitDice { dice: 0, plus, .. }) => {
                Self::Monster(HitDice { plus: plus - POINTS_A_LEVEL * i32::from(lost), ..it })
            }
            Self::Monster(it) => Self::Monster(HitDice { dice: it.dice - lost * it.per.get(), ..it }),
        }
    }

    /// A character's level, or a monster's whole hit dice: at least 1, and Y ÷ 5 for one of 0+Y.
    #[inline]
    pub fn level(self) -> u16 {
        match self {
            Self::Character(_, level) => level,
            Self::Monster(HitDice { dice: 0, plus, .. }) => (plus / POINTS_A_LEVEL).clamp(1, u16::MAX.into()) as u16,
            Self::Monster(HitDice { dice, per, .. }) if per.get() == 1 => dice,
            Self::Monster(HitDice { dice, per, .. }) => (dice / per).max(1),
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character(calling, level) => write!(f, "{} {level}", calling.name()),
            Self::Monster(hit_dice) => write!(f, "monster {hit_dice}"),
        }
    }
}
