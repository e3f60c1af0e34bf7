//! A handful of like dice, thrown together.

use std::fmt;

/// Which of a throw's dice count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    All,
    Highest(u16),
    Lowest(u16),
}

/// Like dice, thrown together and totalled: `3d6`, `4d6kh3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    pub count: u16,
    pub sides: u32,
    pub keep: Keep,
}

impl Throw {
    pub const MAX_COUNT: u16 = 1000;
    pub const MAX_SIDES: u32 = 1_000_000;

    #[inline]
    pub const fn of(count: u16, sides: u32) -> Self {
        Self { count, sides, keep: Keep::All }
    }

    /// How many dice count toward the total.
    #[inline]
    pub fn kept(self) -> u16 {
        match self.keep {
            Keep::All => self.count,
            Keep::Highest(kept) | Keep::Lowest(kept) => kept,
        }
    }

    #[inline]
    pub fn least(self) -> i32 {
        i32::from(self.kept())
    }

    #[inline]
    pub fn most(self) -> i32 {
        self.least() * self.sides as i32
    }

    /// The total of these faces, which it may reorder.
    pub(crate) fn total(self, faces: &mut [u32]) -> i32 {
        match self.keep {
            Keep::All => {}
            Keep::Highest(_) => faces.sort_unstable_by(|a, b| b.cmp(a)),
            Keep::Lowest(_) => faces.sort_unstable(),
        }
        faces.iter().take(self.kept().into()).sum::<u32>() as i32
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        match self.keep {
            Keep::All => Ok(()),
            Keep::Highest(kept) => write!(f, "kh{kept}"),
            Keep::Lowest(kept) => write!(f, "kl{kept}"),
        }
    }
}
