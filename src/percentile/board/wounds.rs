//! Hit points lost and regained, and the end of a phase, when all that it did takes hold.

use super::Board;
use crate::dice::Log;
use crate::percentile::position::Pending;
use crate::percentile::status::Hurt;
use crate::percentile::{Class, Condition, Deed, Event, Fate, Features, Id, Origin, Status};

/// The little of a board that plain blows touch. Borrowed apart, it stays in the processor's registers.
pub struct Targets<'a> {
    statuses: &'a mut [Status],
    /// The lowest that these blows have brought anyone.
    lowest_hp: i32,
    felled: &'a mut bool,
}

impl Targets<'_> {
    #[inline(always)]
    pub fn status(&self, who: Id) -> &Status {
        &self.statuses[who.index()]
    }

    #[inline(always)]
    pub fn note_struck(&mut self, who: Id, hit: bool) {
        self.statuses[who.index()].turn.struck |= hit;
    }

    /// Returns the hit points left.
    #[inline(always)]
    pub fn wound(&mut self, who: Id, damage: i32) -> i32 {
        let hp = self.statuses[who.index()].lose(damage);
        self.lowest_hp = self.lowest_hp.min(hp);
        hp
    }
}

impl Drop for Targets<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.felled |= self.lowest_hp <= 0;
    }
}

impl<'e> Board<'e> {
    /// With those present, and their attacks.
    #[inline(always)]
    pub fn targets(&mut self) -> (Targets<'_>, &[Id], &[[&'e [crate::dice::Dice]; 2]]) {
        let targets = Targets { statuses: &mut self.position.statuses, lowest_hp: i32::MAX, felled: &mut self.felled };
        (targets, &self.present, &self.tables.attacks)
    }

    pub fn set_hit_points(&mut self, who: Id, hp: i32) {
        let status = self.status_mut(who);
        (status.hp, status.max_hp) = (hp, hp);
    }

    /// Takes off hit points, and returns those left. Nobody falls until the phase is over.
    #[inline]
    pub fn wound(&mut self, who: Id, damage: i32, kind: Option<&str>) -> i32 {
        let status = self.status_mut(who);
        let hp = status.lose(damage);
        let minds = status.turn.deed == Deed::Use || status.conditions.has(Condition::Asleep);
        if minds && damage > 0 && (status.turn.hurt == Hurt::Never || status.turn.deed != Deed::Use) {
            status.turn.hurt = Hurt::InThisPhase;
            self.unsettle(who);
        }
        self.felled |= hp <= 0;
        if let Some(kind) = kind.filter(|_| self.repertoire(who).is_guarded)
            && self.encounter[who].profile.powers.iter().any(|power| power.stopped_by.iter().any(|it| it == kind))
        {
            let (most, state) = (self[who].max_hp, self.state_mut(who));
            state.lasting_wounds = state.lasting_wounds.saturating_add(damage).min(most);
        }
        hp
    }

    /// Heals up to `ceiling`. Returns whether that raised someone who had fallen.
    pub fn heal(&mut self, who: Id, points: i32, ceiling: i32) -> bool {
        let status = self.status_mut(who);
        status.hp = status.hp.saturating_add(points).min(ceiling.max(status.hp));
        let (wounds, revived) =
            (status.max_hp.saturating_sub(status.hp).max(0), status.fate == Fate::Fallen && status.hp > 0);
        let state = self.state_mut(who);
        state.lasting_wounds = state.lasting_wounds.min(wounds);
        if revived {
            self.set_fate(who, Fate::Standing);
        }
        revived
    }

    /// Under the house rule, a fallen character who is not yet dead.
    pub fn is_dying(&self, who: Id) -> bool {
        self[who].fate == Fate::Fallen && self[who].hp > self.death_at(who)
    }

    fn death_at(&self, who: Id) -> i32 {
        let is_character = matches!(self.encounter[who].profile.class, Class::Character(..));
        self.encounter.house_rules.dying.filter(|_| is_character).map_or(0, |depth| -i32::from(depth))
    }

    pub fn slay(&mut self, who: Id, origin: Option<Origin>) {
        self.pending_mut(who).slain = true;
        self.state_mut(who).slain_by = origin;
    }

    pub(in crate::percentile) fn pending_mut(&mut self, who: Id) -> &mut Pending {
        self.unsettle(who);
        &mut self.state_mut(who).pending
    }

    #[inline]
    pub(super) fn unsettle(&mut self, who: Id) {
        (self.unsettled, self.status_mut(who).derived.unsettled) = (true, true);
    }

    /// Ends a phase: all that it did takes hold, and whoever is at 0 hit points falls.
    #[inline]
    pub fn settle(&mut self, log: &mut impl Log<Event>) {
        if self.unsettled || self.felled {
            self.settle_everything(log);
        }
    }

    #[inline(never)]
    fn settle_everything(&mut self, log: &mut impl Log<Event>) {
        let mut moved = self.felled;
        if self.unsettled {
            for who in self.encounter.ids() {
                if std::mem::take(&mut self.status_mut(who).derived.unsettled) {
                    self.take_hold(who, log);
                }
            }
            self.begin_pending_effects(log);
            moved |= self.relist || self.felled;
            if self.relist {
                self.make_lists();
            }
        }
        self.count_the_fallen(log);
        if moved && self.holds > 0 {
            self.end_lapsed_holds(log);
        }
        if moved && self.features.any_of(Features::POWERS) {
            let is_orphan = |board: &Self, effect: &super::super::ActiveEffect| {
                effect.bound && effect.origin.is_none_or(|origin| !board[origin.user].is_standing())
            };
            self.lift_where(log, is_orphan);
            if self.relist {
                self.make_lists();
            }
        }
        self.unsettled = false;
    }

    fn take_hold(&mut self, who: Id, log: &mut impl Log<Event>) {
        let Pending { mut slain, routed, drain, bruises, hits: _, might: _ } =
            std::mem::take(&mut self.state_mut(who).pending);
        if self[who].turn.hurt == Hurt::InThisPhase {
            self.status_mut(who).turn.hurt = if self[who].turn.deed == Deed::Use { Hurt::Earlier } else { Hurt::Never };
            if self[who].conditions.has(Condition::Asleep) && self[who].hp > 0 {
                self.end_condition(who, Condition::Asleep, log);
            }
        }
        if drain > 0 {
            slain |= self.drain(who, drain, log);
        }
        let status = self[who];
        if slain {
            self.status_mut(who).hp = status.hp.min(self.death_at(who));
            self.felled = true;
        } else if status.hp <= 0 && status.hp.saturating_add(bruises) > 0 {
            self.status_mut(who).hp = 1;
            self.set_fate(who, Fate::Tied);
            log.note(|| Event::Subdued { who });
        } else if routed && status.hp > 0 && status.can_act() {
            self.set_fate(who, Fate::Fled);
            log.note(|| Event::Left { who });
        }
    }

    /// Each level takes its share of hit points with it. Returns whether none is left.
    fn drain(&mut self, who: Id, levels: u16, log: &mut impl Log<Event>) -> bool {
        let before = self.class_of(who).level();
        let level = before.saturating_sub(levels);
        if level > 0 {
            let less = |hp: i32| hp - (i64::from(hp.max(0)) * i64::from(levels) / i64::from(before)) as i32;
            let status = self.status_mut(who);
            (status.hp, status.max_hp) = (less(status.hp), less(status.max_hp));
            self.state_mut(who).drained += levels;
            self.derive_sums(who);
        }
        log.note(|| Event::Weakened { who, level, hp: self[who].hp, max_hp: self[who].max_hp });
        level == 0
    }

    /// Ends a phase in which nothing happened but plain wounds.
    #[inline(always)]
    pub fn count_the_fallen(&mut self, log: &mut impl Log<Event>) {
        if !std::mem::take(&mut self.felled) {
            return;
        }
        let statuses = &mut self.position.statuses[..];
        let (present, mut kept) = (&mut self.present[..], 0);
        for place in 0..present.len() {
            let who = present[place];
            let status = &mut statuses[who.index()];
            let falls = status.hp <= 0;
            // A table, because the compiler turns a choice here into a branch that cannot be predicted.
            status.fate = [status.fate, Fate::Fallen][usize::from(falls)];
            present[kept] = who;
            kept += usize::from(!falls);
            if falls {
                log.note(|| Event::Fell { who });
            }
        }
        self.present.truncate(kept);
        self.active.retain(|id| statuses[id.index()].is_standing());
        if self.holds > 0 {
            self.end_lapsed_holds(log);
        }
    }
}
