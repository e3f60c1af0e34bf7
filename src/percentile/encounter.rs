//! Everything about a fight that never changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Profile, Reach, Script, Word};
use crate::dice::Dice;

/// A combatant's place in his encounter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(pub u16);

/// A side's place in its encounter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Side(pub u16);

impl Id {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Side {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a combatant does with a round. As a standing order, it is his tactic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    #[default]
    Wait,
    Attack,
    Shoot,
    Hold,
    /// Hold, and do the d3.
    Crush,
    Tie,
}

impl Deed {
    pub const ALL: [Self; 6] = [Self::Wait, Self::Attack, Self::Shoot, Self::Hold, Self::Crush, Self::Tie];

    pub fn name(self) -> &'static str {
        match self {
            Self::Wait => "wait",
            Self::Attack => "attack",
            Self::Shoot => "shoot",
            Self::Hold => "hold",
            Self::Crush => "crush",
            Self::Tie => "tie",
        }
    }

    #[inline]
    pub fn reach(self) -> Option<Reach> {
        match self {
            Self::Attack => Some(Reach::Melee),
            Self::Shoot => Some(Reach::Missile),
            _ => None,
        }
    }

    #[inline]
    pub fn grapples(self) -> bool {
        matches!(self, Self::Hold | Self::Crush)
    }

    #[inline]
    pub fn takes_both_hands(self) -> bool {
        matches!(self, Self::Hold | Self::Crush | Self::Tie)
    }
}

/// How a combatant chooses among the enemies that he can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Targeting {
    #[default]
    Random,
    /// Fewest hit points now; of equals, the first in the file.
    Weakest,
    /// One enemy, or any of a group. When none of them can be reached, anyone.
    Named { first: Id, last: Id },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Combatant {
    pub name: String,
    /// The name of the entry that he is a copy of; his own if he is the only one.
    pub group: String,
    pub side: Side,
    pub profile: Profile,
    /// `None` for a monster whose hit points are rolled in each fight.
    pub hp: Option<i32>,
    /// What healing can bring him up to, if he starts wounded.
    pub max_hp: Option<i32>,
    pub tactic: Deed,
    pub targeting: Targeting,
    pub back_rank: bool,
    /// The players are not to know of him. It changes no rule.
    pub hidden: bool,
    /// Abilities that the engine does not simulate.
    pub note: Option<String>,
}

impl Combatant {
    /// On his own in the front rank, choosing targets at random.
    pub fn plain(name: String, side: Side, profile: Profile, hp: Option<i32>, tactic: Deed) -> Self {
        let (group, targeting) = (name.clone(), Targeting::Random);
        Self {
            name,
            group,
            side,
            profile,
            hp,
            max_hp: None,
            tactic,
            targeting,
            back_rank: false,
            hidden: false,
            note: None,
        }
    }
}

/// A fraction of a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub part: u32,
    pub of: u32,
}

impl Share {
    pub fn reached_by(self, some: usize, all: usize) -> bool {
        some as u64 * u64::from(self.of) >= all as u64 * u64::from(self.part)
    }
}

/// None of these is Mahler's, and all are off unless asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseRules {
    /// Melee and grapples cannot reach a back rank while its front rank stands.
    pub back_rank: bool,
    /// How many may attack one combatant in melee.
    pub max_attackers: Option<u16>,
    /// The sides that flee, each once this share of it has fallen.
    pub flee_at: Vec<(Side, Share)>,
}

/// A checked encounter: every [`Id`] and [`Side`] in it exists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    pub title: Option<String>,
    pub sides: Vec<String>,
    pub combatants: Vec<Combatant>,
    pub house_rules: HouseRules,
    pub max_rounds: u32,
    /// What is scripted, by round number.
    pub scripts: BTreeMap<u32, Script>,
}

impl Encounter {
    pub const USUAL_MAX_ROUNDS: u32 = 1000;

    pub fn ids(&self) -> impl Iterator<Item = Id> + Clone + use<> {
        (0..self.combatants.len() as u16).map(Id)
    }

    /// The most that any round can throw, which is a fair measure of its work.
    pub fn dice_in_a_round(&self) -> u64 {
        let count = |dice: &Dice| 1 + dice.count();
        let attacks = self.combatants.iter().map(|combatant| {
            let [melee, missile] = [&combatant.profile.melee, &combatant.profile.missile];
            melee.attacks.iter().map(count).sum::<u64>().max(missile.attacks.iter().map(count).sum()).max(1)
        });
        let scripted = self.scripts.values().map(|script| {
            let entries = script.interventions().map(|entry| match &entry.word {
                Word::Damage(dice) | Word::Heal(dice) => count(dice),
                _ => 1,
            });
            entries.sum::<u64>()
        });
        attacks.sum::<u64>() + scripted.max().unwrap_or(0)
    }

    pub fn side_name(&self, side: Side) -> &str {
        &self.sides[side.index()]
    }

    #[inline]
    pub fn script(&self, round: u32) -> &Script {
        self.scripts.get(&round).unwrap_or(Script::EMPTY)
    }
}

impl std::ops::Index<Id> for Encounter {
    type Output = Combatant;

    #[inline]
    fn index(&self, id: Id) -> &Combatant {
        &self.combatants[id.index()]
    }
}
