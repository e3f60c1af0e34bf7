//! Dice as people write them: `d6`, `9+2d6`, `3d10x10`, `4d6kh3`, `4d6dl1`, `2-8`.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Keep, Rolls, Throw, range};

/// A throw and what its total is multiplied by; a negative factor subtracts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    pub throw: Throw,
    pub times: i32,
}

/// A sum of throws and a constant. No total is further from zero than [`Dice::MAX_TOTAL`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Dice {
    groups: Vec<Group>,
    bonus: i32,
    /// The sides of its die, if it has just one. Most damage does, and is totalled without a loop.
    lone_die: Option<NonZeroU32>,
}

/// Dice, and how they fell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rolled {
    pub dice: Dice,
    /// Each throw's total, before modifiers.
    pub throws: Vec<i32>,
    pub total: i32,
}

/// Why some text is not dice.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    #[error("no dice are given")]
    Empty,
    #[error("expected {expected} at the end")]
    EndsEarly { expected: &'static str },
    #[error("expected {expected} at character {place}, but found {found:?}")]
    Unexpected { expected: &'static str, place: usize, found: char },
    #[error("a throw takes 1 to {} dice", Throw::MAX_COUNT)]
    Count,
    #[error("a die has 1 to {} sides", Throw::MAX_SIDES)]
    Sides,
    #[error("cannot keep {kept} of {count} dice")]
    Kept { kept: u32, count: u16 },
    #[error("cannot drop {dropped} of {count} dice")]
    Dropped { dropped: u32, count: u16 },
    #[error("a range runs from low to high, as in 2-8")]
    Backwards,
    #[error("more than {} throws are added together", Dice::MAX_THROWS)]
    TooLong,
    #[error("the total could pass {}", Dice::MAX_TOTAL)]
    TooLarge,
}

impl Dice {
    pub const MAX_THROWS: usize = 20;
    pub const MAX_TOTAL: i32 = 1_000_000_000;

    pub fn constant(total: u16) -> Self {
        Self::new(Vec::new(), total.into())
    }

    /// With more added to its bonus, as far as [`Dice::MAX_TOTAL`] allows.
    pub fn plus(&self, more: i32) -> Self {
        let (least, most) = self.bounds();
        Self { bonus: self.bonus + more.clamp(-Self::MAX_TOTAL - least, Self::MAX_TOTAL - most), ..self.clone() }
    }

    fn new(groups: Vec<Group>, bonus: i32) -> Self {
        let lone_die = match groups[..] {
            [Group { throw: Throw { count: 1, sides, .. }, times: 1 }] => NonZeroU32::new(sides),
            _ => None,
        };
        Self { groups, bonus, lone_die }
    }

    #[inline]
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// How many dice are thrown.
    pub fn count(&self) -> u64 {
        self.groups.iter().map(|group| u64::from(group.throw.count)).sum()
    }

    #[inline]
    pub fn bonus(&self) -> i32 {
        self.bonus
    }

    /// The lowest and highest totals.
    pub fn bounds(&self) -> (i32, i32) {
        self.groups.iter().fold((self.bonus, self.bonus), |(least, most), group| {
            let (a, b) = (group.throw.least() * group.times, group.throw.most() * group.times);
            (least + a.min(b), most + a.max(b))
        })
    }

    /// The total, given each throw's.
    #[inline(always)]
    pub fn total<Stop>(&self, mut throw: impl FnMut(Throw) -> Result<i32, Stop>) -> Result<i32, Stop> {
        if let Some(sides) = self.lone_die {
            return Ok(self.bonus + throw(Throw::of(1, sides.get()))?);
        }
        std::hint::cold_path();
        let mut total = self.bonus;
        for group in &self.groups {
            total += throw(group.throw)? * group.times;
        }
        Ok(total)
    }

    /// Rolls, keeping each throw for the record.
    pub fn roll<Ask: Copy, R: Rolls<Ask>>(&self, ask: Ask, rolls: &mut R) -> Result<Rolled, R::Stop> {
        let mut throws = Vec::new();
        let total = self.total(|throw| rolls.throw(ask, throw).inspect(|&total| throws.push(total)))?;
        Ok(Rolled { dice: self.clone(), throws, total })
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let mut reader = Reader { text, rest: text };
        if reader.peek().is_none() {
            return Err(DiceError::Empty);
        }
        match reader.clone().range() {
            Some((least, most)) => from_range(least, most),
            None => reader.sum(),
        }
    }
}

fn from_range(least: u32, most: u32) -> Result<Dice, DiceError> {
    if most <= least {
        return Err(DiceError::Backwards);
    }
    if most > Throw::MAX_SIDES || most - least >= Throw::MAX_SIDES {
        return Err(DiceError::Sides);
    }
    let (throw, bonus) = range::dice_for(least, most);
    Ok(Dice::new(vec![Group { throw, times: 1 }], bonus))
}

#[derive(Clone)]
struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
}

impl Reader<'_> {
    /// The next character that is not a space, with case and typography evened out.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next().map(|c| match c {
            '\u{2010}'..='\u{2015}' | '−' => '-',
            '×' | '*' => 'x',
            _ => c.to_ascii_lowercase(),
        })
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            let mut chars = self.rest.chars();
            chars.next();
            self.rest = chars.as_str();
        }
        found
    }

    /// A number too large to hold reads as the largest, which every limit then refuses.
    fn number(&mut self) -> Option<u32> {
        self.peek().filter(char::is_ascii_digit)?;
        let end = self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len());
        let (digits, rest) = self.rest.split_at(end);
        self.rest = rest;
        Some(digits.parse().unwrap_or(u32::MAX))
    }

    fn expected(&mut self, expected: &'static str) -> DiceError {
        let place = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        match self.rest.chars().next() {
            Some(found) => DiceError::Unexpected { expected, place, found },
            None => DiceError::EndsEarly { expected },
        }
    }

    fn range(mut self) -> Option<(u32, u32)> {
        let least = self.number()?;
        let most = self.eat('-').then(|| self.number())??;
        self.peek().is_none().then_some((least, most))
    }

    fn sum(&mut self) -> Result<Dice, DiceError> {
        let (mut groups, mut bonus) = (Vec::new(), 0);
        let mut reach = 0i128;
        let mut sign = self.sign().unwrap_or(1);
        loop {
            let (throw, times) = self.term()?;
            reach += times * throw.map_or(1, |throw| i128::from(throw.most()));
            if reach > Dice::MAX_TOTAL.into() {
                return Err(DiceError::TooLarge);
            }
            let times = sign * times as i32;
            match throw {
                Some(_) if groups.len() == Dice::MAX_THROWS => return Err(DiceError::TooLong),
                Some(throw) => groups.push(Group { throw, times }),
                None => bonus += times,
            }
            if self.peek().is_none() {
                return Ok(Dice::new(groups, bonus));
            }
            sign = self.sign().ok_or_else(|| self.expected("+ or -"))?;
        }
    }

    fn sign(&mut self) -> Option<i32> {
        // A sheet that adds a negative bonus writes `2d8+-3`.
        match (self.eat('+'), self.eat('-')) {
            (_, true) => Some(-1),
            (plus, false) => plus.then_some(1),
        }
    }

    /// A throw and its factor, or a constant.
    fn term(&mut self) -> Result<(Option<Throw>, i128), DiceError> {
        let (throw, value) = match (self.number(), self.eat('d')) {
            (count, true) => (Some(self.throw(count.unwrap_or(1))?), 1),
            (Some(constant), false) => (None, constant),
            (None, false) => return Err(self.expected("a number or a die")),
        };
        let factor = match self.eat('x') {
            true => self.number().ok_or_else(|| self.expected("a number to multiply by"))?,
            false => 1,
        };
        Ok((throw, i128::from(value) * i128::from(factor)))
    }

    fn throw(&mut self, count: u32) -> Result<Throw, DiceError> {
        let count = u16::try_from(count).ok().filter(|count| (1..=Throw::MAX_COUNT).contains(count));
        let count = count.ok_or(DiceError::Count)?;
        let sides = match self.eat('%') {
            true => 100,
            false => self.number().ok_or_else(|| self.expected("the number of sides"))?,
        };
        if !(1..=Throw::MAX_SIDES).contains(&sides) {
            return Err(DiceError::Sides);
        }
        let keep = match self.dropping() {
            Some(lowest) => self.drop(count, lowest)?,
            None if self.eat('k') => self.keep(count)?,
            None => Keep::All,
        };
        Ok(Throw { count, sides, keep })
    }

    fn keep(&mut self, count: u16) -> Result<Keep, DiceError> {
        let lowest = !self.eat('h') && self.eat('l');
        let kept = self.number().unwrap_or(1);
        keeping(kept, count, lowest).ok_or(DiceError::Kept { kept, count })
    }

    /// Takes `dl` or `dh`, and says whether it is the lowest dice that go.
    fn dropping(&mut self) -> Option<bool> {
        let mut ahead = self.clone();
        let lowest = ahead.eat('d').then(|| [ahead.eat('l'), ahead.eat('h')]).filter(|[l, h]| l != h)?[0];
        *self = ahead;
        Some(lowest)
    }

    fn drop(&mut self, count: u16, lowest: bool) -> Result<Keep, DiceError> {
        let dropped = self.number().unwrap_or(1);
        keeping(u32::from(count).saturating_sub(dropped), count, !lowest).ok_or(DiceError::Dropped { dropped, count })
    }
}

fn keeping(kept: u32, count: u16, lowest: bool) -> Option<Keep> {
    let kept = u16::try_from(kept).ok().filter(|kept| (1..=count).contains(kept))?;
    Some(match lowest {
        _ if kept == count => Keep::All,
        true => Keep::Lowest(kept),
        false => Keep::Highest(kept),
    })
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, Group { throw, times }) in self.groups.iter().enumerate() {
            let sign = if *times < 0 {
                "-"
            } else if place > 0 {
                "+"
            } else {
                ""
            };
            write!(f, "{sign}{throw}")?;
            if times.abs() != 1 {
                write!(f, "x{}", times.abs())?;
            }
        }
        match self.bonus {
            bonus if self.groups.is_empty() => write!(f, "{bonus}"),
            0 => Ok(()),
            bonus => write!(f, "{bonus:+}"),
        }
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string()
    }
}

impl TryFrom<String> for Dice {
    type Error = DiceError;

    fn try_from(text: String) -> Result<Self, DiceError> {
        text.parse()
    }
}
