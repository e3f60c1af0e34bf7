//! On whom a power would do some good.

use affray_dice::Rolls;

use super::{outcome, wards};
use crate::board::Board;
use crate::phases::capture;
use crate::situation::Age;
use crate::{
    Act, ActiveEffect, Ask, Condition, Deed, Effect, Fate, Features, Id, On, Origin, Power, PowerRef, SaveKind, reach,
    sense,
};

/// Whether it would keep someone who has fallen from rising.
pub fn finishes(board: &Board<'_>, power: &Power, who: Id) -> bool {
    let regeneration = board.rises_by(who).and_then(|own| board.encounter.power(who, own));
    let stops = |kind| regeneration.is_some_and(|it| wards::lists(&it.stopped_by, kind));
    power.damage().is_some() && power.kind().is_some_and(stops)
}

/// Whether it cures what someone was slain by.
pub fn raises(board: &Board<'_>, power: &Power, who: Id) -> bool {
    let state = board.power_state(who);
    let cures_poison = || state.poisoned && wards::lists(power.cures(), SaveKind::Poison.name());
    board[who].fate == Fate::Fallen && (cures_kind(board, power, state.slain_by) || cures_poison())
}

pub fn cures(board: &Board<'_>, power: &Power, active: &ActiveEffect) -> bool {
    power.cures().iter().any(|name| active.effect.is_called(name))
        || active.effect.kind().or(active.kind.as_deref()).is_some_and(|kind| wards::lists(power.cures(), kind))
        || cures_kind(board, power, active.origin)
}

fn cures_kind(board: &Board<'_>, power: &Power, cause: Option<Origin>) -> bool {
    let kind = cause.and_then(|cause| board.encounter.power(cause.user, cause.power)?.kind());
    kind.is_some_and(|kind| wards::lists(power.cures(), kind))
}

/// Whether magic laid it, and it works against the one who dispels. The game master's dispelling spares nothing.
pub fn dispels(board: &Board<'_>, user: Option<Id>, active: &ActiveEffect) -> bool {
    let is_magic = match active.origin {
        Some(by) => board.encounter.power(by.user, by.power).is_some_and(|it| it.magic),
        None => active.kind.as_deref() == Some(Power::MAGIC),
    };
    let is_a_friend = |user: Id| board[user].derived.side == board[active.on].derived.side;
    is_magic && user.is_none_or(|user| active.effect.is_a_boon() != is_a_friend(user))
}

/// The effects on someone that this user's dispelling would end.
pub fn dispelled<'a>(board: &'a Board<'_>, user: Id, who: Id) -> impl Iterator<Item = &'a ActiveEffect> {
    let in_force = board.situation().effects.iter().filter(move |it| it.on == who && it.age != Age::Pending);
    in_force.filter(move |it| dispels(board, Some(user), it))
}

/// The most hit points that a power's healing can leave someone with.
#[inline]
pub fn ceiling(board: &Board<'_>, power: &Power, who: Id) -> i32 {
    board[who].max_hp - if power.stopped_by.is_empty() { 0 } else { board.power_state(who).lasting_wounds }
}

/// Whether a power would change anything for someone.
#[inline(always)]
pub fn would_affect(board: &Board<'_>, user: Id, power: &Power, who: Id) -> bool {
    let (status, profile) = (&board[who], &board.encounter[who].profile);
    let lacks = |effect: &Effect| !board.bears(who, effect) && !wards::is_immune_to(profile, effect);
    let changes = |act: &Act| match act {
        Act::Damage(_) | Act::Slay | Act::Drain(_) | Act::Flee | Act::Turn(_) => true,
        Act::Cure(_) => needs_cure(board, power, who),
        Act::Dispel => dispelled(board, user, who).next().is_some() && !is_unseen(board, who),
        Act::Heal(_) => needs_healing(board, power, who),
        Act::Seize => board[user].holding.is_none(),
        Act::Subdue => false,
        Act::Lay(effects) => status.is_active() && effects.iter().any(lacks),
    };
    power.does.iter().any(changes) && outcome::ward(board, Some(user), power, who).is_none()
}

/// A deed is not spent on healing a scratch.
#[inline(always)]
fn needs_healing(board: &Board<'_>, power: &Power, who: Id) -> bool {
    let status = &board[who];
    (!power.when.is_deed() || status.hp <= status.max_hp / 2) && status.hp < ceiling(board, power, who)
}

fn needs_cure(board: &Board<'_>, power: &Power, who: Id) -> bool {
    let is_named = |condition: Condition| wards::lists(power.cures(), condition.name());
    match board[who].fate {
        Fate::Fallen => raises(board, power, who),
        _ => {
            board.situation().effects.iter().any(|active| active.on == who && cures(board, power, active))
                || board[who].conditions.0 != 0 && board[who].conditions.iter().any(is_named)
        }
    }
}

/// Those whom a power would do some good on, left to its user's choice.
#[inline]
pub fn worthwhile<'a>(board: &'a Board<'_>, user: Id, power: &'a Power) -> impl Iterator<Item = Id> + Clone + 'a {
    let side = board[user].derived.side;
    let (before, after) = match power.on {
        On::Target if board.tables.any_rising && power.when.is_deed() => board.tables.everyone.around(side),
        On::Target | On::Enemies => board.active().around(side),
        On::Allies if power.dispels() => (board.present(), &[][..]),
        On::Ally | On::Allies => (board.tables.everyone.side(side), &[][..]),
        On::User => (board.tables.everyone.only(side, user), &[][..]),
    };
    // Most friends are unhurt most of the time, and this test is far cheaper than the full one.
    let only_heals = matches!(power.does[..], [Act::Heal(_)]);
    let catchment = (power.on.is_hostile() && board.has_ground()).then(|| reach::Catchment::of(board, user, power));
    let may_affect = move |&who: &Id| {
        (!only_heals || needs_healing(board, power, who)) && catchment.is_none_or(|it| it.covers(board, who))
    };
    before.iter().chain(after).copied().filter(may_affect).filter(move |&who| {
        (!power.on.is_hostile() || board[who].is_active() || board[who].fate == Fate::Fallen)
            && would_affect(board, user, power, who)
            && !(power.on.is_hostile() && power.when.is_deed() && is_unseen(board, who))
            && !(power.on == On::Target && power.when.is_deed() && spares(board, power, who))
            && reach::with_power(board, Some(user), power, who)
            && !(power.on == On::Ally && is_tended(board, user, who))
    })
}

/// At a live table nobody picks a power on account of the hidden, for the choice would tell what they are.
/// The table's odds, whose encounter has `states`, suppose that the hidden will be shown.
#[inline]
pub fn is_unseen(board: &Board<'_>, who: Id) -> bool {
    board.features().any_of(Features::ORDERS) && board.encounter[who].hidden && board.encounter.states.is_empty()
}

/// Whether a power is kept off someone, for fear of losing a captive.
#[inline]
pub fn spares(board: &Board<'_>, power: &Power, who: Id) -> bool {
    board.features().any_of(Features::CAPTURE) && board.encounter[who].wanted_alive && capture::may_kill(power)
}

/// Whether a friend has already declared a power on someone of his own side.
fn is_tended(board: &Board<'_>, user: Id, who: Id) -> bool {
    board.active().side(board[user].derived.side).iter().any(|&friend| {
        (board[friend].turn.deed, board[friend].turn.target) == (Deed::Use, who)
            && board.declared_power(friend).is_some_and(|power| matches!(power.on, On::Ally | On::User))
    })
}

/// The target of one who is told to use a power that would do no good: any wound will do, or any enemy.
pub fn make_do<R: Rolls<Ask>>(
    board: &Board<'_>,
    user: Id,
    (which, power): (PowerRef, &Power),
    rolls: &mut R,
) -> Result<Option<Id>, R::Stop> {
    let (side, reaches) = (board[user].derived.side, |&who: &Id| reach::with_power(board, Some(user), power, who));
    if power.on.is_hostile() {
        let (before, after) = board.active().around(side);
        return sense::powers::aim_among(
            board,
            user,
            which,
            before.iter().chain(after).copied().filter(reaches),
            rolls,
        );
    }
    let hurt = board.tables.everyone.side(side).iter().copied().filter(|&who| {
        let is_hurt = power.healing().is_some() && board[who].hp < ceiling(board, power, who);
        is_hurt && reaches(&who) && outcome::ward(board, Some(user), power, who).is_none()
    });
    let untended = hurt.clone().filter(|&who| !is_tended(board, user, who));
    Ok(worst_hurt(board, untended).or_else(|| worst_hurt(board, hurt)).or(Some(user)))
}

pub fn worst_hurt(board: &Board<'_>, all: impl Iterator<Item = Id>) -> Option<Id> {
    let share = |id: Id, other: Id| i64::from(board[id].hp) * i64::from(board[other].max_hp);
    let precedence = |id: Id| board.tables.precedence[id.index()];
    all.min_by(|&a, &b| share(a, b).cmp(&share(b, a)).then_with(|| precedence(a).cmp(&precedence(b))))
}
