//! What one kind of combatant can expect a blow or a power to do to another.

use super::{hits_to_fell, mean};
use crate::powers::wards;
use crate::{Act, Combatant, Condition, Damage, Effect, Encounter, On, Power, Reach, Verdict, When, chance_of_morale};

/// The rounds of an effect that has no end.
pub const FOR_GOOD: f32 = 1000.0;
/// The percentages that would stop a usual attacker altogether.
pub const A_USUAL_CHANCE: f32 = 45.0;

/// How much more a foe is worth to one who has the very weapon for him.
const APT: f32 = 1.8;
/// A lost level counts so many times, since it takes hit points, skill and spells at once.
const DRAIN: f32 = 3.5;

/// A round of someone's attacks at one reach.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bite {
    pub attacks: f32,
    /// Of a hit, after wards.
    pub damage: f32,
    per_point: f32,
    /// The chance that a hit puts its victim out by other means than wounds.
    pub outs: f32,
    /// Over 1 where he has the very weapon for this foe, which his friends may lack, and under 1 if the foe heals.
    pub aptness: f32,
}

impl Bite {
    pub fn of(encounter: &Encounter, by: &Combatant, reach: Reach, on: &Combatant) -> Self {
        let arm = by.profile.arm(reach);
        let ward = wards::against_weapon(&by.profile, reach, &on.profile);
        if arm.attacks.is_empty() || ward.is_some_and(|ward| !ward.halves()) {
            return Self { per_point: f32::MAX, ..Self::default() };
        }
        let attacks = arm.attacks.len() as f32;
        let mut damage = arm.attacks.iter().map(mean).sum::<f32>() / attacks * if ward.is_some() { 0.5 } else { 1.0 };
        let mut outs = 0.0;
        for power in by.profile.powers.iter().filter(|it| it.when.rides_on() == Some(reach) && it.on.is_hostile()) {
            let share = if power.attacks.is_empty() { 1.0 } else { power.attacks.len() as f32 / attacks };
            let rarity = if power.all_hit || power.first_round || power.uses.is_some() { 0.25 } else { 1.0 };
            let (harm, often) =
                (Harm::of(encounter, by, power, on), share * rarity * f32::from(power.chance.0) / 100.0);
            damage += often * harm.damage * (harm.lands + harm.grazes / 2.0);
            outs += often * harm.lands * harm.out * (harm.rounds / 5.0).min(1.0);
        }
        let aptness = match on.profile.powers.iter().any(|it| it.when == When::Round && it.healing().is_some()) {
            _ if stops_healing(arm.kind.as_deref(), on) => APT,
            true => 0.6,
            false if on.profile.defences.blunt_plain_weapons() && ward.is_none() => APT,
            false => 1.0,
        };
        Self { attacks, damage, per_point: 1.0 / damage.max(1e-6), outs, aptness }
    }

    #[inline(always)]
    pub fn hurts(self) -> bool {
        self.damage + self.outs > 0.0
    }

    /// The share of a foe with these hit points that one hit takes.
    #[inline(always)]
    pub fn share(self, hp: i32) -> f32 {
        (1.0 / hits_to_fell(hp as f32, self.per_point) + self.outs).min(1.0)
    }
}

/// One use of a harmful power, on one victim, leaving aside any roll to hit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Harm {
    /// The chance that all of it lands.
    pub lands: f32,
    /// The chance that a save lets half of its damage through.
    grazes: f32,
    damage: f32,
    /// More damage, for each of its user's hit points.
    per_hp: f32,
    /// The share of its victim that it takes out of the fight, and for how long.
    pub out: f32,
    rounds: f32,
    /// It stops his prayers and spells, which matters only while he has some left.
    pub silences: bool,
    pub aptness: f32,
}

impl Harm {
    pub fn of(encounter: &Encounter, by: &Combatant, power: &Power, on: &Combatant) -> Self {
        let (victim, level) = (&on.profile, on.profile.class.level());
        if wards::against_power(power, Some(&by.profile), victim, || level).is_some() {
            return Self::default();
        }
        let gets_through =
            1.0 - f32::from(if power.magic { victim.defences.magic_resistance.min(100) } else { 0 }) / 100.0;
        let saves = power.save.map_or(0.0, |save| {
            let levels = i32::from(by.profile.class.level()) - i32::from(level);
            let chance = encounter.save::<i32>(victim, victim.class, save.kind);
            f32::from(encounter.book.die().to_save(chance + save.bonus + save.per_level * levels)) / 100.0
        });
        let scale =
            |kind| wards::against_damage(kind, &victim.defences).map_or(1.0, |it| if it.halves() { 0.5 } else { 0.0 });
        let mut harm = Self {
            lands: gets_through * (1.0 - saves),
            grazes: if power.save.is_some_and(|save| save.halves) { gets_through * saves } else { 0.0 },
            rounds: FOR_GOOD,
            aptness: if power.damage().is_some() && stops_healing(power.kind(), on) { APT } else { 1.0 },
            ..Self::default()
        };
        for act in &power.does {
            match act {
                Act::Damage(Damage::Dice(dice)) => harm.damage += mean(dice) * scale(power.kind()),
                Act::Damage(Damage::OwnHitPoints) => harm.per_hp = scale(power.kind()),
                Act::Slay if !power.slays(level) => {}
                Act::Slay | Act::Flee => harm.out = 1.0,
                Act::Turn(turning) => {
                    let needs = turning.verdict(by.profile.class.level(), victim).map_or(u8::MAX, Verdict::needs);
                    (harm.out, harm.lands) = (1.0, 1.0 - f32::from(chance_of_morale(needs.saturating_sub(1))) / 100.0);
                }
                &Act::Drain(levels) => harm.out += DRAIN * f32::from(levels) / f32::from(level),
                Act::Seize => harm.out += 0.5,
                Act::Cure(_) | Act::Dispel | Act::Heal(_) | Act::Subdue => {}
                Act::Lay(effects) => {
                    let rounds = power.rounds.as_ref().map_or(FOR_GOOD, mean);
                    harm.rounds = if harm.out > 0.0 { FOR_GOOD } else { rounds };
                    for effect in effects.iter().filter(|it| !wards::is_immune_to(victim, it)) {
                        match effect {
                            Effect::Ongoing(it) => {
                                harm.damage += mean(&it.damage) * rounds.min(3.0) * scale(effect.kind())
                            }
                            Effect::Condition(Condition::Silenced) => harm.silences = true,
                            _ => harm.out += hindrance(effect),
                        }
                    }
                }
            }
        }
        Self { out: harm.out.min(1.0), ..harm }
    }

    #[inline]
    pub fn hurts(self) -> bool {
        self.lands + self.grazes > 0.0 && self.damage + self.per_hp + self.out > 0.0
    }

    /// The share of a foe that it is likely to take, in a fight that has so many rounds to go.
    #[inline]
    pub fn share(self, own_hp: i32, hp: i32, rounds: f32) -> f32 {
        let damage = self.damage + self.per_hp * own_hp as f32;
        let of = |damage: f32| if damage > 0.0 { 1.0 / hits_to_fell(hp.max(1) as f32, 1.0 / damage) } else { 0.0 };
        // The first rounds count most, since the fight thins out.
        let lasts = (self.rounds / rounds).min(1.0);
        self.lands * (of(damage) + self.out * lasts * (2.0 - lasts)).min(1.0) + self.grazes * of(damage / 2.0)
    }
}

/// The share of its bearer's worth that an effect takes away.
pub fn hindrance(effect: &Effect) -> f32 {
    use Condition::*;
    match effect {
        Effect::Condition(Paralysed | Asleep | Webbed | Petrified | Swallowed | Charmed) => 1.0,
        Effect::Condition(Dozing) => 0.5,
        Effect::Condition(Confused) => 0.6,
        Effect::Condition(Slowed | Disarmed) => 0.5,
        Effect::Condition(Prone | Surprised | Beset) => 0.05,
        Effect::Condition(Hasted | Invisible | Silenced | Rear | Surprise) | Effect::Ongoing(_) | Effect::Images(_) => {
            0.0
        }
        Effect::Modifier(it) => {
            let percent = (it.to_be_hit - it.to_hit) as f32 - (it.grapple + it.to_save) as f32 / 5.0;
            (percent / A_USUAL_CHANCE).clamp(0.0, 1.0)
        }
    }
}

/// How many a harmful power is likely to reach, among so many of this mean level.
pub fn victims(power: &Power, among: f32, level: f32) -> f32 {
    let cap = power.at_most.as_ref().map(mean).or_else(|| power.hit_dice.as_ref().map(|dice| mean(dice) / level));
    if power.on == On::Target { among.min(1.0) } else { cap.map_or(among, |cap| cap.min(among)) }
}

fn stops_healing(kind: Option<&str>, of: &Combatant) -> bool {
    kind.is_some_and(|kind| of.profile.powers.iter().any(|power| wards::lists(&power.stopped_by, kind)))
}
