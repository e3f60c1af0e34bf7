//! What powers and the game master's rulings lay on a combatant.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use affray_dice::Dice;
use serde::{Deserialize, Serialize};

use crate::is_default;

listed! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Condition in ALL {
        /// Grapples better, and attacks again in the haste phase.
        Hasted = "hasted",
        /// Grapples worse, and acts in every other round.
        Slowed = "slowed",
        Prone = "prone",
        /// A grappler is behind his victim.
        Rear = "rear",
        /// A grappler's first attempt takes its victim by surprise.
        Surprise = "surprise",
        /// A victim is taken by surprise in the first attempt on him.
        Surprised = "surprised",
        /// A grappler is himself grappled by two or more. A fight also works this out for itself.
        Beset = "beset",
        Paralysed = "paralysed",
        /// Damage ends it.
        Asleep = "asleep",
        Webbed = "webbed",
        Petrified = "petrified",
        /// Helpless, and out of everyone's reach.
        Swallowed = "swallowed",
        /// The charmed stand aside: they are lost to their side, but not helpless.
        Charmed = "charmed",
        /// Spends his round getting his weapon back.
        Disarmed = "disarmed",
        /// Hard to hit, and picked only for want of another. It ends when he attacks.
        Invisible = "invisible",
        /// Can use no prayer or spell.
        Silenced = "silenced",
        /// The dice decide each round whether he does as declared. From here on, see `Conditions::USUAL_BITS`.
        Confused = "confused",
        /// An ordinary sleep, which damage or a cue ends. He is helpless, but not lost to his side.
        Dozing = "dozing",
    }
}

impl Condition {
    /// Those that Mahler's grappling table prices.
    pub const GRAPPLING: [Self; 7] =
        [Self::Hasted, Self::Slowed, Self::Prone, Self::Rear, Self::Surprise, Self::Surprised, Self::Beset];
    /// Those of them that change nothing else, but for a backstab.
    pub const ONLY_IN_GRAPPLING: [Self; 5] = [Self::Prone, Self::Rear, Self::Surprise, Self::Surprised, Self::Beset];

    pub fn is_helpless(self) -> bool {
        Conditions::HELPLESS.has(self)
    }
}

/// A set of conditions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Condition>", from = "Vec<Condition>")]
pub struct Conditions(pub(crate) u32);

const _: () = assert!(Conditions::BITS as usize <= 8 * size_of::<Conditions>());

impl Conditions {
    /// Whole bytes, so that a new condition seldom changes which fights are small enough for exact odds.
    pub(crate) const BITS: u32 = Condition::ALL.len().next_multiple_of(8) as u32;
    /// Enough for a fight in which nobody can be confused or doze.
    pub(crate) const USUAL_BITS: u32 = Condition::Confused as u32;

    const HELPLESS: Self = {
        use Condition::*;
        Self::of(&[Paralysed, Asleep, Webbed, Petrified, Swallowed, Dozing])
    };
    pub(crate) const SLEEP: [Condition; 2] = [Condition::Asleep, Condition::Dozing];

    /// What a thief needs for a backstab.
    pub const BEHIND_UNSEEN: Self = Self::of(&[Condition::Rear, Condition::Surprise]);
    pub(crate) const INACTIVE: Self =
        Self(Self::HELPLESS.0 & !Self::of(&[Condition::Dozing]).0 | Self::of(&[Condition::Charmed]).0);

    pub(crate) const fn of(conditions: &[Condition]) -> Self {
        match conditions {
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
            [] => Self(0),
        }
    }

    #[inline]
    pub fn has(self, condition: Condition) -> bool {
        self.0 & (1 << condition as u8) != 0
    }

    #[inline]
    pub(crate) fn any_helpless(self) -> bool {
        self.0 & Self::HELPLESS.0 != 0
    }

    #[inline(always)]
    pub(crate) fn any_sleep(self) -> bool {
        self.0 & const { Self::of(&Self::SLEEP).0 } != 0
    }

    #[inline]
    pub fn set(&mut self, condition: Condition, on: bool) {
        self.0 = self.0 & !(1 << condition as u8) | u32::from(on) << condition as u8;
    }

    pub fn iter(self) -> impl Iterator<Item = Condition> {
        Condition::ALL.into_iter().filter(move |&condition| self.has(condition))
    }
}

impl From<Conditions> for Vec<Condition> {
    fn from(conditions: Conditions) -> Self {
        conditions.iter().collect()
    }
}

impl From<Vec<Condition>> for Conditions {
    fn from(list: Vec<Condition>) -> Self {
        list.iter().fold(Self(0), |all, &one| Self(all.0 | Self::of(&[one]).0))
    }
}

/// Labelled percentages: a spell, a manoeuvre, bad light.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    pub label: String,
    /// Added to the bearer's chances to hit.
    pub to_hit: i32,
    /// Added to the chances of those who attack the bearer.
    pub to_be_hit: i32,
    /// Added to the bearer's grappling value.
    pub grapple: i32,
    /// Added to the bearer's chances to save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_save: i32,
}

/// Damage that comes again as each round ends: burning, digestion, slow poison.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ongoing {
    pub label: String,
    pub damage: Dice,
    pub kind: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Condition(Condition),
    /// Shared, so that laying it on a combatant allocates nothing.
    Modifier(Arc<Modifier>),
    Ongoing(Arc<Ongoing>),
    /// So many likenesses of their bearer, each of which takes one hit in his place.
    Images(u8),
}

impl Hash for Effect {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl Effect {
    pub fn name(&self) -> &str {
        match self {
            Self::Condition(condition) => condition.name(),
            Self::Modifier(modifier) => &modifier.label,
            Self::Ongoing(ongoing) => &ongoing.label,
            Self::Images(_) => "images",
        }
    }

    /// A condition of the game master's own, such as `blinded`: a label that changes no figure.
    pub fn own_condition(label: String) -> Self {
        Self::Modifier(Arc::new(Modifier { label, ..Modifier::default() }))
    }

    pub fn is_own_condition(&self) -> bool {
        matches!(self, Self::Modifier(it) if [it.to_hit, it.to_be_hit, it.grapple, it.to_save] == [0; 4])
    }

    /// One of the rules', or of the game master's own.
    pub fn is_a_condition(&self) -> bool {
        matches!(self, Self::Condition(_)) || self.is_own_condition()
    }

    /// Whether it is good for its bearer, and in no way bad.
    pub fn is_a_boon(&self) -> bool {
        match self {
            _ if self.is_own_condition() => false,
            Self::Modifier(it) => it.to_hit >= 0 && it.to_be_hit <= 0 && it.grapple >= 0 && it.to_save >= 0,
            Self::Condition(condition) => matches!(condition, Condition::Hasted | Condition::Invisible),
            Self::Images(_) => true,
            Self::Ongoing(_) => false,
        }
    }

    pub fn kind(&self) -> Option<&str> {
        if let Self::Ongoing(ongoing) = self { ongoing.kind.as_deref() } else { None }
    }

    /// Whether one would replace the other. A power's modifier and its lasting damage share a name.
    #[inline]
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Condition(one), Self::Condition(other)) => one == other,
            _ if matches!(self, Self::Ongoing(_)) != matches!(other, Self::Ongoing(_)) => false,
            (Self::Images(_), it) | (it, Self::Images(_)) => matches!(it, Self::Images(_)),
            _ => self.is_called(other.name()),
        }
    }

    /// Whether it goes by this name, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        if self.name().is_ascii() && name.is_ascii() {
            return self.name().eq_ignore_ascii_case(name);
        }
        self.name().chars().flat_map(char::to_lowercase).eq(name.chars().flat_map(char::to_lowercase))
    }
}
