//! Who can reach whom, and with what sum to hit. Every question here names both of them.
//!
//! It is asked as a deed is declared ([`Approach`]), as a blow is struck ([`blow`]), and as a power is used
//! ([`with_power`], [`Catchment`]). Only the fast paths do not ask, and tests hold them equal to it.

mod powers;

pub use powers::{Catchment, is_in_range, with_power};

use crate::board::Board;
use crate::field::{FROM_THE_REAR, place};
use crate::sum::Tally;
use crate::{Deed, Features, Footing, Gait, Id, Objection, Post, Reach, Reason, Status, to_hit};

/// All that matters about an attacker and his deed. Equal approaches reach the same targets, and so can share a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Approach {
    pub deed: Deed,
    /// He came at the enemy's back rank.
    pub is_from_behind: bool,
    /// He was told to, and so will strike even one whom he cannot hurt.
    pub insists: bool,
    feet: i16,
    footing: Footing,
    long: bool,
    flies: bool,
    range: u16,
}

impl Approach {
    #[inline]
    pub fn of(board: &Board<'_>, who: Id, deed: Deed) -> Self {
        let (place, build) = (board[who].place, board.tables.builds[who.index()]);
        let is_let_through = board.tables.limits.back_rank_strikes && place.post == Post::Back;
        Self {
            deed,
            is_from_behind: build.is_from_behind && place.post == Post::Round,
            insists: false,
            feet: place.feet,
            footing: if is_let_through { Footing::Abreast } else { place.footing },
            long: build.long && deed.with_hands() == Deed::Attack,
            flies: build.flies,
            range: if deed == Deed::Shoot { board.encounter[who].profile.missile.ranges.longest() } else { 0 },
        }
    }

    /// As though his own front were not in his way.
    pub fn abreast(self) -> Self {
        let is_behind = matches!(self.footing, Footing::Second | Footing::Waiting);
        Self { footing: if is_behind { Footing::Abreast } else { self.footing }, ..self }
    }

    pub fn insisting(self) -> Self {
        Self { insists: true, ..self }
    }

    pub fn is_behind_the_line(self) -> bool {
        self.deed.is_at_close_quarters() && self.footing == Footing::Waiting
    }

    /// Why the deed cannot be declared on this target, if that is so.
    #[inline(always)]
    pub fn objection(self, board: &Board<'_>, target: Id) -> Option<Objection> {
        let (deed, on) = (self.deed.with_hands(), &board[target]);
        if !if deed.takes_both_hands() || deed == Deed::Wait { on.is_at_large() } else { on.is_in_reach() } {
            return Some(Objection::TargetGone);
        } else if !board.features().any_of(Features::FIELD) || matches!(deed, Deed::Wait | Deed::Use) {
            return None;
        }
        let is_crowded = deed == Deed::Attack && on.derived.engaged_by >= board.tables.limits.most_attackers;
        self.of_the_field(board, target).or(is_crowded.then_some(Objection::Crowded))
    }

    #[inline(always)]
    fn of_the_field(self, board: &Board<'_>, target: Id) -> Option<Objection> {
        use Footing::*;
        let on = board[target].place;
        let is_apart = self.deed != Deed::Shoot && (self.footing == OutOfReach || on.post == Post::OutOfReach);
        if is_apart && !(self.flies || board.tables.builds[target.index()].flies) {
            return Some(Objection::OutOfReach);
        } else if place::gap(self.feet, on.feet) > self.range {
            return Some(Objection::TooFar);
        }
        match (self.footing, on.footing) {
            // A rope is for one whom friends already hold, or who lies helpless.
            _ if is_apart || !self.deed.is_at_close_quarters() => None,
            (Rear | Loose | Aloft, _) | (_, Rear | Loose | Aloft) | (Abreast, Abreast) => None,
            (Abreast, Second) | (Second, Abreast) if self.long => None,
            (Abreast, _) | (Second, Second | Waiting) => Some(Objection::BackRank),
            _ => Some(Objection::BehindTheLine),
        }
    }
}

/// All that the field has against a deed on a target, before the game master's word.
pub fn objection(board: &Board<'_>, who: Id, deed: Deed, target: Id) -> Option<Objection> {
    let shoots_in_melee = || deed == Deed::Shoot && is_engaged(board, who);
    Approach::of(board, who, deed).objection(board, target).or_else(|| shoots_in_melee().then_some(Objection::Engaged))
}

/// Whether an enemy can strike someone in melee, so that he cannot shoot. In a brawl he always can shoot.
pub fn is_engaged(board: &Board<'_>, who: Id) -> bool {
    let (before, after) = board.active().around(board[who].derived.side);
    let strikes =
        |&it: &Id| board[it].can_act() && Approach::of(board, it, Deed::Attack).of_the_field(board, who).is_none();
    board.has_ground() && before.iter().chain(after).any(strikes)
}

/// The total of [`blow_sum`] in melee, or where there is no ground. It is `None` if the target is no longer there.
/// Without `EXTRAS`, nobody is swallowed and there is no field.
#[inline(always)]
pub fn plain_blow<const EXTRAS: bool>(by: &Status, reach: Reach, on: &Status) -> Option<i32> {
    let is_there = if EXTRAS { on.is_in_reach() } else { on.fate.is_present() };
    let mut sum = by.derived.aim[reach as usize] + on.derived.exposure;
    if EXTRAS {
        of_footing(&mut sum, by, reach, on);
    }
    is_there.then_some(sum)
}

/// The total of [`blow_sum`], or `None` if the target is no longer there, or has moved out of range.
#[inline(always)]
pub fn blow(board: &Board<'_>, by: Id, reach: Reach, on: Id) -> Option<i32> {
    let mut sum = plain_blow::<true>(&board[by], reach, &board[on])?;
    of_backstab(&mut sum, board, by, reach);
    if board.has_ground() {
        let range = if reach == Reach::Melee { 0 } else { board.encounter[by].profile.missile.ranges.longest() };
        of_flight(&mut sum, board, by, reach, on);
        return (board.distance(by, on) <= range).then_some(sum);
    }
    Some(sum)
}

/// Whether a spear that was set meets one who ran at it.
#[inline(always)]
pub fn is_set_against(by: &Status, reach: Reach, on: &Status) -> bool {
    (by.place.came, reach, on.place.came) == (Gait::Sets, Reach::Melee, Gait::Runs)
}

/// The sum for a weapon's attack, term by term.
pub fn blow_sum<T: Tally>(board: &Board<'_>, by: Id, reach: Reach, on: Id) -> T {
    let mut sum = sum(board, by, (reach, board.encounter[by].profile.arm(reach).plus), on);
    of_backstab(&mut sum, board, by, reach);
    if !board.encounter.ground.is_brawl() {
        of_flight(&mut sum, board, by, reach, on);
    }
    sum
}

/// The sum for a power's shot, which neither a weapon's plus nor its range changes.
pub fn shot_sum<T: Tally>(board: &Board<'_>, by: Id, on: Id) -> T {
    let mut sum = sum(board, by, (Reach::Missile, 0), on);
    to_hit::of_cover(&mut sum, board.tables.die, if board.has_ground() { board.encounter[on].cover } else { 0 });
    sum
}

fn sum<T: Tally>(board: &Board<'_>, by: Id, (reach, plus): (Reach, i32), on: Id) -> T {
    let mut sum = T::default();
    board.aim(&mut sum, by, reach, plus);
    board.exposure(&mut sum, on);
    of_footing(&mut sum, &board[by], reach, &board[on]);
    sum
}

#[inline(always)]
fn of_footing(sum: &mut impl Tally, by: &Status, reach: Reach, on: &Status) {
    let from_the_rear = reach == Reach::Melee && by.place.footing == Footing::Rear;
    to_hit::of_footing(sum, from_the_rear, on.place.gait == Gait::Flees && by.place.gap(on.place) == 0);
}

/// A thief's bonus takes in the one that anybody has from the rear.
#[inline(always)]
fn of_backstab(sum: &mut impl Tally, board: &Board<'_>, by: Id, reach: Reach) {
    if let Some(bonus) = board.backstab(by, reach) {
        sum.add(bonus - FROM_THE_REAR * i32::from(board[by].place.footing == Footing::Rear), || Reason::Backstab);
    }
}

#[inline]
pub fn of_flight(sum: &mut impl Tally, board: &Board<'_>, by: Id, reach: Reach, on: Id) {
    if reach == Reach::Missile {
        to_hit::of_range(
            sum,
            &board.encounter.book,
            board.encounter[by].profile.missile.ranges,
            board.distance(by, on),
        );
        to_hit::of_cover(sum, board.tables.die, board.encounter[on].cover);
    }
}
