//! Rolling for a keyed room, and bringing on those who join its fight late.

use affray_dice::{Log, Rolls, Silent};

use super::gm;
use crate::board::Board;
use crate::{Ask, Condition, Cue, Event, Fate, GmAction, Id, Intervention};

/// All that is rolled before hit points: the distance, how many there are, and who is surprised.
#[inline]
pub fn open<R: Rolls<Ask>>(board: &mut Board<'_>, rolls: &mut R, log: &mut impl Log<Event>) -> Result<(), R::Stop> {
    gm::roll_distance(board, rolls, log)?;
    if board.tables.rolls_room { roll_room(board, rolls, log) } else { Ok(()) }
}

#[inline(never)]
fn roll_room<R: Rolls<Ask>>(board: &mut Board<'_>, rolls: &mut R, log: &mut impl Log<Event>) -> Result<(), R::Stop> {
    let encounter = board.encounter;
    for &(first, ref dice) in &encounter.room.counts {
        let count = dice.total(|throw| rolls.draw(throw))?.max(0) as usize;
        log.note(|| Event::Count { first, count });
        let entry = encounter.ids().skip(first.index()).take_while(|&it| encounter[it].group == encounter[first].group);
        entry.skip(count).for_each(|who| board.leave_out(who));
    }
    board.settle(&mut Silent);
    board.dress(&mut Silent);
    for &(side, chance) in &encounter.room.surprise {
        let surprised = chance.happens(rolls)?;
        log.note(|| Event::Surprise { side, surprised });
        if surprised {
            board.surprise(side);
        }
    }
    Ok(())
}

/// Whom the trap catches, as a ruling for the caller to apply.
pub fn spring_trap<R: Rolls<Ask>>(
    board: &Board<'_>,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<Option<Intervention>, R::Stop> {
    let Some(trap) = &board.encounter.room.trap else { return Ok(None) };
    let there = || board.tables.everyone.side(trap.side).iter().copied().filter(|&who| board[who].is_at_large());
    let (mut pool, mut on) = (there().count(), Vec::new());
    let mut wanted = match &trap.catches {
        Some(dice) => dice.total(|throw| rolls.draw(throw))?.max(0) as usize,
        None => pool,
    };
    for who in there() {
        if rolls.happens(wanted, pool)? {
            wanted -= 1;
            on.extend(trap.chance.map_or(Ok(true), |it| it.happens(rolls))?.then_some(who));
        }
        pool -= 1;
    }
    log.note(|| Event::Trap { name: trap.power.name.clone(), caught: on.clone() });
    Ok((!on.is_empty()).then(|| Intervention { on, action: GmAction::Power(trap.power.clone()), label: None }))
}

#[inline(never)]
pub fn trap<R: Rolls<Ask>>(board: &mut Board<'_>, rolls: &mut R, log: &mut impl Log<Event>) -> Result<(), R::Stop> {
    spring_trap(board, rolls, log)?.iter().try_for_each(|ruling| gm::intervene(board, ruling, rolls, log))
}

/// It takes someone who is up and about, on the side of one who would answer it.
#[inline(never)]
pub fn alarm<R: Rolls<Ask>>(board: &mut Board<'_>, rolls: &mut R, log: &mut impl Log<Event>) -> Result<(), R::Stop> {
    let encounter = board.encounter;
    let delay = |board: &Board<'_>, who: Id| match encounter[who].cue {
        Some(Cue::Alarm(delay)) if board.awaits_cue(who) && board.power_state(who).due.is_none() => Some(delay),
        _ => None,
    };
    let is_up = |&it: &Id| !board.is_off_guard(it);
    let can_be_called =
        |who: Id| delay(board, who).is_some() && board.active().side(encounter[who].side).iter().any(is_up);
    let Some(side) = encounter.ids().find(|&who| can_be_called(who)).map(|who| encounter[who].side) else {
        return Ok(());
    };
    let raised = encounter.room.alarm.map_or(Ok(true), |chance| chance.happens(rolls))?;
    log.note(|| Event::Alarm { side, raised });
    for who in encounter.ids().filter(|_| raised) {
        if let Some(delay) = delay(board, who) {
            board.set_due(who, Some(delay + 1));
        }
    }
    Ok(())
}

/// Counts down afresh to someone's cue, with so many rounds played. If its time is past, he arrives now, or
/// sleeps one round more.
pub fn recue(board: &mut Board<'_>, who: Id, played: u32, log: &mut impl Log<Event>) {
    match board.encounter[who].cue {
        _ if !board.awaits_cue(who) => {}
        Some(Cue::Round(round)) if u32::from(round) > played + 1 => board.set_due(who, Some(round - 1 - played as u16)),
        Some(Cue::Alarm(_)) => board.set_due(who, None),
        Some(Cue::Round(_)) if board[who].is_standing() => board.set_due(who, Some(1)),
        None if board[who].is_standing() => board.set_due(who, None),
        _ => bring_on(board, who, log),
    }
    board.settle(log);
    board.dress(log);
}

fn bring_on(board: &mut Board<'_>, who: Id, log: &mut impl Log<Event>) {
    board.set_due(who, None);
    match board[who].fate {
        Fate::Awaited => board.arrive(who, log),
        _ => board.end_condition(who, Condition::Dozing, log),
    }
}

/// Counts the round off for those who are due, and brings on those whose time has come.
#[inline(never)]
pub fn cues(board: &mut Board<'_>, log: &mut impl Log<Event>) {
    for who in board.encounter.ids() {
        match board.power_state(who).due {
            Some(_) if !board.awaits_cue(who) => board.set_due(who, None),
            Some(rounds @ 2..) => board.set_due(who, Some(rounds - 1)),
            Some(_) => bring_on(board, who, log),
            None => {}
        }
    }
    board.settle(log);
}
