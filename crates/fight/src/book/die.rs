//! The die for hitting and saving. Every sum is in percent, whichever die it is rolled on.

use affray_dice::Need;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Die {
    #[default]
    D100,
    D20,
}

impl Die {
    /// The percentage that one point on a d20 is worth.
    pub const POINT: i32 = 5;

    /// A percentage, less any part of it that is too small for this die to show.
    #[inline(always)]
    pub fn counted(self, percent: i32) -> i32 {
        match self {
            Self::D100 => percent,
            Self::D20 => percent - percent % Self::POINT,
        }
    }

    /// A sum as the chance to hit. `00` and a natural 1 always miss, and a natural 20 always hits.
    #[inline(always)]
    pub fn to_hit(self, total: i32) -> u8 {
        (match self {
            Self::D100 => total.clamp(0, 99),
            Self::D20 => total.clamp(Self::POINT, 100 - Self::POINT),
        }) as u8
    }

    /// A sum as the chance to save. Only `00` always fails.
    #[inline(always)]
    pub fn to_save(self, total: i32) -> u8 {
        total.clamp(0, if self == Self::D100 { 99 } else { 100 }) as u8
    }

    #[inline(always)]
    pub fn need(self, chance: u8) -> Need {
        match self {
            Self::D100 => Need::AtMost(chance.into()),
            Self::D20 => Need::AtLeast(Self::number_for(chance.into())),
        }
    }

    /// The least face that succeeds, on a die that is rolled high.
    pub fn needs(self, chance: u8) -> Option<u8> {
        (self == Self::D20).then(|| Self::number_for(chance.into()) as u8)
    }

    /// The number to reach on a d20 that has this percent chance.
    #[inline(always)]
    pub fn number_for(percent: i32) -> i32 {
        21 - percent / Self::POINT
    }

    /// The percent chance of reaching this number on a d20.
    #[inline]
    pub fn chance_of(number: i32) -> i32 {
        Self::POINT * (21 - number)
    }
}
