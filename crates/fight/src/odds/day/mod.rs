//! A day's adventure: one party, through one fight after another.

mod forecast;
mod march;
mod matters;
mod passage;

pub use forecast::{Forecast, MemberFigures, StageFigures};
pub use march::{Leg, TooLong};
pub use matters::{DayChange, DayStudy};
pub use passage::{Loss, Passage};

use serde::{Deserialize, Serialize};

use super::batches::round_down;
use super::goal::Way;
use crate::{Combatant, Encounter, Id, Interlude, Share, Side};

/// The party's side, in every stage.
pub const PARTY: Side = Side(0);

/// A checked day. It has a stage, and each stage begins with the same party.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Day {
    pub title: Option<String>,
    /// How many are in the party. Anyone else on its side is there for one stage only.
    pub party: usize,
    pub stages: Vec<Stage>,
    /// At any of these, the party gives up the day.
    pub turn_back: Vec<Loss>,
    /// How many of the party were lost before its first stage, in a day that is taken up under way.
    pub gone: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    pub name: String,
    pub note: Option<String>,
    /// With the party as it set out, and with no fight to come.
    pub encounter: Encounter,
    /// It follows even if the stage is not fought.
    pub after: Interlude,
    /// That it happens at all. Without it, it does.
    pub chance: Option<Share>,
    /// At any of these, the party goes round it.
    pub way_round: Vec<Loss>,
}

/// A day goes all of these ways.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DayGoal {
    /// As it was asked for.
    pub text: String,
    /// Each is of a stage, which must be reached, or else of the party as the day leaves it.
    pub ways: Vec<(Option<usize>, Way)>,
}

impl Stage {
    pub fn has_an_enemy(&self) -> bool {
        self.encounter.sides.len() > 1
    }
}

impl Day {
    pub fn members(&self) -> &[Combatant] {
        self.stages.first().map_or(&[], |stage| &stage.encounter.combatants[..self.party])
    }

    /// The fights to expect after this one, before a rest which brings powers back.
    pub fn fights_to_come(&self, place: usize) -> u16 {
        let restores = |stage: &Stage| stage.after.rest.as_ref().is_some_and(|rest| rest.powers);
        let run = self.stages.get(place..).and_then(|rest| rest.split_inclusive(restores).next());
        let fights = run.unwrap_or_default().iter().skip(1).filter(|stage| stage.has_an_enemy());
        fights.map(|it| it.chance.map_or(1.0, |it| f64::from(it.part) / f64::from(it.of))).sum::<f64>().round() as u16
    }

    /// Each stage's encounter, with the party knowing how long its powers must last.
    fn with_foresight(&self) -> Vec<Encounter> {
        let stages = self.stages.iter().map(|stage| stage.encounter.clone()).enumerate();
        stages.map(|(place, it)| Encounter { fights_to_come: self.fights_to_come(place), ..it }).collect()
    }

    fn member_ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.party as u16).map(Id)
    }

    /// About a second's work, counted and not timed: a round number up to 200,000.
    pub fn usual_trials(&self) -> u64 {
        let seconds: f64 = self.stages.iter().map(|stage| 1.0 / super::usual_trials(&stage.encounter) as f64).sum();
        // Each stage is played twice, in its turn and with a fresh party, and must be set up anew each day.
        round_down((0.15 / seconds) as u64).min(200_000)
    }
}
