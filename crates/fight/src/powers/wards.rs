//! Whether a weapon or a power can touch someone at all.

use crate::{Class, Condition, Defences, Effect, Folk, Power, Profile, Reach, Ward};

/// Anything of a greater size is `huge`.
const SIZE_OF_AN_OGRE: i32 = 3;
const SWALLOWED: Effect = Effect::Condition(Condition::Swallowed);

impl Ward<&str> {
    /// Any other ward stops everything.
    #[inline]
    pub fn halves(self) -> bool {
        matches!(self, Self::Resists(_))
    }
}

impl From<Ward<&str>> for Ward {
    fn from(found: Ward<&str>) -> Self {
        match found {
            Ward::Immune(against) => Self::Immune(against.into()),
            Ward::Resists(against) => Self::Resists(against.into()),
            Ward::NeedsPlus(plus) => Self::NeedsPlus(plus),
            Ward::WrongSort => Self::WrongSort,
            Ward::TooStrong(most) => Self::TooStrong(most),
            Ward::BeyondTurning => Self::BeyondTurning,
            Ward::OutOfReach => Self::OutOfReach,
            Ward::Image => Self::Image,
        }
    }
}

#[inline]
pub fn lists(words: &[String], word: &str) -> bool {
    words.iter().any(|it| it == word)
}

/// What stops or halves damage of this kind, leaving aside the need for a magic weapon.
pub fn against_damage<'a>(
    kind: Option<&'a str>,
    Defences { immune, resists, hurt_by, .. }: &Defences,
) -> Option<Ward<&'a str>> {
    let kind_in = |words| kind.filter(|kind| lists(words, kind));
    let all_in = |words| lists(words, Defences::ALL_DAMAGE).then_some(Defences::ALL_DAMAGE);
    let stops = kind_in(immune).or_else(|| all_in(immune).filter(|_| kind_in(hurt_by).is_none()));
    stops.map(Ward::Immune).or_else(|| kind_in(resists).or_else(|| all_in(resists)).map(Ward::Resists))
}

pub fn against_weapon<'a>(attacker: &'a Profile, reach: Reach, target: &Profile) -> Option<Ward<&'a str>> {
    let (arm, defences) = (attacker.arm(reach), &target.defences);
    let bites = arm.plus >= defences.needs_plus
        || arm.kind.as_deref().is_some_and(|kind| lists(&defences.hurt_by, kind))
        || hurts_unarmed(Some(attacker), target);
    let ward = against_damage(arm.kind.as_deref(), defences);
    if bites || ward.is_some_and(|ward| !ward.halves()) { ward } else { Some(Ward::NeedsPlus(defences.needs_plus)) }
}

/// One whom only magic can hurt is magic enough to hurt his like.
#[inline]
pub fn hurts_unarmed(attacker: Option<&Profile>, target: &Profile) -> bool {
    attacker.map_or(0, |attacker| attacker.defences.needs_plus) >= target.defences.needs_plus
}

/// Some tags follow from a combatant's figures.
fn has_tag(profile: &Profile, tag: &str) -> bool {
    lists(&profile.defences.tags, tag)
        || match tag {
            "person" => matches!(profile.class, Class::Character(..)),
            "elf" => profile.folk == Some(Folk::Elf),
            "huge" => profile.size > SIZE_OF_AN_OGRE,
            _ => false,
        }
}

/// Why a power is not meant for someone of this sort and level, if it is not.
#[inline]
pub fn misfit(power: &Power, victim: &Profile, level: impl Fn() -> u16) -> Option<Ward<&'static str>> {
    let is = |tag: &String| has_tag(victim, tag);
    if power.except.iter().any(is) || !(power.only.is_empty() || power.only.iter().any(is)) {
        return Some(Ward::WrongSort);
    }
    power.max_hd.filter(|&most| level() > most).map(Ward::TooStrong)
}

/// Why a power can do nothing to someone, if that is so.
#[inline(never)]
pub fn against_power<'a>(
    power: &'a Power,
    user: Option<&Profile>,
    victim: &Profile,
    level: impl Fn() -> u16,
) -> Option<Ward<&'a str>> {
    misfit(power, victim, level).or_else(|| {
        if let Some((turning, cleric)) = power.turning().zip(user) {
            return turning.verdict(cleric.class.level(), victim).is_none().then_some(Ward::BeyondTurning);
        }
        let defences = &victim.defences;
        if defences.immune.is_empty() && defences.needs_plus == 0 {
            return None;
        }
        let is_plain_missile = power.shots > 0 && power.damage().is_some() && power.kind.is_none() && !power.magic;
        match (power.kind(), power.effects().first()) {
            // One who is proof against a beast's juices can be swallowed all the same.
            (Some(kind), _) if lists(&defences.immune, kind) && !power.effects().contains(&SWALLOWED) => {
                Some(Ward::Immune(kind))
            }
            (kind, None) if power.damage().is_some() && stops_damage(kind, defences) => {
                Some(Ward::Immune(Defences::ALL_DAMAGE))
            }
            _ if is_plain_missile && !hurts_unarmed(user, victim) => Some(Ward::NeedsPlus(defences.needs_plus)),
            (_, Some(first)) if power.only_lays() && power.effects().iter().all(|it| is_immune_to(victim, it)) => {
                Some(Ward::Immune(first.name()))
            }
            _ => None,
        }
    })
}

#[inline]
pub fn is_immune_to(victim: &Profile, effect: &Effect) -> bool {
    match effect {
        _ if effect.is_own_condition() => victim.defences.immune.iter().any(|word| effect.is_called(word)),
        Effect::Condition(condition) => lists(&victim.defences.immune, condition.name()),
        Effect::Ongoing(ongoing) => stops_damage(ongoing.kind.as_deref(), &victim.defences),
        Effect::Modifier(_) | Effect::Images(_) => false,
    }
}

pub fn stops_damage(kind: Option<&str>, defences: &Defences) -> bool {
    against_damage(kind, defences).is_some_and(|ward| !ward.halves())
}
