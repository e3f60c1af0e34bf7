//! The grappling phase: seizing, keeping, crushing, tying and letting go.

use std::ops::Range;

use super::grapple::{self, Contest, Grappler, Role};
use super::sum::Tally;
use super::{Ask, Condition, Deed, Event, Fate, Fight, Id, Release, Status};
use crate::dice::{Log, Need, Rolls};

impl Fight<'_> {
    #[inline]
    pub(super) fn anyone_grapples(&self) -> bool {
        const HANDS: u8 = 1 << Deed::Hold as u8 | 1 << Deed::Crush as u8 | 1 << Deed::Tie as u8;
        self.declared & HANDS != 0
    }

    /// Takes out of the phase those who were hit, or whose victim has gone.
    pub(super) fn open_grappling(&mut self, log: &mut impl Log<Event>) {
        for &who in &self.roster {
            let turn = self[who].turn;
            if turn.deed.takes_both_hands() && !self[turn.target].is_standing() {
                log.note(|| Event::Wasted { who, target: turn.target });
            } else if turn.deed.takes_both_hands() && turn.struck {
                log.note(|| Event::Foiled { who, deed: turn.deed, victim: turn.target });
            }
        }
        self.form_piles();
        // A hold that none of its holders can roll for is lost; newcomers start afresh.
        for place in 0..self.roster.len() {
            let holder = self.roster[place];
            if let Some(victim) = self[holder].holding
                && !self.grapplers(victim).any(|id| self[id].holding == Some(victim))
            {
                self.release(holder, Release::HolderHit, log);
            }
        }
    }

    pub(super) fn form_piles(&mut self) {
        self.piles.clear();
        for &who in &self.roster {
            let turn = self.position.statuses[who.index()].turn;
            if turn.deed.grapples() && !turn.struck && self.position.statuses[turn.target.index()].is_standing() {
                self.piles.push((turn.target, who));
            }
        }
        self.piles.sort_unstable();
    }

    fn pile(&self, victim: Id) -> Range<usize> {
        self.piles.partition_point(|pair| pair.0 < victim)..self.piles.partition_point(|pair| pair.0 <= victim)
    }

    fn grapplers(&self, victim: Id) -> impl Iterator<Item = Id> {
        self.piles[self.pile(victim)].iter().map(|pair| pair.1)
    }

    fn attack_value<T: Tally>(&self, who: Id, victim: Id) -> T {
        let mut conditions = self[who].conditions;
        if self.pile(who).len() > 1 {
            conditions.set(Condition::Beset, true);
        }
        let victim_surprised = self[victim].conditions.has(Condition::Surprised);
        let role = Role::Attacker { keeping: self[victim].is_held(), victim_surprised };
        grapple::value(&self.encounter[who].profile, conditions, role, self.modifiers(who))
    }

    fn defense_value<T: Tally>(&self, victim: Id) -> T {
        let role = Role::Defender { empty_handed: self[victim].posture().empty_handed };
        grapple::value(&self.encounter[victim].profile, self[victim].conditions, role, self.modifiers(victim))
    }

    /// The grapple on this victim, once the piles are formed.
    pub(super) fn contest(&self, victim: Id) -> Contest {
        let attackers =
            self.grapplers(victim).map(|id| Grappler { who: id.index(), value: self.attack_value(id, victim) });
        Contest::new(attackers.collect(), self.defense_value(victim), self[victim].is_held())
    }

    /// The victim of the pile that he is the first of.
    pub(super) fn leads(&self, who: Id) -> Option<Id> {
        let victim = self[who].turn.target;
        (self.grapplers(victim).next() == Some(who)).then_some(victim)
    }

    /// Rolls for the pile that he leads, if any. Holds change only when the phase closes.
    pub(super) fn grapple<R: Rolls<Ask>>(
        &mut self,
        leader: Id,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        let Some(victim) = self.leads(leader) else { return Ok(()) };
        let keeping = self[victim].is_held();
        let mut values = std::mem::take(&mut self.values);
        values.clear();
        values.extend(self.grapplers(victim).map(|id| self.attack_value::<i32>(id, victim)));
        values.sort_unstable();
        let chance =
            grapple::chance(grapple::pile_on(values.iter().rev().copied()), self.defense_value(victim), keeping);
        self.values = values;

        let check = rolls.check(Ask::Grapple { leader, victim }, Need::AtMost(chance.into()))?;
        let success = check.success;
        log.note(|| Event::Grapple { victim, contest: self.contest(victim), roll: check.roll, success });
        self[victim].turn.gripped = success;
        self[victim].conditions.set(Condition::Surprised, false);
        for place in self.pile(victim) {
            let who = self.piles[place].1;
            self[who].conditions.set(Condition::Surprise, false);
        }
        if keeping && success && self.grapplers(victim).any(|id| self[id].turn.deed == Deed::Crush) {
            let damage = rolls.throw(Ask::Crush { leader, victim }, grapple::CRUSH)?;
            let hp_left = self.wound(victim, damage);
            log.note(|| Event::Crushed { victim, damage, hp_left });
        }
        Ok(())
    }

    pub(super) fn close_grappling(&mut self, log: &mut impl Log<Event>) {
        self.count_the_fallen(log);
        self.release_where(log, |_, victim| (!victim.turn.gripped).then_some(Release::Broken));
        // Until the new holds are made, whoever is held was kept, and can be tied.
        self.tie(log);
        for place in 0..self.piles.len() {
            let (victim, who) = self.piles[place];
            if self[victim].turn.gripped && self[victim].is_standing() && self[who].holding.is_none() {
                self[who].holding = Some(victim);
                self[victim].holders += 1;
                self.holds += 1;
                self.refigure(victim);
            }
        }
        self.release_where(log, |holder, _| holder.turn.gripped.then_some(Release::HolderSeized));
    }

    fn tie(&mut self, log: &mut impl Log<Event>) {
        let works_on = |fight: &Self, who: Id| {
            let Status { turn, .. } = fight[who];
            (turn.deed == Deed::Tie && !turn.struck && fight[who].is_standing()).then_some(turn.target)
        };
        for victim in self.encounter.ids() {
            let Some(who) = self[victim].roped_by.take() else { continue };
            if works_on(self, who) == Some(victim) {
                self[victim].fate = Fate::Tied;
                log.note(|| Event::Tied { who, victim });
            } else {
                log.note(|| Event::RopeSlipped { victim });
            }
        }
        for who in self.encounter.ids() {
            let Some(victim) = works_on(self, who).filter(|&victim| self[victim].is_standing()) else { continue };
            let taken = self[victim].roped_by.is_some();
            if self[victim].is_held() && !taken {
                self[victim].roped_by = Some(who);
                log.note(|| Event::Roped { who, victim });
            } else {
                log.note(|| Event::NoRope { who, victim, taken });
            }
        }
        self.end_lapsed_holds(log);
        self.call_roll();
    }

    /// Ends the holds whose holder or victim is out of the fight.
    #[inline(never)]
    pub(super) fn end_lapsed_holds(&mut self, log: &mut impl Log<Event>) {
        self.release_where(log, |holder, victim| match (holder.is_standing(), victim.is_standing()) {
            (_, false) => Some(Release::VictimGone),
            (false, true) => Some(Release::HolderGone),
            (true, true) => None,
        });
    }

    /// Ends each hold for which `cause`, given holder and victim, finds one.
    pub(super) fn release_where(
        &mut self,
        log: &mut impl Log<Event>,
        cause: impl Fn(&Status, &Status) -> Option<Release>,
    ) {
        for holder in self.encounter.ids() {
            if let Some(cause) = self[holder].holding.and_then(|victim| cause(&self[holder], &self[victim])) {
                self.release(holder, cause, log);
            }
        }
    }

    pub(super) fn release(&mut self, holder: Id, cause: Release, log: &mut impl Log<Event>) {
        let Some(victim) = self[holder].holding.take() else { return };
        log.note(|| Event::LetGo { holder, victim, cause });
        self.holds -= 1;
        self[victim].holders -= 1;
        if !self[victim].is_held() {
            let roped = self[victim].roped_by.take().is_some();
            self.refigure(victim);
            if self[victim].is_standing() {
                log.note(|| Event::Freed { victim });
                if roped {
                    log.note(|| Event::RopeSlipped { victim });
                }
            }
        }
    }
}
