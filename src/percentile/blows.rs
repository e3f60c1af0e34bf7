//! The missile and melee phases.

use std::hint::select_unpredictable;

use super::{ActiveEffect, Ask, Attack, Encounter, Event, Fate, Fight, Id, Reach, Script, Status, figuring, sum};
use crate::dice::{Dice, Log, Need, Rolled, Rolls};

/// The little of a fight that blows touch. Borrowed apart, it stays in the processor's registers.
pub(super) struct Fray<'a> {
    encounter: &'a Encounter,
    effects: &'a [ActiveEffect],
    attacks: &'a [[&'a [Dice]; 2]],
    statuses: &'a mut [Status],
    reach: Reach,
    spoils_grapples: bool,
    /// The lowest that these blows have brought anyone.
    lowest_hp: i32,
}

impl<'a> Fray<'a> {
    /// One attack. Nobody falls until the phase is over, because its blows are simultaneous.
    #[inline(always)]
    fn blow<R: Rolls<Ask>, L: Log<Event>>(
        &mut self,
        attacker: Id,
        target: Id,
        dice: &Dice,
        rolls: &mut R,
        log: &mut L,
    ) -> Result<(), R::Stop> {
        let (reach, aim) = (self.reach, self.statuses[attacker.index()].aim[self.reach as usize]);
        let status = &mut self.statuses[target.index()];
        if !status.fate.is_present() {
            std::hint::cold_path();
            log.note(|| Event::Wasted { who: attacker, target });
            return Ok(());
        }
        let chance = sum::chance(aim + status.exposure);
        let check = rolls.check(Ask::Hit { attacker, target }, Need::AtMost(chance.into()))?;
        let hit = check.success;
        let mut throws = Vec::new();
        let rolled = dice.total(|throw| {
            let total = rolls.throw_if(hit, Ask::Damage { attacker, target }, throw)?;
            if L::LISTENS {
                throws.push(total);
            }
            Ok(total)
        })?;
        let total = select_unpredictable(hit, rolled.max(0), 0);
        if self.spoils_grapples {
            status.turn.struck |= hit;
        }
        let hp_left = status.wound(total);
        self.lowest_hp = self.lowest_hp.min(hp_left);
        log.note(|| {
            let damage = hit.then(|| Rolled { dice: dice.clone(), throws, total });
            let sum = figuring::to_hit(
                self.encounter,
                self.effects,
                attacker,
                reach,
                (target, &self.statuses[target.index()]),
            );
            Event::Attack(Attack {
                attacker,
                target,
                reach,
                sum,
                chance,
                roll: check.roll,
                hit,
                damage,
                hp_left,
                critical: false,
                ward: None,
            })
        });
        Ok(())
    }

    /// His attacks, if he declared them for this phase.
    #[inline(always)]
    fn attacks(&self, who: Id) -> &'a [Dice] {
        let declared = self.statuses[who.index()].turn.deed.reach() == Some(self.reach);
        if declared { self.attacks[who.index()][self.reach as usize] } else { &[] }
    }

    /// The target of his nth attack. Only a script can split them.
    #[inline(always)]
    fn target(&self, who: Id, nth: usize, script: &Script) -> Id {
        let turn = &self.statuses[who.index()].turn;
        if nth > 0 && turn.split {
            script.targets_of(who).get(nth).copied().unwrap_or(turn.target)
        } else {
            turn.target
        }
    }
}

impl Fight<'_> {
    /// A whole phase, in file order.
    #[inline(always)]
    pub(super) fn exchange<R: Rolls<Ask>>(
        &mut self,
        reach: Reach,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        let (mut fray, roster) = self.fray(reach);
        for &who in roster {
            let Some((first, rest)) = fray.attacks(who).split_first() else { continue };
            fray.blow(who, fray.target(who, 0, script), first, rolls, log)?;
            for (nth, dice) in (1..).zip(rest) {
                std::hint::cold_path();
                fray.blow(who, fray.target(who, nth, script), dice, rolls, log)?;
            }
        }
        self.felled |= fray.lowest_hp <= 0;
        self.count_the_fallen(log);
        Ok(())
    }

    /// One combatant's nth attack alone.
    pub(super) fn single_blow<R: Rolls<Ask>>(
        &mut self,
        (who, reach, nth): (Id, Reach, usize),
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        let (mut fray, _) = self.fray(reach);
        if let Some(dice) = fray.attacks(who).get(nth) {
            fray.blow(who, fray.target(who, nth, script), dice, rolls, log)?;
        }
        self.felled |= fray.lowest_hp <= 0;
        Ok(())
    }

    #[inline(always)]
    fn fray(&mut self, reach: Reach) -> (Fray<'_>, &[Id]) {
        let spoils_grapples = reach == Reach::Melee && self.anyone_grapples();
        let (effects, statuses) = (&self.position.effects, &mut self.position.statuses);
        (
            Fray {
                encounter: self.encounter,
                attacks: &self.attacks,
                effects,
                statuses,
                reach,
                spoils_grapples,
                lowest_hp: i32::MAX,
            },
            &self.roster,
        )
    }

    /// Takes off hit points, and returns those left.
    pub(super) fn wound(&mut self, who: Id, damage: i32) -> i32 {
        let hp = self[who].wound(damage);
        self.felled |= hp <= 0;
        hp
    }

    /// Ends a phase: whoever is at 0 hit points falls.
    #[inline(always)]
    pub(super) fn count_the_fallen(&mut self, log: &mut impl Log<Event>) {
        if !std::mem::take(&mut self.felled) {
            return;
        }
        let statuses = &mut self.position.statuses[..];
        let (roster, mut kept) = (&mut self.roster[..], 0);
        for place in 0..roster.len() {
            let who = roster[place];
            let status = &mut statuses[who.index()];
            let falls = status.hp <= 0;
            // A table, because the compiler turns a choice here into a branch that cannot be predicted.
            status.fate = [status.fate, Fate::Fallen][usize::from(falls)];
            roster[kept] = who;
            kept += usize::from(!falls);
            if falls {
                log.note(|| Event::Fell { who });
            }
        }
        self.roster.truncate(kept);
        self.standing.retain(|id| statuses[id.index()].is_standing());
        if self.holds > 0 {
            self.end_lapsed_holds(log);
        }
    }
}
