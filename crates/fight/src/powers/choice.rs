//! How a combatant left to himself chooses a power.

use affray_dice::Rolls;

use super::victims;
use crate::board::Board;
use crate::reach::{self, Catchment};
use crate::tables::places;
use crate::{Ask, Class, Declaration, Deed, Features, Id, On, Power, PowerRef, When};

/// The first of someone's powers that has a use left and would do some good, and its target.
#[inline]
pub fn deed<R: Rolls<Ask>>(board: &Board<'_>, who: Id, rolls: &mut R) -> Result<Option<(PowerRef, Id)>, R::Stop> {
    let powers = &board.encounter[who].profile.powers;
    for place in places(board.ready(who) & !board.repertoire(who).of_time(When::Attack)) {
        let power = &*powers[usize::from(place)];
        if is_worth_it(board, who, power)
            && rolls.happens(power.chance.0.into(), 100)?
            && let Some(target) = victims::choose(board, who, power, rolls)?
        {
            return Ok(Some((PowerRef::Own(place), target)));
        }
    }
    Ok(None)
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

/// Whether a power that someone chose for himself was chosen on account of one who has since been hidden or moved.
pub fn is_outdated(board: &Board<'_>, chosen: &Declaration) -> bool {
    let Some(power) = chosen.power.and_then(|power| board.encounter.power(chosen.who, power)) else { return false };
    let is_unseen = |who: Id| victims::is_unseen(board, who);
    let is_hidden = || power.on.is_hostile() && chosen.targets.iter().copied().any(is_unseen);
    is_barred(board, chosen.who, power)
        || board.encounter.ids().any(is_unseen) && (is_hidden() || !is_worth_it(board, chosen.who, power))
}

/// Whether someone has a power that he would use on an enemy, or that works on one as each round ends.
pub fn could_harm(board: &Board<'_>, who: Id) -> bool {
    let powers = places(board.ready(who) | board.repertoire(who).of_time(When::Round));
    let mut powers = powers.filter(|&it| board.is_available(who, PowerRef::Own(it)));
    powers.any(|place| {
        let power = &board.encounter[who].profile.powers[usize::from(place)];
        power.on.is_hostile() && is_worth_it(board, who, power)
    })
}

/// Left to himself, nobody throws anything while he is in melee, or burns his friends.
#[inline]
fn is_barred(board: &Board<'_>, who: Id, power: &Power) -> bool {
    board.has_ground()
        && (power.when == When::Missile && reach::is_engaged(board, who)
            || power.is_a_burst() && power.when.is_deed() && Catchment::of(board, who, power).catches_friends(board))
}

/// Whether friends have already declared enough spells like sleep to go round.
fn is_covered_by_friends(board: &Board<'_>, who: Id, power: &Power) -> bool {
    const VICTIMS_EACH: usize = 4;
    let casts_alike = |&&friend: &&Id| {
        board[friend].turn.deed == Deed::Use
            && board.declared_power(friend).is_some_and(|it| it.on == On::Enemies && it.effects() == power.effects())
    };
    let casts = board.active().side(board[who].derived.side).iter().filter(casts_alike).count();
    casts > 0 && victims::worthwhile(board, who, power).nth(VICTIMS_EACH * casts).is_none()
}

/// A harmful power is weighed against the enemies that it would affect, and a boon against them all.
#[inline]
fn is_worth_it(board: &Board<'_>, who: Id, power: &Power) -> bool {
    if is_barred(board, who, power) {
        return false;
    }
    let mut worthwhile = victims::worthwhile(board, who, power);
    if power.on == On::Enemies && board.features().any_of(Features::CAPTURE) {
        let catchment = Catchment::of(board, who, power);
        if board.encounter.ids().any(|it| victims::spares(board, power, it) && catchment.holds(board, it)) {
            return false;
        }
    }
    if power.on == On::Enemies && power.only_lays() && is_covered_by_friends(board, who, power) {
        return false;
    }
    if power.worth == 0 {
        return worthwhile.next().is_some();
    }
    let mut weight = 0;
    let enough = |enemy: Id| {
        weight += board.class_of(enemy).weight();
        weight >= u32::from(power.worth) * Class::WEIGHT_OF_A_LEVEL
    };
    if power.on.is_hostile() {
        return worthwhile.any(enough);
    }
    let (before, after) = board.active().around(board[who].derived.side);
    before.iter().chain(after).copied().filter(|&enemy| !victims::is_unseen(board, enemy)).any(enough)
        && worthwhile.next().is_some()
}
