//! Grappling values, and the sum of a pile-on.

use affray_dice::Throw;
use serde::Serialize;

use crate::sum::Tally;
use crate::{Class, Condition, Conditions, Die, Mail, Modifier, Profile, Reason, Sum};

pub const PER_HIT_DIE: i32 = 5;
pub const PER_STRENGTH: i32 = 2;
pub const PER_SIZE: i32 = 5;
pub const SMALL_FOLK: i32 = -10;
pub const MANY_LEGS: i32 = 20;
pub const ARMED_DEFENDER: i32 = 30;
pub const KEEPING_HOLD: i32 = 40;
pub const CRUSH: Throw = Throw::of(1, 3);

/// The conditions that count for both roles.
pub const ANYONE: [(Condition, i32); 3] = [(Condition::Hasted, 20), (Condition::Slowed, -20), (Condition::Prone, -20)];
/// The conditions that count for an attacker only.
pub const ATTACKER: [(Condition, i32); 3] = [(Condition::Rear, 20), (Condition::Surprise, 20), (Condition::Beset, -30)];

pub fn mail_penalty(mail: Mail) -> i32 {
    match mail {
        Mail::Chain => -10,
        Mail::Plate => -20,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Attacker { keeping: bool, victim_surprised: bool },
    Defender { empty_handed: bool },
}

pub(crate) fn value<'a, T: Tally>(
    profile: &Profile,
    class: Class,
    mut conditions: Conditions,
    role: Role,
    modifiers: impl IntoIterator<Item = &'a Modifier>,
) -> T {
    let mut sum = T::default();
    match class {
        Class::Character(class, level) => {
            let rate = class.grapple_per_level();
            sum.add(rate * i32::from(level), || Reason::Level { rate, class, level });
        }
        Class::Monster(hit_dice) => {
            let rate = PER_HIT_DIE;
            sum.add(hit_dice.times(rate), || Reason::HitDice { rate, dice: hit_dice.bare().to_string() });
            sum.add_any(hit_dice.plus, || Reason::HitDicePlus);
        }
    }
    let Profile { strength: bonus, size: steps, legs, .. } = *profile;
    sum.add_any(PER_STRENGTH * bonus, || Reason::Strength { rate: PER_STRENGTH, bonus });
    sum.add_any(profile.dexterity, || Reason::Dexterity);
    if let Some(mail) = profile.mail {
        sum.add(mail_penalty(mail), || Reason::Mail { mail });
    }
    if let Some(folk) = profile.folk {
        sum.add(SMALL_FOLK, || Reason::Folk { folk });
    }
    sum.add_any(PER_SIZE * steps, || Reason::Size { steps });
    sum.add_if(legs > 2, MANY_LEGS, || Reason::Legs { legs });
    let for_role: &[_] = match role {
        Role::Attacker { keeping, victim_surprised } => {
            let surprise = conditions.has(Condition::Surprise) || victim_surprised;
            conditions.set(Condition::Surprise, surprise && !keeping);
            &ATTACKER
        }
        Role::Defender { empty_handed } => {
            let is_armed = profile.armed && !empty_handed && !conditions.has(Condition::Disarmed);
            sum.add_if(is_armed, ARMED_DEFENDER, || Reason::Armed);
            &[]
        }
    };
    for &(condition, value) in ANYONE.iter().chain(for_role) {
        sum.add_if(conditions.has(condition), value, || Reason::Condition { condition });
    }
    for modifier in modifiers {
        sum.add_any(modifier.grapple, || Reason::Modifier { label: modifier.label.clone() });
    }
    sum
}

/// The first value, plus half the second, plus a third of the third, and so on, rounded down once.
///
/// Each share is rounded up in the 96th binary place. That is far less than the distance from a
/// whole number that a sum of such fractions keeps, so ½ + ⅓ + ⅙ is 1 and not just under.
pub(crate) fn pile_on(best_first: impl IntoIterator<Item = i32>) -> i32 {
    const PLACES: u32 = 96;
    let mut values = best_first.into_iter();
    let best = values.next().unwrap_or(0);
    let shares = values.zip(2i128..).map(|(value, rank)| -(-i128::from(value) << PLACES).div_euclid(rank));
    best + (shares.sum::<i128>() >> PLACES) as i32
}

pub(crate) fn chance(attack: i32, defense: i32, keeping: bool) -> u8 {
    Die::D100.to_hit(attack - defense + if keeping { KEEPING_HOLD } else { 0 })
}

/// One attacker's part in a contest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Grappler {
    /// The place among those given, or in the encounter.
    pub who: usize,
    pub value: Sum,
}

/// A grapple, worked out in full.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Contest {
    /// Best first: the nth adds an nth of his value.
    pub attackers: Vec<Grappler>,
    pub defender: Sum,
    pub attack: i32,
    pub defense: i32,
    /// Whether this is the roll to keep a hold.
    pub holding: bool,
    pub chance: u8,
}

impl Contest {
    /// A grapple outside any fight, with the conditions that each profile starts with.
    pub fn between(attackers: &[Profile], victim: &Profile, keeping: bool) -> Self {
        let value =
            |profile: &Profile, role| value(profile, profile.class, profile.conditions, role, &profile.modifiers);
        let role = Role::Attacker { keeping, victim_surprised: victim.conditions.has(Condition::Surprised) };
        let attackers =
            attackers.iter().enumerate().map(|(who, profile)| Grappler { who, value: value(profile, role) });
        Self::new(attackers.collect(), value(victim, Role::Defender { empty_handed: false }), keeping)
    }

    pub(crate) fn new(mut attackers: Vec<Grappler>, defender: Sum, keeping: bool) -> Self {
        attackers.sort_by_key(|grappler| std::cmp::Reverse(grappler.value.total));
        let attack = pile_on(attackers.iter().map(|grappler| grappler.value.total));
        let defense = defender.total;
        Self { attackers, defender, attack, defense, holding: keeping, chance: chance(attack, defense, keeping) }
    }

    /// Those whom the others would be better off without.
    pub fn hinderers(&self) -> impl Iterator<Item = &Grappler> {
        self.attackers.iter().skip(1).filter(|grappler| grappler.value.total < 0)
    }
}
