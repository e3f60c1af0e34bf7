//! A source that gives every answer in turn, so that a step of the rules lists its own outcomes.

use crate::distribution::MAX_WORK;
use crate::{Check, Distribution, Need, Rolls, Throw, TooManyTotals};

/// Run something with it, read [`Exhaustive::probability`], and run it again while
/// [`Exhaustive::advance`] is true. The probabilities of the runs sum to 1.
#[derive(Clone, Debug)]
pub struct Exhaustive {
    /// For each question of this run: the branch taken, and how many there are.
    path: Vec<(usize, usize)>,
    depth: usize,
    probability: f64,
    throws: Vec<(Throw, Distribution)>,
    /// What is left for working out the distributions of all further throws.
    work: u64,
}

impl Default for Exhaustive {
    fn default() -> Self {
        Self { path: Vec::new(), depth: 0, probability: 1.0, throws: Vec::new(), work: MAX_WORK }
    }
}

impl Exhaustive {
    /// The chance of the answers given in this run.
    #[inline]
    pub fn probability(&self) -> f64 {
        self.probability
    }

    /// Readies the next run. After the last it returns false, and is ready for something new.
    #[inline]
    pub fn advance(&mut self) -> bool {
        (self.depth, self.probability) = (0, 1.0);
        while let Some((taken, branches)) = self.path.pop() {
            if taken + 1 < branches {
                self.path.push((taken + 1, branches));
                return true;
            }
        }
        false
    }

    #[inline]
    fn branch(&mut self, branches: usize) -> usize {
        if self.depth == self.path.len() {
            self.path.push((0, branches));
        }
        self.depth += 1;
        self.path[self.depth - 1].0
    }

    /// Where its distribution is kept.
    fn place_of(&mut self, throw: Throw) -> Result<usize, TooManyTotals> {
        let known = self.throws.iter().position(|known| known.0 == throw).unwrap_or(self.throws.len());
        if known == self.throws.len() {
            self.throws.push((throw, Distribution::of_throw_within(throw, &mut self.work)?));
        }
        Ok(known)
    }

    fn total(&mut self, throw: Throw) -> Result<i32, TooManyTotals> {
        let known = self.place_of(throw)?;
        let taken = self.branch(self.throws[known].1.totals().len());
        let (total, chance) = self.throws[known].1.totals()[taken];
        self.probability *= chance;
        Ok(total)
    }
}

impl<Ask: Copy> Rolls<Ask> for Exhaustive {
    type Stop = TooManyTotals;

    /// Two branches, not a hundred: a roll that succeeds, and one that fails.
    fn face(&mut self, _: Ask, need: Need) -> Result<u8, Self::Stop> {
        let chance = need.chance();
        let succeeds = self.branch(if chance < 100 { 2 } else { 1 }) == 0;
        self.probability *= f64::from(if succeeds { chance } else { 100 - chance }) / 100.0;
        Ok(if need.met_by(1) == succeeds { 1 } else { need.sides() })
    }

    /// Three branches: a close roll, any other success, and a failure.
    fn check_closely(&mut self, ask: Ask, need: Need, close: u8) -> Result<Check, Self::Stop> {
        let mut check = self.check(ask, need)?;
        let close = close - close % (100 / need.sides());
        if check.success && !Rolls::<Ask>::happens(self, close.into(), need.chance().into())? {
            check.roll = (1..=need.sides()).find(|&roll| need.rarity(roll) == need.chance());
        }
        Ok(check)
    }

    /// Three branches: a tie, and a win for each.
    fn roll_off(&mut self, _: [Ask; 2], throw: Throw) -> Result<[i32; 2], Self::Stop> {
        let place = self.place_of(throw)?;
        let tie: f64 = self.throws[place].1.totals().iter().map(|(_, chance)| chance * chance).sum();
        let (high, low) = (throw.most(), throw.least());
        let taken = self.branch(if high > low { 3 } else { 1 });
        self.probability *= if taken == 0 { tie } else { (1.0 - tie) / 2.0 };
        Ok([[low, low], [high, low], [low, high]][taken])
    }

    fn happens(&mut self, times: usize, out_of: usize) -> Result<bool, Self::Stop> {
        if times == 0 || times >= out_of {
            return Ok(times > 0);
        }
        let happens = self.branch(2) == 0;
        self.probability *= (if happens { times } else { out_of - times }) as f64 / out_of as f64;
        Ok(happens)
    }

    fn throw(&mut self, _: Ask, throw: Throw) -> Result<i32, Self::Stop> {
        self.total(throw)
    }

    fn pick(&mut self, among: usize) -> Result<usize, Self::Stop> {
        self.probability /= among as f64;
        Ok(self.branch(among))
    }

    fn draw(&mut self, throw: Throw) -> Result<i32, Self::Stop> {
        self.total(throw)
    }
}
