//! The tactic for an enemy who is wanted alive, once no other is left to fight. None of it is Mahler's.

use super::grappling::defense_value;
use super::targeting::has_someone_to_tie_him;
use crate::board::Board;
use crate::grapple::{self, Role};
use crate::{Act, Condition, Deed, Effect, Id, Power, Reach};

/// More grapplers than this add too little to be worth counting.
const MOST_COUNTED: usize = 16;

/// What someone does in place of striking at the wanted.
///
/// The worst wrestler of the side keeps the rope ready. Any blows that cannot between them kill are
/// struck, and the rest grapple. A side with no hope of a hold fights on as usual.
pub fn deed(board: &Board<'_>, who: Id, usual: Deed, wanted: Id) -> Deed {
    let friends = board.active().side(board[who].derived.side);
    let value = |id: Id| -> i32 {
        let role = Role::Attacker { keeping: false, victim_surprised: false };
        grapple::value(
            &board.encounter[id].profile,
            board.class_of(id),
            board[id].conditions,
            role,
            board.modifiers(id),
        )
    };
    let has_hands_free = |id: &&Id| board[**id].can_act() && board[**id].holding.is_none();
    let roper = friends.iter().filter(has_hands_free).min_by_key(|&&id| (value(id), id)).copied();
    let ties = board[wanted].roped_by == Some(who) || roper == Some(who) && !has_someone_to_tie_him(board, wanted);
    if board[wanted].is_held() {
        return if ties {
            Deed::Tie
        } else if value(who) > 0 {
            Deed::Hold
        } else {
            Deed::Wait
        };
    }
    let mut team = [0; MOST_COUNTED];
    let helpers = friends.iter().filter(|&&id| Some(id) != roper).map(|&id| value(id)).filter(|&value| value > 0);
    team.iter_mut().zip(helpers).for_each(|(place, value)| *place = value);
    team.sort_unstable();
    let hopeless = grapple::chance(grapple::pile_on(team.into_iter().rev()), defense_value(board, wanted), false) == 0;
    let declared = friends.iter().filter(|&&id| id != who && board[id].turn.target == wanted);
    let at_most =
        declared.map(|&id| most_damage(board, id, board[id].turn.deed)).sum::<i64>() + most_damage(board, who, usual);
    if hopeless || at_most < board[wanted].hp.into() {
        usual
    } else if roper != Some(who) && value(who) > 0 {
        Deed::Hold
    } else {
        Deed::Wait
    }
}

/// The most that someone's attacks could do in a round.
fn most_damage(board: &Board<'_>, who: Id, deed: Deed) -> i64 {
    let Some(reach) = deed.reach() else { return 0 };
    let profile = &board.encounter[who].profile;
    let is_deadly = |reach: Reach| profile.powers.iter().any(|it| it.when.rides_on() == Some(reach) && may_kill(it));
    if is_deadly(reach) {
        return i32::MAX.into();
    }
    let doublings = [board.encounter.house_rules.critical.is_some(), board[who].conditions.has(Condition::Hasted)];
    let once: i64 = profile.arm(reach).attacks.iter().map(|dice| i64::from(dice.bounds().1.max(0))).sum();
    once << doublings.into_iter().filter(|&doubles| doubles).count()
}

/// Whether a power could cost its user a captive.
pub fn may_kill(power: &Power) -> bool {
    let is_deadly = |effect: &Effect| matches!(effect, Effect::Condition(Condition::Petrified) | Effect::Ongoing(_));
    power.does.iter().any(|act| match act {
        Act::Damage(_) | Act::Slay | Act::Drain(_) | Act::Flee => true,
        Act::Cure(_) | Act::Dispel | Act::Heal(_) | Act::Seize | Act::Subdue => false,
        Act::Lay(effects) => effects.iter().any(is_deadly),
    })
}
