//! What a fight asks to have rolled.

use serde::Serialize;

use crate::{Id, PowerRef, SaveKind, Side};

/// What a roll is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    Hit {
        attacker: Id,
        target: Id,
    },
    Damage {
        attacker: Id,
        target: Id,
    },
    /// `leader` is the first of the grapplers, who rolls for them all.
    Grapple {
        leader: Id,
        victim: Id,
    },
    Crush {
        leader: Id,
        victim: Id,
    },
    /// The game master's damage or healing.
    Intervention,
    /// A power of the game master's has neither `by` nor `power`.
    Power {
        by: Option<Id>,
        power: Option<PowerRef>,
        on: Option<Id>,
        roll: PowerRoll,
    },
    /// `who` is the first of those who roll.
    Morale {
        who: Id,
    },
    /// `who` is the first of the side.
    Initiative {
        side: Side,
        who: Id,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PowerRoll {
    /// How many it reaches.
    Count,
    /// How many hit dice it reaches.
    HitDice,
    Hit,
    Resistance,
    Save(SaveKind),
    Damage,
    Healing,
    Rounds,
    /// What one who is confused does with his round.
    Confusion,
    Turning,
}

impl Ask {
    /// Who rolls, and against whom: himself, if nobody else. `None` for the game master's rolls.
    pub fn parties(self) -> Option<(Id, Id)> {
        match self {
            Self::Hit { attacker, target } | Self::Damage { attacker, target } => Some((attacker, target)),
            Self::Grapple { leader, victim } | Self::Crush { leader, victim } => Some((leader, victim)),
            Self::Power { by, on, roll: PowerRoll::Save(_) | PowerRoll::Resistance, .. } => on.zip(by.or(on)),
            Self::Power { by, on, .. } => by.zip(on.or(by)),
            Self::Morale { who } | Self::Initiative { who, .. } => Some((who, who)),
            Self::Intervention => None,
        }
    }

    /// A small number for each kind of roll. Stored games' dice depend on it, so it never changes.
    pub fn purpose(self) -> u8 {
        match self {
            Self::Hit { .. } => 0,
            Self::Damage { .. } => 1,
            Self::Grapple { .. } => 2,
            Self::Crush { .. } => 3,
            Self::Intervention => 4,
            Self::Morale { .. } => 5,
            Self::Initiative { .. } => 13,
            Self::Power { roll, .. } => match roll {
                PowerRoll::Count | PowerRoll::HitDice => 6,
                PowerRoll::Hit => 7,
                PowerRoll::Resistance => 8,
                PowerRoll::Save(_) => 9,
                PowerRoll::Damage | PowerRoll::Healing => 10,
                PowerRoll::Rounds => 11,
                PowerRoll::Confusion => 12,
                PowerRoll::Turning => 14,
            },
        }
    }
}
