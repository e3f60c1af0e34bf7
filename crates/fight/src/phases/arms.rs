//! Choosing a target for a weapon or a grapple, and what to do when the field offers none.

use affray_dice::{Log, Rolls};

use super::declaration::Decision;
use super::movement::has_ground_to_cover;
use super::targeting::{self, Shortlist};
use crate::board::Board;
use crate::powers::victims;
use crate::reach::{self, Approach};
use crate::sense::ground::Stance;
use crate::tables::places;
use crate::{Ask, Declaration, Deed, Event, Features, Gait, Id, Latitude, Objection, Post};

/// What comes of meaning to attack, shoot, grapple or move.
#[inline]
pub fn take_up<R: Rolls<Ask>>(
    board: &Board<'_>,
    shortlist: &mut Shortlist,
    meant: &Declaration,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<Decision, R::Stop> {
    let decision = match board.has_ground() {
        true => on_the_ground(board, shortlist, meant, rolls, log)?,
        false => aim(board, shortlist, meant, rolls, log)?,
    };
    match decision.target.is_none() && leaves(board, shortlist, meant) {
        true => Ok(Decision::new(Deed::Flee, None, Latitude::Deed)),
        false => Ok(decision),
    }
}

/// Whether someone leaves with his friends, since none of them can hurt the enemy.
#[inline]
pub fn leaves(board: &Board<'_>, shortlist: &mut Shortlist, meant: &Declaration) -> bool {
    meant.deed.reach().is_some()
        && thinks_for_himself(board, meant)
        && shortlist.is_hopeless(board, board[meant.who].derived.side)
}

#[inline(always)]
fn thinks_for_himself(board: &Board<'_>, meant: &Declaration) -> bool {
    meant.latitude >= Latitude::Deed && board.tables.builds[meant.who.index()].takes_thought
}

fn on_the_ground<R: Rolls<Ask>>(
    board: &Board<'_>,
    shortlist: &mut Shortlist,
    meant: &Declaration,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<Decision, R::Stop> {
    let &Declaration { who, deed, ref targets, latitude, .. } = meant;
    let (is_own, place) = (latitude >= Latitude::Deed, board[who].place);
    let named = targets.first().copied().filter(|&it| board[it].is_in_reach() && latitude == Latitude::None);
    let is_too_far = |&it: &Id| Approach::of(board, who, deed).objection(board, it) == Some(Objection::TooFar);
    let is_free =
        || place.post != Post::OutOfReach && (place.footing.is_past_the_line() || !reach::is_engaged(board, who));
    match (deed, named.filter(is_too_far)) {
        (Deed::Wait, _) if is_own && seeks_range(board, who) => return Ok(run(meant, None)),
        (Deed::Wait | Deed::Flee, _) => return Ok(Decision::new(deed, None, latitude)),
        (Deed::Close, _) => return Ok(run(meant, named)),
        (Deed::Shoot, _) if is_own && shortlist.is_engaged(board, who) => {
            return aim(board, shortlist, &instead(who, Deed::Attack), rolls, log);
        }
        (Deed::Chase, toward @ Some(_)) => return Ok(Decision { toward, ..Decision::new(deed, None, latitude) }),
        // These two never run at a target who is too far.
        (Deed::Stand | Deed::Withdraw, _) => {}
        (_, toward @ Some(_)) if is_free() => return Ok(run(meant, toward)),
        _ => {}
    }
    let aimed = aim(board, shortlist, meant, rolls, log)?;
    if aimed.target.is_some() || matches!(deed, Deed::Withdraw | Deed::Chase) {
        return Ok(aimed);
    }
    Ok(with_nobody_in_reach(board, shortlist, meant, rolls, log)?.unwrap_or(aimed))
}

/// He shoots, closes or holds his ground, if any of those is open to him.
fn with_nobody_in_reach<R: Rolls<Ask>>(
    board: &Board<'_>,
    shortlist: &mut Shortlist,
    meant: &Declaration,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<Option<Decision>, R::Stop> {
    let &Declaration { who, deed, latitude, .. } = meant;
    let is_behind = board[who].place.post == Post::Back;
    let stance = (deed != Deed::Stand && has_ground_to_cover(board, who, deed)).then(|| {
        let may_hold = deed != Deed::Shoot && thinks_for_himself(board, meant);
        if may_hold { shortlist.stance(board, board[who].derived.side) } else { Stance::Closes }
    });
    let has_a_bow =
        latitude >= Latitude::Deed && deed.with_hands() == Deed::Attack && board.tables.builds[who.index()].has_a_bow;
    if has_a_bow && (is_behind || stance != Some(Stance::Closes)) && !shortlist.is_engaged(board, who) {
        let shot = aim(board, shortlist, &instead(who, Deed::Shoot), rolls, log)?;
        if shot.target.is_some() {
            return Ok(Some(shot));
        }
    }
    Ok(stance.map(|stance| match stance == Stance::Holds || stance == Stance::Screens && is_behind {
        true => Decision::new(Deed::Stand, None, latitude),
        false => run(meant, None),
    }))
}

fn instead(who: Id, deed: Deed) -> Declaration {
    Declaration { latitude: Latitude::Deed, ..Declaration::new(who, deed, Vec::new()) }
}

fn run(meant: &Declaration, toward: Option<Id>) -> Decision {
    let gait = if meant.deed == Deed::Shoot { Gait::Nears } else { Gait::Runs };
    Decision { gait: Some(gait), toward, ..Decision::new(Deed::Close, None, meant.latitude) }
}

/// Whether one who waits only because he has no weapon must move to bring a power to bear.
fn seeks_range(board: &Board<'_>, who: Id) -> bool {
    let powers = &board.encounter[who].profile.powers;
    let mut harmful =
        places(board.ready(who)).map(|place| &*powers[usize::from(place)]).filter(|it| it.on.is_hostile()).peekable();
    board.tables.builds[who.index()].only_casts
        && harmful.peek().is_some()
        && harmful.all(|power| victims::worthwhile(board, who, power).next().is_none())
        && has_ground_to_cover(board, who, Deed::Close)
}

/// Whether someone's own choice was forced on him by the field, which the game master may since have changed.
pub fn was_forced(board: &Board<'_>, chosen: &Declaration) -> bool {
    let (who, tactic) = (chosen.who, board.encounter[chosen.who].tactic);
    chosen.deed == Deed::Flee
        || board.has_ground()
            && match chosen.deed {
                Deed::Close => true,
                Deed::Stand => tactic != Deed::Stand,
                Deed::Attack => tactic == Deed::Shoot && !reach::is_engaged(board, who),
                Deed::Shoot => reach::is_engaged(board, who),
                _ => false,
            }
}

/// Keeps a declaration's targets if they will do, and otherwise chooses one.
#[inline]
fn aim<R: Rolls<Ask>>(
    board: &Board<'_>,
    shortlist: &mut Shortlist,
    declaration: &Declaration,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<Decision, R::Stop> {
    let &Declaration { who, deed, ref targets, latitude, .. } = declaration;
    let (side, at_table) = (board.encounter[who].side, board.features().any_of(Features::ORDERS));
    // The game master's word outranks a man's own rank if it gave the deed, and his target's if it named him.
    let is_told = latitude < Latitude::Deed && board.has_ground();
    let as_told = || if is_told { Approach::of(board, who, deed).abreast() } else { Approach::of(board, who, deed) };
    let stands = |objection: &Objection| !(is_told && latitude == Latitude::None && objection.is_of_ranks());
    let mut as_named = !targets.is_empty();
    for &target in targets {
        if let Some(objection) = as_told().objection(board, target).filter(stands) {
            if latitude == Latitude::None {
                log.note(|| Event::Overruled { who, target: Some(target), objection });
            }
            as_named = false;
        }
        as_named &= !(at_table && latitude != Latitude::None && targeting::is_passed_over(board, side, deed, target));
    }
    if as_named {
        return Ok(Decision { as_named, ..Decision::new(deed, targets.first().copied(), latitude) });
    }
    if at_table && deed.reach().is_some() && targeting::only_captives_remain(board, side) {
        let needs_rope = |&it: &Id| board[it].roped_by == Some(who) || !targeting::has_someone_to_tie_him(board, it);
        let target = shortlist.choose(board, who, Deed::Tie, rolls)?.filter(needs_rope);
        return Ok(Decision::new(Deed::Tie, target, Latitude::Deed));
    }
    let target = match shortlist.choose(board, who, deed, rolls)? {
        None if latitude < Latitude::Deed => shortlist.choose_by(board, who, as_told().insisting(), rolls)?,
        chosen => chosen,
    };
    Ok(Decision::new(deed, target, latitude.max(Latitude::Target)))
}

/// Tells of a deed that the ranks forced on someone, or that the game master's word allows in spite of them.
pub fn explain(board: &Board<'_>, who: Id, decision: Decision, named: &[Id], log: &mut impl Log<Event>) {
    let (Decision { deed, target: Some(target), latitude, as_named, .. }, combatant) =
        (decision, &board.encounter[who])
    else {
        return;
    };
    if latitude < Latitude::Deed {
        let targets = if as_named { named } else { std::slice::from_ref(&target) };
        let mut objections = targets.iter().filter_map(|&it| Some((it, reach::objection(board, who, deed, it)?)));
        if let Some((target, objection)) = objections.find(|it| it.1.is_of_ranks() && board[who].holding.is_none()) {
            log.note(|| Event::Allowed { who, target, objection });
        }
    } else if (deed, combatant.tactic) == (Deed::Attack, Deed::Shoot) {
        log.note(|| Event::Engaged { who, unarmed: combatant.profile.melee.attacks.is_empty() });
    }
}
