//! The enemies that a combatant can choose among. `sense::targets` weighs them.

use affray_dice::Rolls;

use crate::board::Board;
use crate::reach::{self, Approach};
use crate::sense::ground::{self, Stance};
use crate::sense::targets::{self, Merits, Prospect};
use crate::{Act, Ask, Condition, Deed, Features, Id, Latitude, Post, Power, Side, Targeting, When};

/// A captive is held by some of this side, on the game master's standing order, who mean no harm. Their friends leave captives alone.
fn is_captive(board: &Board<'_>, who: Id, of: Side) -> bool {
    let preys = |power: &Power| power.does.contains(&Act::Seize) || power.when == When::Hold;
    let harms = |holder: Id| {
        board.order(holder).is_none_or(|order| order.deed == Deed::Crush || order.latitude >= Latitude::Deed)
            || board.encounter[holder].profile.powers.iter().any(|power| preys(power))
    };
    let mut captors = board.holders_of(who).filter(|&holder| board.encounter[holder].side == of).peekable();
    captors.peek().is_some() && !captors.any(harms)
}

fn enemies<'a>(board: &'a Board<'_>, side: Side) -> impl Iterator<Item = Id> + 'a {
    board.active().all().iter().copied().filter(move |&id| board.encounter[id].side != side)
}

/// Whether every enemy who has not given up is this side's captive.
pub fn only_captives_remain(board: &Board<'_>, side: Side) -> bool {
    board.any_holds() && enemies(board, side).all(|enemy| is_captive(board, enemy, side))
}

/// Whether someone at a live table, choosing now, would pass over this target.
pub fn is_passed_over(board: &Board<'_>, side: Side, deed: Deed, target: Id) -> bool {
    let is_spared = |id: Id| deed.reach().is_some() && is_captive(board, id, side);
    let is_out_of_sight = |id: Id| board.encounter[id].hidden || board[id].conditions.has(Condition::Invisible);
    let is_in_sight = |id: Id| !is_out_of_sight(id) && !is_spared(id);
    deed != Deed::Tie
        && (!board[target].is_active()
            || is_spared(target)
            || deed.reach().is_some() && board.encounter[target].wanted_alive
            || is_out_of_sight(target) && enemies(board, side).any(is_in_sight))
}

pub fn has_someone_to_tie_him(board: &Board<'_>, victim: Id) -> bool {
    let will_tie = |&id: &Id| (board[id].turn.deed, board[id].turn.target) == (Deed::Tie, victim);
    board[victim].roped_by.is_some() || board.present().iter().any(will_tie)
}

/// His foe from the last round, and the share of him that a round would take, unless he has cause to think again.
#[inline(always)]
pub fn kept_foe(board: &Board<'_>, who: Id, approach: Approach) -> Option<(Id, f32)> {
    let (foe, reach, targeting) = (board[who].foe.get()?, approach.deed.reach()?, board.encounter[who].targeting);
    let is_spared = || {
        board.features().any_of(Features::ORDERS | Features::CAPTURE)
            && is_passed_over(board, board[who].derived.side, approach.deed, foe)
    };
    let is_preferred = match targeting {
        Targeting::Named { first, last } => (first..=last).contains(&foe),
        _ => approach.deed != Deed::Chase && !board[foe].place.routed,
    };
    let is_there = board[foe].is_active() & !board[foe].conditions.has(Condition::Invisible);
    if !(is_preferred && is_there && approach.objection(board, foe).is_none()) || is_spared() {
        return None;
    }
    let prospect = Prospect::of(board, who, reach, foe);
    (prospect.is_wanted() || targeting == Targeting::Nearest).then_some((foe, prospect.share))
}

/// The enemies open to one kind of chooser. It is kept for the next, who is usually of that kind.
#[derive(Clone, Debug)]
pub struct Shortlist {
    made_for: Option<(Side, Approach, Targeting)>,
    ids: Vec<Id>,
    merits: Merits,
    /// The last shooter who asked whether he is in melee, and the answer.
    engaged: Option<((Side, Approach), bool)>,
    /// The same for the last sides that asked whether to hold their ground, and whether to leave.
    stance: Option<(Side, Stance)>,
    leaves: Option<(Side, bool)>,
}

impl Shortlist {
    pub fn with_room(count: usize) -> Self {
        Self {
            made_for: None,
            ids: Vec::with_capacity(count),
            merits: Merits::with_room(count),
            engaged: None,
            stance: None,
            leaves: None,
        }
    }

    #[inline(always)]
    pub fn forget(&mut self) {
        (self.made_for, self.engaged, self.stance, self.leaves) = (None, None, None, None);
    }

    pub fn stance(&mut self, board: &Board<'_>, side: Side) -> Stance {
        let known = self.stance.filter(|known| known.0 == side);
        self.stance.insert(known.unwrap_or_else(|| (side, ground::stance(board, side)))).1
    }

    pub fn is_hopeless(&mut self, board: &Board<'_>, side: Side) -> bool {
        let known = self.leaves.filter(|known| known.0 == side);
        self.leaves.insert(known.unwrap_or_else(|| (side, ground::is_hopeless(board, side)))).1
    }

    /// [`reach::is_engaged`], asked once for a whole rank of archers.
    pub fn is_engaged(&mut self, board: &Board<'_>, who: Id) -> bool {
        let asker = (board[who].derived.side, Approach::of(board, who, Deed::Attack));
        let known = self.engaged.filter(|known| known.0 == asker);
        self.engaged.insert(known.unwrap_or_else(|| (asker, reach::is_engaged(board, who)))).1
    }

    #[inline(always)]
    pub fn choose<R: Rolls<Ask>>(
        &mut self,
        board: &Board<'_>,
        who: Id,
        deed: Deed,
        rolls: &mut R,
    ) -> Result<Option<Id>, R::Stop> {
        if board.chooses_blindly(who, deed) {
            board.active().enemies().pick(board.encounter[who].side, rolls)
        } else {
            self.choose_by(board, who, Approach::of(board, who, deed), rolls)
        }
    }

    #[inline(never)]
    pub fn choose_by<R: Rolls<Ask>>(
        &mut self,
        board: &Board<'_>,
        who: Id,
        approach: Approach,
        rolls: &mut R,
    ) -> Result<Option<Id>, R::Stop> {
        let (side, targeting, deed) =
            (board[who].derived.side, board.encounter[who].targeting, approach.deed.with_hands());
        let none_to_tie = !board.any_holds() && !board.features().any_of(Features::HINDRANCES);
        if matches!(deed, Deed::Wait | Deed::Use) || deed == Deed::Tie && none_to_tie {
            return Ok(None);
        }
        if deed == Deed::Tie
            && let Some(&victim) = board.present().iter().find(|&&id| board[id].roped_by == Some(who))
        {
            return Ok(Some(victim));
        }
        if let Some((target, _)) = kept_foe(board, who, approach) {
            if fills_cap(board, deed, target) {
                self.forget();
            }
            return Ok(Some(target));
        }
        if self.made_for != Some((side, approach, targeting)) {
            self.draw_up(board, side, approach, targeting);
        }
        let Some(place) = targets::best(board, (who, deed, approach.insists), (&self.ids, &mut self.merits), rolls)?
        else {
            return Ok(None);
        };
        let target = self.ids[place];
        if deed == Deed::Tie || fills_cap(board, deed, target) {
            self.ids.remove(place);
            if self.ids.is_empty() {
                self.forget();
            }
        }
        Ok(Some(target))
    }

    fn draw_up(&mut self, board: &Board<'_>, side: Side, approach: Approach, targeting: Targeting) {
        let (encounter, ids, deed) = (board.encounter, &mut self.ids, approach.deed);
        let pool = if deed == Deed::Tie { &board.tables.everyone } else { board.active() };
        ids.clear();
        self.merits.forget();
        let (before, after) = pool.around(side);
        ids.extend(before.iter().chain(after).filter(|&&id| approach.objection(board, id).is_none()));
        if board.features().any_of(Features::ORDERS) && deed.reach().is_some() {
            ids.retain(|&id| !is_captive(board, id, side));
        }
        if board.tables.any_hidden && deed != Deed::Tie {
            prefer(ids, |id| !encounter[id].hidden);
        }
        if board.agenda().any_invisible && deed != Deed::Tie {
            prefer(ids, |id| !board[id].conditions.has(Condition::Invisible));
        }
        if board.features().any_of(Features::CAPTURE) && deed.reach().is_some() {
            prefer(ids, |id| !encounter[id].wanted_alive);
        }
        if let Targeting::Named { first, last } = targeting {
            prefer(ids, |id| (first..=last).contains(&id));
        }
        if deed == Deed::Chase {
            prefer(ids, |id| board[id].place.routed);
        } else if approach.is_from_behind {
            prefer(ids, |id| board[id].place.post == Post::Back);
        }
        if deed == Deed::Tie {
            ids.retain(|&id| board[id].can_be_tied());
            prefer(ids, |id| !has_someone_to_tie_him(board, id));
        }

        self.made_for = Some((side, approach, targeting));
    }
}

#[inline(always)]
fn fills_cap(board: &Board<'_>, deed: Deed, target: Id) -> bool {
    deed == Deed::Attack && board.tables.limits.most_attackers == board[target].derived.engaged_by + 1
}

/// Narrows the list to the preferred, unless there are none.
fn prefer(ids: &mut Vec<Id>, preferred: impl Fn(Id) -> bool) {
    if ids.iter().any(|&id| preferred(id)) {
        ids.retain(|&id| preferred(id));
    }
}
