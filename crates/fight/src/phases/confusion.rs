//! What the confused make of their declarations. None of it is Mahler's.

use affray_dice::{Log, Rolls, Throw};

use crate::board::Board;
use crate::{Ask, Condition, Event, Happening, Id, PowerEvent, PowerRoll, Reach, Whim};

/// Two faces for each whim.
const DIE: Throw = Throw::of(1, 6);

/// He rolls once all have declared, so that nobody can allow for it, and a live table can pin what he meant to do.
pub fn turn<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    who: Id,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    let status = &board[who];
    if !status.conditions.has(Condition::Confused)
        || !status.can_act()
        || status.place.routed
        || board.idleness(who).is_some()
    {
        return Ok(());
    }
    let roll =
        rolls.throw(Ask::Power { by: Some(who), power: None, on: Some(who), roll: PowerRoll::Confusion }, DIE)?;
    let is_at_hand = |&it: &Id| it != who && (!board.has_ground() || board[it].place.feet == status.place.feet);
    let mut friends = board.active().side(status.derived.side).iter().copied().filter(is_at_hand);
    let friend = match friends.clone().count() {
        count @ 1.. if roll <= 2 && board.encounter[who].profile.is_armed_for(Reach::Melee) => {
            friends.nth(rolls.pick(count)?)
        }
        _ => None,
    };
    let whim = match (roll, friend) {
        (5.., _) => Whim::Acts,
        (_, Some(_)) => Whim::StrikesAFriend,
        (_, None) => Whim::Idles,
    };
    let what = Happening::Confused { roll, whim };
    log.note(|| Event::Power(PowerEvent { by: None, power: "confusion".into(), on: Some(who), what }));
    if whim != Whim::Acts {
        board.overturn(who, friend);
    }
    Ok(())
}
