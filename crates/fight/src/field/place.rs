//! Where one combatant is.

use serde::{Deserialize, Serialize};

use crate::is_default;

listed! {
    /// Where someone means to be.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Post in ALL {
        #[default]
        Front = "front",
        Back = "back",
        /// Behind the enemy's line.
        Round = "round",
        /// On a ledge, or across a chasm.
        OutOfReach = "out_of_reach",
    }
}

listed! {
    /// What the ranks and the width leave him. The nearest to the enemy come first.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Footing in ALL {
        /// In the front.
        #[default]
        Abreast = "abreast",
        /// Gone round a line, and at its rear.
        Rear = "rear",
        /// Gone round, where no line is left.
        Loose = "loose",
        /// A flier, over the line.
        Aloft = "aloft",
        /// With a long weapon, just behind the front.
        Second = "second",
        /// In the back rank, or with no room yet.
        Waiting = "waiting",
        OutOfReach = "out_of_reach",
    }
}

impl Footing {
    /// Whether no line stands between him and any enemy.
    #[inline(always)]
    pub fn is_past_the_line(self) -> bool {
        matches!(self, Self::Rear | Self::Loose | Self::Aloft)
    }
}

listed! {
    /// What someone does in the movement phase.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Gait in ALL {
        /// He goes round if he is left over, and follows a foe who has drawn off.
        #[default]
        Steps = "steps",
        Stays = "stays",
        /// He stays, with any spear set.
        Sets = "sets",
        Runs = "runs",
        /// He runs until an enemy is within range of his missile.
        Nears = "nears",
        Withdraws = "withdraws",
        Flees = "flees",
        Chases = "chases",
    }
}

impl Gait {
    #[inline]
    pub(crate) fn covers_ground(self) -> bool {
        !matches!(self, Self::Steps | Self::Stays | Self::Sets)
    }

    /// Whether his turn's target is whom he runs at. If that is himself, he runs at the nearest.
    #[inline]
    pub(crate) fn has_an_aim(self) -> bool {
        matches!(self, Self::Runs | Self::Nears | Self::Chases)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    /// From the middle of the field, back toward his own side's end. It is negative once he has passed the middle.
    #[serde(skip_serializing_if = "is_default")]
    pub feet: i16,
    #[serde(skip_serializing_if = "is_default")]
    pub post: Post,
    #[serde(skip_serializing_if = "is_default")]
    pub footing: Footing,
    /// He will do nothing but run.
    #[serde(skip_serializing_if = "is_default")]
    pub routed: bool,
    /// Whether he ran in the last movement phase, or set his spear. Noted only where a spear or a charge asks.
    #[serde(skip_serializing_if = "is_default")]
    pub came: Gait,
    /// His gait in this round.
    #[serde(skip)]
    pub(crate) gait: Gait,
}

impl Place {
    /// As he stands between rounds.
    pub fn new(feet: i16, post: Post, footing: Footing, routed: bool, came: Gait) -> Self {
        Self { feet, post, footing, routed, came, gait: Gait::Steps }
    }

    /// The feet from here to an enemy, whose own are counted toward the other end.
    #[inline(always)]
    pub fn gap(self, enemy: Self) -> u16 {
        gap(self.feet, enemy.feet)
    }
}

#[inline(always)]
pub(crate) fn gap(feet: i16, enemy: i16) -> u16 {
    (i32::from(feet) + i32::from(enemy)).unsigned_abs().min(u16::MAX.into()) as u16
}
