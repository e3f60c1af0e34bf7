//! Those who wait behind a front, where nothing can touch them.
//!
//! Exact odds roll their hit points only as they come within reach. So a queue costs the sum of its members'
//! states, and not the product.

use affray_dice::{Rolls, Silent};

use crate::board::Board;
use crate::phases::gm;
use crate::tables::Build;
use crate::{Ask, Combatant, Deed, Features, Fight, Footing, Id, Power};

/// Whether someone begins in a queue, and only a blow at close quarters could ever ask about his hit points.
pub fn holds(fight: &Fight<'_>, who: Id) -> bool {
    let (encounter, own) = (fight.encounter(), &fight.encounter()[who]);
    let reaches_past = |(it, build): (&Combatant, &Build)| {
        // One who weighs a power sizes up the whole fight.
        let minds = |it: &Power| it.when.is_deed() || it.on.is_hostile() && it.when.rides_on().is_none();
        let has_a_power = it.profile.powers.iter().any(|it| minds(it) || it.on.is_several());
        has_a_power || it.side != own.side && (it.tactic == Deed::Shoot || build.has_a_bow)
    };
    fight[who].place.footing == Footing::Waiting
        && !fight.features().any_of(Features::SCRIPTS | Features::ORDERS | Features::ROOM)
        && !encounter.combatants.iter().zip(&fight.board.tables.builds).any(reaches_past)
}

pub fn roll_latecomers<R: Rolls<Ask>>(board: &mut Board<'_>, rolls: &mut R) -> Result<(), R::Stop> {
    for who in board.encounter.ids() {
        let status = &board[who];
        let is_safe = status.place.footing == Footing::Waiting && !board.ranks().is_beset(status.derived.side);
        if status.is_unrolled && status.is_standing() && !is_safe {
            gm::roll_hit_points(board, who, rolls, &mut Silent)?;
        }
    }
    Ok(())
}
