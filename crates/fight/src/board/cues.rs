//! Those who are not yet in the fight: the surprised, the dozing, the awaited, and those whom the dice left out.

use affray_dice::Log;

use super::Board;
use crate::round::Phase;
use crate::{Condition, Ending, Event, Fate, Features, Id, Side};

impl Board<'_> {
    pub fn surprise(&mut self, side: Side) {
        self.nerve_mut(side).surprised = true;
        self.encounter.ids().for_each(|who| self.derive_habit(who));
    }

    #[inline]
    pub fn is_surprised(&self, side: Side) -> bool {
        self.features.any_of(Features::AMBUSH) && self.situation.nerves[side.index()].surprised
    }

    /// Whether someone is ambushed, surprised or dozing.
    #[inline]
    pub fn is_off_guard(&self, who: Id) -> bool {
        self.is_ambushed(self.encounter[who].side) || self[who].conditions.has(Condition::Dozing)
    }

    pub fn leave_out(&mut self, who: Id) {
        self.set_hit_points(who, 0);
        self.set_due(who, None);
        self.set_fate(who, Fate::Absent);
    }

    /// Whether he has yet to arrive, or to wake.
    pub fn awaits_cue(&self, who: Id) -> bool {
        self[who].fate == Fate::Awaited || self[who].is_standing() && self[who].conditions.has(Condition::Dozing)
    }

    pub fn set_due(&mut self, who: Id, rounds: Option<u16>) {
        self.state_mut(who).due = rounds;
    }

    /// He comes up level with his own front, unless he has a distance of his own.
    pub fn arrive(&mut self, who: Id, log: &mut impl Log<Event>) {
        if self.has_ground() {
            self.deploy_newcomer(who, Id(u16::MAX));
        }
        self.set_due(who, None);
        self.set_fate(who, Fate::Standing);
        if self.repertoire(who).minds_entrance {
            self.agenda.add(Phase::Entrance);
        }
        log.note(|| Event::Arrived { who });
    }

    /// Those who are sure to arrive or to wake.
    pub fn coming(&self) -> impl Iterator<Item = Id> {
        self.encounter.ids().filter(|&who| self.power_state(who).due.is_some() && self.awaits_cue(who))
    }

    /// The fight waits for an enemy who is on his way. While nobody is up to finish them off, it waits for the
    /// helpless too; and with no enemy at all, whatever a trap laid on them wears off.
    #[inline(never)]
    pub(super) fn ending_of_room(&self, usual: Ending) -> Option<Ending> {
        let awaited = || self.coming().filter(|&who| self[who].fate == Fate::Awaited);
        let in_the_fight = || self.active.all().iter().copied().chain(awaited());
        let is_a_lull = in_the_fight().next().is_some() && in_the_fight().all(|who| self.awaits_cue(who));
        let recovers = |&who: &Id| {
            (is_a_lull || self.encounter.sides.len() == 1)
                && self[who].is_standing()
                && !self[who].conditions.has(Condition::Petrified)
        };
        let mut sides =
            in_the_fight().chain(self.present.iter().copied().filter(recovers)).map(|who| self.encounter[who].side);
        let Some(first) = sides.next() else { return Some(usual) };
        sides.all(|side| side == first).then_some(Ending::Won(first))
    }
}
