//! What a few steps make of one figure, under every roll.

use affray_dice::{Exhaustive, MAX_TOTALS, Silent};

use super::exact::{Budget, TooLarge};
use crate::{Fight, Id, RoundStep, Script};

/// Amounts of hit points or damage, in rising order, each with its chance.
pub(super) type Amounts = Vec<(usize, f64)>;

/// One budget for all that is asked of it, so that many large dice cannot multiply the work.
pub(super) struct Outcomes {
    rolls: Exhaustive,
    runs_left: usize,
}

impl Outcomes {
    pub fn within(budget: Budget) -> Self {
        Self { rolls: Exhaustive::default(), runs_left: budget.moves }
    }

    pub fn of(
        &mut self,
        start: &Fight<'_>,
        script: &Script,
        steps: &[RoundStep],
        figure: impl Fn(&Fight<'_>) -> i32,
    ) -> Result<Amounts, TooLarge> {
        let (mut fight, mut amounts) = (start.clone(), Amounts::new());
        while amounts.len() <= MAX_TOTALS {
            self.runs_left = self.runs_left.checked_sub(1).ok_or(TooLarge)?;
            fight.copy_from(start);
            steps.iter().try_for_each(|&step| fight.step(step, script, &mut self.rolls, &mut Silent))?;
            amounts.push((figure(&fight) as usize, self.rolls.probability()));
            if !self.rolls.advance() {
                amounts.sort_by_key(|amount| amount.0);
                let same = amounts.chunk_by(|a, b| a.0 == b.0);
                return Ok(same.map(|same| (same[0].0, same.iter().map(|it| it.1).sum())).collect());
            }
        }
        Err(TooLarge)
    }

    pub fn starting_hp(&mut self, fight: &Fight<'_>, who: Id) -> Result<Amounts, TooLarge> {
        self.of(fight, Script::EMPTY, &[RoundStep::HitPoints(who)], |fight| fight[who].hp)
    }
}

pub(super) fn starting_hp(fight: &Fight<'_>, who: Id) -> Result<Amounts, TooLarge> {
    Outcomes::within(Budget::FULL).starting_hp(fight, who)
}
