//! What a fight reports, and what it asks to have rolled.

use serde::Serialize;

use super::grapple::Contest;
use super::{Deed, Effect, Id, Reach, Side, Sum};
use crate::dice::Rolled;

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
}

/// Why a declaration cannot stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Objection {
    OutOfTheFight,
    Held,
    /// A holder keeps the victim that he has.
    HasVictim,
    TargetGone,
    BackRank,
    Crowded,
}

/// Why a hold ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Release {
    /// The roll to keep it failed.
    Broken,
    /// The holder declared something else.
    Chose,
    HolderHit,
    HolderSeized,
    HolderGone,
    /// The victim fell, fled or was tied.
    VictimGone,
    GameMaster,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Attack {
    pub attacker: Id,
    pub target: Id,
    pub reach: Reach,
    pub sum: Sum,
    pub chance: u8,
    pub roll: Option<u8>,
    pub hit: bool,
    /// Its total is never below 0.
    pub damage: Option<Rolled>,
    pub hp_left: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    HitPoints {
        who: Id,
        hp: i32,
    },
    Round {
        number: u32,
    },
    Declared {
        who: Id,
        deed: Deed,
        target: Option<Id>,
    },
    Overruled {
        who: Id,
        target: Option<Id>,
        objection: Objection,
    },
    /// His target was out of the fight before his phase came.
    Wasted {
        who: Id,
        target: Id,
    },
    Attack(Attack),
    Fell {
        who: Id,
    },
    /// Hit in melee, he cannot grapple or tie this round.
    Foiled {
        who: Id,
        deed: Deed,
        victim: Id,
    },
    Grapple {
        victim: Id,
        #[serde(flatten)]
        contest: Contest,
        roll: Option<u8>,
        success: bool,
    },
    Crushed {
        victim: Id,
        damage: i32,
        hp_left: i32,
    },
    LetGo {
        holder: Id,
        victim: Id,
        cause: Release,
    },
    Freed {
        victim: Id,
    },
    /// The first round of tying.
    Roped {
        who: Id,
        victim: Id,
    },
    /// He meant to tie, but no hold was kept this round, or another has the rope.
    NoRope {
        who: Id,
        victim: Id,
        taken: bool,
    },
    /// The tying must start again.
    RopeSlipped {
        victim: Id,
    },
    Tied {
        who: Id,
        victim: Id,
    },
    Damaged {
        who: Id,
        label: Option<String>,
        damage: Rolled,
        hp_left: i32,
    },
    Healed {
        who: Id,
        label: Option<String>,
        healing: Rolled,
        hp_left: i32,
        revived: bool,
    },
    EffectBegan {
        who: Id,
        effect: Effect,
        rounds: Option<u16>,
    },
    EffectEnded {
        who: Id,
        effect: Effect,
    },
    /// He was held when his side fled, and counts as tied.
    Abandoned {
        who: Id,
    },
    Untied {
        who: Id,
    },
    Left {
        who: Id,
    },
    Fled {
        side: Side,
        fallen: usize,
        of: usize,
    },
}
