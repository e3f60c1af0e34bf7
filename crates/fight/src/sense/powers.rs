//! Which power to use, if any is worth more than a weapon.

use std::cell::LazyCell;

use affray_dice::Rolls;

use super::harm::{self, A_USUAL_CHANCE, FOR_GOOD, Harm};
use super::mean;
use super::outlook::Outlook;
use super::targets::{MOST_WEIGHED, Prospect, menace, still_needed};
use crate::board::Board;
use crate::powers::victims;
use crate::reach::{self, Approach, Catchment};
use crate::tables::places;
use crate::{
    Act, ActiveEffect, Ask, Class, Condition, Deed, Effect, Fate, Features, Footing, Id, On, Power, PowerRef, Reach,
    Shape, When,
};

/// The chance that a caster in melee gets his spell off, with one enemy on him.
const UNSPOILED: f32 = 0.65;
/// How far friends rely on a spell that is cast in melee. Any less, and they waste their own on the same foes.
const TRUSTED: f32 = 0.85;
/// How much more a spell that wounds many is worth than it seems, since it leaves them easy for friends to finish.
const SOFTENS: f32 = 1.6;
/// How much sooner still a burst is used, since friends will soon be in its way.
const FLEETING: f32 = 2.0;

/// The share of the enemy's blows that one behind the line must fear, beside one in it.
const BEHIND: f32 = 0.3;
/// The feet by which two sides close in a round.
const CLOSING: f32 = 150.0;
/// The share of a boon's rounds that count in full, since the fight thins out.
const THINNING: f32 = 0.7;
/// The damage of a usual hit.
const A_USUAL_HIT: f32 = 4.0;

/// Why someone keeps a power that would do some good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thrift {
    SafelyWon,
    ForLater,
}

/// The best of someone's powers, and its target, unless his weapon is better or he would rather keep it.
#[inline]
pub fn choose<R: Rolls<Ask>>(board: &Board<'_>, who: Id, rolls: &mut R) -> Result<Option<(PowerRef, Id)>, R::Stop> {
    let mut ready = board.ready(who) & !board.repertoire(who).of_time(When::Attack);
    while let Some((place, power)) = best(board, who, ready, true) {
        if rolls.happens(power.chance.0.into(), 100)?
            && let Some(target) = aim(board, who, PowerRef::Own(place), rolls)?
        {
            return Ok(Some((PowerRef::Own(place), target)));
        }
        ready &= !(1 << place);
    }
    Ok(None)
}

/// The power that someone would use if he did not mind spending it, and why he does mind.
pub fn kept<'e>(board: &Board<'e>, who: Id) -> Option<(&'e Power, Thrift)> {
    let (_, power) = best(board, who, board.ready(who) & !board.repertoire(who).of_time(When::Attack), false)?;
    Some((power, thrift(board, who, power, &Outlook::of(board, board[who].derived.side))?))
}

#[inline(always)]
fn best<'e>(board: &Board<'e>, who: Id, ready: u32, is_thrifty: bool) -> Option<(u8, &'e Power)> {
    if ready == 0 {
        return None;
    }
    let outlook = LazyCell::new(|| Outlook::of(board, board[who].derived.side));
    let is_engaged = LazyCell::new(|| if board.has_ground() { reach::is_engaged(board, who) } else { true });
    let (mut best, mut most) = (None, 0.0);
    for place in places(ready) {
        let power = &*board.encounter[who].profile.powers[usize::from(place)];
        if !power.on.is_hostile() && victims::worthwhile(board, who, power).next().is_none()
            || is_thrifty && thrift(board, who, power, &outlook).is_some()
            || power.when == When::Missile && board.has_ground() && *is_engaged
        {
            continue;
        }
        let worth = worth(board, who, PowerRef::Own(place), power, &outlook);
        let worth =
            worth * if worth > most && power.when.is_magic() && *is_engaged { unspoiled(board, who) } else { 1.0 };
        if worth > most && meets_its_worth(board, who, power) {
            (best, most) = (Some((place, power)), worth);
        }
    }
    best.filter(|_| most > weapon_worth(board, who, || board.has_ground() && *is_engaged))
}

/// The chance of a spell in melee, if the enemies there share themselves out among his friends there.
fn unspoiled(board: &Board<'_>, who: Id) -> f32 {
    let in_melee = |ids: &[Id]| {
        let is_there = |&&it: &&Id| board[it].place.footing < Footing::Second && !victims::is_unseen(board, it);
        ids.iter().filter(is_there).count()
    };
    let (side, active) = (board[who].derived.side, board.active());
    let (before, after) = active.around(side);
    let on_him = (in_melee(before) + in_melee(after)) / in_melee(active.side(side)).max(1);
    UNSPOILED.powi(on_him.clamp(1, 6) as i32)
}

fn thrift(board: &Board<'_>, who: Id, power: &Power, outlook: &Outlook) -> Option<Thrift> {
    let saves_a_life = || {
        let is_near_death = |it: Id| !board[it].is_active() || 4 * board[it].hp <= board[it].max_hp;
        !power.on.is_hostile() && !power.only_lays() && victims::worthwhile(board, who, power).any(is_near_death)
    };
    let takes_a_captive = || {
        power.on.is_hostile()
            && board.features().any_of(Features::CAPTURE)
            && victims::worthwhile(board, who, power).any(|it| board.encounter[it].wanted_alive)
    };
    // One use is kept for each fight to come.
    let is_among_the_last = || {
        let uses = places(board.repertoire(who).choices).filter_map(|it| board.uses_left(who, PowerRef::Own(it)));
        uses.map(u32::from).sum::<u32>() <= board.encounter.fights_to_come(board[who].derived.side).into()
    };
    match power.uses {
        None => None,
        Some(_) if outlook.is_safe() => Some(Thrift::SafelyWon),
        Some(_) => (!outlook.is_in_doubt() && is_among_the_last()).then_some(Thrift::ForLater),
    }
    .filter(|_| !saves_a_life() && !takes_a_captive())
}

/// A power's own `worth` is a bar of its author's: so many hit dice of those it would affect, or of all for a boon.
fn meets_its_worth(board: &Board<'_>, who: Id, power: &Power) -> bool {
    let (before, after) = board.active().around(board[who].derived.side);
    let weight = |enemy: Id| board.class_of(enemy).weight();
    power.worth == 0
        || u32::from(power.worth) * Class::WEIGHT_OF_A_LEVEL
            <= match power.on.is_hostile() {
                true => victims::worthwhile(board, who, power).map(weight).sum(),
                false => {
                    before.iter().chain(after).copied().filter(|&it| !victims::is_unseen(board, it)).map(weight).sum()
                }
            }
}

fn weapon_worth(board: &Board<'_>, who: Id, is_engaged: impl Fn() -> bool) -> f32 {
    let (tactic, (before, after)) = (board.encounter[who].tactic, board.active().around(board[who].derived.side));
    let of = |deed: Deed, reach: Reach| {
        let approach = Approach::of(board, who, deed);
        let open = before.iter().chain(after).filter(|&&it| approach.objection(board, it).is_none());
        let open = open.step_by((before.len() + after.len()).div_ceil(MOST_WEIGHED).max(1));
        open.map(|&it| Prospect::of(board, who, reach, it).worth(board, it)).reduce(f32::max)
    };
    let shoots =
        || (board.tables.builds[who.index()].has_a_bow && !is_engaged()).then(|| of(Deed::Shoot, Reach::Missile))?;
    match tactic.reach() {
        Some(Reach::Missile) if !is_engaged() => of(Deed::Shoot, Reach::Missile),
        Some(_) => of(Deed::Attack, Reach::Melee).or_else(shoots),
        None => None,
    }
    .unwrap_or(0.0)
}

fn worth(board: &Board<'_>, who: Id, which: PowerRef, power: &Power, outlook: &Outlook) -> f32 {
    if !power.on.is_hostile() {
        let each = victims::worthwhile(board, who, power).map(|friend| boon(board, (who, power), friend, outlook));
        return if power.on.is_several() { each.sum() } else { each.fold(0.0, f32::max) };
    }
    let (mut all, mut most) = (0.0, 0.0f32);
    let caught = each_victim(board, who, (which, power), outlook.rounds, |victim, share, aptness| {
        let load = board.load(victim);
        let worth = menace(board, victim) * share * aptness * still_needed(load.blows) * (1.0 - load.powers).max(0.0);
        (all, most) = (all + worth, most.max(worth));
    });
    let urgency = match power.area.filter(|_| board.has_ground() && power.damage().is_some() && power.when.is_magic()) {
        Some(area) if area.shape == Shape::Radius => SOFTENS * FLEETING,
        Some(_) => SOFTENS,
        None => 1.0,
    };
    if power.on.is_several() { all * caught * urgency } else { most }
}

/// Shows `visit` each enemy whom a harmful power could fall on, the share of him that it would take, and its aptness.
/// Returns the chance that each is caught, which is 0 if it would burn a friend or cost a captive.
#[inline(always)]
fn each_victim(
    board: &Board<'_>,
    who: Id,
    (which, power): (PowerRef, &Power),
    rounds: f32,
    mut visit: impl FnMut(Id, f32, f32),
) -> f32 {
    let catchment = Catchment::of(board, who, power);
    if catchment.catches_friends(board) {
        return 0.0;
    }
    let (before, after) =
        if board.tables.any_rising { &board.tables.everyone } else { board.active() }.around(board[who].derived.side);
    let (mut count, mut levels) = (0.0, 0.0);
    for &victim in before.iter().chain(after) {
        let is_down =
            board[victim].fate == Fate::Fallen && power.on == On::Target && victims::finishes(board, power, victim);
        let harm = board.tables.lore.harm(board.encounter, who, which, victim);
        if !(board[victim].is_active() || is_down)
            || !(harm.hurts() || harm.silences)
            || !catchment.covers(board, victim)
            || victims::is_unseen(board, victim)
        {
            continue;
        } else if victims::spares(board, power, victim) {
            match power.on.is_several() {
                true => return 0.0,
                false => continue,
            }
        } else if harm.out < 1.0 && power.damage().is_none() && !victims::would_affect(board, who, power, victim) {
            continue;
        }
        let hits = match power.shots {
            0 => 1.0,
            shots => f32::from(shots) * 0.01 * f32::from(board.tables.die.to_hit(reach::shot_sum(board, who, victim))),
        };
        visit(victim, (hits * share(board, harm, who, victim, rounds)).min(1.0), harm.aptness);
        (count, levels) = (count + 1.0, levels + f32::from(board.class_of(victim).level()));
    }
    if count > 0.0 { harm::victims(power, count, levels / count) / count } else { 0.0 }
}

/// The share of a foe that a power is likely to take. Silence takes as much of him as lies in his magic.
#[inline(always)]
fn share(board: &Board<'_>, mut harm: Harm, who: Id, victim: Id, rounds: f32) -> f32 {
    if harm.silences {
        let mute = board.tables.lore.menace(victim, board.ready(victim) & !board.repertoire(victim).magic());
        harm.out = (harm.out + 1.0 - mute / board.menace(victim)).min(1.0);
    }
    harm.share(board[who].hp, board[victim].hp, rounds)
}

/// What dispelling gives back to a friend, or takes from an enemy.
fn relief(board: &Board<'_>, user: Id, who: Id, outlook: &Outlook) -> f32 {
    let of = |laid: &ActiveEffect| {
        let share = match &laid.effect {
            Effect::Condition(Condition::Hasted | Condition::Silenced) => 0.5,
            Effect::Condition(Condition::Invisible) | Effect::Ongoing(_) => 0.1,
            &Effect::Images(count) => 0.1 * f32::from(count),
            Effect::Modifier(it) => 0.5 * (it.to_hit - it.to_be_hit).abs() as f32 / A_USUAL_CHANCE,
            other @ Effect::Condition(_) => harm::hindrance(other),
        };
        // This round is lost either way.
        share * (laid.rounds_left.map_or(FOR_GOOD, |left| f32::from(left) - 1.0) / outlook.rounds).clamp(0.0, 1.0)
    };
    let side = board.active().side(board[user].derived.side);
    let is_in_hand = side.iter().any(|&it| it != user && board.declared_power(it).is_some_and(Power::dispels));
    if is_in_hand {
        0.0
    } else {
        board.menace(who) * victims::dispelled(board, user, who).map(of).sum::<f32>().min(1.0)
    }
}

/// The worth of a helpful power on one friend. Hit points saved are set against those that a foe's fall would save.
fn boon(board: &Board<'_>, (user, power): (Id, &Power), friend: Id, outlook: &Outlook) -> f32 {
    let (status, side) = (&board[friend], board[friend].derived.side);
    let exposed = if status.place.footing < Footing::Second || board.ranks().is_beset(side) { 1.0 } else { BEHIND };
    let blows_on_him = outlook.menace * exposed / board.active().side(side).len().max(1) as f32;
    // The rounds in which the sides are still closing are lost.
    let closing = if board.ranks().shape.is_spread { f32::from(board.gap(side)) / CLOSING } else { 0.0 };
    let rounds = THINNING * (power.rounds.as_ref().map_or(FOR_GOOD, mean) - closing).clamp(0.0, outlook.rounds);
    let gain = |effect: &Effect| {
        let (attack, defence) = match effect {
            Effect::Condition(Condition::Hasted) => (1.0, 0.0),
            // It shifts blows to his friends, which helps if he is nearly down. His own next blow will end it.
            Effect::Condition(Condition::Invisible) => {
                let is_worth_hiding = 2 * status.hp <= status.max_hp && board.active().side(side).len() > 1;
                let lasts = if board.encounter[friend].tactic == Deed::Wait { 1.0 } else { 1.0 / rounds.max(1.0) };
                (0.0, if is_worth_hiding { lasts } else { 0.0 })
            }
            // Each saves a usual hit, if so many come.
            &Effect::Images(count) => (0.0, A_USUAL_HIT * f32::from(count) / (rounds * blows_on_him).max(1e-3)),
            Effect::Modifier(it) => (
                (it.to_hit as f32 + it.grapple as f32 / 5.0) / A_USUAL_CHANCE,
                (it.to_save as f32 / 5.0 - it.to_be_hit as f32) / A_USUAL_CHANCE,
            ),
            Effect::Condition(_) | Effect::Ongoing(_) => (0.01, 0.0),
        };
        rounds
            * (attack * board.tables.lore.menace(friend, 0) * outlook.per_point
                + defence.min(1.0) * blows_on_him / outlook.rounds)
    };
    let of = |act: &Act| match act {
        Act::Cure(_) | Act::Heal(_) if !status.is_active() => board.menace(friend),
        Act::Dispel => relief(board, user, friend, outlook),
        Act::Cure(_) => 0.3 * board.menace(friend),
        Act::Heal(dice) => 1.3 * exposed * mean(dice).min(status.max_hp as f32 - status.hp as f32) / outlook.rounds,
        Act::Lay(effects) => effects.iter().map(gain).sum(),
        Act::Flee | Act::Turn(_) => 1e-3,
        Act::Damage(_) | Act::Slay | Act::Drain(_) | Act::Seize | Act::Subdue => 0.0,
    };
    let is_idle = power.dispels() || power.effects().contains(&Effect::Condition(Condition::Invisible));
    power.does.iter().map(of).sum::<f32>().max(if rounds > 0.0 && !is_idle { 1e-6 } else { 0.0 })
}

/// The one on whom to use a power. A power on several, or on its user, is aimed at its user.
pub fn aim<R: Rolls<Ask>>(board: &Board<'_>, who: Id, which: PowerRef, rolls: &mut R) -> Result<Option<Id>, R::Stop> {
    let Some(power) = board.encounter.power(who, which) else { return Ok(None) };
    let all = victims::worthwhile(board, who, power);
    match power.on {
        On::User | On::Enemies | On::Allies => Ok(Some(who)),
        On::Ally if power.healing().is_some() => Ok(victims::worst_hurt(board, all)),
        On::Ally => pick(all, rolls, |it| board.menace(it)),
        On::Target => aim_among(board, who, which, all, rolls),
    }
}

/// An enemy for a power, chosen as for a blow. Those in sight come before the hidden, and the named before the rest.
pub fn aim_among<R: Rolls<Ask>>(
    board: &Board<'_>,
    who: Id,
    which: PowerRef,
    all: impl Iterator<Item = Id> + Clone,
    rolls: &mut R,
) -> Result<Option<Id>, R::Stop> {
    use crate::Targeting::*;
    let targeting = board.encounter[who].targeting;
    let rank = |id: Id| {
        let is_out_of_sight = (board.encounter[id].hidden, board[id].conditions.has(Condition::Invisible));
        (is_out_of_sight, matches!(targeting, Named { first, last } if !(first..=last).contains(&id)))
    };
    let first = all.clone().map(rank).min();
    pick(all.filter(|&id| Some(rank(id)) == first), rolls, |id| {
        let (load, harm) = (board.load(id), || board.tables.lore.harm(board.encounter, who, which, id));
        let needed = still_needed(load.blows) * (1.0 - load.powers).max(0.01);
        match targeting {
            Random => 1.0,
            Nearest => 1.0 / (1.0 + f32::from(board.distance(who, id))),
            Weakest => needed / board[id].hp.max(1) as f32,
            Sensible | Named { .. } => needed * menace(board, id) * harm().aptness * share(board, harm(), who, id, 5.0),
        }
    })
}

/// The highest scorer. Ties go by the dice.
fn pick<R: Rolls<Ask>>(
    all: impl Iterator<Item = Id> + Clone,
    rolls: &mut R,
    score: impl Fn(Id) -> f32,
) -> Result<Option<Id>, R::Stop> {
    let (best, count) = all.clone().map(&score).fold((-1.0, 0), |(best, count), score| match score {
        _ if score > best => (score, 1),
        _ => (best, count + usize::from(score == best)),
    });
    let nth = if count > 1 { rolls.pick(count)? } else { 0 };
    Ok(all.filter(|&id| score(id) == best).nth(nth))
}

/// Notes what a declared power is likely to do, for the friends who choose after.
pub fn note_load(board: &mut Board<'_>, who: Id, which: PowerRef) {
    let Some(power) = board.encounter.power(who, which).filter(|it| it.on.is_hostile() && it.when.is_deed()) else {
        return;
    };
    if !board.features().any_of(Features::SENSE) {
        return;
    }
    let is_at_risk = power.when.is_magic() && (!board.has_ground() || reach::is_engaged(board, who));
    let goes_off = if is_at_risk { TRUSTED } else { 1.0 };
    let (target, mut shares) = (board[who].turn.target, board.take_scratch());
    let caught = each_victim(board, who, (which, power), 5.0, |victim, share, _| shares.push((victim, share)));
    for &(victim, share) in &shares {
        let is_caught = if power.on.is_several() { caught } else { f32::from(victim == target) };
        board.load_mut(victim).powers += share * is_caught * goes_off;
    }
    board.return_scratch(shares);
}

/// Whether a power that someone chose for himself was chosen on account of one who has since been hidden or moved.
pub fn is_outdated(board: &Board<'_>, who: Id, which: PowerRef, targets: &[Id]) -> bool {
    let Some(power) = board.encounter.power(who, which) else { return false };
    let is_barred = || {
        power.when == When::Missile && reach::is_engaged(board, who)
            || Catchment::of(board, who, power).catches_friends(board)
    };
    let is_idle = || {
        let outlook = Outlook::of(board, board[who].derived.side);
        worth(board, who, which, power, &outlook) == 0.0
            || thrift(board, who, power, &outlook).is_some()
            || !meets_its_worth(board, who, power)
    };
    board.has_ground() && is_barred()
        || board.encounter.ids().any(|it| victims::is_unseen(board, it))
            && (power.on.is_hostile() && targets.iter().any(|&it| victims::is_unseen(board, it)) || is_idle())
}

/// Whether someone has a power that he would use on an enemy, or that works on one as each round ends.
pub fn could_harm(board: &Board<'_>, who: Id) -> bool {
    let own = |place: u8| &*board.encounter[who].profile.powers[usize::from(place)];
    let works = |place| {
        own(place).on.is_hostile()
            && board.is_available(who, PowerRef::Own(place))
            && victims::worthwhile(board, who, own(place)).next().is_some()
    };
    let hostile =
        places(board.ready(who)).filter(|&place| own(place).on.is_hostile()).fold(0, |set, place| set | 1 << place);
    best(board, who, hostile, true).is_some() || places(board.repertoire(who).of_time(When::Round)).any(works)
}
