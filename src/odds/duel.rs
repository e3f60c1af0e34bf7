//! A fast path for two who only trade blows.
//!
//! Neither's blows depend on his own wounds, so each one's hit points can be followed alone. The
//! damage of a blow still comes from running the referee's step.

use super::exact::{Budget, TooLarge};
use super::{Method, Odds};
use crate::dice::{Exhaustive, Silent};
use crate::percentile::{Ending, Fight, Id, Reach, Script, Step};

/// Fights still going with less than this chance are dropped.
const NEGLIGIBLE: f64 = 1e-18;

/// Amounts of hit points or damage, each with its chance.
type Amounts = Vec<(usize, f64)>;

pub(super) fn is_duel(fight: &Fight<'_>) -> bool {
    let encounter = fight.encounter();
    encounter.combatants.len() == 2
        && encounter.scripts.is_empty()
        && fight.position().effects.is_empty()
        && fight.ending().is_none()
        && encounter.ids().all(|who| !encounter[who].tactic.takes_both_hands() && fight[who].holding.is_none())
}

/// What some steps make of a figure, under every roll.
fn outcomes(start: &Fight<'_>, steps: &[Step], figure: impl Fn(&Fight<'_>) -> i32) -> Result<Amounts, TooLarge> {
    let (mut fight, mut rolls, mut amounts) = (start.clone(), Exhaustive::default(), Amounts::new());
    while amounts.len() <= crate::dice::MAX_TOTALS {
        fight.copy_from(start);
        steps.iter().try_for_each(|&step| fight.step(step, Script::EMPTY, &mut rolls, &mut Silent))?;
        amounts.push((figure(&fight) as usize, rolls.probability()));
        if !rolls.advance() {
            amounts.sort_by_key(|amount| amount.0);
            return Ok(amounts
                .chunk_by(|a, b| a.0 == b.0)
                .map(|same| (same[0].0, same.iter().map(|it| it.1).sum()))
                .collect());
        }
    }
    Err(TooLarge)
}

pub(super) fn starting_hp(fight: &Fight<'_>, who: Id) -> Result<Amounts, TooLarge> {
    outcomes(fight, &[Step::HitPoints(who)], |fight| fight[who].hp)
}

/// One duellist's hit points, as they would go if the other never fell.
struct Stream {
    /// The chance of standing with each number of hit points.
    hp: Vec<f64>,
    /// The damage of each blow that he faces in a round.
    blows: Vec<Amounts>,
    /// Whether those come in the missile phase.
    shot: bool,
}

/// The chance that a duellist is standing, and his hit points weighted by their chances.
#[derive(Clone, Copy)]
struct Standing {
    chance: f64,
    hp: f64,
}

impl Stream {
    fn of(fight: &Fight<'_>, who: Id, foe: Id) -> Result<Self, TooLarge> {
        let start = starting_hp(fight, who)?;
        let mut hp = vec![0.0; start.last().map_or(0, |most| most.0 + 1)];
        start.iter().for_each(|&(points, chance)| hp[points] = chance);
        let attacker = &fight.encounter()[foe];
        let mut blows = Vec::new();
        if let Some(reach) = attacker.tactic.reach() {
            for nth in 0..attacker.profile.arm(reach).attacks.len() {
                let steps = [Step::Tactic(foe), Step::Blow(foe, reach, nth)];
                blows.push(outcomes(fight, &steps, |after| fight[who].hp - after[who].hp)?);
            }
        }
        Ok(Self { hp, blows, shot: attacker.tactic.reach() == Some(Reach::Missile) })
    }

    fn standing(&self) -> Standing {
        Standing {
            chance: self.hp.iter().sum(),
            hp: (0..).zip(&self.hp).map(|(hp, chance)| f64::from(hp) * chance).sum(),
        }
    }

    fn cost(&self) -> usize {
        self.hp.len() * (2 + self.blows.iter().map(Vec::len).sum::<usize>())
    }

    /// Takes a round's blows, and returns the chance that he falls to them.
    fn round(&mut self) -> f64 {
        let mut falls = 0.0;
        for blow in &self.blows {
            let mut next = vec![0.0; self.hp.len()];
            for &(damage, chance) in blow {
                let (felled, spared) = self.hp.split_at((damage + 1).min(self.hp.len()));
                falls += chance * felled.iter().sum::<f64>();
                next[1..].iter_mut().zip(spared).for_each(|(next, before)| *next += chance * before);
            }
            self.hp = next;
        }
        falls
    }
}

pub(super) fn odds(fight: &Fight<'_>, budget: Budget) -> Result<Odds, TooLarge> {
    let encounter = fight.encounter();
    let mut streams = [Stream::of(fight, Id(0), Id(1))?, Stream::of(fight, Id(1), Id(0))?];
    let mut odds = Odds::blank(encounter, Method::Duel);
    let mut work = budget.arithmetic();
    let mut before = streams.each_ref().map(Stream::standing);
    for round in 1..=encounter.max_rounds {
        work = work.checked_sub(streams[0].cost() + streams[1].cost()).ok_or(TooLarge)?;
        let falls = streams.each_mut().map(Stream::round);
        let after = streams.each_ref().map(Stream::standing);
        let together = streams[0].shot == streams[1].shot;
        for (own, foe) in [(0, 1), (1, 0)] {
            // One who is shot down never strikes his melee blows.
            let victor = if !together && streams[foe].shot { before[own] } else { after[own] };
            let wins = falls[foe] * victor.chance;
            *odds.ending_mut(Ending::Won(encounter.combatants[own].side)) += wins;
            odds.combatants[own].hp_left += falls[foe] * victor.hp;
            odds.combatants[foe].falls += wins;
            odds.count_rounds(round, wins);
        }
        if together {
            odds.all_fell += falls[0] * falls[1];
            odds.count_rounds(round, falls[0] * falls[1]);
        }
        before = after;
        if after[0].chance * after[1].chance < NEGLIGIBLE && round < encounter.max_rounds {
            before = [Standing { chance: 0.0, hp: 0.0 }; 2];
            break;
        }
    }
    odds.stopped = before[0].chance * before[1].chance;
    odds.count_rounds(encounter.max_rounds, odds.stopped);
    for (own, foe) in [(0, 1), (1, 0)] {
        odds.combatants[own].falls += odds.all_fell;
        odds.combatants[own].hp_left += before[own].hp * before[foe].chance;
    }
    Ok(odds.capped())
}
