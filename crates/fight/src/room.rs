//! What a keyed room leaves to the dice, and who joins its fight late. None of it is Mahler's.

use std::sync::Arc;

use affray_dice::{Dice, Rolls};
use serde::{Deserialize, Serialize};

use crate::{Ask, Combatant, Condition, Fate, Id, Power, Share, Side};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Room {
    /// The first of each entry whose number is rolled. It has as many combatants as the dice can bring.
    pub counts: Vec<(Id, Dice)>,
    /// The chance that a side loses the first round.
    pub surprise: Vec<(Side, Share)>,
    /// The chance in each round that the alarm is raised, while someone is up to raise it. Without it, he does.
    pub alarm: Option<Share>,
    pub trap: Option<Trap>,
}

/// A power with no user, which goes off before the first round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trap {
    pub power: Arc<Power>,
    pub side: Side,
    /// How many of that side are in its way. Without it, all are.
    pub catches: Option<Dice>,
    /// That it catches each of those.
    pub chance: Option<Share>,
}

/// When someone first acts: a sleeper wakes then, and anyone else arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    Round(u16),
    /// In the round after the alarm, or so many rounds later still.
    Alarm(u16),
}

impl Room {
    /// The dice for the entry that begins with this combatant.
    pub fn count_of(&self, first: Id) -> Option<&Dice> {
        self.counts.iter().find(|it| it.0 == first).map(|it| &it.1)
    }
}

impl Trap {
    /// What one with no name is called.
    pub const UNNAMED: &str = "A trap";
}

impl Share {
    #[inline]
    pub fn happens<R: Rolls<Ask>>(self, rolls: &mut R) -> Result<bool, R::Stop> {
        rolls.happens(self.part as usize, self.of as usize)
    }
}

impl Combatant {
    pub fn dozes(&self) -> bool {
        self.profile.conditions.has(Condition::Dozing)
    }

    /// His fate as the fight begins, and the rounds until his cue if those are known.
    pub fn opening(&self) -> (Fate, Option<u16>) {
        let absent = if self.dozes() { Fate::Standing } else { Fate::Awaited };
        match self.cue {
            None | Some(Cue::Round(..2)) => (Fate::Standing, None),
            Some(Cue::Round(round)) => (absent, Some(round - 1)),
            Some(Cue::Alarm(_)) => (absent, None),
        }
    }
}
