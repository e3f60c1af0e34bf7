//! A source that finds every outcome as likely as any other, so that it soon comes upon rare ones.

use std::convert::Infallible;

use crate::{Need, Rolls, Seeded, Throw};

/// It shows what can happen, and says nothing of how often.
#[derive(Clone, Debug)]
pub struct Roaming(pub Seeded);

impl<Ask: Copy> Rolls<Ask> for Roaming {
    type Stop = Infallible;

    fn face(&mut self, _: Ask, need: Need) -> Result<u8, Infallible> {
        Ok([1, need.sides()][self.0.lot(2)])
    }

    fn throw(&mut self, _: Ask, throw: Throw) -> Result<i32, Infallible> {
        Rolls::<Ask>::draw(self, throw)
    }

    fn pick(&mut self, among: usize) -> Result<usize, Infallible> {
        Ok(self.0.lot(among))
    }

    fn draw(&mut self, throw: Throw) -> Result<i32, Infallible> {
        Ok(throw.least() + self.0.lot((throw.most() - throw.least()) as usize + 1) as i32)
    }
}
