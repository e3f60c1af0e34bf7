//! The movement phase. Those who draw off go first, then those who close, and last those who follow their own front.

use affray_dice::Log;

use crate::board::Board;
use crate::field::{RUN, place};
use crate::{Deed, Event, Fate, Footing, Gait, Id, Movement, Post, reach, sense};

/// Returns whether anyone set out, and so whether [`Board::covered`] is of this phase.
#[inline(always)]
pub fn phase(board: &mut Board<'_>, log: &mut impl Log<Event>) -> bool {
    board.dress_and_outflank(log);
    if board.tables.any_relief && !board.ranks().shape.is_a_melee {
        sense::ground::relieve_fronts(board, log);
        board.dress(log);
    }
    let may_step = |&who: &Id| board[who].place.gait == Gait::Steps && !board.ranks().is_at_the_fray(&board[who]);
    let anyone_moves =
        board.agenda().any_moving || board.ranks().shape.is_spread && board.active().all().iter().any(may_step);
    if anyone_moves {
        cover_ground(board, log);
    }
    board.halt(anyone_moves);
    anyone_moves
}

#[inline(never)]
fn cover_ground<L: Log<Event>>(board: &mut Board<'_>, log: &mut L) {
    board.set_out();
    let draws_off = |&who: &Id| matches!(board[who].place.gait, Gait::Withdraws | Gait::Flees | Gait::Chases);
    if board.active().all().iter().any(draws_off) {
        for nth in 0..board.active().all().len() {
            take_up_the_chase(board, board.active().all()[nth]);
        }
        each_mover(board, |board, who| draw_off(board, who, log));
        board.settle(log);
        // Someone was active a moment ago, so if nobody is now, they have all run.
        board.note_flight();
        board.survey();
    }
    board.keep_pace();
    // Nobody goes past half way until all have gone that far, so enemies meet there whoever moves first.
    each_mover(board, |board, who| _ = close(board, who, 2, false));
    // A front turns back last, so that one who comes from behind finds the back rank.
    if close_by_sides(board, false) {
        close_by_sides(board, true);
    }
    if board.active().all().iter().any(|&who| is_a_follower(board, who)) {
        board.survey();
        each_mover(board, follow);
    }
    if L::LISTENS {
        board.survey();
        each_mover(board, |board, who| log_move(board, who, log));
    }
    board.dress(log);
}

/// Returns whether anyone held still who would have turned back.
fn close_by_sides(board: &mut Board<'_>, may_turn: bool) -> bool {
    let (mut last_side, mut any_held) = (None, false);
    each_mover(board, |board, who| {
        if last_side.replace(board[who].derived.side) != last_side {
            board.find_spots();
        }
        any_held |= close(board, who, 1, may_turn);
    });
    any_held
}

#[inline(always)]
fn each_mover<'e>(board: &mut Board<'e>, mut step: impl FnMut(&mut Board<'e>, Id)) {
    for nth in 0..board.active().all().len() {
        let who = board.active().all()[nth];
        if is_free_to_move(board, who) {
            step(board, who);
        }
    }
}

#[inline(always)]
fn is_free_to_move(board: &Board<'_>, who: Id) -> bool {
    board.stride(who) > 0
}

/// In the back rank, behind a front that he does not pass.
#[inline(always)]
fn is_a_follower(board: &Board<'_>, who: Id) -> bool {
    board[who].place.post == Post::Back && board[who].place.footing != Footing::Abreast
}

fn run(board: &Board<'_>, who: Id) -> u16 {
    board.stride(who).saturating_mul(RUN)
}

/// Whether running would bring someone nearer to using this deed.
pub fn has_ground_to_cover(board: &Board<'_>, who: Id, deed: Deed) -> bool {
    let (place, side) = (board[who].place, board[who].derived.side);
    if !board.ranks().shape.is_spread || place.post == Post::OutOfReach || board.pace(who) == 0 {
        return false;
    }
    match is_a_follower(board, who) {
        true => board.ranks().front(side).is_some_and(|front| front < place.feet),
        false => way_to_go(board, who, if deed == Deed::Shoot { Gait::Nears } else { Gait::Runs }, None) != 0,
    }
}

/// The feet toward his own end that would bring him up to an enemy, or within range of one.
#[inline(always)]
fn way_to_go(board: &Board<'_>, who: Id, gait: Gait, toward: Option<Id>) -> i32 {
    let enemy = toward.map(|it| board[it].place.feet);
    let Some(enemy) =
        enemy.or_else(|| board.nearest_enemy(who, gait == Gait::Nears || board.tables.builds[who.index()].flies))
    else {
        return 0;
    };
    let way = -i32::from(enemy) - i32::from(board[who].place.feet);
    let stops_at = if gait == Gait::Nears { board.encounter[who].profile.missile.ranges.longest() } else { 0 };
    way.signum() * (way.abs() - i32::from(stops_at)).max(0)
}

/// A chaser keeps to his own target if that one runs, and otherwise takes one whom nobody is after.
fn take_up_the_chase(board: &mut Board<'_>, who: Id) {
    if board[who].place.gait != Gait::Chases || !board.can_move(who) {
        return;
    }
    let (before, after) = board.active().around(board[who].derived.side);
    let runs = |&it: &Id| board[it].place.gait == Gait::Flees && board.can_move(it) && board.outruns(who, it);
    let others = before.iter().chain(after).copied().filter(runs);
    match Some(board[who].turn.target).filter(runs).or_else(|| others.min_by_key(|&it| is_chased(board, it))) {
        Some(quarry) => {
            board.set_gait(who, Gait::Chases, Some(quarry));
            board.shift(who, 0, (board[who].place.footing != Footing::Aloft).then_some(Post::Round));
        }
        None if board[who].turn.deed == Deed::Wait => board.set_gait(who, Gait::Runs, Some(board[who].turn.target)),
        None => board.set_gait(who, Gait::Steps, None),
    }
}

fn is_chased(board: &Board<'_>, quarry: Id) -> bool {
    let (before, after) = board.active().around(board[quarry].derived.side);
    before.iter().chain(after).any(|&it| {
        (board[it].place.gait, board[it].turn.target) == (Gait::Chases, quarry)
            && board.can_move(it)
            && board.outruns(it, quarry)
    })
}

fn draw_off(board: &mut Board<'_>, who: Id, log: &mut impl Log<Event>) {
    let place = board[who].place;
    let away = || {
        let is_beyond = board.nearest_enemy(who, true).is_some_and(|it| i32::from(it) + i32::from(place.feet) < 0);
        if is_beyond { -1 } else { 1 }
    };
    match place.gait {
        Gait::Withdraws if place.post != Post::OutOfReach => {
            let post = (place.post == Post::Front).then_some(Post::Back);
            board.shift(who, away() * i32::from(board.stride(who) / 2), post);
        }
        Gait::Flees if is_chased(board, who) => board.shift(who, away() * i32::from(run(board, who)), None),
        Gait::Flees => {
            log.note(|| Event::Moved { who, how: Movement::GotAway, feet: run(board, who), gap: 0 });
            board.set_fate(who, Fate::Fled);
        }
        _ => {}
    }
}

/// Goes one `part` of the way, if he has that much movement left. Returns true if he holds still rather than turn back.
#[inline(always)]
fn close(board: &mut Board<'_>, who: Id, part: i32, may_turn: bool) -> bool {
    let (place, target) = (board[who].place, board[who].turn.target);
    let named = Some(target).filter(|&it| place.gait.has_an_aim() && it != who && board[it].is_in_reach());
    let most = match place.gait {
        _ if place.post == Post::OutOfReach || is_a_follower(board, who) && named.is_none() => return false,
        Gait::Runs | Gait::Nears | Gait::Chases => run(board, who),
        Gait::Steps if board.tables.builds[who.index()].closes => board.stride(who),
        _ => return false,
    };
    let mut way = way_to_go(board, who, place.gait, named);
    // Only one who is past the line can run by a nearer enemy.
    if named.is_some() && place.gait != Gait::Chases && !place.footing.is_past_the_line() {
        let nearest = way_to_go(board, who, Gait::Runs, None);
        way = if nearest.abs() < way.abs() { nearest } else { way };
    }
    if way > 0 && !may_turn && named.is_none() && place.post <= Post::Back {
        return true;
    }
    let left = i32::from(most.saturating_sub(board.covered(who)));
    board.shift(who, (way / part).clamp(-left, left), None);
    false
}

fn follow(board: &mut Board<'_>, who: Id) {
    let place = board[who].place;
    if is_a_follower(board, who)
        && matches!(place.gait, Gait::Steps | Gait::Runs | Gait::Nears)
        && let Some(front) = board.ranks().front(board[who].derived.side).filter(|&front| front < place.feet)
        && !reach::is_engaged(board, who)
    {
        let left = run(board, who).saturating_sub(board.covered(who));
        board.shift(who, -i32::from(front.abs_diff(place.feet).min(left)), None);
    }
}

fn log_move(board: &Board<'_>, who: Id, log: &mut impl Log<Event>) {
    let (place, feet) = (board[who].place, board.covered(who));
    if feet > 0 {
        log.note(|| {
            let how = match place.gait {
                Gait::Withdraws => Movement::Withdrew,
                Gait::Flees => Movement::Ran,
                _ if is_a_follower(board, who) => Movement::Followed,
                _ => Movement::Closed,
            };
            let gap = board.nearest_enemy(who, true).map_or(0, |enemy| place::gap(place.feet, enemy));
            Event::Moved { who, how, feet, gap }
        });
    }
}
