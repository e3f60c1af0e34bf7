//! What a fight reports.

use affray_dice::{Dice, Rolled};
use serde::Serialize;

use crate::grapple::Contest;
use crate::{Deed, Effect, Id, Post, Power, Reach, SaveKind, Side, Sum, Verdict, Ward, Why, is_default};

/// Why a declaration cannot stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Objection {
    OutOfTheFight,
    Held,
    /// A holder keeps the victim that he has.
    HasVictim,
    TargetGone,
    /// The target is behind a front.
    BackRank,
    Crowded,
    /// The target is too far for a blow, or beyond the range of a missile or a power.
    TooFar,
    /// One of the two is on a ledge, or the like.
    OutOfReach,
    /// Nobody shoots while an enemy can strike him.
    Engaged,
    /// The declarer can only run.
    Routed,
    /// The declarer is helpless or charmed.
    Helpless,
    /// The declarer is behind his own front.
    BehindTheLine,
    /// The power has no use left, or its time is past.
    Spent,
    /// The declarer has no such power, or it does not go with that deed.
    NoSuchPower,
    /// The manoeuvre is for fighters of a level that the declarer has not got, or has lost.
    Untrained,
    /// The declarer can use no prayer or spell.
    Silenced,
}

impl Objection {
    /// Whether it comes of ranks and width, which the game master's word outranks on any field but a brawl.
    pub fn is_of_ranks(self) -> bool {
        matches!(self, Self::BackRank | Self::BehindTheLine | Self::Crowded | Self::Engaged)
    }
}

/// How someone has changed his place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Movement {
    /// Toward the enemy.
    Closed,
    /// Up to his own front.
    Followed,
    /// Into a gap in the front.
    SteppedUp,
    /// Out of the front, to a fresher friend.
    GaveWay,
    WentRound,
    Withdrew,
    /// With someone faster at his heels.
    Ran,
    /// He is out of the fight.
    GotAway,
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
    HolderHelpless,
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
    /// Its total is never below 0. A hit that disarms has none.
    pub damage: Option<Rolled>,
    /// What a manoeuvre adds to that.
    #[serde(skip_serializing_if = "is_default")]
    pub bonus: i16,
    pub hp_left: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub critical: bool,
    /// A spear was set against a runner.
    #[serde(skip_serializing_if = "is_default")]
    pub set: bool,
    /// A thief struck from behind unseen.
    #[serde(skip_serializing_if = "is_default")]
    pub backstab: bool,
    /// The least that the book lets this hit do.
    #[serde(skip)]
    pub least: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub ward: Option<Ward>,
}

impl Attack {
    /// The hit points lost to a hit, after any bonus, doubling or ward.
    pub fn taken(&self) -> Option<i32> {
        let halves = self.ward.as_ref().map(|ward| matches!(ward, Ward::Resists(_)));
        let doubles = [self.critical, self.set, self.backstab];
        Some(Self::adjusted(self.damage.as_ref()?.total, self.bonus, doubles, halves, self.least))
    }

    /// A ward either `halves` the damage or stops it.
    #[inline(always)]
    pub(crate) fn adjusted(damage: i32, bonus: i16, doubles: [bool; 3], halves: Option<bool>, least: i32) -> i32 {
        let double = |damage: i32, doubles| if doubles { (2 * damage).min(Dice::MAX_TOTAL) } else { damage };
        let damage = if bonus == 0 { damage } else { (damage + i32::from(bonus)).clamp(least, Dice::MAX_TOTAL) };
        let dealt = doubles.into_iter().fold(damage, double);
        halves.map_or(dealt, |halves| if halves { (dealt / 2).max(least) } else { 0 })
    }
}

/// One thing that came of a power.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PowerEvent {
    /// `None` for the game master.
    pub by: Option<Id>,
    pub power: String,
    pub on: Option<Id>,
    #[serde(flatten)]
    pub what: Happening,
}

impl PowerEvent {
    pub(crate) fn event(by: Option<Id>, power: &Power, on: Option<Id>, what: Happening) -> Event {
        Event::Power(Self { by, power: power.name.clone(), on, what })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "what", rename_all = "snake_case")]
pub enum Happening {
    /// As a deed or manoeuvre, or set off with a use to spend.
    Used {
        uses_left: Option<u16>,
    },
    /// The caster was hurt or `seized` earlier in the round.
    Spoiled {
        seized: bool,
        uses_left: Option<u16>,
    },
    /// How many it reaches, or how many hit dice.
    Reaches {
        rolled: Rolled,
        hit_dice: bool,
    },
    /// A try at turning by table. There is no `roll` if none of them needs one.
    Turning {
        roll: Option<u8>,
        undead: Vec<(Id, Verdict)>,
    },
    /// Friends have come into its way since it was declared, so it is kept.
    HeldBack,
    /// Nobody was left for it to reach.
    Wasted,
    Shot {
        sum: Sum,
        chance: u8,
        roll: Option<u8>,
        hit: bool,
    },
    Resistance {
        chance: u8,
        roll: Option<u8>,
        resisted: bool,
    },
    Save {
        kind: SaveKind,
        sum: Sum,
        chance: u8,
        roll: Option<u8>,
        saved: bool,
    },
    Unaffected {
        ward: Ward,
    },
    /// `damage` has no dice when it is the user's hit points.
    Damaged {
        damage: Option<Rolled>,
        dealt: i32,
        saved: bool,
        resisted: bool,
        taken: i32,
        hp_left: i32,
    },
    Healed {
        healing: Rolled,
        healed: i32,
        hp_left: i32,
        revived: bool,
    },
    /// One who has fallen will stand again after so many rounds.
    WillRise {
        rounds: Rolled,
    },
    /// One who had fallen stands again, by a cure or by regenerating.
    Revived {
        hp_left: i32,
    },
    /// `rounds` is what was rolled, or half of it if `resisted`.
    Laid {
        effect: Effect,
        rolled: Option<Rolled>,
        rounds: Option<u16>,
        resisted: bool,
    },
    Drained {
        levels: u16,
    },
    Slain,
    Routed,
    Seized,
    /// The shot that has just hit met an image.
    HitAnImage,
    Confused {
        roll: i32,
        whim: Whim,
    },
}

/// What the dice make of a confused combatant's round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Whim {
    Acts,
    Idles,
    StrikesAFriend,
}

/// Why someone who could otherwise act loses a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Idleness {
    Ambushed,
    Surprised,
    Dozing,
    Slowed,
    Disarmed,
}

/// What a morale roll is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shock {
    FirstFall,
    HalfStrength,
    LeaderFell,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    HitPoints {
        who: Id,
        hp: i32,
    },
    /// The distance between the fronts, where the dice gave it.
    Distance {
        feet: u16,
    },
    /// How many the dice bring of the entry that begins with `first`.
    Count {
        first: Id,
        count: usize,
    },
    Surprise {
        side: Side,
        surprised: bool,
    },
    Trap {
        name: String,
        caught: Vec<Id>,
    },
    Alarm {
        side: Side,
        raised: bool,
    },
    /// He acts in the next round.
    Arrived {
        who: Id,
    },
    Round {
        number: u32,
    },
    /// Each side that rolled, with its roll.
    Initiative {
        rolls: Vec<(Side, u8)>,
    },
    /// These sides act now. When it is `late`, only their slow weapons do.
    Turn {
        sides: Vec<Side>,
        late: bool,
    },
    Declared {
        who: Id,
        deed: Deed,
        target: Option<Id>,
    },
    /// One reason for a choice of his own. It comes before the declaration.
    Chose {
        who: Id,
        deed: Deed,
        target: Option<Id>,
        #[serde(flatten)]
        why: Why,
    },
    Overruled {
        who: Id,
        target: Option<Id>,
        objection: Objection,
    },
    /// The game master's word stands, though the ranks would not allow it.
    Allowed {
        who: Id,
        target: Id,
        objection: Objection,
    },
    /// One who meant to shoot is in melee, and fights with his other weapon or `unarmed`.
    Engaged {
        who: Id,
        unarmed: bool,
    },
    /// `gap` is what it left between him and the nearest enemy.
    Moved {
        who: Id,
        how: Movement,
        feet: u16,
        gap: u16,
    },
    /// By the game master. `gap` is to the enemy's front.
    Placed {
        who: Id,
        post: Post,
        gap: u16,
    },
    /// Nobody can get at anybody, so the fight is stopped.
    Stalemate,
    /// The target was out of the fight before the phase came.
    Wasted {
        who: Id,
        target: Id,
    },
    Attack(Attack),
    Fell {
        who: Id,
    },
    /// One who is hit in melee cannot grapple or tie that round.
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
    /// No tying: no hold was kept this round, or another has the rope.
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
    /// One who is held or helpless when his side flees counts as tied.
    Abandoned {
        who: Id,
    },
    Untied {
        who: Id,
    },
    Left {
        who: Id,
    },
    Rejoined {
        who: Id,
    },
    Fled {
        side: Side,
        fallen: usize,
        of: usize,
    },
    Power(PowerEvent),
    Idle {
        who: Id,
        why: Idleness,
    },
    /// The haste phase begins.
    Haste,
    /// What a drain has left of someone, once it takes hold.
    Weakened {
        who: Id,
        level: u16,
        hp: i32,
        max_hp: i32,
    },
    /// Beaten by blows to subdue, which counts as tied.
    Subdued {
        who: Id,
    },
    /// The dying lose a hit point each round.
    Bled {
        who: Id,
        hp_left: i32,
        dead: bool,
    },
    Morale {
        side: Side,
        /// Those who roll, unless that is all who are left of the side.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        only: Vec<Id>,
        shock: Shock,
        chance: u8,
        /// What the roll must not pass, where it is on 2d6.
        #[serde(skip_serializing_if = "Option::is_none")]
        score: Option<u8>,
        roll: Option<u8>,
        stands: bool,
    },
}
