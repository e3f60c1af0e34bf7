//! What happens of itself, as a combatant enters the fight and as each round ends.

use affray_dice::{Log, Rolls};

use crate::board::Board;
use crate::powers::{outcome, triggers};
use crate::situation::Age;
use crate::{Ask, Effect, Event, Features, Id, When};

pub fn enter<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    who: Id,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    if board.power_state(who).entered || board.repertoire(who).of_time(When::Always) == 0 {
        return Ok(());
    }
    triggers::take_stances(board, who, log);
    triggers::unprompted(board, who, When::Always, rolls, log)
}

pub fn close_entrance(board: &mut Board<'_>, log: &mut impl Log<Event>) {
    board.settle(log);
    board.start_clocks();
    board.dress(log);
}

/// Lasting damage comes first, so that regeneration can answer it.
#[inline(always)]
pub fn turn<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    who: Id,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    if board.features().any_of(Features::DYING) && board.is_dying(who) {
        let hp_left = board.wound(who, 1, None);
        log.note(|| Event::Bled { who, hp_left, dead: !board.is_dying(who) });
    }
    for place in 0..if board.agenda().any_ongoing { board.situation().effects.len() } else { 0 } {
        let active = &board.situation().effects[place];
        if let Effect::Ongoing(ongoing) = &active.effect
            && (active.on, active.age) == (who, Age::Running)
            && board[who].fate.is_present()
        {
            let (ongoing, origin) = (ongoing.clone(), active.origin);
            outcome::ongoing(board, who, &ongoing, origin, rolls, log)?;
        }
    }
    if board.repertoire(who).of_time(When::Round) != 0 {
        triggers::unprompted(board, who, When::Round, rolls, log)?;
        triggers::while_fallen(board, who, rolls, log)?;
    }
    Ok(())
}

/// After the grappling phase, a power's hold begins at once.
#[inline]
pub fn close_late_phase(board: &mut Board<'_>, log: &mut impl Log<Event>) {
    board.settle(log);
    board.close_grips(log);
}
