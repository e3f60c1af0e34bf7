//! Powers that nobody declares: those of a hit, a hold, a round's end or an entrance.

use affray_dice::{Log, Rolls};

use super::outcome::Casting;
use super::victims;
use crate::board::Board;
use crate::phases::blows::{self, Blow};
use crate::tables::places;
use crate::{
    ActiveEffect, Ask, Condition, Event, Happening, Id, On, Origin, Power, PowerEvent, PowerRef, Script, When,
};

fn powers<'e>(board: &Board<'e>, who: Id, set: u32) -> impl Iterator<Item = (Origin, &'e Power)> + use<'e> {
    let powers = &board.encounter[who].profile.powers;
    places(set).map(move |place| (Origin { user: who, power: PowerRef::Own(place) }, &*powers[usize::from(place)]))
}

/// After someone's nth attack has hit a victim whom it can hurt.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn on_hit<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    Blow { attacker: who, target: victim, reach, nth, .. }: Blow<'_>,
    script: &Script,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    for (origin, power) in powers(board, who, board.repertoire(who).riders(reach)) {
        let attacks = || power.attacks.iter().map(|&number| usize::from(number).wrapping_sub(1));
        if !(power.attacks.is_empty() || attacks().any(|it| it == nth)) {
            continue;
        }
        if power.all_hit {
            let bit = |nth: usize| 1u32.checked_shl(nth as u32).unwrap_or(0);
            board.pending_mut(who).hits |= bit(nth);
            let hits = board.power_state(who).pending.hits;
            if !attacks().all(|it| hits & bit(it) != 0 && blows::target_of(board, who, it, script) == victim) {
                continue;
            }
        }
        prompted(board, (origin, power), victim, rolls, log)?;
    }
    Ok(())
}

/// After a successful roll to keep a hold.
pub fn on_hold<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    holder: Id,
    victim: Id,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    let mut own = powers(board, holder, board.repertoire(holder).of_time(When::Hold));
    own.try_for_each(|power| prompted(board, power, victim, rolls, log))
}

/// Sets a power off on the victim at hand, or on whoever else it is for.
#[inline(always)]
fn prompted<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    (origin, power): (Origin, &Power),
    victim: Id,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    if power.on != On::Target {
        return if_worthwhile(board, (origin, power), rolls, log);
    }
    if is_set_off(board, (origin, power), rolls, log)? {
        Casting::new(board, power, Some(origin), rolls, log).on_one(victim)?;
    }
    Ok(())
}

/// The powers of a round's end or an entrance. Those on their user work even while he is helpless.
#[inline(never)]
pub fn unprompted<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    who: Id,
    when: When,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    for (origin, power) in powers(board, who, board.repertoire(who).of_time(when)) {
        let status = &board[who];
        let is_alive = status.is_standing() && !status.conditions.has(Condition::Petrified);
        let is_alert = status.is_active() && (when == When::Always || !board.is_off_guard(who));
        if (is_alert || power.on == On::User && is_alive) && !power.is_lasting_stance() {
            if_worthwhile(board, (origin, power), rolls, log)?;
        }
    }
    Ok(())
}

/// The regeneration of one who is down, and will rise.
#[inline]
pub fn while_fallen<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    user: Id,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    let Some(own) = board.rises_by(user) else { return Ok(()) };
    let Some(power) = board.encounter.power(user, own) else { return Ok(()) };
    Casting::new(board, power, Some(Origin { user, power: own }), rolls, log).on_the_fallen(user)
}

/// Lays the percentages that someone always has. They need no roll, and the sums will name them.
pub fn take_stances(board: &mut Board<'_>, who: Id, log: &mut impl Log<Event>) {
    let always = powers(board, who, board.repertoire(who).of_time(When::Always));
    for (origin, power) in always.filter(|(_, power)| power.is_lasting_stance()) {
        for effect in power.effects() {
            let stance = ActiveEffect::new(who, effect.clone(), power.first_round.then_some(1));
            board.lay(ActiveEffect { origin: Some(origin), ..stance }, log);
        }
    }
}

#[inline]
fn if_worthwhile<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    (origin, power): (Origin, &Power),
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    let user = origin.user;
    let worthwhile = match power.on {
        On::User => victims::would_affect(board, user, power, user),
        _ => victims::worthwhile(board, user, power).next().is_some(),
    };
    if worthwhile && is_set_off(board, (origin, power), rolls, log)? {
        let target = if power.on == On::User {
            Some(user)
        } else {
            crate::sense::powers::aim(board, user, origin.power, rolls)?
        };
        if let Some(target) = target {
            Casting::new(board, power, Some(origin), rolls, log).aimed_at(target)?;
        }
    }
    Ok(())
}

/// Rolls whether a power is set off, and if so spends a use.
#[inline(always)]
fn is_set_off<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    (Origin { user, power: which }, power): (Origin, &Power),
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<bool, R::Stop> {
    let limited = power.uses.is_some() || power.first_round;
    if limited && !board.is_available(user, which) || !rolls.happens(power.chance.0.into(), 100)? {
        return Ok(false);
    }
    if power.uses.is_some() {
        let uses_left = board.spend(user, which);
        log.note(|| PowerEvent::event(Some(user), power, None, Happening::Used { uses_left }));
    }
    Ok(true)
}
