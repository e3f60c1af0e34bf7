//! The declaration phase: what each combatant will do, by script, standing order or tactic.

use affray_dice::{Log, Rolls};

use super::targeting::{self, Shortlist};
use super::{arms, capture, movement};
use crate::board::Board;
use crate::powers::deeds;
use crate::reach::{self, Approach};
use crate::sense::{self, reasons};
use crate::{
    Ask, Declaration, Deed, Event, Features, Gait, Id, Latitude, Objection, On, PowerRef, Release, Script, Status,
    Stroke, When,
};

/// What someone has settled on.
#[derive(Clone, Copy)]
pub struct Decision {
    pub deed: Deed,
    pub target: Option<Id>,
    /// The declaration's own targets stand.
    pub as_named: bool,
    pub power: Option<PowerRef>,
    pub latitude: Latitude,
    /// In place of the deed's usual one.
    pub gait: Option<Gait>,
    /// Whom he runs at, if not the nearest.
    pub toward: Option<Id>,
}

impl Decision {
    #[inline(always)]
    pub fn new(deed: Deed, target: Option<Id>, latitude: Latitude) -> Self {
        Self { deed, target, as_named: false, power: None, latitude, gait: None, toward: None }
    }
}

pub fn by_script<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    shortlist: &mut Shortlist,
    declaration: &Declaration,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    // One who found no target in a preview looks again once the others have theirs, so that he takes nobody's.
    let Declaration { who, deed, latitude, ref targets, .. } = *declaration;
    if latitude == Latitude::Deed && deed.moves() && targets.is_empty() && board.ready(who) == 0 {
        return Ok(());
    }
    shortlist.forget();
    follow(board, shortlist, declaration, rolls, log)?;
    board.note_ordered(declaration.who);
    Ok(())
}

/// What [`unscripted`] comes to in a fight with only [`Features::PLAIN`].
#[inline(always)]
pub fn by_tactic<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    shortlist: &mut Shortlist,
    who: Id,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    if board[who].can_act() && !board[who].turn.ordered {
        let (deed, target) = usual_deed(board, shortlist, who, board.encounter[who].tactic, rolls)?;
        board.commit(who, deed, target, log);
    }
    Ok(())
}

/// A holder keeps the hold, and anyone else chooses a target.
#[inline(always)]
fn usual_deed<R: Rolls<Ask>>(
    board: &Board<'_>,
    shortlist: &mut Shortlist,
    who: Id,
    deed: Deed,
    rolls: &mut R,
) -> Result<(Deed, Option<Id>), R::Stop> {
    Ok(match board[who].holding {
        Some(victim) => (if deed == Deed::Crush { Deed::Crush } else { Deed::Hold }, Some(victim)),
        None => (deed, shortlist.choose(board, who, deed, rolls)?),
    })
}

/// Declares by standing order or tactic, unless that has been done. An order keeps what is chosen.
#[inline(never)]
pub fn unscripted<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    shortlist: &mut Shortlist,
    who: Id,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    if board.has_declared(who) {
        return Ok(());
    }
    if !board.features().any_of(Features::ORDERS) {
        if board[who].can_act() {
            let decision = decide_alone(board, shortlist, &Declaration::by_tactic(board.encounter, who), rolls, log)?;
            commit(board, who, decision, &[], log);
        }
        return Ok(());
    }
    board.note_ordered(who);
    let followed = board.with_order(who, |board, order| {
        let Some(Decision { deed, target, as_named, power, latitude, .. }) =
            follow(board, shortlist, order, rolls, log)?
        else {
            return Ok(());
        };
        // One who closes on the way to doing as he was told keeps his order.
        if target.is_none() && !(deed.moves() && latitude >= Latitude::Deed) {
            return Ok(());
        }
        if !as_named {
            order.targets.clear();
            // A power on several is aimed at its user, but to name him would make him its victim.
            let on = power.and_then(|power| board.encounter.power(who, power)).map(|power| power.on);
            order.targets.extend(target.filter(|_| deed != Deed::Use || matches!(on, Some(On::Target | On::Ally))));
        }
        (order.deed, order.power, order.latitude) = (deed, power, latitude);
        Ok(())
    });
    followed.unwrap_or(Ok(()))
}

/// Those who have a foe, and nothing else to think about, declare first, so that the others can allow for them.
#[inline(never)]
pub fn keep_foes<R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    shortlist: &mut Shortlist,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    for nth in 0..board.tables.lore.choosing_order.len() {
        let who = board.tables.lore.choosing_order[nth];
        let status = &board[who];
        if status.foe.get().is_none()
            | (status.derived.habit != Deed::Attack)
            | status.turn.ordered
            | !status.is_standing()
        {
            continue;
        }
        let Some((foe, share)) = targeting::kept_foe(board, who, Approach::of(board, who, Deed::Attack)) else {
            continue;
        };
        if board.order(who).is_some_and(|order| order.latitude != Latitude::Reconsider) {
            continue;
        } else if L::LISTENS || board.features().any_of(Features::ORDERS | Features::CAPTURE) {
            unscripted(board, shortlist, who, rolls, log)?;
        } else {
            board.keep_foe(who, foe, share);
        }
    }
    shortlist.forget();
    Ok(())
}

/// Takes a declaration as far as it can stand. If its target will not do, another is chosen as usual.
fn follow<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    shortlist: &mut Shortlist,
    declaration: &Declaration,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<Option<Decision>, R::Stop> {
    let (who, own) = (declaration.who, declaration.latitude == Latitude::Reconsider);
    if let Some(objection) = disability(&board[who]) {
        if declaration.deed != Deed::Wait && !own {
            log.note(|| Event::Overruled { who, target: None, objection });
        }
        return Ok(None);
    }
    let (has_chosen, by_tactic) =
        (declaration.latitude == Latitude::Deed, || Declaration::by_tactic(board.encounter, who));
    let is_outdated = |it| sense::powers::is_outdated(board, who, it, &declaration.targets);
    let thinks_again = has_chosen && declaration.deed == Deed::Use && declaration.power.is_some_and(is_outdated);
    let decision = if own || board[who].place.routed || thinks_again {
        decide_alone(board, shortlist, &by_tactic(), rolls, log)?
    } else if has_chosen && arms::was_forced(board, declaration) {
        Decision { latitude: Latitude::Deed, ..arms::take_up(board, shortlist, &by_tactic(), rolls, log)? }
    } else {
        decide_as_told(board, shortlist, declaration, rolls, log)?
    };
    if board[who].place.routed && declaration.latitude == Latitude::None && declaration.deed != Deed::Flee {
        log.note(|| Event::Overruled { who, target: None, objection: Objection::Routed });
    }
    commit(board, who, decision, &declaration.targets, log);
    if decision.as_named {
        // The next chooser's list may hold someone whom this one has just crowded.
        shortlist.forget();
    }
    Ok(Some(decision))
}

/// The game master's word, if it gave someone his deed for this round.
pub fn told<'a>(board: &'a Board<'_>, script: &'a Script, who: Id) -> Option<&'a Declaration> {
    script.declaration_of(who).or(board.order(who)).filter(|it| it.latitude < Latitude::Deed)
}

/// Where one may move and strike in the same turn, he takes up his weapon against whoever is now in reach.
pub fn after_moving<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    shortlist: &mut Shortlist,
    who: Id,
    script: &Script,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    let by_tactic = Declaration::by_tactic(board.encounter, who);
    let mut meant = told(board, script, who).unwrap_or(&by_tactic).clone();
    if meant.deed == Deed::Close {
        meant.deed = if by_tactic.deed.is_at_close_quarters() { by_tactic.deed } else { Deed::Attack };
    }
    let is_told = meant.latitude < Latitude::Deed;
    if meant.deed.reach().is_none() && !meant.deed.grapples() || is_told && board[who].turn.deed == Deed::Shoot {
        return Ok(());
    }
    // He strikes the one whom he was told to if he can, and otherwise anyone.
    meant.targets.truncate(1);
    meant.latitude = meant.latitude.max(Latitude::Target);
    board.give_up_blow(who);
    let aimed = arms::take_up(board, shortlist, &meant, rolls, log)?;
    if aimed.target.is_none_or(|target| board.encounter[target].wanted_alive && !is_told) {
        return Ok(());
    }
    let power = match aimed.deed.with_hands() {
        Deed::Attack if board.declared_power(who).is_some() => None,
        Deed::Attack if is_told => meant.power.filter(|&it| power_objection(board, who, it).is_none()),
        Deed::Attack => deeds::manoeuvre(board, who, rolls)?,
        _ => None,
    };
    let power = power.filter(|&it| board.encounter.power(who, it).is_some_and(|it| it.stroke != Stroke::None));
    commit(board, who, Decision { power, gait: Some(Gait::Steps), ..aimed }, &meant.targets, log);
    Ok(())
}

/// Why someone can declare nothing, if that is so.
pub fn disability(status: &Status) -> Option<Objection> {
    (!status.can_act()).then(|| match status.is_standing() {
        true if status.is_held() => Objection::Held,
        true => Objection::Helpless,
        false => Objection::OutOfTheFight,
    })
}

pub fn power_objection(board: &Board<'_>, who: Id, power: PowerRef) -> Option<Objection> {
    match board.encounter.power(who, power) {
        Some(it) if !it.is_for(board.class_of(who)) => Some(Objection::Untrained),
        Some(it) if board.is_silenced(who, it) => Some(Objection::Silenced),
        Some(it) if it.when.is_deed() || it.when == When::Attack => {
            (!board.is_available(who, power)).then_some(Objection::Spent)
        }
        _ => Some(Objection::NoSuchPower),
    }
}

/// A power that is worth more than his weapon, or else the usual deed. A holder only holds.
#[inline(always)]
fn decide_alone<R: Rolls<Ask>>(
    board: &Board<'_>,
    shortlist: &mut Shortlist,
    usual: &Declaration,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<Decision, R::Stop> {
    let who = usual.who;
    let own = |deed, target, power| Decision { power, ..Decision::new(deed, target, Latitude::Deed) };
    if board[who].place.routed {
        return Ok(own(Deed::Flee, None, None));
    }
    if let Some(wanted) = capture::to_tie(board, who).filter(|_| board.idleness(who).is_none()) {
        return Ok(own(Deed::Tie, Some(wanted), None));
    }
    if board[who].holding.is_some() || board.features().are_among(Features::PLAIN) {
        let (deed, target) = usual_deed(board, shortlist, who, usual.deed, rolls)?;
        return Ok(own(deed, target, None));
    }
    if is_idle(board, who, log) {
        return Ok(Decision { gait: Some(Gait::Stays), ..own(Deed::Wait, None, None) });
    }
    if board.ready(who) != 0
        && !arms::leaves(board, shortlist, usual)
        && let Some((power, target)) = sense::powers::choose(board, who, rolls)?
    {
        return Ok(own(Deed::Use, Some(target), Some(power)));
    }
    let aimed = arms::take_up(board, shortlist, usual, rolls, log)?;
    let tactic = if aimed.deed.reach().is_some() { aimed.deed } else { board.encounter[who].tactic };
    if let Some(wanted) = aimed.target.filter(|&it| board.encounter[it].wanted_alive && tactic.reach().is_some()) {
        let deed = capture::deed(board, who, tactic, wanted);
        let in_reach = deed != Deed::Wait && Approach::of(board, who, deed).objection(board, wanted).is_none();
        return Ok(own(deed, in_reach.then_some(wanted), None));
    }
    let attacks = aimed.deed.with_hands() == Deed::Attack && aimed.target.is_some();
    let power = if attacks { deeds::manoeuvre(board, who, rolls)? } else { None };
    Ok(dodge(board, who, own(aimed.deed, None, power)).unwrap_or(Decision { power, latitude: Latitude::Deed, ..aimed }))
}

/// The same, if its manoeuvre takes the place of the attack. That needs no target, and he does not go looking for one.
#[inline]
fn dodge(board: &Board<'_>, who: Id, meant: Decision) -> Option<Decision> {
    let gait = if meant.deed == Deed::Withdraw { Gait::Withdraws } else { Gait::Stays };
    let strikes_not = board.encounter.power(who, meant.power?)?.stroke == Stroke::None;
    strikes_not.then_some(Decision { gait: Some(gait), ..meant })
}

fn decide_as_told<R: Rolls<Ask>>(
    board: &Board<'_>,
    shortlist: &mut Shortlist,
    told: &Declaration,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<Decision, R::Stop> {
    let &Declaration { who, deed, ref targets, mut power, latitude } = told;
    let plain = |deed, target| Decision::new(deed, target, latitude);
    if let Some(victim) = board[who].holding.filter(|_| deed.grapples()) {
        if targets.iter().any(|&target| target != victim) {
            log.note(|| Event::Overruled { who, target: Some(victim), objection: Objection::HasVictim });
        }
        return Ok(plain(deed, Some(victim)));
    }
    if is_idle(board, who, log) {
        return Ok(Decision { gait: Some(Gait::Stays), ..plain(Deed::Wait, None) });
    }
    let when = power.and_then(|power| board.encounter.power(who, power)).map(|power| power.when);
    let suits = if deed == Deed::Use {
        when.is_some_and(When::is_deed)
    } else {
        power.is_none() || deed.with_hands() == Deed::Attack && when == Some(When::Attack)
    };
    let objection =
        if suits { power.and_then(|it| power_objection(board, who, it)) } else { Some(Objection::NoSuchPower) };
    if let Some(objection) = objection {
        log.note(|| Event::Overruled { who, target: None, objection });
        if deed == Deed::Use {
            return decide_alone(board, shortlist, &Declaration::by_tactic(board.encounter, who), rolls, log);
        }
        power = None;
    }
    if let Some(power) = power.filter(|_| deed == Deed::Use) {
        let (target, as_named) = deeds::aim(board, told, power, rolls, log)?;
        return Ok(Decision { as_named, power: Some(power), ..plain(deed, target) });
    }
    if let Some(dodge) = dodge(board, who, Decision { power, ..plain(deed, None) }) {
        return Ok(dodge);
    }
    if !board.has_ground() && Approach::of(board, who, deed).is_behind_the_line() {
        log.note(|| Event::Overruled { who, target: None, objection: Objection::BehindTheLine });
        return Ok(plain(Deed::Wait, None));
    }
    let aimed = arms::take_up(board, shortlist, told, rolls, log)?;
    Ok(Decision { power: power.filter(|_| aimed.deed.with_hands() == Deed::Attack), ..aimed })
}

#[inline]
fn is_idle(board: &Board<'_>, who: Id, log: &mut impl Log<Event>) -> bool {
    board.idleness(who).inspect(|&why| log.note(|| Event::Idle { who, why })).is_some()
}

#[inline(always)]
fn commit<L: Log<Event>>(board: &mut Board<'_>, who: Id, decision: Decision, named: &[Id], log: &mut L) {
    let Decision { deed, target, as_named, power, latitude, gait, toward } = decision;
    if L::LISTENS && latitude >= Latitude::Target && board[who].holding.is_none() {
        let all = reasons::of(board, who, deed, target).into_iter();
        // Of a deed that he was told to do, only the target is his own choice.
        for why in all.take(if latitude == Latitude::Target {
            usize::from(deed.reach().is_some() && target.is_some())
        } else {
            usize::MAX
        }) {
            log.note(|| Event::Chose { who, deed, target, why });
        }
    }
    if L::LISTENS && board.has_ground() {
        arms::explain(board, who, decision, named, log);
    }
    board.commit(who, deed, target, log);
    if board.has_ground() || deed == Deed::Flee {
        // One who waits only for want of a target is still free to move.
        let means_to_wait = match latitude < Latitude::Deed {
            true => deed == Deed::Wait,
            false => board.encounter[who].tactic == Deed::Wait && !board.tables.builds[who.index()].only_casts,
        };
        let is_free = target.is_none() && !deed.moves() && !means_to_wait;
        let usual = if is_free { Gait::Steps } else { deed.with_feet() };
        board.set_gait(who, gait.unwrap_or(usual), toward.or(target));
    }
    if as_named && (deed == Deed::Use || deed.reach().is_some() && named.len() > 1) {
        board.note_listed(who, named);
    }
    if let Some(power) = power.filter(|_| target.is_some() || dodge(board, who, decision).is_some()) {
        deeds::declare(board, who, power, log);
    }
}

/// Holders who have declared something else let go. Their victims act next round.
#[inline]
pub fn close(board: &mut Board<'_>, log: &mut impl Log<Event>) {
    if board.features().any_of(Features::SENSE) {
        board.forget_loads();
    }
    if board.agenda().any_invisible {
        board.reveal_attackers(log);
    }
    if board.any_holds() {
        board.release_where(log, |holder, _| (!holder.turn.deed.grapples()).then_some(Release::Chose));
    }
}

pub fn carry_orders_over(board: &mut Board<'_>) {
    for who in board.encounter.ids() {
        board.with_order(who, |board, order| {
            if !carry_over(board, order) {
                order.copy_from(&Declaration::by_tactic(board.encounter, who));
            }
        });
    }
}

/// Turns an order into what is left of it after a round. Returns false if nothing is.
pub fn carry_over(board: &Board<'_>, order: &mut Declaration) -> bool {
    let (deed, holds) = (order.deed, board[order.who].holding.is_some());
    // An order from before a hold was made must not break it.
    if deed == Deed::Use || holds && !deed.grapples() {
        return false;
    }
    let is_done = |who| match deed {
        Deed::Close => !movement::has_ground_to_cover(board, who, deed),
        Deed::Withdraw => !reach::is_engaged(board, who),
        // An order from before the enemy closed must not outrank that.
        Deed::Shoot => reach::is_engaged(board, who),
        _ => false,
    };
    if board.has_ground() && is_done(order.who) {
        return false;
    }
    if order.latitude >= Latitude::Deed {
        return false;
    } else if order.latitude == Latitude::Target && deed != Deed::Tie {
        // He chooses again, and may well keep his foe.
        order.targets.clear();
    }
    let will_do =
        |target: Id| if deed == Deed::Tie { board[target].can_be_tied() } else { board[target].is_at_large() };
    match order.targets.iter().copied().find(|&target| will_do(target)) {
        Some(spare) => order.targets.iter_mut().filter(|target| !will_do(**target)).for_each(|target| *target = spare),
        None => order.targets.clear(),
    }
    true
}
