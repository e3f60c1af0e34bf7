//! The early end of a fight in which nobody can get at anybody.

use affray_dice::{Log, Seeded, Silent};

use super::arms;
use super::targeting::Shortlist;
use crate::board::Board;
use crate::sense::powers;
use crate::{Condition, Declaration, Deed, Effect, Event, Id};

/// Stops the fight if no later round could differ from one in which nothing happens.
#[inline(never)]
pub fn check(board: &mut Board<'_>, shortlist: &mut Shortlist, log: &mut impl Log<Event>) {
    shortlist.forget();
    let is_passing = |effect: &Effect, rounds: Option<u16>| match effect {
        Effect::Condition(Condition::Confused) => true,
        Effect::Condition(_) => rounds.is_some(),
        Effect::Modifier(_) | Effect::Images(_) => false,
        Effect::Ongoing(_) => true,
    };
    let may_change = board.ending().is_some()
        || board.coming().next().is_some()
        || board.any_holds()
        || board.active().all().iter().any(|&who| would_act(board, shortlist, who))
        || board
            .situation()
            .effects
            .iter()
            .any(|it| board[it.on].is_standing() && is_passing(&it.effect, it.rounds_left))
        || board.encounter.ids().any(|who| board.rises_by(who).is_some());
    if !may_change {
        log.note(|| Event::Stalemate);
        board.stall();
    }
}

fn would_act(board: &Board<'_>, shortlist: &mut Shortlist, who: Id) -> bool {
    let by_tactic = Declaration::by_tactic(board.encounter, who);
    let usual = board.order(who).unwrap_or(&by_tactic);
    // Only whether he has a target matters, so any dice will do.
    let Ok(decision) = arms::take_up(board, shortlist, usual, &mut Seeded::new(0), &mut Silent);
    let moves = match decision.deed {
        Deed::Close | Deed::Chase => super::movement::has_ground_to_cover(board, who, usual.deed),
        deed => deed == Deed::Flee && board.pace(who) > 0,
    };
    decision.target.is_some() || moves || board[who].place.routed || powers::could_harm(board, who)
}
