//! What swings a whole day: its odds again, with one thing changed at a time.

use std::sync::Arc;

use super::{Day, DayGoal, Forecast, PARTY};
use crate::odds::cases::{Cases, TooMany};
use crate::odds::matters::{self, Change};
use crate::odds::{Progress, batches};
use crate::{Rest, Share};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DayChange {
    /// To the party, all day.
    OfParty(Change),
    InStage(usize, Change),
    /// The stage does not happen.
    Without(usize),
    /// A whole rest follows the stage if none did, and otherwise none.
    Rest(usize),
    NoCures,
    NoWayRound(usize),
    NoTurningBack,
    /// The same day, as it compiles under another rule book.
    Book(Arc<Day>),
}

#[derive(Clone, Debug)]
pub struct DayStudy {
    pub day: Day,
    /// Without one, getting through.
    pub goal: Option<DayGoal>,
    pub cases: Cases<DayChange>,
}

impl DayStudy {
    /// With no day played yet. `other` is the same day under another rule book.
    pub fn new(day: &Day, goal: Option<&DayGoal>, other: Option<Day>, seed: u64) -> Result<Self, TooMany> {
        let ways = || goal.iter().flat_map(|goal| &goal.ways);
        let empties = |change: &Change, place: Option<usize>| {
            let ways = ways().filter(|(time, _)| place.is_none() || *time == place);
            ways.into_iter().any(|(time, way)| change.empties(&day.stages[time.unwrap_or(0)].encounter, way))
        };
        let tells = |change: &DayChange| match change {
            DayChange::OfParty(it) if empties(it, None) => false,
            &DayChange::InStage(place, ref it) if empties(it, Some(place)) => false,
            &DayChange::Without(place) if ways().any(|(time, _)| *time == Some(place)) => false,
            _ => true,
        };
        let changes = changes(day).filter(|change| change.made_in(day) != *day);
        let mut cases = Cases::new(changes, tells, seed)?;
        other.into_iter().for_each(|other| cases.add(DayChange::Book(Arc::new(other))));
        Ok(Self { day: day.clone(), goal: goal.cloned(), cases })
    }

    /// For each case, so that all of them take several seconds.
    pub fn usual_trials(&self) -> u64 {
        batches::round_down(20 * self.day.usual_trials() / self.cases.count()).min(50_000)
    }

    /// Plays each case so many more times, on the current rayon pool.
    pub fn play(&mut self, trials: u64, progress: &dyn Progress) {
        let Self { day, goal, cases } = self;
        let seed = cases.seed;
        cases.play(trials, progress, |change, days| {
            let day = change.map_or_else(|| day.clone(), |change| change.made_in(day));
            Forecast::tally(&day, goal.as_ref(), seed, days, progress)
        });
    }
}

/// A day has too many stages for tactics and ground to be tried in each, as they are for one fight.
fn changes(day: &Day) -> impl Iterator<Item = DayChange> {
    let is_a_member = |name: &String| day.members().iter().any(|it| it.group == *name);
    let stages = day.stages.iter().enumerate().flat_map(move |(place, stage)| {
        let own = matters::changes(&stage.encounter).filter_map(move |change| {
            let is_the_partys = match &change {
                Change::Without(name) | Change::OneFewer(name) | Change::NoDefences(name) => is_a_member(name),
                Change::NoPower(side, _) => *side == PARTY,
                Change::NoSurprise | Change::NoAlarm => false,
                Change::NoTrap if stage.has_an_enemy() => false,
                _ => return None,
            };
            match is_the_partys {
                true => (place == 0).then_some(DayChange::OfParty(change)),
                false => Some(DayChange::InStage(place, change)),
            }
        });
        let rest = (place + 1 < day.stages.len()).then_some(DayChange::Rest(place));
        own.chain([DayChange::Without(place), DayChange::NoWayRound(place)]).chain(rest)
    });
    stages.chain([DayChange::NoCures, DayChange::NoTurningBack])
}

impl DayChange {
    fn made_in(&self, day: &Day) -> Day {
        let mut day = day.clone();
        match *self {
            Self::Book(ref other) => day.clone_from(other),
            Self::OfParty(ref change) => {
                day.stages.iter_mut().for_each(|it| it.encounter = change.made_in(&it.encounter))
            }
            Self::InStage(place, ref change) => {
                day.stages[place].encounter = change.made_in(&day.stages[place].encounter)
            }
            Self::Without(place) => day.stages[place].chance = Some(Share { part: 0, of: 1 }),
            Self::Rest(place) => {
                let rest = &mut day.stages[place].after.rest;
                *rest = rest.is_none().then_some(Rest { heal: None, powers: true });
            }
            Self::NoCures => day.stages.iter_mut().for_each(|it| it.after.cures = false),
            Self::NoWayRound(place) => day.stages[place].way_round.clear(),
            Self::NoTurningBack => day.turn_back.clear(),
        }
        day
    }
}
