//! What a manoeuvre's [`Stroke`] does. The figures are PrinceCon's, and these rulings are ours.

use affray_dice::Log;

use crate::board::Board;
use crate::powers::{victims, wards};
use crate::reach::Approach;
use crate::{ActiveEffect, Condition, Deed, Effect, Event, Happening, Id, Objection, Power, PowerEvent, Stroke, Ward};

/// Whom a blow goes on to after its target, if it is a sweep: the next enemies in the list whom its user can reach.
pub fn swept(board: &Board<'_>, who: Id, target: Id) -> [Option<Id>; Stroke::SWEPT - 1] {
    let (encounter, approach) = (board.encounter, Approach::of(board, who, Deed::Attack));
    let sweeps = board.declared_power(who).is_some_and(|power| power.stroke == Stroke::Sweep);
    let others = encounter.ids().skip(target.index() + 1).chain(encounter.ids().take(target.index()));
    let mut others = others.take_while(|_| sweeps).filter(|&it| {
        encounter[it].side != encounter[who].side
            && board[it].is_active()
            && !(encounter[it].wanted_alive || victims::is_unseen(board, it))
            && matches!(approach.objection(board, it), None | Some(Objection::Crowded))
    });
    std::array::from_fn(|_| others.next())
}

/// After a hit. It takes hold when the phase ends, and lasts through the next round.
pub fn disarm(board: &mut Board<'_>, (who, power): (Id, &Power), victim: Id, log: &mut impl Log<Event>) {
    let (profile, effect, rounds) = (&board.encounter[victim].profile, Effect::Condition(Condition::Disarmed), Some(1));
    let tell = |what| PowerEvent::event(Some(who), power, Some(victim), what);
    if !profile.armed {
        log.note(|| tell(Happening::Unaffected { ward: Ward::WrongSort }));
    } else if wards::is_immune_to(profile, &effect) {
        log.note(|| tell(Happening::Unaffected { ward: Ward::Immune(effect.name().into()) }));
    } else {
        board.lay_later(ActiveEffect::new(victim, effect.clone(), rounds));
        log.note(|| tell(Happening::Laid { effect, rolled: None, rounds, resisted: false }));
    }
}
