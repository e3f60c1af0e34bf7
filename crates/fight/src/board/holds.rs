//! Who has hold of whom, and who has the rope.

use affray_dice::Log;

use super::Board;
use crate::round::Phase;
use crate::{Event, Features, Id, Release, Status};

impl Board<'_> {
    #[inline]
    pub fn any_holds(&self) -> bool {
        self.holds > 0
    }

    pub fn holders_of(&self, victim: Id) -> impl Iterator<Item = Id> {
        let suspects = if self[victim].is_held() { &self.present[..] } else { &[] };
        suspects.iter().copied().filter(move |&id| self[id].holding == Some(victim))
    }

    /// Does nothing if the holder already has a victim, or either is no longer there.
    pub fn seize(&mut self, holder: Id, victim: Id) {
        if self[holder].holding.is_none() && self[holder].is_active() && self[victim].is_at_large() {
            self.status_mut(holder).holding = Some(victim);
            self.status_mut(victim).derived.holders += 1;
            self.holds += 1;
            self.agenda.add(Phase::Grappling);
            self.derive_hold(holder, victim);
        }
    }

    /// A power's hold, which waits for [`Board::close_grips`] so that it is first rolled for next round.
    /// Returns false if the holder has his hands full.
    pub fn grip(&mut self, holder: Id, victim: Id) -> bool {
        let free = self[holder].holding.or(self.power_state(holder).seizes).is_none();
        if free {
            self.state_mut(holder).seizes = Some(victim);
            self.agenda.add(Phase::Grappling);
        }
        free
    }

    #[inline(always)]
    pub fn close_grips(&mut self, log: &mut impl Log<Event>) {
        if self.features.any_of(Features::POWERS) && self.features.any_of(Features::STRAY_HOLDS) {
            self.turn_grips_to_holds(log);
        }
    }

    fn turn_grips_to_holds(&mut self, log: &mut impl Log<Event>) {
        for holder in self.encounter.ids() {
            if let Some(victim) = self.state_mut(holder).seizes.take() {
                self.seize(holder, victim);
            }
        }
        let mut seized = false;
        for who in self.encounter.ids() {
            let is_both = self[who].is_held() && self[who].holding.is_some();
            self.status_mut(who).turn.gripped |= is_both;
            seized |= is_both;
        }
        if seized {
            self.release_the_seized(log);
        }
    }

    pub fn release_the_seized(&mut self, log: &mut impl Log<Event>) {
        self.release_where(log, |holder, _| holder.turn.gripped.then_some(Release::HolderSeized));
    }

    pub fn set_rope(&mut self, victim: Id, who: Option<Id>) {
        self.status_mut(victim).roped_by = who;
    }

    /// Ends the holds whose holder or victim is out of the fight.
    #[inline(never)]
    pub(super) fn end_lapsed_holds(&mut self, log: &mut impl Log<Event>) {
        self.release_where(log, |holder, victim| match victim.is_at_large() {
            false => Some(Release::VictimGone),
            true if !holder.is_standing() => Some(Release::HolderGone),
            true => (!holder.is_active()).then_some(Release::HolderHelpless),
        });
    }

    /// Ends each hold for which `cause`, given holder and victim, finds one.
    pub fn release_where(&mut self, log: &mut impl Log<Event>, cause: impl Fn(&Status, &Status) -> Option<Release>) {
        for holder in self.encounter.ids() {
            if let Some(cause) = self[holder].holding.and_then(|victim| cause(&self[holder], &self[victim])) {
                self.release(holder, cause, log);
            }
        }
    }

    pub fn release(&mut self, holder: Id, cause: Release, log: &mut impl Log<Event>) {
        let Some(victim) = self.status_mut(holder).holding.take() else { return };
        log.note(|| Event::LetGo { holder, victim, cause });
        self.holds -= 1;
        self.status_mut(victim).derived.holders -= 1;
        self.derive_hold(holder, victim);
        if !self[victim].is_held() && self[victim].is_standing() {
            log.note(|| Event::Freed { victim });
        }
        self.check_rope(victim, log);
    }

    /// Half-made knots come loose from one who can no longer be tied.
    pub(super) fn check_rope(&mut self, victim: Id, log: &mut impl Log<Event>) {
        if !self[victim].can_be_tied()
            && self.status_mut(victim).roped_by.take().is_some()
            && self[victim].is_standing()
        {
            log.note(|| Event::RopeSlipped { victim });
        }
    }

    fn derive_hold(&mut self, holder: Id, victim: Id) {
        self.derive_exposure(victim);
        self.derive_habit(victim);
        self.derive_habit(holder);
    }
}
