//! Abilities, prayers, spells, manoeuvres and items, as rows of data.
//!
//! None of this is Mahler's. No monster and no spell has code of its own.

use std::fmt::Write as _;

use affray_dice::{Dice, DiceError, Keep};
use serde::{Deserialize, Serialize};

use crate::{Condition, Effect, Id, Reach, SaveKind};

/// What sets a power off, or the phase in which it is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    /// With each melee hit.
    Hit,
    /// With each missile hit.
    Shot,
    /// In each round that its user keeps a hold.
    Hold,
    /// As each round ends.
    Round,
    /// From the moment that its user enters the fight.
    Always,
    /// A manoeuvre, declared with an attack.
    Attack,
    Breath,
    Missile,
    Prayer,
    #[default]
    Spell,
    Item,
}

impl When {
    pub const ALL: [Self; 11] = {
        use When::*;
        [Hit, Shot, Hold, Round, Always, Attack, Breath, Missile, Prayer, Spell, Item]
    };

    pub fn name(self) -> &'static str {
        ["hit", "shot", "hold", "round", "always", "attack", "breath", "missile", "prayer", "spell", "item"]
            [self as usize]
    }

    /// Whether using such a power is the deed for a round.
    pub fn is_deed(self) -> bool {
        matches!(self, Self::Breath | Self::Missile | Self::Prayer | Self::Spell | Self::Item)
    }

    /// Whether it is cast, and so can be spoiled.
    pub fn is_magic(self) -> bool {
        matches!(self, Self::Prayer | Self::Spell)
    }

    /// The attacks whose hits set it off.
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

/// Whom a power reaches. A combatant is one of his own allies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum On {
    #[default]
    Target,
    #[serde(rename = "self")]
    User,
    Ally,
    Enemies,
    Allies,
}

impl On {
    pub const ALL: [Self; 5] = [Self::Target, Self::User, Self::Ally, Self::Enemies, Self::Allies];

    pub fn name(self) -> &'static str {
        ["target", "self", "ally", "enemies", "allies"][self as usize]
    }

    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Target | Self::Enemies)
    }

    pub fn is_several(self) -> bool {
        matches!(self, Self::Enemies | Self::Allies)
    }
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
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
    /// The percent chance that it is chosen, or set off, when it could be.
    pub chance: u8,
    /// The hit dice of enemies below which its user, left to choose, keeps it for later.
    pub worth: u16,

    // Whom it reaches.
    pub on: On,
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
    pub damage: Option<Damage>,
    pub heal: Option<Dice>,
    /// Its dice count once for every so many of its user's levels: see [`Power::for_level`].
    pub per_levels: Option<u16>,
    /// The kinds of wound that it cannot heal.
    pub stopped_by: Vec<String>,
    /// The rounds after which its fallen user stands again.
    pub rises: Option<Dice>,
    /// The conditions, labels and kinds of effect that it ends.
    pub cures: Vec<String>,
    pub slay: bool,
    pub flee: bool,
    pub seize: bool,
    /// Of a manoeuvre: its blows take a captive where they would fell him.
    pub subdue: bool,
    pub drain: u16,
    pub effects: Vec<Effect>,
    pub rounds: Option<Dice>,
    /// Its effects end when its user is out of the fight.
    pub until_user_falls: bool,
}

impl Default for Power {
    fn default() -> Self {
        Self {
            name: String::new(),
            when: When::default(),
            attacks: Vec::new(),
            all_hit: false,
            first_round: false,
            uses: None,
            chance: 100,
            worth: 0,
            on: On::default(),
            at_most: None,
            hit_dice: None,
            max_hd: None,
            max_hd_over: None,
            only: Vec::new(),
            except: Vec::new(),
            shots: 0,
            magic: false,
            save: None,
            kind: None,
            damage: None,
            heal: None,
            per_levels: None,
            stopped_by: Vec::new(),
            rises: None,
            cures: Vec::new(),
            slay: false,
            flee: false,
            seize: false,
            subdue: false,
            drain: 0,
            effects: Vec::new(),
            rounds: None,
            until_user_falls: false,
        }
    }
}

impl Power {
    /// For one combatant.
    pub const MAX_EACH: usize = 32;
    pub const MAX_SHOTS: u8 = 30;

    /// Whatever is saved against as poison is poison, unless it says otherwise.
    pub fn kind(&self) -> Option<&str> {
        let poison = self.save.is_some_and(|save| save.kind == SaveKind::Poison);
        self.kind.as_deref().or(poison.then_some(SaveKind::Poison.name()))
    }

    /// Whether it reads anything from its user, and so cannot be the game master's own.
    pub fn needs_a_user(&self) -> bool {
        self.shots > 0
            || self.seize
            || self.until_user_falls
            || self.depends_on_level()
            || self.damage == Some(Damage::OwnHitPoints)
            || self.save.is_some_and(|save| save.per_level != 0)
    }

    /// Whether it would change anything on a victim who failed to resist it.
    pub fn does_something(&self) -> bool {
        !self.only_lays() || !self.effects.is_empty()
    }

    /// Whether it does nothing but lay its `effects`.
    #[inline]
    pub(super) fn only_lays(&self) -> bool {
        let mends = self.heal.is_some() || !self.cures.is_empty();
        !(mends || self.does_harm())
    }

    /// Leaving aside its `effects`.
    #[inline]
    pub(super) fn does_harm(&self) -> bool {
        self.damage.is_some() || self.slay || self.flee || self.seize || self.drain > 0
    }

    /// Whether it harms the enemies that it is for, or helps the friends and does not wound them.
    pub(crate) fn serves_its_user(&self) -> bool {
        let tends = |effect: &Effect, sign: i32| match effect {
            Effect::Modifier(it) => [it.to_hit, -it.to_be_hit, it.grapple, it.to_save].iter().any(|by| by * sign > 0),
            Effect::Condition(Condition::Hasted | Condition::Rear | Condition::Surprise) => sign > 0,
            Effect::Condition(_) | Effect::Ongoing(_) => sign < 0,
        };
        let wounds = self.damage.is_some() || self.slay || self.drain > 0;
        let does = |sign| self.flee || !self.cures.is_empty() || self.effects.iter().any(|effect| tends(effect, sign));
        if self.on.is_hostile() {
            wounds || self.seize || does(-1)
        } else {
            !wounds && (self.heal.is_some() || does(1))
        }
    }

    /// Whether it asks what sort of creature a victim is.
    #[inline]
    pub(super) fn is_selective(&self) -> bool {
        self.max_hd.is_some() || !self.only.is_empty() || !self.except.is_empty()
    }

    /// Whether it does nothing but add percentages to its user's own figures, with no roll.
    pub(super) fn is_stance(&self) -> bool {
        let modifiers = self.effects.iter().all(|effect| matches!(effect, Effect::Modifier(_)));
        self.on == On::User && modifiers && self.only_lays() && self.save.is_none() && self.rounds.is_none()
    }

    #[inline]
    pub(super) fn is_lasting_stance(&self) -> bool {
        self.when == When::Always && self.chance == 100 && self.is_stance()
    }

    pub fn depends_on_level(&self) -> bool {
        self.per_levels.is_some() || self.max_hd_over.is_some()
    }

    /// The power as a user of this level has it, with its dice multiplied and its reach set.
    pub fn for_level(&self, level: u16) -> Result<Self, DiceError> {
        let max_hd = self.max_hd_over.map(|over| level + over).into_iter().chain(self.max_hd).min();
        let mut power = Self { per_levels: None, max_hd_over: None, max_hd, ..self.clone() };
        let Some(times) = self.per_levels.map(|step| level.div_ceil(step.max(1)).max(1)) else { return Ok(power) };
        if let Some(Damage::Dice(dice)) = &mut power.damage {
            *dice = repeated(dice, times)?;
        }
        power.heal = power.heal.map(|dice| repeated(&dice, times)).transpose()?;
        Ok(power)
    }

    /// The most dice that one use can throw, on so many victims.
    pub(crate) fn dice_in_a_use(&self, victims: u64) -> u64 {
        let count = |dice: Option<&Dice>| dice.map_or(0, Dice::count);
        let damage = if let Some(Damage::Dice(dice)) = &self.damage { dice.count() } else { 0 };
        let ongoing = self.effects.iter().map(|it| if let Effect::Ongoing(it) = it { it.damage.count() } else { 0 });
        let each = 2 + count(self.rounds.as_ref()) + ongoing.sum::<u64>();
        let once = damage + count(self.heal.as_ref()) + count(self.rises.as_ref());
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
