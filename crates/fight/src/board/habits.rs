//! Short cuts through the declarations, for those who only ever strike. Exact odds take none of them, and tests hold
//! the two equal.

use affray_dice::{Log, Rolls};

use super::Board;
use crate::tables::Tables;
use crate::{Ask, Deed, Event, Features, Footing, Gait, Id, Place, Status};

impl Board<'_> {
    /// Declares for those present from `place` on, for as long as each simply picks an enemy to
    /// strike at. Returns the place of the first who needs more thought.
    #[inline(always)]
    pub fn follow_habits<R: Rolls<Ask>>(
        &mut self,
        mut place: usize,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<usize, R::Stop> {
        let (statuses, enemies, mut agenda) = (&mut self.situation.statuses[..], self.active.enemies(), self.agenda);
        while let Some(&who) = self.present.get(place) {
            let status = &mut statuses[who.index()];
            let deed = status.derived.habit;
            if deed == Deed::Wait || status.turn.ordered {
                // Only a standing order has anything to say for one who cannot act.
                if !status.turn.ordered && (status.can_act() || self.features.any_of(Features::ORDERS)) {
                    break;
                }
                place += 1;
                continue;
            }
            let Some(target) = enemies.pick(status.derived.side, rolls)? else { break };
            log.note(|| Event::Declared { who, deed, target: Some(target) });
            (status.turn.deed, status.turn.target) = (deed, target);
            agenda.add_deed(deed);
            place += 1;
        }
        self.agenda = agenda;
        Ok(place)
    }

    /// The same in the order of choosing, where each who picks blindly does so among those whom [`crate::reach`]
    /// would list for him.
    #[inline(always)]
    pub fn follow_habits_in_order<R: Rolls<Ask>>(
        &mut self,
        mut place: usize,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<usize, R::Stop> {
        let (shape, limits) = (self.ranks.shape, self.tables.limits);
        let is_tangled = shape.has_ledges || self.may_pass_over();
        let (statuses, anyone) = (&mut self.situation.statuses[..], self.active.enemies());
        let in_front = if shape.is_a_melee { anyone } else { self.ranks.exposed.enemies() };
        while let Some(&who) = self.tables.lore.choosing_order.get(place) {
            let (status, build) = (&statuses[who.index()], || self.tables.builds[who.index()]);
            if !status.fate.is_present() | status.turn.ordered | (status.turn.deed != Deed::Wait) {
                place += 1;
                continue;
            } else if status.derived.habit == Deed::Wait || is_tangled {
                // Only a standing order has anything to say for one who cannot act.
                if status.can_act() || self.features.any_of(Features::ORDERS) {
                    break;
                }
                place += 1;
                continue;
            }
            let is_blind = build().picks_blindly
                && !build().is_from_behind
                && !(self.tables.any_hidden | self.agenda.any_invisible);
            let (side, own) = (status.derived.side, status.place);
            let has_nothing_to_do = || {
                self.ranks.is_at_the_fray(status)
                    && !(limits.back_rank_strikes || self.ranks.is_beset(side) || build().has_a_bow)
            };
            let enemies = match own.footing {
                Footing::Abreast if is_blind && !(shape.has_seconds && build().long) => in_front,
                Footing::Rear | Footing::Loose | Footing::Aloft if is_blind => anyone,
                Footing::Second if is_blind && !limits.back_rank_strikes => in_front,
                Footing::Waiting if has_nothing_to_do() => {
                    log.note(|| Event::Declared { who, deed: Deed::Wait, target: None });

                    place += 1;
                    continue;
                }
                _ => break,
            };
            // Whoever picks a crowded or distant enemy picks again from a list, so each on it is as likely as the next.
            let will_do = |it: &Status| (it.derived.engaged_by < limits.most_attackers) & (own.gap(it.place) == 0);
            let Some(target) = enemies.pick(side, rolls)?.filter(|it| will_do(&statuses[it.index()])) else { break };
            log.note(|| Event::Declared { who, deed: Deed::Attack, target: Some(target) });
            statuses[target.index()].derived.engaged_by += 1;
            let turn = &mut statuses[who.index()].turn;
            (turn.deed, turn.target) = (Deed::Attack, target);
            place += 1;
        }
        Ok(place)
    }

    /// If the one at this place has found no target, so would the plain attackers of his like who follow him, and they
    /// do as he does.  Returns the place of the next.
    #[inline(always)]
    pub fn follow_suit<L: Log<Event>>(&mut self, place: usize, log: &mut L) -> usize {
        let figures = |board: &Self, who: Id| {
            let Status { place, derived, turn, fate, .. } = &board[who];
            (
                derived.side,
                derived.habit,
                *fate,
                turn.ordered,
                turn.deed,
                Place { gait: Gait::Steps, ..*place },
                board.tables.builds[who.index()],
            )
        };
        let (leader, mut next) = (self.tables.lore.choosing_order[place], place + 1);
        let (model, gait) = (figures(self, leader), self[leader].place.gait);
        let deed = match gait {
            Gait::Runs => Deed::Close,
            // In a log, each has his own reason for standing fast or leaving.
            _ if L::LISTENS && gait != Gait::Steps => return next,
            _ => Deed::Wait,
        };
        let is_idle = (self[leader].derived.habit, self[leader].turn.deed) == (Deed::Attack, Deed::Wait);
        if !(is_idle && self.has_ground() && self[leader].can_act() && !self.may_pass_over() && self.pace(leader) > 0) {
            return next;
        }
        while let Some(&who) = self.tables.lore.choosing_order.get(next) {
            if figures(self, who) == model && self.pace(who) > 0 {
                log.note(|| Event::Declared { who, deed, target: None });
                self.set_gait(who, gait, None);
            } else if self[who].fate.is_present() {
                break;
            }
            next += 1;
        }
        next
    }

    /// Whether anyone might leave alone an enemy whom he can reach.
    #[inline(always)]
    fn may_pass_over(&self) -> bool {
        self.features.any_of(Features::ORDERS | Features::CAPTURE)
            || self.tables.lore.any_futile && self.features.any_of(Features::SENSE)
    }

    /// Whether any active enemy will do as well as any other, so that no list is needed.
    #[inline(always)]
    pub fn chooses_blindly(&self, who: Id, deed: Deed) -> bool {
        !self.features.any_of(Features::FIELD)
            && self.has_no_preference(who)
            && !matches!(deed.with_hands(), Deed::Wait | Deed::Tie | Deed::Use)
    }

    #[inline(always)]
    fn has_no_preference(&self, who: Id) -> bool {
        let Tables { builds, any_hidden, lore, .. } = &self.tables;
        builds[who.index()].picks_blindly
            && !(*any_hidden | lore.any_futile & builds[who.index()].takes_thought)
            && !self.features.any_of(Features::ORDERS | Features::CAPTURE | Features::INVISIBILITY)
    }

    pub(super) fn derive_habit(&mut self, who: Id) {
        let (status, tactic) = (&self[who], self.encounter[who].tactic);
        let is_free = status.can_act() && status.holding.is_none() && self.idleness(who).is_none();
        let is_plain = match self.features.any_of(Features::FIELD | Features::SENSE) {
            true => tactic == Deed::Attack && !status.place.routed,
            false => tactic.reach().is_some() && self.has_no_preference(who),
        };
        let is_habitual = is_free && is_plain && self.ready(who) == 0;
        self.status_mut(who).derived.habit = if is_habitual { tactic.with_hands() } else { Deed::Wait };
    }
}
