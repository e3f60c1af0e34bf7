//! Forming the fronts: who is abreast, who waits, and who goes round.

use affray_dice::Log;

use super::Board;
use crate::field::{HELD_BY_EACH, place};
use crate::lineup::Lineup;
use crate::{Encounter, Event, Features, Footing, Gait, Id, Movement, Post, Side, Status};

/// What follows from everyone's place. It is true from one dressing until someone falls or moves.
#[derive(Clone, Debug)]
pub struct Ranks {
    fronts: Vec<Front>,
    /// The active whom an enemy in the front can strike. It is not kept while `is_a_melee`.
    pub(super) exposed: Lineup,
    /// Each place where someone active stands, if `is_spread`.
    pub(super) spots: Vec<Spot>,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    /// Someone is at a distance from the rest, or out of reach.
    pub is_spread: bool,
    /// Everyone reaches everyone, and no fall can change that.
    pub is_a_melee: bool,
    pub(super) has_seconds: bool,
    pub has_ledges: bool,
    pub(super) past_the_line: u16,
    has_leftovers: bool,
    /// Someone has dropped out since the last dressing.
    pub(super) is_thinned: bool,
    /// Someone has come or moved.
    pub(super) is_stale: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub side: Side,
    pub feet: i16,
    pub is_out_of_reach: bool,
}

/// One side's front, as the width alone would have it.
#[derive(Clone, Copy, Debug, Default)]
struct Front {
    /// The feet and the post of those who are to fill it: the foremost, and of those the front rank.
    from: Option<(i16, Post)>,
    candidates: u16,
    members: u16,
    places: u16,
    /// Someone stands behind it.
    is_a_line: bool,
    /// The places of those who have gone round.
    round: u16,
    past_the_line: u16,
    /// It touches an enemy's.
    is_in_contact: bool,
    /// How many of the side were active when it was surveyed, or 0 if it must be surveyed again.
    strength: usize,
    is_spread: bool,
    has_ledges: bool,
}

/// The fronts of some sides, taken together.
#[derive(Clone, Copy, Default)]
struct Opposition {
    members: u32,
    without_a_line: u16,
    wall_to_wall: u16,
    /// With no room to spare for a large creature.
    tight: u16,
    /// Those who would fight, if there were room.
    waiting: u16,
}

/// What is left of a front as it is filled.
struct Room {
    width: u16,
    places: u16,
    members: u16,
}

impl Room {
    /// One who is wider than the field fits it alone.
    #[inline(always)]
    fn admits(&mut self, places: u16) -> bool {
        let places = places.min(self.width);
        let fits = self.members > 0 && places <= self.places;
        if fits {
            (self.places, self.members) = (self.places - places, self.members - 1);
        }
        fits
    }
}

impl Ranks {
    pub(super) fn new(encounter: &Encounter, everyone: &Lineup) -> Self {
        Self {
            fronts: vec![Front::default(); encounter.sides.len()],
            exposed: everyone.clone(),
            spots: Vec::with_capacity(encounter.combatants.len()),
            shape: Shape::default(),
        }
    }

    #[inline]
    pub(super) fn copy_from(&mut self, Self { fronts, exposed, spots, shape }: &Self) {
        self.fronts.copy_from_slice(fronts);
        self.exposed.reset_to(exposed);
        self.spots.clone_from(spots);
        self.shape = *shape;
    }

    /// Where a side's front stands, if it has anyone in its ranks.
    #[inline]
    pub fn front(&self, side: Side) -> Option<i16> {
        self.fronts[side.index()].from.map(|(feet, _)| feet)
    }

    /// Whether someone is at the spot where his front meets the enemy's, and so has nowhere to close to.
    #[inline(always)]
    pub fn is_at_the_fray(&self, status: &Status) -> bool {
        let front = &self.fronts[status.derived.side.index()];
        !self.shape.is_spread || front.is_in_contact && front.from.is_some_and(|(feet, _)| feet == status.place.feet)
    }

    /// Whether any enemy of this side has gone round, or flies.
    #[inline(always)]
    pub fn is_beset(&self, side: Side) -> bool {
        self.shape.past_the_line > self.fronts[side.index()].past_the_line
    }
}

impl Board<'_> {
    #[inline(always)]
    pub fn ranks(&self) -> &Ranks {
        &self.ranks
    }

    /// Fills the gaps in the fronts, if there are any.
    #[inline(always)]
    pub fn dress(&mut self, log: &mut impl Log<Event>) {
        if self.needs_dressing() {
            self.form_fronts(false, &[], log);
        }
    }

    /// The same, and those whom a line cannot hold go round it.
    #[inline(always)]
    pub fn dress_and_outflank(&mut self, log: &mut impl Log<Event>) {
        if self.needs_dressing() || self.ranks.shape.has_leftovers {
            self.form_fronts(true, &[], log);
        }
    }

    #[inline(always)]
    fn needs_dressing(&self) -> bool {
        let Shape { is_stale, is_thinned, is_a_melee, .. } = self.ranks.shape;
        self.features.any_of(Features::FIELD) && (is_stale || is_thinned && !is_a_melee)
    }

    /// Those who are `first` have first claim on a front, then those who are in it, and then the toughest.
    #[inline(never)]
    pub(super) fn form_fronts(&mut self, outflanks: bool, first: &[Id], log: &mut impl Log<Event>) {
        self.survey();
        let Shape { is_spread, has_ledges, .. } = self.ranks.shape;
        self.ranks.shape = Shape { is_spread, has_ledges, is_a_melee: !is_spread, ..Shape::default() };
        let width = self.tables.limits.places;
        let opposition = |front: &Front| Opposition {
            members: front.members.into(),
            without_a_line: (front.members > 0 && !front.is_a_line).into(),
            waiting: front.candidates - front.members,
            wall_to_wall: (front.places >= width).into(),
            tight: (front.members > 0 && front.places >= width - 1).into(),
        };
        let all = self.ranks.fronts.iter().map(opposition).fold(Opposition::default(), |all, one| Opposition {
            members: all.members + one.members,
            without_a_line: all.without_a_line + one.without_a_line,
            wall_to_wall: all.wall_to_wall + one.wall_to_wall,
            tight: all.tight + one.tight,
            waiting: all.waiting + one.waiting,
        });
        for side in self.encounter.side_ids() {
            let own = opposition(&self.ranks.fronts[side.index()]);
            let enemy = Opposition {
                members: all.members - own.members,
                without_a_line: all.without_a_line - own.without_a_line,
                wall_to_wall: all.wall_to_wall - own.wall_to_wall,
                tight: all.tight - own.tight,
                waiting: all.waiting - own.waiting,
            };
            self.form_front(side, enemy, outflanks && self.situation.turns.is_of(side), first, log);
        }
        if !self.ranks.shape.is_a_melee {
            let statuses = &self.situation.statuses[..];
            self.ranks.exposed.reset_to(&self.active);
            self.ranks.exposed.retain(|id| statuses[id.index()].place.footing < Footing::Second);
        }
    }

    #[inline(always)]
    fn form_front(&mut self, side: Side, enemy: Opposition, outflanks: bool, first: &[Id], log: &mut impl Log<Event>) {
        let is_in_contact = self.has_ground() && self.ranks.fronts[side.index()].is_in_contact;
        let mut enemies = self.encounter.side_ids().filter(|&enemy| enemy != side);
        let fray = enemies.find_map(|enemy| self.ranks.front(enemy)).map(i16::saturating_neg);
        let (limits, front) = (self.tables.limits, &mut self.ranks.fronts[side.index()]);
        let (statuses, builds, shape) = (&mut self.situation.statuses[..], &self.tables.builds, &mut self.ranks.shape);
        // The list of the active is shorter, and serves wherever the order is the file's.
        let order =
            if self.tables.marches_in_file_order[side.index()] { &self.active } else { &self.tables.marching_order };
        let (order, width) = (order.side(side), limits.places);
        let faces_a_line = enemy.members > 0 && enemy.without_a_line == 0;
        let held = match faces_a_line && is_in_contact && limits.outflanks {
            true => u16::try_from(enemy.members * u32::from(HELD_BY_EACH)).unwrap_or(u16::MAX),
            false => u16::MAX,
        };
        let mut left_over = if enemy.wall_to_wall == 0 { front.candidates.saturating_sub(held) } else { 0 };
        let is_outnumbered = 2 * self.active.side(side).len() < self.active.all().len() || enemy.waiting >= left_over;
        let mut room = Room { width, places: width, members: held };
        // Those who have gone round and are still far off take no room from those who are at the enemy's back.
        let mut behind_them = [(); 2].map(|()| Room { width, places: width, members: u16::MAX });
        let round = if faces_a_line { Footing::Rear } else { Footing::Loose };

        let mut keep = |who: Id| {
            let (status, build) = (&mut statuses[who.index()], builds[who.index()]);
            if status.place.footing == Footing::Abreast && status.is_active() {
                let is_candidate = Some((status.place.feet, status.place.post)) == front.from;
                if !(is_candidate && !build.is_aloft(status.place.post) && room.admits(build.places)) {
                    status.place.footing = Footing::Waiting;
                }
            }
        };
        if first.is_empty() {
            order.iter().for_each(|&who| keep(who));
        } else {
            let others = order.iter().filter(|who| !first.contains(who));
            first.iter().filter(|who| order.contains(who)).chain(others).for_each(|&who| keep(who));
        }

        let (mut any_waiting, mut free_behind) = (false, width.saturating_sub(front.round));
        front.past_the_line = 0;
        for &who in order {
            let (status, build) = (&mut statuses[who.index()], builds[who.index()]);
            if status.place.footing == Footing::Abreast || !status.is_active() {
                continue;
            }
            let (can_act, place) = (status.can_act() && !status.is_helpless(), &mut status.place);
            place.footing = match place.post {
                Post::OutOfReach => Footing::OutOfReach,
                Post::Round
                    if build.flies || behind_them[usize::from(Some(place.feet) == fray)].admits(build.places) =>
                {
                    round
                }
                post if build.is_aloft(post) => Footing::Aloft,
                post if Some((place.feet, post)) != front.from => Footing::Waiting,
                _ if room.admits(build.places) => {
                    if is_in_contact {
                        log.note(|| Event::Moved { who, how: Movement::SteppedUp, feet: 0, gap: 0 });
                    }
                    Footing::Abreast
                }
                _ if left_over == 0 || !build.closes || build.places.min(width) > free_behind => Footing::Waiting,
                _ if build.places > 1 && enemy.tight > 0 => Footing::Waiting,
                // One who thinks does not go round into greater numbers, or into as many who have nothing to do.
                _ if build.takes_thought && is_outnumbered => Footing::Waiting,
                _ if outflanks && can_act && matches!(place.gait, Gait::Steps | Gait::Runs) => {
                    log.note(|| Event::Moved { who, how: Movement::WentRound, feet: 0, gap: 0 });
                    (left_over, free_behind) = (left_over - 1, free_behind - build.places.min(width));
                    (place.post, place.gait, front.strength) = (Post::Round, Gait::Stays, 0);
                    round
                }
                _ => {
                    shape.has_leftovers = true;
                    Footing::Waiting
                }
            };
            any_waiting |= place.footing == Footing::Waiting;
            front.past_the_line += u16::from(place.footing.is_past_the_line());
        }
        shape.past_the_line += front.past_the_line;
        shape.is_a_melee &= !any_waiting;
        if any_waiting && self.tables.any_long {
            self.form_second_rank(side, width - room.places);
        }
    }

    /// It is no wider than the front before it.
    fn form_second_rank(&mut self, side: Side, width: u16) {
        let (mut room, front) = (Room { width, places: width, members: u16::MAX }, self.ranks.front(side));
        for &who in self.tables.marching_order.side(side) {
            let (status, build) = (&mut self.situation.statuses[who.index()], self.tables.builds[who.index()]);
            let is_at_hand = status.place.footing == Footing::Waiting && status.place.post <= Post::Back;
            let is_fit = build.long && build.closes_or_stands && status.is_active();
            if is_fit && is_at_hand && Some(status.place.feet) == front && room.admits(build.places) {
                (status.place.footing, self.ranks.shape.has_seconds) = (Footing::Second, true);
            }
        }
    }

    /// Finds the fronts and the spots, and changes nobody's footing.
    pub fn survey(&mut self) {
        // Enemies are at one spot if their feet cancel, so with three sides all must be at 0.
        let (mut shape, mut mirror, sides) = (self.ranks.shape, None, self.active.sides_present());
        (shape.is_spread, shape.has_ledges, shape.past_the_line) = (false, false, 0);
        for side in self.encounter.side_ids() {
            let members = self.active.side(side);
            if shape.is_stale || members.is_empty() || members.len() != self.ranks.fronts[side.index()].strength {
                self.ranks.fronts[side.index()] = self.front_of(side);
            }
            let Some(spot) = members.first().map(|&who| self[who].place.feet) else { continue };
            let is_apart = |other| place::gap(spot, other) > 0 || sides > 2 && spot != 0;
            let front = &self.ranks.fronts[side.index()];
            shape.is_spread |= front.is_spread | mirror.replace(spot).is_some_and(is_apart);
            (shape.has_ledges, shape.past_the_line) =
                (shape.has_ledges | front.has_ledges, shape.past_the_line + front.past_the_line);
        }
        self.ranks.shape = shape;
        for side in self.encounter.side_ids() {
            let touches = |own| {
                let mut enemies = self.encounter.side_ids().filter(|&enemy| enemy != side);
                enemies.any(|enemy| self.ranks.front(enemy).is_some_and(|feet| place::gap(own, feet) == 0))
            };
            self.ranks.fronts[side.index()].is_in_contact =
                !shape.is_spread || self.ranks.front(side).is_some_and(touches);
        }
        if shape.is_spread {
            self.find_spots();
        }
    }

    pub fn find_spots(&mut self) {
        self.ranks.shape.is_spread = true;
        self.ranks.spots.clear();
        for who in self.active.all() {
            let Status { place, derived, .. } = &self.situation.statuses[who.index()];
            let spot = Spot { side: derived.side, feet: place.feet, is_out_of_reach: place.post == Post::OutOfReach };
            if self.ranks.spots.last() != Some(&spot) {
                self.ranks.spots.push(spot);
            }
        }
    }

    #[inline(always)]
    fn front_of(&self, side: Side) -> Front {
        let (members, builds, width) = (self.active.side(side), &self.tables.builds, self.tables.limits.places);
        let mut front = Front { strength: members.len(), ..Front::default() };
        let (mut from, mut wanted, mut steady) = ((i16::MAX, Post::OutOfReach), 0u32, 0);
        let spot = members.first().map_or(0, |&who| self[who].place.feet);
        for &who in members {
            let (place, build) = (self[who].place, builds[who.index()]);
            front.is_spread |= place.feet != spot;
            if place.post > Post::Back || build.is_aloft(place.post) {
                front.round += if place.post == Post::Round && !build.flies { build.places } else { 0 };
                front.past_the_line += u16::from(place.footing.is_past_the_line());
                front.has_ledges |= place.post == Post::OutOfReach;
                continue;
            }
            steady += u16::from(!place.routed);
            if (place.feet, place.post) < from {
                (from, front.candidates, wanted) = ((place.feet, place.post), 0, 0);
            }
            let is_candidate = (place.feet, place.post) == from;
            front.candidates += u16::from(is_candidate);
            wanted += u32::from(is_candidate) * u32::from(build.places);
        }
        front.from = (front.candidates > 0).then_some(from);
        (front.members, front.places) = match u16::try_from(wanted) {
            Ok(wanted) if wanted <= width => (front.candidates, wanted),
            _ if wanted == u32::from(front.candidates) => (width, width),
            _ => self.as_many_as_fit(side, from),
        };
        (front.is_a_line, front.is_spread) = (steady > front.members, front.is_spread | front.has_ledges);
        front
    }

    /// The members and places of a front with large creatures in it. As in `form_front`, those abreast come first.
    #[cold]
    fn as_many_as_fit(&self, side: Side, from: (i16, Post)) -> (u16, u16) {
        let width = self.tables.limits.places;
        let mut room = Room { width, places: width, members: u16::MAX };
        for abreast in [true, false] {
            for &who in self.tables.marching_order.side(side) {
                let (place, build) = (self[who].place, self.tables.builds[who.index()]);
                let is_candidate =
                    self[who].is_active() && (place.feet, place.post) == from && !build.is_aloft(place.post);
                if is_candidate && (place.footing == Footing::Abreast) == abreast {
                    room.admits(build.places);
                }
            }
        }
        (u16::MAX - room.members, width - room.places)
    }
}
