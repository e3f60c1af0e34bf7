//! Whom a power can reach, and whom its area catches.

use super::Approach;
use crate::board::Board;
use crate::field::place;
use crate::powers::{outcome, victims, wards};
use crate::{Area, Deed, Fate, Footing, Id, Power, Range, Shape, Side};

/// Whether a power could be used on someone, of whatever side. With no user it is the game master's, and unless it
/// counts hit dice it also reaches the dying. His bare call for a save reaches anyone who is alive.
#[inline]
pub fn with_power(board: &Board<'_>, user: Option<Id>, power: &Power, who: Id) -> bool {
    let by_ruling = user.is_none() && power.hit_dice.is_none();
    let is_there = match board[who].fate {
        Fate::Fallen => {
            board.is_dying(who) && (by_ruling || power.healing().is_some())
                || victims::raises(board, power, who)
                || victims::finishes(board, power, who)
        }
        _ => board[who].is_in_reach() || by_ruling && !power.does_something(),
    };
    is_there && user.is_none_or(|user| is_in_range(board, user, power, who))
}

#[inline(always)]
pub fn is_in_range(board: &Board<'_>, user: Id, power: &Power, who: Id) -> bool {
    let beyond = power.area.map_or(0, |area| area.feet);
    power.range.is_none_or(|range| board.distance(user, who) <= range.feet().saturating_add(beyond))
}

/// False only for a touch on an enemy whom the ranks keep from its user.
#[inline]
fn can_touch(board: &Board<'_>, user: Id, power: &Power, who: Id) -> bool {
    !(power.range == Some(Range::Touch) && power.on.is_hostile() && board.has_ground())
        || Approach::of(board, user, Deed::Hold).of_the_field(board, who).is_none()
}

/// Those whom a power on several falls on, or is drawn from.
#[derive(Clone, Copy)]
pub struct Catchment<'a> {
    power: &'a Power,
    user: Id,
    side: Side,
    hostile: bool,
    /// A power that reaches only so many is not wasted on the helpless, unless they lie in its area.
    capped: bool,
    selective: bool,
    zone: Option<Zone>,
}

impl<'a> Catchment<'a> {
    #[inline(always)]
    pub fn of(board: &Board<'_>, user: Id, power: &'a Power) -> Self {
        let (side, hostile) = (board[user].derived.side, power.on.is_hostile());
        let (capped, selective) = (power.at_most.is_some() || power.hit_dice.is_some(), power.is_selective());
        let zone = power.area.filter(|_| board.has_ground()).map(|area| Zone::best(board, user, power, area));
        Self {
            power,
            user,
            side,
            hostile,
            capped: capped && zone.is_none(),
            selective: selective || power.hit_dice.is_some(),
            zone,
        }
    }

    #[inline(always)]
    pub fn holds(self, board: &Board<'_>, who: Id) -> bool {
        let status = &board[who];
        let there = match self.hostile {
            true => self.covers(board, who) & if self.capped { status.is_active() } else { status.is_at_large() },
            false if self.power.dispels() => {
                victims::dispelled(board, self.user, who).next().is_some()
                    && with_power(board, Some(self.user), self.power, who)
            }
            false => status.derived.side == self.side && with_power(board, Some(self.user), self.power, who),
        };
        if self.selective { there && self.suits(board, who) } else { there }
    }

    /// Whether a harmful power goes where someone is.
    #[inline(always)]
    pub fn covers(self, board: &Board<'_>, who: Id) -> bool {
        let is_enemy = board[who].derived.side != self.side;
        match self.zone {
            Some(zone) => zone.holds(board, who, is_enemy),
            None => {
                is_enemy
                    && is_in_range(board, self.user, self.power, who)
                    && can_touch(board, self.user, self.power, who)
            }
        }
    }

    pub fn catches_friends(self, board: &Board<'_>) -> bool {
        self.zone.is_some_and(|zone| zone.last_friend.is_some())
            && board.tables.everyone.side(self.side).iter().any(|&friend| self.holds(board, friend))
    }

    fn suits(self, board: &Board<'_>, who: Id) -> bool {
        match self.power.hit_dice {
            Some(_) => outcome::ward(board, Some(self.user), self.power, who).is_none(),
            None => wards::misfit(self.power, &board.encounter[who].profile, || board.class_of(who).level()).is_none(),
        }
    }
}

/// Where an area falls.
#[derive(Clone, Copy)]
struct Zone {
    area: Area,
    /// The feet of its user, and of the enemy that it is aimed at.
    from: i16,
    at: i16,
    /// The farthest from its user that it goes.
    limit: u16,
    /// An enemy there is among the back rank too.
    is_a_tangle: bool,
    /// The last that it has room for, taking the foremost first.
    last_enemy: Option<(Footing, u16)>,
    last_friend: Option<(Footing, u16)>,
}

impl Zone {
    /// It is aimed where it spares friends, if anywhere, and then where it catches most.
    #[inline(never)]
    fn best(board: &Board<'_>, user: Id, power: &Power, area: Area) -> Self {
        let (side, from) = (board[user].derived.side, board[user].place.feet);
        let range = power.range.map_or(u16::MAX, Range::feet);
        let limit = range.saturating_add(area.feet);
        let nowhere = Self { area, from, at: 0, limit, is_a_tangle: false, last_enemy: None, last_friend: None };
        let (before, after) = board.active().around(side);
        let (mut best, mut tried) = (None, None);
        for &enemy in before.iter().chain(after) {
            let (at, gap) = (board[enemy].place.feet, board.distance(user, enemy));
            if tried.replace(at) != Some(at) && gap <= if area.shape == Shape::Radius { range } else { limit } {
                let (zone, caught) = Self { at, ..nowhere }.filled(board, side);
                let merit = (zone.last_friend.is_none(), caught, u16::MAX - gap);
                best = best.filter(|&(known, _)| known >= merit).or(Some((merit, zone)));
            }
        }
        best.map_or(nowhere, |(_, zone)| zone)
    }

    /// With as many as fit, and the places that its enemies take.
    fn filled(mut self, board: &Board<'_>, side: Side) -> (Self, u32) {
        let (one_rank, mut room) = self.area.places(board.encounter.ground.field);
        let of_side = |own: bool| {
            board
                .tables
                .marching_order
                .all()
                .iter()
                .copied()
                .filter(move |&it| (board[it].derived.side == side) == own && board[it].is_at_large())
        };
        if self.area.shape == Shape::Radius {
            let is_among_them = |it: Id| board[it].place.feet == self.at && board[it].place.footing.is_past_the_line();
            self.is_a_tangle = of_side(false).any(is_among_them);
            let (last, taken) =
                fit(board, of_side(true).filter(|&it| self.is_in_the_melee(board, it)), one_rank.into());
            (self.last_friend, room) = (last, room.saturating_sub(taken).max(1));
        }
        let (last_enemy, caught) = fit(board, of_side(false).filter(|&it| self.spans(board[it].place.feet)), room);
        (Self { last_enemy, ..self }, caught)
    }

    fn holds(self, board: &Board<'_>, who: Id, is_enemy: bool) -> bool {
        let (place, last) = (board[who].place, if is_enemy { self.last_enemy } else { self.last_friend });
        Some((place.footing, board.tables.precedence[who.index()])) <= last
            && if is_enemy { self.spans(place.feet) } else { self.is_in_the_melee(board, who) }
    }

    fn spans(self, enemy: i16) -> bool {
        let [start, gap] = [self.at, enemy].map(|feet| place::gap(self.from, feet));
        match self.area.shape {
            Shape::Radius => enemy.abs_diff(self.at) <= self.area.feet,
            _ => (start..=start.saturating_add(self.area.feet).min(self.limit)).contains(&gap),
        }
    }

    fn is_in_the_melee(self, board: &Board<'_>, friend: Id) -> bool {
        let place = board[friend].place;
        place::gap(place.feet, self.at) == 0
            && (place.footing < Footing::Waiting || place.footing == Footing::Waiting && self.is_a_tangle)
    }
}

/// The last of some who fits in so many places, and the places taken. The first always fits.
fn fit(board: &Board<'_>, some: impl Iterator<Item = Id> + Clone, room: u32) -> (Option<(Footing, u16)>, u32) {
    let places = |who: Id| u32::from(board.tables.builds[who.index()].places);
    let wanted: u32 = some.clone().map(places).sum();
    if wanted <= room {
        return ((wanted > 0).then_some((Footing::OutOfReach, u16::MAX)), wanted);
    }
    let (mut last, mut taken) = (None, 0);
    for footing in Footing::ALL {
        for who in some.clone().filter(|&who| board[who].place.footing == footing) {
            if taken > 0 && taken + places(who) > room {
                return (last, taken);
            }
            (last, taken) = (Some((footing, board.tables.precedence[who.index()])), taken + places(who));
        }
    }
    (last, taken)
}
