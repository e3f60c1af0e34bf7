//! One unit's dice. They fall the same way each time that the unit is rerun.

use affray_arena::{Ask, State, UNITS_IN_A_SET};
use affray_dice::{Need, Rolls, Seeded, Throw};

use super::choices::Wait;

/// The rolls of a resumed file while they last, and then the secret seed's.
pub(super) struct UnitDice<'a> {
    pub given: &'a [u8],
    seeded: Seeded,
}

impl<'a> UnitDice<'a> {
    pub fn new(given: &'a [u8], seed: u64, state: &State) -> Self {
        let unit = u64::from(state.sets) * UNITS_IN_A_SET as u64 + u64::from(state.units);
        Self { given, seeded: Seeded::new(Seeded::nth_seed(seed, unit)) }
    }
}

impl Rolls<Ask> for UnitDice<'_> {
    type Stop = Wait;

    fn face(&mut self, ask: Ask, need: Need) -> Result<u8, Wait> {
        let Ok(fresh) = self.seeded.face(ask, need);
        Ok(self.given.split_off_first().copied().unwrap_or(fresh))
    }

    fn throw(&mut self, ask: Ask, throw: Throw) -> Result<i32, Wait> {
        let Ok(total) = self.seeded.throw(ask, throw);
        Ok(total)
    }

    fn pick(&mut self, among: usize) -> Result<usize, Wait> {
        Ok(self.seeded.lot(among))
    }

    fn draw(&mut self, throw: Throw) -> Result<i32, Wait> {
        let Ok(total) = Rolls::<Ask>::draw(&mut self.seeded, throw);
        Ok(total)
    }
}
