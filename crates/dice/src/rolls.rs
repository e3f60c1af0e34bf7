//! The seam between the rules and whoever rolls for them.

use serde::{Deserialize, Serialize};

use crate::Throw;

/// What one die must show: a d100, on which `00` is 100, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Need {
    AtMost(i32),
    Over(i32),
    /// On a d20.
    AtLeast(i32),
}

impl Need {
    #[inline]
    pub fn met_by(self, roll: u8) -> bool {
        match self {
            Self::AtMost(limit) => i32::from(roll) <= limit,
            Self::Over(limit) => i32::from(roll) > limit,
            Self::AtLeast(least) => i32::from(roll) >= least,
        }
    }

    #[inline(always)]
    pub fn sides(self) -> u8 {
        if matches!(self, Self::AtLeast(_)) { 20 } else { 100 }
    }

    /// The percent chance of this roll or a better one.
    #[inline]
    pub fn rarity(self, roll: u8) -> u8 {
        match self {
            Self::AtMost(_) => roll,
            Self::Over(_) => 101 - roll,
            Self::AtLeast(_) => 5 * (21 - roll),
        }
    }

    /// The percent chance of meeting it.
    #[inline]
    pub fn chance(self) -> u8 {
        match self {
            Self::AtMost(limit) => limit.clamp(0, 100) as u8,
            Self::Over(limit) => 100 - limit.clamp(0, 100) as u8,
            Self::AtLeast(least) => 5 * (21 - least.clamp(1, 21)) as u8,
        }
    }
}

/// One die against its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Check {
    pub need: Need,
    /// `None` when it could not succeed, and so was not rolled.
    pub roll: Option<u8>,
    pub success: bool,
}

/// A source of rolls. `Ask` is the rule set's word for what a roll is for.
///
/// Asking can stop: a source with no answer returns its `Stop`, and the caller starts the round
/// again once it has one.
pub trait Rolls<Ask: Copy> {
    type Stop;

    /// A die that the rules will only compare with `need`. They call [`Rolls::check`].
    fn face(&mut self, ask: Ask, need: Need) -> Result<u8, Self::Stop>;

    /// The total of one throw, before modifiers.
    fn throw(&mut self, ask: Ask, throw: Throw) -> Result<i32, Self::Stop>;

    /// One of `0..among`, at random. Nobody rolls this by hand.
    fn pick(&mut self, among: usize) -> Result<usize, Self::Stop>;

    /// A throw that nobody makes by hand.
    fn draw(&mut self, throw: Throw) -> Result<i32, Self::Stop>;

    /// A throw whose total is ignored unless `wanted`.
    #[inline]
    fn throw_if(&mut self, wanted: bool, ask: Ask, throw: Throw) -> Result<i32, Self::Stop> {
        if wanted { self.throw(ask, throw) } else { Ok(0) }
    }

    /// Whether something happens that does so many `times` in `out_of`. Nobody rolls this by hand.
    #[inline(always)]
    fn happens(&mut self, times: usize, out_of: usize) -> Result<bool, Self::Stop> {
        Ok(times > 0 && (times >= out_of || self.pick(out_of)? < times))
    }

    /// Two rivals' throws, which the rules will only compare with each other.
    #[inline(always)]
    fn roll_off(&mut self, [one, other]: [Ask; 2], throw: Throw) -> Result<[i32; 2], Self::Stop> {
        Ok([self.throw(one, throw)?, self.throw(other, throw)?])
    }

    /// A check of which the rules will also ask whether its [`Need::rarity`] is `close` or less.
    #[inline(always)]
    fn check_closely(&mut self, ask: Ask, need: Need, _close: u8) -> Result<Check, Self::Stop> {
        self.check(ask, need)
    }

    /// Rolls against `need`, unless it cannot succeed.
    #[inline(always)]
    fn check(&mut self, ask: Ask, need: Need) -> Result<Check, Self::Stop> {
        if need.chance() == 0 {
            std::hint::cold_path();
            return Ok(Check { need, roll: None, success: false });
        }
        let roll = self.face(ask, need)?;
        Ok(Check { need, roll: Some(roll), success: need.met_by(roll) })
    }
}
