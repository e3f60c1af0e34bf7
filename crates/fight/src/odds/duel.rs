//! A fast path for two who only trade blows.
//!
//! Neither's blows depend on his own wounds, so each one's hit points can be followed alone. The
//! damage of a blow still comes from running the referee's step.

use super::exact::{Budget, TooLarge};
use super::outcomes::{Amounts, Outcomes};
use super::{Method, Odds};
use crate::{Class, Ending, Features, Fight, Id, Phase, RoundStep, Script};

/// Fights still going with less than this chance are dropped.
const NEGLIGIBLE: f64 = 1e-18;

/// With two combatants, none of these lets one's wounds change the other's.
const SUPPORTED: Features = Features::FLIGHT.and(Features::WARDS).and(Features::CRITICALS);

pub(super) fn is_duel(fight: &Fight<'_>) -> bool {
    fight.encounter().combatants.len() == 2 && fight.features().are_among(SUPPORTED) && fight.ending().is_none()
}

/// One duellist's hit points, as they would go if the other never fell.
struct Stream {
    /// The chance of standing with each number of hit points.
    hp: Vec<f64>,
    /// The damage of each blow faced in a round.
    blows: Vec<Amounts>,
    /// How many phases of the round have closed before those come, if any do.
    phase: Option<usize>,
}

/// The chance that a duellist is standing, and the hit points weighted by their chances.
#[derive(Clone, Copy)]
struct Survival {
    chance: f64,
    hp: f64,
}

impl Stream {
    fn of(fight: &Fight<'_>, who: Id, foe: Id, outcomes: &mut Outcomes) -> Result<Self, TooLarge> {
        let start = outcomes.starting_hp(fight, who)?;
        let mut hp = vec![0.0; start.last().map_or(0, |most| most.0 + 1)];
        start.iter().for_each(|&(points, chance)| hp[points] = chance);
        let (mut blows, mut phase, mut closed) = (Vec::new(), None, 0);
        for step in fight.steps(Script::EMPTY, true) {
            closed += usize::from(matches!(step, RoundStep::Close(_)));
            if let RoundStep::Blow(_, attacker, _) = step
                && attacker == foe
            {
                let steps = [RoundStep::Turn(Phase::Declaration, foe), step];
                blows.push(outcomes.of(fight, Script::EMPTY, &steps, |after| fight[who].hp - after[who].hp)?);
                phase = Some(closed);
            }
        }
        Ok(Self { hp, blows, phase })
    }

    fn survival(&self) -> Survival {
        Survival {
            chance: self.hp.iter().sum(),
            hp: (0..).zip(&self.hp).map(|(hp, chance)| f64::from(hp) * chance).sum(),
        }
    }

    fn cost(&self) -> usize {
        self.hp.len() * (2 + self.blows.iter().map(Vec::len).sum::<usize>())
    }

    /// Takes a round's blows, and returns the chance of falling to them.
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
    let mut outcomes = Outcomes::within(budget);
    let mut streams =
        [Stream::of(fight, Id(0), Id(1), &mut outcomes)?, Stream::of(fight, Id(1), Id(0), &mut outcomes)?];
    let mut odds = Odds::blank(encounter, Method::Duel);
    let mut work = budget.arithmetic();
    let mut before = streams.each_ref().map(Stream::survival);
    for round in 1..=encounter.max_rounds {
        work = work.checked_sub(streams[0].cost() + streams[1].cost()).ok_or(TooLarge)?;
        let falls = streams.each_mut().map(Stream::round);
        let after = streams.each_ref().map(Stream::survival);
        let together = streams[0].phase == streams[1].phase;
        for (own, foe) in [(0, 1), (1, 0)] {
            // One who falls in an earlier phase never strikes in a later.
            let victor = if streams[foe].phase < streams[own].phase { before[own] } else { after[own] };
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
            before = [Survival { chance: 0.0, hp: 0.0 }; 2];
            break;
        }
    }
    odds.stopped = before[0].chance * before[1].chance;
    odds.count_rounds(encounter.max_rounds, odds.stopped);
    for (own, foe) in [(0, 1), (1, 0)] {
        odds.combatants[own].falls += odds.all_fell;
        odds.combatants[own].hp_left += before[own].hp * before[foe].chance;
        if matches!(encounter.combatants[own].profile.class, Class::Character(..)) {
            odds.character_dies[encounter.combatants[own].side.index()] = odds.combatants[own].falls;
        }
    }
    Ok(odds.capped())
}
