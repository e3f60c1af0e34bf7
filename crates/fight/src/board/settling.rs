//! The end of a phase, when all that it did takes hold.

use affray_dice::Log;

use super::{Board, Unsettled};
use crate::situation::Pending;
use crate::status::Hurt;
use crate::{Conditions, Deed, Event, Fate, Gait, Id, Origin, SaveKind};

impl Board<'_> {
    pub fn slay(&mut self, who: Id, origin: Option<Origin>, kind: Option<&str>) {
        self.pending_mut(who).slain = true;
        self.state_mut(who).slain_by = origin;
        self.state_mut(who).poisoned = origin.is_none() && kind == Some(SaveKind::Poison.name());
    }

    pub(crate) fn pending_mut(&mut self, who: Id) -> &mut Pending {
        self.mark(who);
        &mut self.state_mut(who).pending
    }

    #[inline]
    pub(super) fn mark(&mut self, who: Id) {
        (self.unsettled.marks, self.status_mut(who).derived.unsettled) = (true, true);
    }

    /// Ends a phase: all that it did takes hold, and whoever is at 0 hit points falls.
    #[inline(always)]
    pub fn settle(&mut self, log: &mut impl Log<Event>) {
        if self.unsettled != Unsettled::default() || self.felled && self.agenda.any_bound {
            self.settle_everything(log);
        } else if self.felled {
            self.settle_wounds(log);
        }
    }

    #[inline(never)]
    fn settle_wounds(&mut self, log: &mut impl Log<Event>) {
        self.count_the_fallen::<true>(log);
    }

    #[inline(never)]
    fn settle_everything(&mut self, log: &mut impl Log<Event>) {
        if self.unsettled.marks {
            let mut from = 0;
            while let Some(skipped) = self.situation.statuses[from..].iter().position(|it| it.derived.unsettled) {
                self.take_hold(Id((from + skipped) as u16), log);
                from += skipped + 1;
            }
        }
        if self.unsettled.effects {
            self.begin_pending_effects(log);
        }
        let Unsettled { stricken, relist, .. } = std::mem::take(&mut self.unsettled);
        let moved = stricken || relist || self.felled;
        if relist {
            self.make_lists();
        } else if stricken && !self.felled {
            self.drop_the_inactive();
        }
        self.count_the_fallen::<true>(log);
        if moved && self.holds > 0 {
            self.end_lapsed_holds(log);
        }
        if moved && self.agenda.any_bound {
            self.lift_where(log, |board, it| it.bound && it.origin.is_none_or(|by| !board[by.user].is_standing()));
            if self.unsettled.relist {
                self.make_lists();
            }
        }
    }

    #[inline(always)]
    fn drop_the_inactive(&mut self) {
        let statuses = &self.situation.statuses[..];
        self.active.retain(|id| statuses[id.index()].is_active());
        self.ranks.shape.is_thinned = true;
    }

    fn take_hold(&mut self, who: Id, log: &mut impl Log<Event>) {
        self.status_mut(who).derived.unsettled = false;
        let Pending { mut slain, routed, drain, bruises, conditions: _, hits: _, opening_hp: _ } =
            std::mem::take(&mut self.state_mut(who).pending);
        if self[who].turn.hurt == Hurt::InThisPhase {
            self.status_mut(who).turn.hurt = if self[who].turn.deed == Deed::Use { Hurt::Earlier } else { Hurt::Never };
            for sleep in Conditions::SLEEP {
                if self[who].conditions.has(sleep) && self[who].hp > 0 {
                    self.end_condition(who, sleep, log);
                }
            }
        }
        if drain > 0 {
            slain |= self.drain(who, drain, log);
        }
        let status = self[who];
        if slain {
            self.status_mut(who).hp = status.hp.min(self.death_at(who));
            self.felled = true;
            if self.repertoire(who).rises_by.is_some() {
                self.add_lasting_wounds(who, i32::MAX);
            }
        } else if status.hp <= 0 && status.hp.saturating_add(bruises) > 0 {
            self.status_mut(who).hp = 1;
            self.set_fate(who, Fate::Tied);
            log.note(|| Event::Subdued { who });
        } else if routed && status.hp > 0 && status.can_act() {
            self.put_to_flight(who, log);
        }
    }

    /// A power's victim is gone at once, unless someone faster is told to chase.
    fn put_to_flight(&mut self, who: Id, log: &mut impl Log<Event>) {
        let (before, after) = self.active.around(self[who].derived.side);
        if before.iter().chain(after).any(|&it| self[it].place.gait == Gait::Chases && self.outruns(it, who)) {
            self.rout(who);
            self.status_mut(who).turn.deed = Deed::Wait;
            self.set_gait(who, Gait::Flees, None);
        } else {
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
    pub fn count_the_fallen<const EXTRAS: bool>(&mut self, log: &mut impl Log<Event>) {
        if !std::mem::take(&mut self.felled) {
            return;
        }
        let statuses = &mut self.situation.statuses[..];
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
        self.ranks.shape.is_thinned = true;
        self.active
            .retain(|id| if EXTRAS { statuses[id.index()].is_active() } else { statuses[id.index()].is_standing() });
        if self.holds > 0 {
            self.end_lapsed_holds(log);
        }
    }
}
