//! The chance to hit.
//!
//! The sum has an attacker's half and a target's half, and neither looks at the other. A fight
//! keeps each combatant's halves, so that a blow costs one addition. `reach` puts the two together, and adds
//! the terms of the field.

use crate::field::{FROM_THE_REAR, ON_A_RUNNER};
use crate::sum::Tally;
use crate::{Calling, Class, Condition, Conditions, Die, Modifier, Profile, Ranges, Reach, Reason, RuleBook, Sum};

pub const PER_AC: i32 = 5;
pub const PER_HIT_DIE: i32 = 4;
const NATURAL_WEAPONS: i32 = 12;
pub const HELD: i32 = 20;
/// Ours, and not Mahler's.
pub const INVISIBLE: i32 = -20;

/// How a target stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Posture {
    /// Held or tied.
    pub held: bool,
    /// Grappling or tying.
    pub empty_handed: bool,
}

impl Posture {
    /// Whether the target cannot defend at all: held, tied or helpless.
    #[inline(always)]
    pub(crate) fn is_open(self, conditions: Conditions) -> bool {
        self.held | conditions.any_helpless()
    }
}

/// The whole sum for one attack, with no passing modifiers. [`Die::to_hit`] makes a chance of it.
pub fn sum(book: &RuleBook, attacker: &Profile, reach: Reach, target: &Profile, posture: Posture) -> Sum {
    let mut sum = Sum::default();
    aim(&mut sum, book, attacker, attacker.class, (reach, attacker.arm(reach).plus), &attacker.modifiers);
    exposure(&mut sum, book.die(), target, posture, target.conditions, &target.modifiers);
    if let Some(bonus) = backstab(book, attacker.class, attacker.conditions, reach) {
        sum.add(bonus, || Reason::Backstab);
    }
    sum
}

/// What a thief adds, if he comes from behind with surprise and the book rewards that.
#[inline]
pub fn backstab(book: &RuleBook, class: Class, conditions: Conditions, reach: Reach) -> Option<i32> {
    let is_unseen = conditions.0 & Conditions::BEHIND_UNSEEN.0 == Conditions::BEHIND_UNSEEN.0;
    book.backstab_of(class).filter(|_| is_unseen && reach == Reach::Melee)
}

/// The attacker's half. `class` is the profile's, less any levels drained.
pub(crate) fn aim<'a>(
    sum: &mut impl Tally,
    book: &RuleBook,
    attacker: &Profile,
    class: Class,
    (reach, plus): (Reach, i32),
    modifiers: impl IntoIterator<Item = &'a Modifier>,
) {
    match attacker.thac0_as(book, class) {
        Some(thac0) => sum.add(Die::chance_of(thac0), || Reason::Thac0 { thac0 }),
        None => by_formula(sum, attacker, class, reach),
    }
    let die = book.die();
    let bonus = die.counted(attacker.strength);
    sum.add_if(reach == Reach::Melee, bonus, || Reason::Strength { rate: 1, bonus });
    sum.add_if(reach == Reach::Missile, die.counted(attacker.dexterity), || Reason::Dexterity);
    sum.add_any(PER_AC * plus, || Reason::MagicWeapon { plus });
    for modifier in modifiers {
        sum.add_any(die.counted(modifier.to_hit), || Reason::Modifier { label: modifier.label.clone() });
    }
}

/// Mahler's terms for skill.
fn by_formula(sum: &mut impl Tally, attacker: &Profile, class: Class, reach: Reach) {
    match class {
        Class::Character(class, level) => {
            let rate = class.to_hit_per_level(reach);
            sum.add(rate * i32::from(level), || Reason::Level { rate, class, level });
        }
        Class::Monster(hit_dice) => {
            let rate = if attacker.armed { Calling::Fighter.to_hit_per_level(reach) } else { PER_HIT_DIE };
            sum.add(hit_dice.times(rate), || Reason::HitDice { rate, dice: hit_dice.bare().to_string() });
            sum.add_any(hit_dice.plus, || Reason::HitDicePlus);
            sum.add_if(!attacker.armed, NATURAL_WEAPONS, || Reason::NaturalWeapons);
        }
    }
}

/// The target's half.
pub(crate) fn exposure<'a>(
    sum: &mut impl Tally,
    die: Die,
    target: &Profile,
    posture: Posture,
    conditions: Conditions,
    modifiers: impl IntoIterator<Item = &'a Modifier>,
) {
    let ac = if posture.empty_handed { target.ac_empty_handed } else { target.ac };
    sum.add(PER_AC * ac, || Reason::ArmorClass { rate: PER_AC, ac });
    let plus = target.armour_plus;
    sum.add_any(-PER_AC * plus, || Reason::MagicArmor { plus });
    let held = posture.is_open(conditions);
    sum.add_if(!held, -die.counted(target.defense), || Reason::Defense);
    sum.add_if(held, HELD, || {
        let helpless = conditions.iter().find(|condition| condition.is_helpless());
        helpless.map_or(Reason::Held, |condition| Reason::Helpless { condition })
    });
    sum.add_if(conditions.has(Condition::Invisible), INVISIBLE, || Reason::Modifier {
        label: Condition::Invisible.name().into(),
    });
    for modifier in modifiers {
        sum.add_any(die.counted(modifier.to_be_hit), || Reason::Modifier { label: modifier.label.clone() });
    }
}

/// The term for a missile's range, unless that adds nothing.
#[inline]
pub fn of_range(sum: &mut impl Tally, book: &RuleBook, ranges: Ranges, feet: u16) {
    let (band, percent) = book.bands[ranges.band(feet)];
    sum.add_any(percent, || Reason::Range { band, feet });
}

#[inline]
pub fn of_cover(sum: &mut impl Tally, die: Die, cover: u8) {
    sum.add_any(-die.counted(cover.into()), || Reason::Cover);
}

#[inline(always)]
pub(crate) fn of_footing(sum: &mut impl Tally, from_the_rear: bool, on_a_runner: bool) {
    sum.add_if(from_the_rear, FROM_THE_REAR, || Reason::FromTheRear);
    sum.add_if(on_a_runner, ON_A_RUNNER, || Reason::Runner);
}
