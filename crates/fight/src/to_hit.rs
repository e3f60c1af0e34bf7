//! The chance to hit.
//!
//! The sum has an attacker's half and a target's half, and neither looks at the other. A fight
//! keeps each combatant's halves, so that a blow costs one addition. `reach` puts the two together, and adds
//! the terms of the field.

use crate::field::{FROM_THE_REAR, ON_A_RUNNER};
use crate::sum::{self, Tally};
use crate::{Calling, Class, Condition, Conditions, Modifier, Profile, Ranges, Reach, Reason, Sum};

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

/// The whole sum for one attack, with no passing modifiers.
pub fn sum(attacker: &Profile, reach: Reach, target: &Profile, posture: Posture) -> Sum {
    let mut sum = Sum::default();
    aim(&mut sum, attacker, attacker.class, (reach, attacker.arm(reach).plus), &attacker.modifiers);
    exposure(&mut sum, target, posture, target.conditions, &target.modifiers);
    sum
}

/// What must be rolled, or less, for a sum to hit.
pub fn chance(sum: &Sum) -> u8 {
    sum::chance(sum.total)
}

/// The attacker's half. `class` is the profile's, less any levels drained.
pub(crate) fn aim<'a>(
    sum: &mut impl Tally,
    attacker: &Profile,
    class: Class,
    (reach, plus): (Reach, i32),
    modifiers: impl IntoIterator<Item = &'a Modifier>,
) {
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
    let bonus = attacker.strength;
    sum.add_if(reach == Reach::Melee, bonus, || Reason::Strength { rate: 1, bonus });
    sum.add_if(reach == Reach::Missile, attacker.dexterity, || Reason::Dexterity);
    sum.add_any(PER_AC * plus, || Reason::MagicWeapon { plus });
    for modifier in modifiers {
        sum.add_any(modifier.to_hit, || Reason::Modifier { label: modifier.label.clone() });
    }
}

/// The target's half.
pub(crate) fn exposure<'a>(
    sum: &mut impl Tally,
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
    sum.add_if(!held, -target.defense, || Reason::Defense);
    sum.add_if(held, HELD, || {
        let helpless = conditions.iter().find(|condition| condition.is_helpless());
        helpless.map_or(Reason::Held, |condition| Reason::Helpless { condition })
    });
    sum.add_if(conditions.has(Condition::Invisible), INVISIBLE, || Reason::Modifier {
        label: Condition::Invisible.name().into(),
    });
    for modifier in modifiers {
        sum.add_any(modifier.to_be_hit, || Reason::Modifier { label: modifier.label.clone() });
    }
}

/// The term for a missile's range. Point blank has none.
#[inline]
pub fn of_range(sum: &mut impl Tally, ranges: Ranges, feet: u16) {
    let band = ranges.band(feet);
    sum.add_any(band.modifier(), || Reason::Range { band, feet });
}

#[inline]
pub fn of_cover(sum: &mut impl Tally, cover: u8) {
    sum.add_any(-i32::from(cover), || Reason::Cover);
}

#[inline(always)]
pub(crate) fn of_footing(sum: &mut impl Tally, from_the_rear: bool, on_a_runner: bool) {
    sum.add_if(from_the_rear, FROM_THE_REAR, || Reason::FromTheRear);
    sum.add_if(on_a_runner, ON_A_RUNNER, || Reason::Runner);
}
