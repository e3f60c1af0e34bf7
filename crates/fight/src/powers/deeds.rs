//! Powers that are declared: breath, missiles, prayers, spells, items and manoeuvres.

use affray_dice::{Log, Rolls};

use super::outcome::Casting;
use super::victims;
use crate::board::Board;
use crate::phases::blows::listed_targets;
use crate::round::Phase;
use crate::sense;
use crate::situation::Age;
use crate::status::Hurt;
use crate::tables::places;
use crate::{
    ActiveEffect, Ask, Damage, Declaration, Deed, Event, Happening, Id, Objection, On, Origin, Power, PowerEvent,
    PowerRef, Script, When, reach,
};

/// The first target of a power that has been declared, and whether those named stand. One who is told
/// to use a power that would do no good uses it all the same, if it needs no target.
pub fn aim<R: Rolls<Ask>>(
    board: &Board<'_>,
    &Declaration { who, ref targets, .. }: &Declaration,
    which: PowerRef,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(Option<Id>, bool), R::Stop> {
    let Some(power) = board.encounter.power(who, which) else { return Ok((None, false)) };
    let named = if power.on == On::User { &[] } else { &targets[..] };
    if named.iter().take(most_named(power)).any(|&target| reach::with_power(board, Some(who), power, target)) {
        return Ok((named.first().copied(), true));
    }
    if let Some(&target) = named.first() {
        let objection = if board[target].is_in_reach() { Objection::TooFar } else { Objection::TargetGone };
        log.note(|| Event::Overruled { who, target: Some(target), objection });
    }
    let chosen = match sense::powers::aim(board, who, which, rolls)? {
        None if power.on == On::Ally && !named.is_empty() => None,
        None => victims::make_do(board, who, (which, power), rolls)?,
        chosen => chosen,
    };
    Ok((chosen, false))
}

pub fn most_named(power: &Power) -> usize {
    if power.on.is_several() { usize::MAX } else { 1 }
}

/// The manoeuvre that goes with an attack, if someone has one among his powers.
#[inline]
pub fn manoeuvre<R: Rolls<Ask>>(board: &Board<'_>, who: Id, rolls: &mut R) -> Result<Option<PowerRef>, R::Stop> {
    for place in places(board.ready(who) & board.repertoire(who).of_time(When::Attack)) {
        let power = &board.encounter[who].profile.powers[usize::from(place)];
        if power.is_for(board.class_of(who)) && rolls.happens(power.chance.0.into(), 100)? {
            return Ok(Some(PowerRef::Own(place)));
        }
    }
    Ok(None)
}

/// A manoeuvre counts from the moment that it is declared.
pub fn declare(board: &mut Board<'_>, who: Id, declared: PowerRef, log: &mut impl Log<Event>) {
    board.commit_power(who, declared);
    sense::powers::note_load(board, who, declared);
    let Some(power) = board.encounter.power(who, declared).filter(|power| power.when == When::Attack) else { return };
    let uses_left = board.spend(who, declared);
    log.note(|| PowerEvent::event(Some(who), power, None, Happening::Used { uses_left }));
    for effect in power.effects() {
        board.lay(ActiveEffect { age: Age::Passing, ..ActiveEffect::new(who, effect.clone(), Some(1)) }, log);
    }
}

/// Notes the hit points of those whose power does as much damage, since a phase is simultaneous.
pub fn open(board: &mut Board<'_>) {
    for place in 0..board.present().len() {
        let who = board.present()[place];
        if declared(board, who).is_some_and(|(_, power)| matches!(power.damage(), Some(Damage::OwnHitPoints))) {
            board.pending_mut(who).opening_hp = board[who].hp;
        }
    }
}

#[inline]
fn declared<'e>(board: &Board<'e>, who: Id) -> Option<(PowerRef, &'e Power)> {
    let declared = (board[who].turn.deed == Deed::Use).then(|| board.power_state(who).declared)??;
    Some((declared, board.encounter.power(who, declared)?))
}

/// Uses the power that someone has declared, if this is its phase.
#[inline(never)]
pub fn use_declared<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    phase: Phase,
    who: Id,
    script: &Script,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    let Some((declared, power)) =
        declared(board, who).filter(|it| Phase::of_power(it.1.when) == Some(phase) && board.is_turn_of(who))
    else {
        return Ok(());
    };
    let (turn, seized, standing) = (board[who].turn, board[who].is_held(), board[who].is_active());
    let named = if turn.listed { listed_targets(board, who, script).len().min(most_named(power)) } else { 0 };
    let nth = |board: &Board<'_>, nth: usize| listed_targets(board, who, script)[nth];
    let reaches_anyone = match named {
        0 if power.on.is_several() => {
            let catchment = reach::Catchment::of(board, who, power);
            board.encounter.ids().any(|it| catchment.holds(board, it))
        }
        0 => reach::with_power(board, Some(who), power, turn.target),
        _ => (0..named).any(|place| reach::with_power(board, Some(who), power, nth(board, place))),
    };
    board.forget_deed(who);
    let tell = |on, what| PowerEvent::event(Some(who), power, on, what);
    if !standing {
        return Ok(());
    } else if board.is_silenced(who, power) {
        log.note(|| Event::Overruled { who, target: None, objection: Objection::Silenced });
    } else if power.can_be_spoiled() && (seized || turn.gripped || turn.hurt == Hurt::Earlier) {
        let uses_left = board.spend(who, declared);
        log.note(|| tell(None, Happening::Spoiled { seized: turn.hurt != Hurt::Earlier, uses_left }));
    } else if seized {
        log.note(|| Event::Overruled { who, target: None, objection: Objection::Held });
    } else if !reaches_anyone {
        log.note(|| tell(None, Happening::Wasted));
    } else {
        let uses_left = board.spend(who, declared);
        log.note(|| {
            tell(matches!(power.on, On::Target | On::Ally).then_some(turn.target), Happening::Used { uses_left })
        });
        let mut casting = Casting::new(board, power, Some(Origin { user: who, power: declared }), rolls, log);
        return if named > 0 { casting.on_each(named, nth) } else { casting.aimed_at(turn.target) };
    }
    Ok(())
}
