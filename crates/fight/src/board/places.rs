//! Putting people on the field, and moving them.

use affray_dice::Log;

use super::Board;
use crate::field::place;
use crate::{Condition, Event, Footing, Gait, Id, Place, Post, Side, Status};

impl Board<'_> {
    /// Feet a round, by his fastest means.
    #[inline]
    pub fn pace(&self, who: Id) -> u16 {
        let (profile, has) = (&self.encounter[who].profile, |condition| self[who].conditions.has(condition));
        profile.speed.max(profile.fly) << u8::from(has(Condition::Hasted)) >> u8::from(has(Condition::Slowed))
    }

    /// Whether one who is told to chase would catch another.
    pub fn outruns(&self, chaser: Id, quarry: Id) -> bool {
        let is_free = |who: Id| self.tables.builds[who.index()].flies;
        let is_apart = |who: Id| self[who].place.post == Post::OutOfReach;
        self.pace(chaser) > self.pace(quarry)
            && (is_free(chaser) || !(is_free(quarry) || is_apart(quarry) || is_apart(chaser)))
    }

    /// The feet between any two.
    #[inline]
    pub fn distance(&self, one: Id, other: Id) -> u16 {
        let (one, other) = (&self[one], &self[other]);
        if one.derived.side == other.derived.side {
            one.place.feet.abs_diff(other.place.feet)
        } else {
            one.place.gap(other.place)
        }
    }

    /// The feet of the nearest active enemy, as of the last survey.
    #[inline]
    pub fn nearest_enemy(&self, who: Id, even_out_of_reach: bool) -> Option<i16> {
        let (side, feet) = (self[who].derived.side, self[who].place.feet);
        if !self.ranks.shape.is_spread {
            return (self.active.sides_present() > 1).then_some(feet.saturating_neg());
        }
        let spots = self.ranks.spots.iter().filter(|it| it.side != side && (even_out_of_reach || !it.is_out_of_reach));
        spots.map(|spot| spot.feet).min_by_key(|&enemy| place::gap(feet, enemy))
    }

    /// Where the foremost of some stand. Those in the ranks count before any who have left them.
    fn foremost(&self, among: impl Fn(Id) -> bool) -> Option<i16> {
        let places = self.active.all().iter().filter(|&&id| among(id)).map(|&id| self[id].place);
        places.map(|place| (place.post == Post::Round, place.post == Post::OutOfReach, place.feet)).min().map(|it| it.2)
    }

    /// The feet from a side's front to the enemy's.
    pub fn gap(&self, side: Side) -> u16 {
        let front = |own: bool| self.foremost(|id| (self[id].derived.side == side) == own);
        front(true).zip(front(false)).map_or(0, |(own, enemy)| place::gap(own, enemy))
    }

    /// The feet from someone to the enemy's front, if there is one.
    pub fn gap_of(&self, who: Id) -> Option<u16> {
        let front = self.foremost(|id| self[id].derived.side != self[who].derived.side);
        front.map(|front| place::gap(self[who].place.feet, front))
    }

    /// Sets everyone down as the fight begins, with the fronts so far apart.
    pub fn deploy(&mut self, distance: u16) {
        for who in self.encounter.ids() {
            let (combatant, post) = (&self.encounter[who], self.tables.posts[who.index()]);
            let enemy_front = if combatant.side == Side(0) { distance / 2 } else { distance.div_ceil(2) };
            let feet = feet_from(enemy_front as i16, post, combatant.distance.unwrap_or(distance));
            self.status_mut(who).place = Place { feet, post, ..Place::default() };
        }
        self.ranks.shape.is_stale = true;
    }

    /// Sets down one who joins a fight under way, among those who were there before `first_new`.
    pub(super) fn deploy_newcomer(&mut self, who: Id, first_new: Id) {
        let (post, distance) = (self.tables.posts[who.index()], self.encounter[who].distance);
        let (feet, _) = self.destination(who, post, distance, |id| id < first_new);
        self.status_mut(who).place = Place { feet, post, footing: Footing::Waiting, ..Place::default() };
    }

    /// The game master's move.
    pub fn put(&mut self, moved: &[Id], post: Option<Post>, distance: Option<u16>, log: &mut impl Log<Event>) {
        for &who in moved {
            let old = self[who].place;
            let post = post.unwrap_or(old.post);
            let stays = post != Post::Front && (old.post != Post::Round || post == Post::Round);
            let (feet, gap) =
                self.destination(who, post, distance.or(self.gap_of(who).filter(|_| stays)), |id| !moved.contains(&id));
            let footing = if post == Post::Front { Footing::Abreast } else { Footing::Waiting };
            self.status_mut(who).place = Place { feet, post, footing, ..Place::default() };
            log.note(|| Event::Placed { who, post, gap });
        }
        self.ranks.shape.is_stale = true;
        self.form_fronts(false, moved, log);
    }

    /// Someone's feet, and his gap from the enemy's front. With no `distance` he is level with his own front.
    fn destination(&self, who: Id, post: Post, distance: Option<u16>, counts: impl Fn(Id) -> bool) -> (i16, u16) {
        let is_friend = |id: Id| self[id].derived.side == self[who].derived.side;
        let enemy = self.foremost(|id| counts(id) && !is_friend(id));
        let enemy = enemy.or_else(|| self.foremost(|id| !is_friend(id))).unwrap_or(0);
        let own = || self.foremost(|id| counts(id) && is_friend(id)).unwrap_or(self[who].place.feet);
        let gap = distance.unwrap_or_else(|| place::gap(own(), enemy));
        (feet_from(enemy, post, gap), gap)
    }

    /// Notes what someone will do in the movement phase, and after whom.
    #[inline]
    pub fn set_gait(&mut self, who: Id, gait: Gait, toward: Option<Id>) {
        let status = self.status_mut(who);
        status.place.gait = gait;
        if gait.has_an_aim() {
            status.turn.target = toward.unwrap_or(who);
        }
        self.agenda.any_moving |= gait.covers_ground();
    }

    /// One in the front and one behind it take each other's places.
    pub fn change_places(&mut self, front: Id, behind: Id) {
        self.status_mut(front).place.footing = Footing::Waiting;
        self.status_mut(behind).place.footing = Footing::Abreast;
        self.ranks.shape.is_stale = true;
    }

    pub fn rout(&mut self, who: Id) {
        self.status_mut(who).place.routed = true;
        self.ranks.shape.is_stale = true;
        self.derive_habit(who);
    }

    /// Moves someone so many feet toward his own side's end, and perhaps to another post.
    #[inline]
    pub fn shift(&mut self, who: Id, feet: i32, post: Option<Post>) {
        let place = &mut self.status_mut(who).place;
        place.feet = (i32::from(place.feet) + feet).clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16;
        place.post = post.unwrap_or(place.post);
    }

    /// Whether someone can move in this round, though it may not be his turn.
    #[inline(always)]
    pub fn can_move(&self, who: Id) -> bool {
        self[who].can_act() && self.idleness(who).is_none() && self.pace(who) > 0
    }

    /// Notes where everyone is as the moving begins, and who is free to move now.
    pub fn set_out(&mut self) {
        self.ranks.shape.is_stale = true;
        for who in self.encounter.ids() {
            let stride = if self.can_move(who) && self.is_turn_of(who) { self.pace(who) } else { 0 };
            let cold = &mut self.cold[who.index()];
            (cold.set_out_from, cold.stride) = (self.situation.statuses[who.index()].place.feet, stride);
        }
    }

    /// Those who run from a front at nobody in particular go at the pace of the slowest, so that it arrives whole.
    pub fn keep_pace(&mut self) {
        for side in self.encounter.side_ids() {
            let (front, statuses) = (self.ranks.front(side), &self.situation.statuses);
            let runners = self.active.side(side).iter().filter(|&&who| {
                let Status { place, turn, .. } = &statuses[who.index()];
                (place.gait, place.post, Some(place.feet), turn.target) == (Gait::Runs, Post::Front, front, who)
                    && place.footing != Footing::Aloft
            });
            let strides = runners.clone().map(|who| self.cold[who.index()].stride);
            let Some(slowest) = strides.filter(|&stride| stride > 0).min() else { continue };
            for who in runners {
                let stride = &mut self.cold[who.index()].stride;
                *stride = slowest.min(*stride);
            }
        }
    }

    /// His pace in this phase.
    #[inline(always)]
    pub fn stride(&self, who: Id) -> u16 {
        self.cold[who.index()].stride
    }

    /// The feet that someone has moved since then.
    #[inline]
    pub fn covered(&self, who: Id) -> u16 {
        self[who].place.feet.abs_diff(self.cold[who.index()].set_out_from)
    }

    /// Ends the movement phase, and remembers of it only who ran, and who had a spear set against them.
    #[inline(always)]
    pub fn halt(&mut self, anyone_moved: bool) {
        if self.tables.minds_runs {
            self.note_runners(anyone_moved);
        }
        if !self.takes_turns() {
            self.forget_gaits();
        }
    }

    /// A run counts until its runner's next turn, and a set spear until the enemy's.
    fn note_runners(&mut self, anyone_moved: bool) {
        let ran = |board: &Self, who: Id| anyone_moved && board[who].place.gait.has_an_aim() && board.covered(who) > 0;
        let any_ran = anyone_moved && self.encounter.ids().any(|who| ran(self, who));
        let is_alone = self.takes_turns() && !self.is_a_tie();
        for who in self.encounter.ids() {
            let Place { gait, came, .. } = self[who].place;
            self.status_mut(who).place.came = match (gait, came) {
                _ if ran(self, who) => Gait::Runs,
                (Gait::Sets, _) if any_ran && self.encounter[who].profile.melee.sets => Gait::Sets,
                (_, Gait::Runs) if !self.is_turn_of(who) => came,
                (_, Gait::Sets) if is_alone && self.is_turn_of(who) => came,
                _ => Gait::Steps,
            };
        }
    }
}

/// One who has gone round is on the far side of the enemy's front.
fn feet_from(enemy_front: i16, post: Post, gap: u16) -> i16 {
    let gap = i16::try_from(gap).unwrap_or(i16::MAX);
    if post == Post::Round { -gap } else { gap }.saturating_sub(enemy_front)
}
