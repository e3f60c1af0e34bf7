//! Who can reach whom, and with what sum to hit. Every question here names both of them.
//!
//! It is asked as a deed is declared ([`Approach`]), as a blow is struck ([`blow`]), and as a power is used
//! ([`with_power`], [`Area`]). Only the fast paths do not ask: they refuse any fight with a feature that limits reach.

use crate::board::Board;
use crate::lineup::Lineup;
use crate::powers::{outcome, victims, wards};
use crate::sum::Tally;
use crate::{Deed, Fate, Id, Objection, Power, Reach, Side, Status};

/// Whether every deed reaches every active enemy, so that a choice among them need not ask.
#[inline(always)]
pub fn is_unlimited(board: &Board<'_>) -> bool {
    let rules = &board.encounter.house_rules;
    !rules.back_rank && rules.max_attackers.is_none()
}

/// All that matters about an attacker and his deed. Equal approaches reach the same targets, and so can share a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Approach {
    pub deed: Deed,
    /// Under the house rule, his own front rank is in his way.
    pub is_behind_the_line: bool,
}

impl Approach {
    #[inline]
    pub fn of(board: &Board<'_>, who: Id, deed: Deed) -> Self {
        let is_barred = board.encounter.house_rules.back_rank_idle && deed.is_at_close_quarters();
        Self { deed, is_behind_the_line: is_barred && is_screened(board, who) }
    }

    /// That of an attacker with nothing in his way.
    pub fn best(deed: Deed) -> Self {
        Self { deed, is_behind_the_line: false }
    }

    /// Why the deed cannot be declared on this target, if that is so.
    #[inline]
    pub fn objection(self, board: &Board<'_>, target: Id) -> Option<Objection> {
        self.judge(board, &board[target], is_screened(board, target))
    }

    /// Adds those of one side of a lineup to whom there is no objection.
    #[inline]
    pub fn list(self, board: &Board<'_>, pool: &Lineup, side: Side, ids: &mut Vec<Id>) {
        let screens = board.encounter.house_rules.back_rank && has_front_rank(board, side);
        let is_open = |target: &Status| self.judge(board, target, screens & target.derived.back_rank).is_none();
        ids.extend(pool.side(side).iter().filter(|&&id| is_open(&board[id])));
    }

    #[inline(always)]
    fn judge(self, board: &Board<'_>, target: &Status, is_screened: bool) -> Option<Objection> {
        let Self { deed, is_behind_the_line } = self;
        let crowd = board.encounter.house_rules.max_attackers.filter(|_| deed == Deed::Attack);
        if is_behind_the_line {
            Some(Objection::BehindTheLine)
        } else if !if deed.takes_both_hands() || deed == Deed::Wait {
            target.is_at_large()
        } else {
            target.is_in_reach()
        } {
            Some(Objection::TargetGone)
        } else if deed.is_at_close_quarters() & is_screened {
            Some(Objection::BackRank)
        } else {
            crowd.is_some_and(|crowd| target.derived.engaged_by >= crowd).then_some(Objection::Crowded)
        }
    }
}

/// In a back rank, with a front rank that still fights.
#[inline]
fn is_screened(board: &Board<'_>, who: Id) -> bool {
    board[who].derived.back_rank && has_front_rank(board, board[who].derived.side)
}

#[inline]
fn has_front_rank(board: &Board<'_>, side: Side) -> bool {
    board.active().side(side).iter().any(|&id| !board[id].derived.back_rank)
}

/// The total of [`blow_sum`], or `None` if the target is no longer there. Without `EXTRAS`, nobody is swallowed.
#[inline(always)]
pub fn blow<const EXTRAS: bool>(by: &Status, reach: Reach, on: &Status) -> Option<i32> {
    let is_there = if EXTRAS { on.is_in_reach() } else { on.fate.is_present() };
    is_there.then(|| by.derived.aim[reach as usize] + on.derived.exposure)
}

/// The sum for a weapon's attack, term by term.
pub fn blow_sum<T: Tally>(board: &Board<'_>, by: Id, reach: Reach, on: Id) -> T {
    sum(board, by, (reach, board.encounter[by].profile.arm(reach).plus), on)
}

/// The sum for a power's shot, which no weapon's plus helps.
pub fn shot_sum<T: Tally>(board: &Board<'_>, by: Id, on: Id) -> T {
    sum(board, by, (Reach::Missile, 0), on)
}

fn sum<T: Tally>(board: &Board<'_>, by: Id, (reach, plus): (Reach, i32), on: Id) -> T {
    let mut sum = T::default();
    board.aim(&mut sum, by, reach, plus);
    board.exposure(&mut sum, on);
    sum
}

/// Whether a power could be used on someone, of whatever side. With no user it is the game master's, and unless it
/// counts hit dice it also reaches the dying. His bare call for a save reaches anyone who is alive.
#[inline]
pub fn with_power(board: &Board<'_>, user: Option<Id>, power: &Power, who: Id) -> bool {
    let by_ruling = user.is_none() && power.hit_dice.is_none();
    match board[who].fate {
        Fate::Fallen => {
            board.is_dying(who) && (by_ruling || power.healing().is_some())
                || victims::raises(board, power, who)
                || victims::finishes(board, power, who)
        }
        _ => board[who].is_in_reach() || by_ruling && !power.does_something(),
    }
}

/// Whether someone is among those whom a power on several falls on, or is drawn from.
#[inline(always)]
pub fn is_in_area(board: &Board<'_>, user: Id, power: &Power, who: Id) -> bool {
    Area::of(board, user, power).holds(board, who)
}

/// What [`is_in_area`] asks of a power, found once for all its victims.
#[derive(Clone, Copy)]
pub struct Area<'a> {
    power: &'a Power,
    user: Id,
    side: Side,
    hostile: bool,
    /// A power that reaches only so many is not wasted on the helpless.
    capped: bool,
    selective: bool,
}

impl<'a> Area<'a> {
    #[inline(always)]
    pub fn of(board: &Board<'_>, user: Id, power: &'a Power) -> Self {
        let (side, hostile) = (board[user].derived.side, power.on.is_hostile());
        let (capped, selective) = (power.at_most.is_some() || power.hit_dice.is_some(), power.is_selective());
        Self { power, user, side, hostile, capped, selective: selective || power.hit_dice.is_some() }
    }

    #[inline(always)]
    pub fn holds(self, board: &Board<'_>, who: Id) -> bool {
        let status = &board[who];
        let there = match self.hostile {
            true => {
                (status.derived.side != self.side) & if self.capped { status.is_active() } else { status.is_at_large() }
            }
            false => status.derived.side == self.side && with_power(board, Some(self.user), self.power, who),
        };
        if self.selective { there && self.suits(board, who) } else { there }
    }

    fn suits(self, board: &Board<'_>, who: Id) -> bool {
        match self.power.hit_dice {
            Some(_) => outcome::ward(board, Some(self.user), self.power, who).is_none(),
            None => wards::misfit(self.power, &board.encounter[who].profile, || board.class_of(who).level()).is_none(),
        }
    }
}
