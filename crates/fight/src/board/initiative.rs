//! Whose turn it is. Where the sides take no turns, it is always everyone's.

use super::Board;
use crate::situation::Turns;
use crate::{Deed, Features, Gait, Id, Side};

impl Board<'_> {
    #[inline(always)]
    pub fn takes_turns(&self) -> bool {
        self.features.any_of(Features::INITIATIVE)
    }

    #[inline(always)]
    pub fn is_turn_of(&self, who: Id) -> bool {
        self.situation.turns.is_of(self[who].derived.side)
    }

    /// The sides whose turn it is, and who have anyone left to take it.
    pub fn acting(&self) -> impl Iterator<Item = Side> + Clone {
        self.encounter.side_ids().filter(|&side| self.situation.turns.is_of(side) && !self.active.side(side).is_empty())
    }

    /// Whether sides act at once, so that nothing that one does may take hold before the others are done.
    pub fn is_a_tie(&self) -> bool {
        self.acting().nth(1).is_some()
    }

    /// Whether this is when someone's melee weapon strikes.
    #[inline(always)]
    pub fn strikes_now(&self, who: Id) -> bool {
        self.is_turn_of(who) && self.encounter[who].profile.melee.slow == self.situation.turns.is_late
    }

    #[inline(always)]
    pub(crate) fn turns_mut(&mut self) -> &mut Turns {
        &mut self.situation.turns
    }

    /// Counts again how many of the sides whose turn it is have gone at each enemy, since some may have fallen.
    pub fn count_attackers(&mut self) {
        self.situation.statuses.iter_mut().for_each(|status| status.derived.engaged_by = 0);
        for place in 0..self.present.len() {
            let (who, turn) = (self.present[place], self[self.present[place]].turn);
            if turn.deed == Deed::Attack && self.is_turn_of(who) {
                self.status_mut(turn.target).derived.engaged_by += 1;
            }
        }
    }

    /// Takes back a blow or a shot that was declared. A manoeuvre is kept for whatever takes its place.
    pub fn give_up_blow(&mut self, who: Id) {
        let turn = self[who].turn;
        if turn.deed.reach().is_some() {
            self.status_mut(turn.target).derived.engaged_by -= u16::from(turn.deed == Deed::Attack);
            self.status_mut(who).turn.deed = Deed::Wait;
        }
    }

    /// Gaits last through all the turns, since one side's bear on the next side's moves and blows.
    #[inline(always)]
    pub fn forget_gaits(&mut self) {
        self.situation.statuses.iter_mut().for_each(|status| status.place.gait = Gait::Steps);
    }
}
