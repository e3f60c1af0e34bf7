//! What a whole side makes of the ground: whether to hold and shoot, to leave, or to relieve its front.

use affray_dice::Log;

use super::harm::FOR_GOOD;
use crate::board::Board;
use crate::field::{RUN, place};
use crate::powers::victims::is_unseen;
use crate::reach::Approach;
use crate::tables::places;
use crate::to_hit::Posture;
use crate::{Class, Conditions, Deed, Event, Features, Footing, Gait, Id, Movement, Post, PowerRef, Reach, Side, When};

/// The share of a foe that powers must be likely to take, for luck to make up the rest.
const WITH_LUCK: f32 = 0.65;

/// What a side does while the enemy is at a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Closes,
    /// It has the better of the shooting, and lets him come.
    Holds,
    /// The same, but he is almost there: those with nothing to shoot go out, to keep the melee off the back rank.
    Screens,
}

pub fn stance(board: &Board<'_>, side: Side) -> Stance {
    if !out_shoots(board, side) {
        return Stance::Closes;
    }
    let (before, after) = board.active().around(side);
    let coming =
        before.iter().chain(after).filter(|&&it| board.tables.builds[it.index()].closes && !is_unseen(board, it));
    let is_almost_there = |&&it: &&Id| {
        let is_on_foot = board[it].place.post != Post::OutOfReach && !board.tables.builds[it.index()].flies;
        is_on_foot && gap_to_enemy(board, it).is_some_and(|gap| gap <= board.pace(it).saturating_mul(RUN + 1))
    };
    let has_a_back_rank = board.active().side(side).iter().any(|&it| board[it].place.post == Post::Back);
    match has_a_back_rank && 2 * coming.clone().filter(is_almost_there).count() > coming.count() {
        true => Stance::Screens,
        false => Stance::Holds,
    }
}

fn gap_to_enemy(board: &Board<'_>, who: Id) -> Option<u16> {
    board.nearest_enemy(who, true).map(|feet| place::gap(feet, board[who].place.feet))
}

/// Whether a side has the better of an exchange at this distance.
fn out_shoots(board: &Board<'_>, side: Side) -> bool {
    let (friends, (before, after)) = (board.active().side(side), board.active().around(side));
    let enemies = || before.iter().chain(after).copied().filter(|&it| !is_unseen(board, it));
    if friends
        .iter()
        .any(|&it| board.nearest_enemy(it, false).is_some_and(|feet| feet == board[it].place.feet.saturating_neg()))
    {
        return false;
    }
    // A caster may keep his spells, so they are worth waiting for only if the enemy is coming.
    let is_coming = enemies().any(|it| {
        board.tables.builds[it.index()].closes && board.pace(it) > 0 && board[it].place.post != Post::OutOfReach
    });
    let strength = |who: Id, counts_powers: bool| (fire(board, who, counts_powers), board[who].hp as f32);
    let plus = |(fire, hp): (f32, f32), (more_fire, more_hp)| (fire + more_fire, hp + more_hp);
    let (own_fire, own_hp) = friends.iter().map(|&it| strength(it, is_coming)).fold((0.0, 0.0), plus);
    let (their_fire, their_hp) = enemies().map(|it| strength(it, true)).fold((0.0, 0.0), plus);
    own_fire * own_hp > 1.01 * their_fire * their_hp
}

/// The harm that someone could do in a round from where he stands.
fn fire(board: &Board<'_>, who: Id, counts_powers: bool) -> f32 {
    let (combatant, lore) = (&board.encounter[who], &board.tables.lore);
    let Some(gap) = gap_to_enemy(board, who) else { return 0.0 };
    let shoots = combatant.tactic == Deed::Shoot
        || board.tables.builds[who.index()].has_a_bow && combatant.tactic.reach().is_some();
    let carries = |&place: &u8| {
        let power = &combatant.profile.powers[usize::from(place)];
        let beyond = power.area.map_or(0, |area| area.feet);
        counts_powers
            && power.on.is_hostile()
            && power.range.is_none_or(|range| gap <= range.feet().saturating_add(beyond))
    };
    let powers = places(board.ready(who)).filter(carries).fold(0, |set, place| set | 1 << place);
    let shots =
        if shoots && gap <= combatant.profile.missile.ranges.longest() { lore.arm(who, Reach::Missile) } else { 0.0 };
    shots.max(lore.best_power(who, powers))
}

/// Whether nobody of a side has any means to hurt any enemy. Those who only cannot get at a harmless enemy stay.
pub fn is_hopeless(board: &Board<'_>, side: Side) -> bool {
    if !board.tables.lore.any_futile && !board.ranks().shape.has_ledges {
        return false;
    }
    let (friends, (before, after)) = (board.active().side(side), board.active().around(side));
    // Nobody knows what would hurt one whom he has not seen.
    let is_awaited = board.features().any_of(Features::ROOM) && before.is_empty() && after.is_empty();
    if is_awaited || board.tables.any_hidden && before.iter().chain(after).any(|&it| is_unseen(board, it)) {
        return false;
    }
    let any_pair = |holds: &dyn Fn(Id, Id) -> bool| {
        friends.iter().any(|&own| before.iter().chain(after).any(|&it| holds(own, it)))
    };
    !any_pair(&|own, enemy| can_hurt(board, own, enemy, true))
        && (!any_pair(&|own, enemy| can_hurt(board, own, enemy, false))
            || any_pair(&|own, enemy| can_hurt(board, enemy, own, true)))
}

fn can_hurt(board: &Board<'_>, who: Id, enemy: Id, minds_ledges: bool) -> bool {
    let (tactic, tables) = (board.encounter[who].tactic, &board.tables);
    let is_apart =
        || Approach::of(board, who, Deed::Hold).objection(board, enemy) == Some(crate::Objection::OutOfReach);
    let hits = |reach: Reach| {
        let exposure = tables.halves[enemy.index()].exposure(Posture::default(), Conditions::default());
        let chance = board[who].derived.aim[reach as usize] + exposure.max(board[enemy].derived.exposure);
        tables.die.to_hit(chance) > 0 && tables.lore.bite(board.encounter, who, reach, enemy).hurts()
    };
    let seizes = tactic.grapples() || tactic.reach().is_some() && board.encounter[enemy].wanted_alive;
    let strikes = tactic.reach().is_some_and(|reach| reach == Reach::Melee || board.has_ground()) && hits(Reach::Melee);
    let shoots = tactic == Deed::Shoot || tactic.reach().is_some() && tables.builds[who.index()].has_a_bow;
    let mut powers = places(board.ready(who) | board.repertoire(who).of_time(When::Round));
    (seizes || strikes) && !(minds_ledges && is_apart())
        || shoots && hits(Reach::Missile)
        || powers.any(|it| tables.lore.harm(board.encounter, who, PowerRef::Own(it), enemy).hurts())
            && could_fell_by_powers(board, board[who].derived.side, enemy)
}

/// Whether all the powers that a side has left could put someone out. Two darts are no reason to face a gargoyle.
fn could_fell_by_powers(board: &Board<'_>, side: Side, enemy: Id) -> bool {
    let of = |who: Id, power: PowerRef| {
        let harm = board.tables.lore.harm(board.encounter, who, power, enemy);
        match board.uses_left(who, power) {
            _ if !harm.hurts() => 0.0,
            Some(uses) if harm.out == 0.0 => f32::from(uses) * harm.share(board[who].hp, board[enemy].hp, FOR_GOOD),
            _ => 1.0,
        }
    };
    let stock = |&who: &Id| {
        let powers = places(board.ready(who) | board.repertoire(who).of_time(When::Round));
        powers.map(|it| of(who, PowerRef::Own(it))).sum::<f32>()
    };
    board.active().side(side).iter().map(stock).sum::<f32>() >= WITH_LUCK
}

/// On each side, a badly hurt character in the front changes places with a far fresher one who waits for it.
#[inline(never)]
pub fn relieve_fronts(board: &mut Board<'_>, log: &mut impl Log<Event>) {
    for side in board.encounter.side_ids() {
        let at = |footing: Footing| {
            let board = &*board;
            board.tables.marching_order.side(side).iter().copied().filter(move |&it| {
                let (status, combatant) = (&board[it], &board.encounter[it]);
                (status.place.footing == footing
                    && status.place.post == Post::Front
                    && status.place.gait == Gait::Steps)
                    && matches!(combatant.profile.class, Class::Character(..))
                    && combatant.targeting.takes_thought()
                    && board.tables.builds[it.index()].closes
                    && board.tables.builds[it.index()].places == 1
                    && status.can_act()
                    && board.ranks().is_at_the_fray(status)
            })
        };
        // How long he would last there, against one whose own skill is worth 15%.
        let stamina = |it: Id| i64::from(board[it].hp) * 1000 / i64::from((board[it].derived.exposure + 15).max(5));
        let hurt =
            at(Footing::Abreast).filter(|&it| 2 * board[it].hp <= board[it].max_hp).min_by_key(|&it| stamina(it));
        if let Some(hurt) = hurt
            && let Some(fresh) = at(Footing::Waiting).chain(at(Footing::Second)).max_by_key(|&it| stamina(it))
            && stamina(fresh) >= 2 * stamina(hurt)
        {
            log.note(|| Event::Moved { who: hurt, how: Movement::GaveWay, feet: 0, gap: 0 });
            log.note(|| Event::Moved { who: fresh, how: Movement::SteppedUp, feet: 0, gap: 0 });
            board.change_places(hurt, fresh);
        }
    }
}
