//! The missile and melee phases.

use std::hint::select_unpredictable;

use super::{Ask, Attack, Event, Fate, Fight, Id, Reach, Script, sum};
use crate::dice::{Dice, Log, Need, Rolled, Rolls};

impl Fight<'_> {
    /// All of one combatant's attacks, if he declared them for this phase.
    #[inline(always)]
    pub(super) fn attack<R: Rolls<Ask>>(
        &mut self,
        who: Id,
        reach: Reach,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        if self[who].turn.deed.reach() == Some(reach) {
            for (nth, damage) in self.encounter[who].profile.arm(reach).attacks.iter().enumerate() {
                let target = self.target_of(who, nth, script);
                self.blow(who, reach, target, damage, rolls, log)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn target_of(&self, who: Id, nth: usize, script: &Script) -> Id {
        let turn = &self[who].turn;
        if turn.split { script.targets_of(who).get(nth).copied().unwrap_or(turn.target) } else { turn.target }
    }

    /// One attack. Nobody falls until the phase is over, because its blows are simultaneous.
    #[inline(always)]
    pub(super) fn blow<R: Rolls<Ask>, L: Log<Event>>(
        &mut self,
        attacker: Id,
        reach: Reach,
        target: Id,
        dice: &Dice,
        rolls: &mut R,
        log: &mut L,
    ) -> Result<(), R::Stop> {
        if !self[target].fate.is_present() {
            log.note(|| Event::Wasted { who: attacker, target });
            return Ok(());
        }
        let chance = sum::chance(self[attacker].aim[reach as usize] + self[target].exposure);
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
        self[target].turn.struck |= hit & (reach == Reach::Melee);
        let hp_left = self.wound(target, total);
        log.note(|| {
            let damage = hit.then(|| Rolled { dice: dice.clone(), throws, total });
            let sum = self.to_hit(attacker, reach, target);
            Event::Attack(Attack { attacker, target, reach, sum, chance, roll: check.roll, hit, damage, hp_left })
        });
        Ok(())
    }

    /// Takes off hit points, and returns those left.
    #[inline(always)]
    pub(super) fn wound(&mut self, who: Id, damage: i32) -> i32 {
        let hp = self[who].hp.saturating_sub(damage);
        self[who].hp = hp;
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
        let mut kept = 0;
        for place in 0..self.roster.len() {
            let who = self.roster[place];
            let status = &mut statuses[who.index()];
            let falls = status.hp <= 0;
            status.fate = select_unpredictable(falls, Fate::Fallen, status.fate);
            self.roster[kept] = who;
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
