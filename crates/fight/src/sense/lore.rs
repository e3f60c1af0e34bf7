//! What everyone knows of each kind of combatant in a fight: what hurts it, and how dangerous it is.

use super::harm::{self, Bite, Harm};
use super::mean;
use crate::tables::{Halves, places};
use crate::to_hit::Posture;
use crate::{Class, Combatant, Conditions, Encounter, Id, Power, PowerRef, Reach, When};

/// With more kinds than this, pairs are worked out as they are asked for, and a menace is judged against a sample.
const MOST_TABLED: usize = 24;
/// Even one who does nothing must be beaten.
const LEAST_MENACE: f32 = 0.02;

#[derive(Clone, Debug)]
pub struct Lore {
    /// Each combatant's kind.
    kind_of: Vec<u16>,
    kinds: Vec<Kind>,
    /// By the attacker's kind, then the target's, then reach. Empty if there are too many kinds.
    bites: Vec<[Bite; 2]>,
    /// From a kind's `first_harm`: by power, then by the victim's kind.
    harms: Vec<Harm>,
    /// The order of declaring, which owes nothing to the file's.
    pub choosing_order: Vec<Id>,
    /// The most dangerous first.
    pub by_menace: Vec<Id>,
    /// Someone's weapon can do nothing to some enemy.
    pub any_futile: bool,
}

#[derive(Clone, Debug, Default)]
struct Kind {
    model: Id,
    count: f32,
    first_harm: usize,
    /// The hit points that a round of his is worth, against his enemies as they begin: by reach, and by power.
    arms: [f32; 2],
    powers: Vec<f32>,
    /// A bit for each of those that is a harmful prayer or spell.
    harmful_magic: u32,
    /// The same for his tactic, and for what he does without a deed.
    usual: f32,
    /// What any fall costs his side, by thinning its line and shaking its nerve.
    shelter: f32,
}

impl Lore {
    pub fn of(encounter: &Encounter, halves: &[Halves]) -> Self {
        let ids: Vec<Id> = encounter.ids().collect();
        let figures = |who: Id| (encounter[who].side, encounter[who].tactic, &encounter[who].profile);
        let (mut kind_of, mut kinds) = (Vec::new(), Vec::new());
        for run in ids.chunk_by(|&a, &b| figures(a) == figures(b)) {
            kind_of.extend(run.iter().map(|_| kinds.len() as u16));
            kinds.push(Kind { model: run[0], count: run.len() as f32, ..Kind::default() });
        }
        let mut lore = Self {
            kind_of,
            kinds,
            bites: Vec::new(),
            harms: Vec::new(),
            choosing_order: ids.clone(),
            by_menace: ids,
            any_futile: false,
        };
        if lore.kinds.len() <= MOST_TABLED {
            lore.table_pairs(encounter);
        }
        lore.judge_kinds(encounter, halves);
        lore.judge_shelter(encounter);
        lore.put_in_order(encounter);
        lore
    }

    fn table_pairs(&mut self, encounter: &Encounter) {
        let models: Vec<&Combatant> = self.kinds.iter().map(|kind| &encounter[kind.model]).collect();
        for (kind, &by) in self.kinds.iter_mut().zip(&models) {
            let bites = |on| [Reach::Melee, Reach::Missile].map(|reach| Bite::of(encounter, by, reach, on));
            self.bites.extend(models.iter().map(|on| bites(on)));
            kind.first_harm = self.harms.len();
            for power in &by.profile.powers {
                let harm = |on: &Combatant| {
                    (power.on.is_hostile() && on.side != by.side).then(|| Harm::of(encounter, by, power, on))
                };
                self.harms.extend(models.iter().map(|on| harm(on).unwrap_or_default()));
            }
        }
    }

    fn judge_kinds(&mut self, encounter: &Encounter, halves: &[Halves]) {
        let mut models: Vec<(Id, f32)> = self.kinds.iter().map(|kind| (kind.model, kind.count)).collect();
        models.sort_by_key(|&(who, _)| &encounter[who].group);
        self.any_futile = models.len() > MOST_TABLED;
        for nth in 0..self.kinds.len() {
            let (who, mut kind) = (self.kinds[nth].model, self.kinds[nth].clone());
            let Combatant { profile, side, tactic, .. } = &encounter[who];
            let enemies = models.iter().filter(|it| encounter[it.0].side != *side).take(MOST_TABLED);
            let all: f32 = enemies.clone().map(|it| it.1).sum();
            kind.powers = vec![0.0; profile.powers.len()];
            for &(enemy, count) in enemies {
                let (hp, share) = (usual_hp(&encounter[enemy]), count / all);
                let exposure = halves[enemy.index()].exposure(Posture::default(), Conditions::default());
                let chance = |reach: Reach| {
                    f32::from(encounter.book.die().to_hit(halves[who.index()].aim[reach as usize] + exposure)) / 100.0
                };
                for reach in [Reach::Melee, Reach::Missile] {
                    let bite = self.bite(encounter, who, reach, enemy);
                    let worth =
                        bite.attacks * chance(reach) * (bite.damage + bite.outs * hp as f32).min(2.0 * hp as f32);
                    kind.arms[reach as usize] += share * worth;
                    self.any_futile |= worth == 0.0 && tactic.reach() == Some(reach);
                }
                for ((place, power), worth) in (0..).zip(&profile.powers).zip(&mut kind.powers) {
                    let harm = self.harm(encounter, who, PowerRef::Own(place), enemy);
                    let shots = if power.shots > 0 { f32::from(power.shots) * chance(Reach::Missile) } else { 1.0 };
                    let victims = harm::victims(power, all, encounter[enemy].profile.class.level().into());
                    let each = harm.share(usual_hp(&encounter[who]), hp, 5.0) * hp as f32;
                    *worth +=
                        share * often(power) * if power.on.is_hostile() { shots * victims * each } else { boon(power) };
                }
            }
            kind.harmful_magic = (0..)
                .zip(&profile.powers)
                .filter(|it| it.1.on.is_hostile() && it.1.when.is_magic())
                .map(|it| 1 << it.0)
                .sum();
            let unprompted =
                profile.powers.iter().zip(&kind.powers).filter(|it| matches!(it.0.when, When::Round | When::Hold));
            let grapples = if tactic.takes_both_hands() { f32::from(profile.class.level()) / 2.0 } else { 0.0 };
            kind.usual = tactic.reach().map_or(grapples, |reach| kind.arms[reach as usize])
                + unprompted.map(|it| it.1).sum::<f32>();
            self.kinds[nth] = kind;
        }
    }

    fn judge_shelter(&mut self, encounter: &Encounter) {
        let mut sides = vec![(0.0, 0.0); encounter.sides.len()];
        for kind in &self.kinds {
            let (menace, count) = &mut sides[encounter[kind.model].side.index()];
            (*menace, *count) = (*menace + kind.count * kind.usual, *count + kind.count);
        }
        for kind in &mut self.kinds {
            let (menace, count) = sides[encounter[kind.model].side.index()];
            kind.shelter = menace / count;
        }
    }

    #[inline(always)]
    pub fn shelter(&self, who: Id) -> f32 {
        self.kind(who).shelter
    }

    /// Casters choose first, the worst armed of them foremost, since a spell costs them least. Then come the
    /// strongest, who should not be crowded out.
    fn put_in_order(&mut self, encounter: &Encounter) {
        let (mut choosing_order, mut by_menace) = (self.choosing_order.clone(), self.by_menace.clone());
        let name = |who: Id| (encounter.side_name(encounter[who].side), &encounter[who].group);
        choosing_order.sort_by_key(|&who| {
            let (casts, arms) =
                (encounter[who].profile.powers.iter().any(|it| it.when.is_deed()), self.kind(who).usual.to_bits());
            (encounter[who].side, !casts, if casts { arms } else { !arms }, name(who).1)
        });
        by_menace.sort_by_key(|&who| (!self.menace(who, 0).to_bits(), name(who)));
        (self.choosing_order, self.by_menace) = (choosing_order, by_menace);
    }

    #[inline(always)]
    pub fn kind_of(&self, who: Id) -> u16 {
        self.kind_of[who.index()]
    }

    #[inline(always)]
    fn kind(&self, who: Id) -> &Kind {
        &self.kinds[usize::from(self.kind_of[who.index()])]
    }

    #[inline(always)]
    pub fn bite(&self, encounter: &Encounter, by: Id, reach: Reach, on: Id) -> Bite {
        let pair = usize::from(self.kind_of[by.index()]) * self.kinds.len() + usize::from(self.kind_of[on.index()]);
        match self.bites.get(pair) {
            Some(bites) => bites[reach as usize],
            None => Bite::of(encounter, &encounter[by], reach, &encounter[on]),
        }
    }

    #[inline(always)]
    pub fn harm(&self, encounter: &Encounter, by: Id, power: PowerRef, on: Id) -> Harm {
        if let PowerRef::Own(place) = power
            && let Some(&harm) = self.harms.get(
                self.kind(by).first_harm
                    + usize::from(place) * self.kinds.len()
                    + usize::from(self.kind_of[on.index()]),
            )
        {
            return harm;
        }
        let power = encounter.power(by, power).filter(|it| it.on.is_hostile());
        power.map(|power| Harm::of(encounter, &encounter[by], power, &encounter[on])).unwrap_or_default()
    }

    /// The hit points that a round of his is worth, with these powers ready.
    pub fn menace(&self, who: Id, ready: u32) -> f32 {
        self.kind(who).usual.max(self.best_power(who, ready)).max(LEAST_MENACE)
    }

    pub fn best_power(&self, who: Id, ready: u32) -> f32 {
        places(ready).map(|place| self.kind(who).powers[usize::from(place)]).fold(0.0, f32::max)
    }

    pub fn best_spell(&self, who: Id, ready: u32) -> f32 {
        self.best_power(who, ready & self.kind(who).harmful_magic)
    }

    #[inline]
    pub fn arm(&self, who: Id, reach: Reach) -> f32 {
        self.kind(who).arms[reach as usize]
    }
}

/// A power that will run out, or is seldom used, is less of a menace.
fn often(power: &Power) -> f32 {
    f32::from(power.chance.0) / 100.0 * if power.uses.is_some() { 0.7 } else { 1.0 }
}

fn boon(power: &Power) -> f32 {
    if power.when.is_deed() { power.healing().map_or(1.0, mean) } else { 0.0 }
}

/// What one of his kind is likely to have.
pub fn usual_hp(Combatant { hp, max_hp, profile, .. }: &Combatant) -> i32 {
    let rolled = if let Class::Monster(hit_dice) = profile.class { hit_dice.times(9) / 2 + hit_dice.plus } else { 1 };
    max_hp.or(*hp).unwrap_or(rolled).max(1)
}
