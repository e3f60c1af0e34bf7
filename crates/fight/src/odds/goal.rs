//! What a designer wants of a fight, beyond who wins it.

use affray_dice::{Chance, Seeded};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::simulate::trial;
use super::{Odds, Progress, batches, deadlock};
use crate::{Class, Encounter, Ending, Fight, Id, Outcome, Plight, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HowMany {
    All,
    Any,
    None,
}

/// A way that a fight can go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Way {
    /// It is come to at all, as a day's stage may not be.
    Reached,
    Ends(Ending),
    /// It ends in any way but this side's win.
    Loses(Side),
    /// So many of these come out of it in one of these plights. One who [dies](Fight::dies) in some plight, such as
    /// tied, counts as dead and as tied, unless the list has `Fit` and so means the living.
    Fares(HowMany, Vec<Id>, Vec<Plight>),
}

impl Way {
    /// `plight` is `None` for one who was lost before this fight. Those whom the dice left out are not counted.
    pub fn holds(&self, encounter: &Encounter, ending: Ending, plight: impl Fn(Id) -> Option<Plight>) -> bool {
        match self {
            Self::Reached => true,
            Self::Ends(wanted) => ending == *wanted,
            Self::Loses(side) => ending != Ending::Won(*side),
            Self::Fares(how_many, ids, plights) => {
                let has = |plight| plights.contains(&plight);
                let fares = |who: Id, plight| match encounter[who].dies(plight, ending) {
                    true => has(Plight::Dead) || has(plight) && !has(Plight::Fit),
                    false => has(plight),
                };
                let there = ids.iter().map(|&who| (who, plight(who))).filter(|it| it.1 != Some(Plight::Absent));
                let mut each = there.map(|(who, plight)| plight.is_some_and(|plight| fares(who, plight))).peekable();
                match how_many {
                    HowMany::All => each.peek().is_some() && each.all(|fares| fares),
                    HowMany::Any => each.any(|fares| fares),
                    HowMany::None => !each.any(|fares| fares),
                }
            }
        }
    }

    /// Its chance, if the odds hold it already.
    fn chance_in(&self, encounter: &Encounter, odds: &Odds) -> Option<f64> {
        let (how_many, ids, plights) = match self {
            Self::Reached => return Some(1.0),
            Self::Ends(Ending::Won(side)) => return Some(odds.wins[side.index()]),
            Self::Ends(Ending::AllFell) => return Some(odds.all_fell),
            Self::Ends(Ending::AllFled) => return Some(odds.all_fled),
            Self::Ends(Ending::Stopped) => return Some(odds.stopped),
            Self::Loses(side) => return Some(1.0 - odds.wins[side.index()]),
            Self::Fares(how_many, ids, plights) => (*how_many, ids, plights),
        };
        let any: f64 = if let [who] = ids[..] {
            let it = odds.combatants[who.index()];
            match plights[..] {
                _ if it.absent > 0.0 => return None,
                [Plight::Dead] => it.dies(),
                [Plight::Dying, Plight::Dead] => it.falls + it.doomed,
                [Plight::Fit, Plight::Fled, Plight::Tied, Plight::Helpless, Plight::Dying, Plight::Unmet] => {
                    1.0 - it.dies()
                }
                [Plight::Fit] => 1.0 - it.falls - it.captured - it.flees - it.helpless,
                [Plight::Fled] => it.flees,
                // The odds do not tell stone from other helplessness.
                _ if it.helpless > 0.0 => return None,
                [Plight::Tied] | [Plight::Tied, Plight::Helpless] => it.captured,
                [Plight::Stone] => 0.0,
                _ => return None,
            }
        } else {
            let side = encounter[*ids.first()?].side;
            let is_death = plights == &[Plight::Dead]
                || plights == &[Plight::Dying, Plight::Dead] && encounter.house_rules.dying.is_none();
            let are_its_characters = ids.iter().copied().eq(characters(encounter, side));
            (is_death && are_its_characters && how_many != HowMany::All).then(|| odds.character_dies[side.index()])?
        };
        Some(if how_many == HowMany::None { 1.0 - any } else { any }.clamp(0.0, 1.0))
    }
}

pub fn characters(encounter: &Encounter, side: Side) -> impl Iterator<Item = Id> {
    let is_character = |who: Id| matches!(encounter[who].profile.class, Class::Character(..));
    encounter.ids().filter(move |&who| encounter[who].side == side && is_character(who))
}

/// The side called `party`, or else the first with a character, or else the first.
pub fn party(encounter: &Encounter) -> Side {
    let mut sides = (0..encounter.sides.len() as u16).map(Side);
    let named = sides.clone().find(|&side| encounter.side_name(side).eq_ignore_ascii_case("party"));
    named.or_else(|| sides.find(|&side| characters(encounter, side).next().is_some())).unwrap_or_default()
}

/// A fight goes all of these ways.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    /// As it was asked for.
    pub text: String,
    pub ways: Vec<Way>,
}

impl Goal {
    pub fn winning(encounter: &Encounter, side: Side) -> Self {
        Self { text: format!("{} wins", encounter.side_name(side)), ways: vec![Way::Ends(Ending::Won(side))] }
    }

    pub fn is_met(&self, fight: &Fight<'_>, ending: Ending) -> bool {
        self.ways.iter().all(|way| way.holds(fight.encounter(), ending, |who| Some(fight.plight(who))))
    }

    /// Its chance, if that follows from the odds. Any other goal must be simulated.
    pub fn chance_in(&self, encounter: &Encounter, odds: &Odds) -> Option<Chance> {
        let [way] = &self.ways[..] else { return None };
        Some(Chance { probability: way.chance_in(encounter, odds)?, trials: odds.trials() })
    }

    /// Plays the very fights that [`super::simulate()`] does from this seed.
    pub fn simulate(&self, start: &Fight<'_>, seed: u64, trials: u64, progress: &dyn Progress) -> Chance {
        let trials = if deadlock::odds(start).is_some() { 1 } else { trials };
        progress.expect(trials);
        let play = |fight: &mut _, index, times: &mut u64| {
            let ending = play(fight, start, Seeded::nth_seed(seed, index)).ending;
            *times += u64::from(self.is_met(fight, ending));
        };
        let chance =
            Chance::sampled(batches::count(0..trials, &0, || start.clone(), play, |a, b| a + b, progress), trials);
        Chance { trials: chance.trials.filter(|_| deadlock::odds(start).is_none()), ..chance }
    }

    /// The seed of the first of these trials that meets it.
    pub fn find(&self, start: &Fight<'_>, seed: u64, trials: u64) -> Option<u64> {
        let trials = if deadlock::odds(start).is_some() { 1 } else { trials };
        let attempt = |fight: &mut _, index: usize| {
            let seed = Seeded::nth_seed(seed, index as u64);
            let ending = play(fight, start, seed).ending;
            self.is_met(fight, ending).then_some(seed)
        };
        let trials = 0..usize::try_from(trials).unwrap_or(usize::MAX);
        trials.into_par_iter().map_init(|| start.clone(), attempt).by_exponential_blocks().find_map_first(|found| found)
    }
}

/// Shared by every caller but the simulator's own loop, so that the round is not compiled again for each.
#[inline(never)]
pub(super) fn play<'e>(fight: &mut Fight<'e>, start: &Fight<'e>, seed: u64) -> Outcome {
    trial(fight, start, seed)
}

/// Whether any character of a side dies.
pub(super) fn has_lost_a_character(fight: &Fight<'_>, side: Side) -> bool {
    characters(fight.encounter(), side).any(|who| fight.dies(who))
}
