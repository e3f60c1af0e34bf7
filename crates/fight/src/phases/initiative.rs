//! Sides that take turns: the roll for them, and moving and striking in one turn. None of it is Mahler's.

use affray_dice::{Log, Rolls, Throw};

use super::targeting::Shortlist;
use super::{declaration, movement};
use crate::board::Board;
use crate::reach::Catchment;
use crate::situation::Turns;
use crate::status::Hurt;
use crate::{Ask, Deed, Encounter, Event, Features, Gait, Happening, Id, PowerEvent, Script, Side, reach};

/// The most turns that a round can have.
#[inline(always)]
pub fn most_turns(encounter: &Encounter) -> u8 {
    encounter.book.initiative.map_or(0, |faces| encounter.sides.len().min(usize::from(faces) + 1) as u8)
}

/// The highest roll has the first turn, and equal rolls share one. A side that is out or ambushed does not roll, and is last.
#[inline]
pub fn roll<R: Rolls<Ask>>(board: &mut Board<'_>, rolls: &mut R, log: &mut impl Log<Event>) -> Result<(), R::Stop> {
    let die = Throw::of(1, board.encounter.book.initiative.unwrap_or(1).into());
    let mut faces = std::mem::take(&mut board.turns_mut().of_sides);
    faces.fill(0);
    let ask = |side| Some(Ask::Initiative { side, who: *board.active().side(side).first()? });
    let mut rollers =
        board.encounter.side_ids().filter(|&side| !board.is_ambushed(side)).filter_map(|it| Some((it, ask(it)?)));
    let all = rollers.clone();
    let rolled = (|| {
        match [rollers.next(), rollers.next(), rollers.next()] {
            [Some((only, _)), None, _] => faces[only.index()] = 1,
            [Some(one), Some(other), None] => {
                [faces[one.0.index()], faces[other.0.index()]] =
                    rolls.roll_off([one.1, other.1], die)?.map(|it| it as u8);
            }
            _ => all
                .clone()
                .try_for_each(|(side, ask)| rolls.throw(ask, die).map(|it| faces[side.index()] = it as u8))?,
        }
        Ok(())
    })();
    if rolled.is_ok() && all.clone().nth(1).is_some() {
        log.note(|| Event::Initiative { rolls: all.map(|(side, _)| (side, faces[side.index()])).collect() });
    }
    // A side's turn is the number of different faces that beat its own, counted in a set of bits.
    let shown = faces.iter().fold(0u128, |set, &face| set | 1 << face);
    faces.iter_mut().for_each(|face| *face = (shown >> *face).count_ones() as u8 - 1);
    board.turns_mut().of_sides = faces;
    rolled
}

#[inline(always)]
pub fn begin_turn<L: Log<Event>>(board: &mut Board<'_>, nth: u8, is_late: bool, log: &mut L) {
    let turns = board.turns_mut();
    (turns.is_under_way, turns.now, turns.is_late) = (true, nth, is_late);
    let strikes = |&who: &Id| board[who].turn.deed == Deed::Attack && board.strikes_now(who);
    if L::LISTENS
        && board.active().sides_present() > 1
        && board.acting().next().is_some()
        && (!is_late || board.active().all().iter().any(strikes))
    {
        log.note(|| Event::Turn { sides: board.acting().collect::<Vec<Side>>(), late: is_late });
    }
}

/// After the last turn it is everyone's again.
#[inline(always)]
pub fn end_turns(board: &mut Board<'_>) {
    let Turns { of_sides, is_under_way, now, is_late, has_moved } = board.turns_mut();
    of_sides.fill(0);
    (*is_under_way, *now, *is_late, *has_moved) = (false, 0, false, false);
}

/// A side's movement. Then whoever has no enemy to strike, and has gone no farther than his `move`, looks for one.
#[inline]
pub fn advance<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    shortlist: &mut Shortlist,
    script: &Script,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    if board.acting().next().is_none() {
        return Ok(());
    }
    if board.features().any_of(Features::POWERS) {
        mind_bursts(board, script, log);
    }
    let set_out = movement::phase(board, log);
    let covered = |board: &Board<'_>, who: Id| if set_out { board.covered(who) } else { 0 };
    board.turns_mut().has_moved |= set_out && board.encounter.ids().any(|who| covered(board, who) > 0);
    if !board.situation().turns.has_moved {
        return Ok(());
    }
    board.count_attackers();
    for nth in 0..board.tables.lore.choosing_order.len() {
        let who = board.tables.lore.choosing_order[nth];
        if !board.is_turn_of(who) || !board[who].can_act() {
            continue;
        } else if covered(board, who) > board.pace(who) {
            board.give_up_blow(who);
        } else if has_no_blow(board, who) {
            shortlist.forget();
            declaration::after_moving(board, shortlist, who, script, rolls, log)?;
        }
    }
    board.forget_loads();
    Ok(())
}

/// Movement comes before magic. So those who choose for themselves stay out of a friend's burst, and a caster whose
/// friends are already in the way keeps it.
#[inline(never)]
fn mind_bursts(board: &mut Board<'_>, script: &Script, log: &mut impl Log<Event>) {
    let is_own_choice = |board: &Board<'_>, who| declaration::told(board, script, who).is_none();
    for caster in board.encounter.ids() {
        let is_casting = board[caster].turn.deed == Deed::Use && board.is_turn_of(caster) && board[caster].can_act();
        let Some(burst) = board.declared_power(caster).filter(|it| is_casting && it.is_a_burst()) else { continue };
        if !Catchment::of(board, caster, burst).catches_friends(board) {
            for nth in 0..board.active().side(board[caster].derived.side).len() {
                let who = board.active().side(board[caster].derived.side)[nth];
                if board[who].place.gait == Gait::Runs && is_own_choice(board, who) {
                    board.set_gait(who, Gait::Sets, None);
                }
            }
        } else if is_own_choice(board, caster) && board[caster].turn.hurt == Hurt::Never {
            log.note(|| PowerEvent::event(Some(caster), burst, None, Happening::HeldBack));
            board.overturn(caster, None);
        }
    }
}

/// Whether someone means to fight, and either has no target or can no longer strike the one that he has.
fn has_no_blow(board: &Board<'_>, who: Id) -> bool {
    let (turn, gait) = (board[who].turn, board[who].place.gait);
    match turn.deed.reach() {
        _ if matches!(gait, Gait::Flees | Gait::Withdraws) || turn.listed => false,
        Some(reach) => {
            reach::blow(board, who, reach, turn.target).is_none()
                || turn.deed == Deed::Shoot && reach::is_engaged(board, who)
        }
        None => turn.deed == Deed::Wait && gait != Gait::Stays && board.idleness(who).is_none(),
    }
}
