//! Abilities, prayers, spells, manoeuvres and items, as rows of data.
//!
//! None of this is Mahler's. No monster and no spell has code of its own.

use std::fmt::Write as _;
use std::sync::Arc;

use affray_dice::{Dice, DiceError, Keep};
use serde::{Deserialize, Serialize};

use crate::{Area, Calling, Class, Condition, Effect, Id, Range, Reach, SaveKind, Shape, Turning, is_default};

listed! {
    /// What sets a power off, or the phase in which it is used.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum When in ALL {
        /// With each melee hit.
        Hit = "hit",
        /// With each missile hit.
        Shot = "shot",
        /// In each round that its user keeps a hold.
        Hold = "hold",
        /// As each round ends.
        Round = "round",
        /// From the moment that its user enters the fight.
        Always = "always",
        /// A manoeuvre, declared with an attack.
        Attack = "attack",
        Breath = "breath",
        Missile = "missile",
        Prayer = "prayer",
        #[default]
        Spell = "spell",
        Item = "item",
    }
}

impl When {
    /// Whether using such a power is the deed for a round.
    #[inline]
    pub fn is_deed(self) -> bool {
        matches!(self, Self::Breath | Self::Missile | Self::Prayer | Self::Spell | Self::Item)
    }

    /// Whether it is cast, and so can be spoiled.
    #[inline]
    pub fn is_magic(self) -> bool {
        matches!(self, Self::Prayer | Self::Spell)
    }

    /// The attacks whose hits set it off.
    #[inline]
    pub fn rides_on(self) -> Option<Reach> {
        match self {
            Self::Hit => Some(Reach::Melee),
            Self::Shot => Some(Reach::Missile),
            _ => None,
        }
    }

    pub fn usual_on(self) -> On {
        if matches!(self, Self::Round | Self::Always | Self::Attack) { On::User } else { On::Target }
    }
}

listed! {
    /// Whom a power reaches. A combatant is one of his own allies.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum On in ALL {
        #[default]
        Target = "target",
        #[serde(rename = "self")]
        User = "self",
        Ally = "ally",
        Enemies = "enemies",
        Allies = "allies",
    }
}

impl On {
    #[inline]
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Target | Self::Enemies)
    }

    #[inline]
    pub fn is_several(self) -> bool {
        matches!(self, Self::Enemies | Self::Allies)
    }
}

listed! {
    /// What a manoeuvre makes of its user's attacks.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Stroke in ALL {
        #[default]
        Plain = "plain",
        /// He makes none, and stays where he is.
        None = "none",
        /// Each goes at several.
        Sweep = "sweep",
        /// A hit does no damage, and costs an armed victim his next round.
        Disarm = "disarm",
    }
}

impl Stroke {
    /// How many a sweep goes at, its target included: those abreast in ten feet.
    pub const SWEPT: usize = crate::field::ABREAST_IN_TEN_FEET as usize;
}

/// The saving throw that a power allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    pub kind: SaveKind,
    pub bonus: i32,
    /// Added for each level that the user has over the victim.
    pub per_level: i32,
    /// A save halves the damage. It always stops everything else.
    pub halves: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Damage {
    Dice(Dice),
    /// As many as the user has when the phase begins.
    OwnHitPoints,
}

/// One thing that a power does to each victim. Code that tells them apart names every case, with no `_`, so that
/// a new one does not compile until it is played, judged and worded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    /// Ends the conditions, labels and kinds of effect that it names.
    Cure(Vec<String>),
    /// Ends the harm that magic has laid on its user's friends, and the good on his enemies.
    Dispel,
    Damage(Damage),
    Heal(Dice),
    Slay,
    /// Takes so many levels.
    Drain(u16),
    Flee,
    /// Routs or destroys, as a rule book's table has it. Only a book gives it to a power.
    Turn(Arc<Turning>),
    Seize,
    /// Of a manoeuvre: its blows take a captive where they would fell him.
    Subdue,
    /// One or more effects, which all last for the power's `rounds`.
    Lay(Vec<Effect>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Power {
    pub name: String,

    // When it happens.
    pub when: When,
    /// The attacks, counted from 1, whose hits set it off. If none is named, all do.
    pub attacks: Vec<u8>,
    /// It happens once, when all of those attacks have hit one victim.
    pub all_hit: bool,
    /// Only in its user's first round.
    pub first_round: bool,
    /// In a day.
    pub uses: Option<u16>,
    pub chance: Likelihood,
    /// The hit dice of enemies below which its user, left to choose, keeps it for later.
    pub worth: u16,
    /// Only a fighter of this level or more can use it. With 0, anyone can.
    #[serde(skip_serializing_if = "is_default")]
    pub fighter_level: u16,

    // Whom it reaches.
    pub on: On,
    /// With none, it goes any distance. A brawl heeds neither this nor `area`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    pub at_most: Option<Dice>,
    /// The total hit dice that it can reach, taking the lowest first.
    pub hit_dice: Option<Dice>,
    pub max_hd: Option<u16>,
    /// Its `max_hd` is this many more than its user's level: see [`Power::for_level`].
    pub max_hd_over: Option<u16>,
    /// Tags, of which a victim must have one.
    pub only: Vec<String>,
    /// Tags, of which a victim must have none.
    pub except: Vec<String>,

    // How it is resisted.
    /// Missile rolls to hit each victim. With none, it does not miss.
    pub shots: u8,
    /// Magic resistance can stop it.
    pub magic: bool,
    pub save: Option<Save>,
    pub kind: Option<String>,

    // What it does.
    /// At most one of each case, in the order of [`Act`], which is the order of play.
    pub does: Vec<Act>,
    /// Its dice count once for every so many of its user's levels: see [`Power::for_level`].
    pub per_levels: Option<u16>,
    /// It slays nobody of more hit dice. The rest of it still works on them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slay_max_hd: Option<u16>,
    /// The kinds of wound that it cannot heal.
    pub stopped_by: Vec<String>,
    /// The rounds after which its fallen user stands again.
    pub rises: Option<Dice>,
    pub rounds: Option<Dice>,
    /// Its effects end when its user is out of the fight.
    pub until_user_falls: bool,

    // What a manoeuvre does to its blows.
    #[serde(skip_serializing_if = "is_default")]
    pub stroke: Stroke,
    /// Added to the damage of each hit.
    #[serde(skip_serializing_if = "is_default")]
    pub damage_bonus: i16,
}

/// The percent chance that a power is chosen, or set off, when it could be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Likelihood(pub u8);

impl Default for Likelihood {
    fn default() -> Self {
        Self(100)
    }
}

impl Power {
    /// For one combatant.
    pub const MAX_EACH: usize = 32;
    pub const MAX_SHOTS: u8 = 30;
    /// The kind of what the game master's magic lays, if it has no other, so that it can be dispelled.
    pub(crate) const MAGIC: &str = "magic";

    /// Whatever is saved against as poison is poison, unless it says otherwise.
    #[inline]
    pub fn kind(&self) -> Option<&str> {
        let poison = self.save.is_some_and(|save| save.kind == SaveKind::Poison);
        self.kind.as_deref().or(poison.then_some(SaveKind::Poison.name()))
    }

    #[inline]
    pub fn damage(&self) -> Option<&Damage> {
        self.does.iter().find_map(|act| if let Act::Damage(damage) = act { Some(damage) } else { None })
    }

    #[inline]
    pub(crate) fn healing(&self) -> Option<&Dice> {
        self.does.iter().find_map(|act| if let Act::Heal(dice) = act { Some(dice) } else { None })
    }

    #[inline]
    pub(crate) fn cures(&self) -> &[String] {
        self.does.iter().find_map(|act| if let Act::Cure(names) = act { Some(&names[..]) } else { None }).unwrap_or(&[])
    }

    #[inline]
    pub(crate) fn dispels(&self) -> bool {
        matches!(self.does[..], [Act::Dispel])
    }

    #[inline]
    pub fn turning(&self) -> Option<&Turning> {
        if let [Act::Turn(turning)] = &self.does[..] { Some(turning) } else { None }
    }

    /// The same prayer by a book's table, which takes no use.
    pub fn by_table(&self, turning: &Arc<Turning>) -> Self {
        let Self { name, when, on, range, only, .. } = self.clone();
        let (hit_dice, does) = (Some(turning.reaches.clone()), vec![Act::Turn(turning.clone())]);
        Self { name, when, on, range, only, hit_dice, does, ..Self::default() }
    }

    /// Whether its user loses it, if he is hurt or seized before his time.
    #[inline]
    pub fn can_be_spoiled(&self) -> bool {
        self.when.is_magic() && self.turning().is_none()
    }

    #[inline]
    pub(crate) fn slays(&self, level: u16) -> bool {
        self.slay_max_hd.is_none_or(|most| level <= most)
    }

    #[inline]
    pub fn effects(&self) -> &[Effect] {
        self.does.iter().find_map(|act| if let Act::Lay(all) = act { Some(&all[..]) } else { None }).unwrap_or(&[])
    }

    /// Whether someone of this class and level can use it. A fighter/mage is a fighter, and a monster is not.
    #[inline]
    pub fn is_for(&self, class: Class) -> bool {
        self.fighter_level == 0
            || matches!(class, Class::Character(Calling::Fighter | Calling::FighterMage, level) if level >= self.fighter_level)
    }

    /// Whether it does more to its user's blows than change their chances.
    #[inline]
    pub(crate) fn shapes_blows(&self) -> bool {
        self.stroke != Stroke::Plain || self.damage_bonus != 0
    }

    /// Whether it reads anything from its user, and so cannot be the game master's own.
    pub fn needs_a_user(&self) -> bool {
        let reads_user = |act: &Act| match act {
            Act::Seize | Act::Turn(_) | Act::Damage(Damage::OwnHitPoints) => true,
            Act::Damage(Damage::Dice(_)) | Act::Slay | Act::Drain(_) | Act::Flee => false,
            Act::Cure(_) | Act::Dispel | Act::Heal(_) | Act::Subdue | Act::Lay(_) => false,
        };
        self.shots > 0
            || self.until_user_falls
            || self.depends_on_level()
            || self.does.iter().any(reads_user)
            || self.save.is_some_and(|save| save.per_level != 0)
    }

    /// Whether it would change anything on a victim who failed to resist it.
    pub fn does_something(&self) -> bool {
        self.does.iter().any(|act| *act != Act::Subdue)
    }

    /// Whether it does nothing to a victim but lay effects.
    #[inline]
    pub(crate) fn only_lays(&self) -> bool {
        self.does.iter().all(|act| matches!(act, Act::Lay(_) | Act::Subdue))
    }

    /// Whether it harms the enemies that it is for, or helps the friends and does not wound them.
    pub(crate) fn serves_its_user(&self) -> bool {
        let hostile = self.on.is_hostile();
        let serves = |effect: &Effect| match effect {
            Effect::Modifier(it) => {
                [it.to_hit, -it.to_be_hit, it.grapple, it.to_save].iter().any(|&by| by != 0 && (by < 0) == hostile)
            }
            Effect::Condition(Condition::Hasted | Condition::Invisible | Condition::Rear | Condition::Surprise)
            | Effect::Images(_) => !hostile,
            Effect::Condition(_) | Effect::Ongoing(_) => hostile,
        };
        let mut any = false;
        for act in &self.does {
            any |= match act {
                Act::Damage(_) | Act::Slay | Act::Drain(_) => return hostile,
                Act::Seize => hostile,
                Act::Heal(_) => !hostile,
                Act::Cure(_) | Act::Dispel | Act::Flee | Act::Turn(_) => true,
                Act::Subdue => false,
                Act::Lay(effects) => effects.iter().any(serves),
            };
        }
        any
    }

    #[inline]
    pub fn is_a_burst(&self) -> bool {
        self.area.is_some_and(|area| area.shape == Shape::Radius)
    }

    /// Whether it asks what sort of creature a victim is.
    #[inline]
    pub(crate) fn is_selective(&self) -> bool {
        self.max_hd.is_some() || !self.only.is_empty() || !self.except.is_empty()
    }

    /// Whether it does nothing but add percentages to its user's own figures, with no roll.
    pub(super) fn is_stance(&self) -> bool {
        let modifiers = self.effects().iter().all(|effect| matches!(effect, Effect::Modifier(_)));
        self.on == On::User && modifiers && self.only_lays() && self.save.is_none() && self.rounds.is_none()
    }

    #[inline]
    pub fn is_lasting_stance(&self) -> bool {
        self.when == When::Always && self.chance.0 == 100 && self.is_stance()
    }

    pub fn depends_on_level(&self) -> bool {
        self.per_levels.is_some() || self.max_hd_over.is_some()
    }

    /// The power as a user of this level has it, with its dice multiplied and its reach set.
    pub fn for_level(&self, level: u16) -> Result<Self, DiceError> {
        let max_hd = self.max_hd_over.map(|over| level + over).into_iter().chain(self.max_hd).min();
        let mut power = Self { per_levels: None, max_hd_over: None, max_hd, ..self.clone() };
        let Some(times) = self.per_levels.map(|step| level.div_ceil(step.max(1)).max(1)) else { return Ok(power) };
        for act in &mut power.does {
            match act {
                Act::Damage(Damage::Dice(dice)) | Act::Heal(dice) => *dice = repeated(dice, times)?,
                Act::Damage(Damage::OwnHitPoints) | Act::Cure(_) | Act::Slay | Act::Drain(_) => {}
                Act::Dispel | Act::Flee | Act::Turn(_) | Act::Seize | Act::Subdue | Act::Lay(_) => {}
            }
        }
        Ok(power)
    }

    /// The most dice that one use can throw, on so many victims.
    pub(crate) fn dice_in_a_use(&self, victims: u64) -> u64 {
        let count = |dice: Option<&Dice>| dice.map_or(0, Dice::count);
        let ongoing = |it: &Effect| if let Effect::Ongoing(it) = it { it.damage.count() } else { 0 };
        let (mut once, mut each) = (count(self.rises.as_ref()), 2 + count(self.rounds.as_ref()));
        for act in &self.does {
            match act {
                Act::Damage(Damage::Dice(dice)) | Act::Heal(dice) => once += dice.count(),
                Act::Lay(effects) => each += effects.iter().map(ongoing).sum::<u64>(),
                Act::Damage(Damage::OwnHitPoints) | Act::Cure(_) | Act::Slay | Act::Drain(_) => {}
                Act::Dispel | Act::Flee | Act::Turn(_) | Act::Seize | Act::Subdue => {}
            }
        }
        let cap = self.at_most.as_ref().or(self.hit_dice.as_ref()).map(|dice| dice.bounds().1.max(0) as u64);
        let victims = if self.on.is_several() { victims.min(cap.unwrap_or(victims)) } else { 1 };
        let rolled = match u64::from(self.shots) {
            0 => once + victims * each,
            shots => victims * shots * (1 + once + each),
        };
        count(self.at_most.as_ref()) + count(self.hit_dice.as_ref()) + rolled
    }
}

/// The sum of so many rolls of these dice, in as few throws as can show it.
fn repeated(dice: &Dice, times: u16) -> Result<Dice, DiceError> {
    let mut text = (i64::from(dice.bonus()) * i64::from(times)).to_string();
    for group in dice.groups() {
        let (sign, factor, throw) = (if group.times < 0 { '-' } else { '+' }, group.times.abs(), group.throw);
        let (throw, copies) = match throw.keep {
            Keep::All => (format!("{}d{}", u32::from(throw.count) * u32::from(times), throw.sides), 1),
            _ => (throw.to_string(), times),
        };
        (0..copies).for_each(|_| _ = write!(text, "{sign}{throw}x{factor}"));
    }
    text.parse()
}

/// Where a power is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PowerRef {
    /// A place among its user's powers.
    Own(u8),
    /// A place among the encounter's common powers.
    Common(u16),
}

impl PowerRef {
    /// One that an edit has taken from its user.
    pub const GONE: Self = Self::Own(u8::MAX);
}

/// A power, and who used it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    pub user: Id,
    pub power: PowerRef,
}
