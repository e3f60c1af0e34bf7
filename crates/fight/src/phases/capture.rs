//! The tactic for an enemy who is wanted alive, once no other is in reach. None of it is Mahler's.

use super::grappling::defense_value;
use super::targeting::has_someone_to_tie_him;
use crate::board::Board;
use crate::grapple::{self, Role};
use crate::reach::Approach;
use crate::{Act, Condition, Deed, Effect, Features, Id, Objection, Power, Reach};

/// More grapplers than this add too little to be worth counting.
const MOST_COUNTED: usize = 16;
/// Nobody tries for a capture that is likely to take more rounds than this.
const PATIENCE: f32 = 30.0;

/// What someone does in place of striking at the wanted.
///
/// Any blows that cannot between them kill are struck, and the rest grapple. A side with too little hope of a
/// capture fights on as usual.
pub fn deed(board: &Board<'_>, who: Id, usual: Deed, wanted: Id) -> Deed {
    if !board[wanted].is_held() && !could_kill(board, who, usual, wanted) || is_given_up(board, who, usual, wanted) {
        usual
    } else if value(board, who) > 0 {
        Deed::Hold
    } else {
        Deed::Wait
    }
}

/// Whether someone would risk killing the wanted, for want of any good chance to take him.
pub fn is_given_up(board: &Board<'_>, who: Id, deed: Deed, wanted: Id) -> bool {
    board.encounter[wanted].wanted_alive
        && deed.reach().is_some()
        && !board[wanted].is_held()
        && could_kill(board, who, deed, wanted)
        && board.load(wanted).powers <= 0.5
        && !is_worth_trying(board, who, wanted)
}

/// With the blows that his friends have declared.
fn could_kill(board: &Board<'_>, who: Id, deed: Deed, wanted: Id) -> bool {
    let friends = board.active().side(board[who].derived.side);
    let declared = friends.iter().filter(|&&id| id != who && board[id].turn.target == wanted);
    let theirs: i64 = declared.map(|&id| most_damage(board, id, board[id].turn.deed)).sum();
    theirs + most_damage(board, who, deed) >= board[wanted].hp.into()
}

/// The wanted enemy whom friends hold, if it falls to this one to tie him. A holder lets go to do it.
#[inline]
pub fn to_tie(board: &Board<'_>, who: Id) -> Option<Id> {
    if !board.features().any_of(Features::CAPTURE) || !board.any_holds() {
        return None;
    }
    let others = friends(board, who).filter(|&id| id != who && board[id].turn.deed != Deed::Tie);
    others.filter_map(|id| board[id].holding).filter(|&it| board.encounter[it].wanted_alive).find(|&wanted| {
        let is_free = |&id: &Id| id == who || !board.has_declared(id);
        let ties = || roper(board, friends(board, who).filter(is_free), wanted) == Some(who);
        board[wanted].roped_by == Some(who) || !has_someone_to_tie_him(board, wanted) && ties()
    })
}

/// Himself too, in an order that owes nothing to the file's.
fn friends<'a>(board: &'a Board<'_>, who: Id) -> impl Iterator<Item = Id> + Clone + 'a {
    let is_friend = move |&id: &Id| board.encounter[id].side == board.encounter[who].side;
    let all = board.tables.lore.choosing_order.iter().copied().filter(is_friend);
    all.filter(|&id| board[id].can_act() && !board[id].place.routed)
}

fn value(board: &Board<'_>, id: Id) -> i32 {
    let role = Role::Attacker { keeping: false, victim_surprised: false };
    grapple::value(&board.encounter[id].profile, board.class_of(id), board[id].conditions, role, board.modifiers(id))
}

/// Whether he can do this to the wanted, now or once he has closed.
fn can_get_at(board: &Board<'_>, id: Id, deed: Deed, wanted: Id) -> bool {
    matches!(Approach::of(board, id, deed).objection(board, wanted), None | Some(Objection::TooFar))
}

fn wrestles(board: &Board<'_>, id: Id, wanted: Id) -> bool {
    let tactic = board.encounter[id].tactic;
    (tactic.reach().is_some() || tactic.grapples()) && can_get_at(board, id, Deed::Hold, wanted) && value(board, id) > 0
}

/// Of those who could tie him, the one whom the hold would miss least.
fn roper(board: &Board<'_>, among: impl Iterator<Item = Id>, wanted: Id) -> Option<Id> {
    let able = among.filter(|&id| {
        let (tactic, objection) =
            (board.encounter[id].tactic, Approach::of(board, id, Deed::Tie).objection(board, wanted));
        (tactic.reach().is_some() || tactic == Deed::Tie)
            && board[id].holding.is_none_or(|it| it == wanted)
            && (objection.is_none() || objection == Some(Objection::TooFar) && !board[wanted].is_held())
    });
    able.min_by_key(|&id| (board[id].holding.is_some(), wrestles(board, id, wanted), value(board, id)))
}

/// A capture is a seizure by all, and then two rounds of a hold without the roper. It must be likely to come before
/// their patience ends, and before the wanted has taken half of their hit points.
fn is_worth_trying(board: &Board<'_>, who: Id, wanted: Id) -> bool {
    let friends = friends(board, who);
    let Some(roper) = roper(board, friends.clone(), wanted) else { return false };
    let team = friends.clone().filter(|&id| wrestles(board, id, wanted));
    let chance = |without: Option<Id>, keeping: bool| {
        let mut values = [0; MOST_COUNTED];
        let others = team.clone().filter(|&id| Some(id) != without);
        values.iter_mut().zip(others).for_each(|(place, id)| *place = value(board, id));
        values.sort_unstable_by(|a, b| b.cmp(a));
        let percent = grapple::chance(grapple::pile_on(values), defense_value(board, wanted), keeping);
        if values[0] > 0 { 0.01 * f32::from(percent) } else { 0.0 }
    };
    // Whoever he hits loses his try.
    let Some(best) = team.clone().max_by_key(|&id| value(board, id)) else { return false };
    let aim = board[wanted].derived.aim[Reach::Melee as usize] + board[best].derived.exposure;
    let foils = if board.encounter[wanted].tactic.reach().is_some() {
        0.01 * f32::from(board.tables.die.to_hit(aim))
    } else {
        0.0
    };
    let seizes = (1.0 - foils) * chance(None, false) + foils * chance(Some(best), false);
    let rounds = 1.0 / (seizes * chance(Some(roper), true).powi(2)).max(1e-3);
    let hp: f32 = friends.map(|id| board[id].hp as f32).sum();
    rounds <= PATIENCE && rounds * board.tables.lore.menace(wanted, 0) <= 0.5 * hp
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
        Act::Damage(_) | Act::Slay | Act::Drain(_) | Act::Flee | Act::Turn(_) => true,
        Act::Cure(_) | Act::Dispel | Act::Heal(_) | Act::Seize | Act::Subdue => false,
        Act::Lay(effects) => effects.iter().any(is_deadly),
    })
}
