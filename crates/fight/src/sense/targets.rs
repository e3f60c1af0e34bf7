//! Whom to go for.

use affray_dice::Rolls;

use super::WASTED;
use crate::board::Board;
use crate::grapple::{self, Role};
use crate::phases::grappling::defense_value;
use crate::powers::victims::is_unseen;
use crate::to_hit::Posture;
use crate::{Ask, Condition, Deed, Footing, Id, Reach, Status, Targeting, to_hit};

/// In a great fight nobody weighs more foes than this.
pub const MOST_WEIGHED: usize = 24;
/// A foe is taken care of once what is aimed at him passes what it takes by this share.
const ENOUGH: f32 = 0.35;
/// How much better another foe must be, for someone to leave one who is taken care of.
const LOYALTY: f32 = 1.2;
/// How much a foe counts while he only waits for room in the front.
const WHILE_IDLE: f32 = 0.4;

/// What has been declared against someone in this round, in the shares of him that it is likely to take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub blows: f32,
    /// Only other powers allow for these: a blow falls before a spell, which may yet be spoiled.
    pub powers: f32,
}

/// What a round of someone's attacks would do to one foe.
#[derive(Clone, Copy)]
pub struct Prospect {
    /// The share of the foe that it is likely to take.
    pub share: f32,
    /// That of one hit, and how many are likely.
    hit: f32,
    hits: f32,
    aptness: f32,
    /// The blows that are aimed at him already, and how far they pass what it takes.
    load: f32,
    surplus: f32,
}

impl Prospect {
    #[inline(always)]
    pub fn of(board: &Board<'_>, by: Id, reach: Reach, on: Id) -> Self {
        let (attacker, foe, bite) = (&board[by], &board[on], board.tables.lore.bite(board.encounter, by, reach, on));
        // He cannot know that the foe is about to put his shield away.
        let exposure = match foe.turn.deed.takes_both_hands() {
            true => board.tables.halves[on.index()]
                .exposure(Posture { empty_handed: false, ..foe.posture() }, foe.conditions),
            false => foe.derived.exposure,
        };
        let mut chance = attacker.derived.aim[reach as usize] + exposure;
        to_hit::of_footing(&mut chance, reach == Reach::Melee && attacker.place.footing == Footing::Rear, false);
        if reach == Reach::Missile && board.has_ground() {
            crate::reach::of_flight(&mut chance, board, by, reach, on);
        }
        let (hit, load) = (if bite.hurts() { bite.share(foe.hp) } else { 0.0 }, board.load(on).blows);
        let hits = if bite.hurts() { bite.attacks * 0.01 * f32::from(board.tables.die.to_hit(chance)) } else { 0.0 };
        let surplus = (load - WASTED * (1.0 - hit)).max(0.0);
        Self { share: (hits * hit).min(1.0), hit, hits, aptness: bite.aptness, load, surplus }
    }

    #[inline(always)]
    pub fn is_wanted(self) -> bool {
        self.share > 0.0 && self.surplus < ENOUGH
    }

    /// Its worth, less the chance that friends would have felled him anyway.
    #[inline(always)]
    pub fn worth(self, board: &Board<'_>, on: Id) -> f32 {
        menace(board, on) * self.share * still_needed(self.surplus)
    }

    #[inline(always)]
    fn merit(self, board: &Board<'_>, on: Id) -> f32 {
        self.fells(board, on) + self.spoils(board, on)
    }

    /// A foe is a menace until he falls, so blows are best heaped on one until they are enough.
    #[inline(always)]
    pub fn fells(self, board: &Board<'_>, on: Id) -> f32 {
        let shelter = if board[on].place.routed { 0.0 } else { board.tables.lore.shelter(on) };
        let stake = (menace(board, on) + shelter) * if is_idle(board, on) { WHILE_IDLE } else { 1.0 };
        let (needed, left) = (still_needed(self.surplus), (1.0 - self.load).max(self.hit).max(1e-3));
        stake * self.share * self.aptness * needed * needed / left
    }

    /// The worth of the spell that a hit would spoil. One hit does it, so friends' blows soon leave little to gain.
    #[inline(always)]
    pub fn spoils(self, board: &Board<'_>, on: Id) -> f32 {
        if board.ready(on) == 0 {
            return 0.0;
        }
        let spell = board.tables.lore.best_spell(on, board.ready(on));
        let earlier = self.load / self.hit.max(1e-3);
        spell * self.hits.min(0.9) / (1.0 + earlier * (1.0 + earlier))
    }
}

#[inline(always)]
fn is_idle(board: &Board<'_>, who: Id) -> bool {
    let build = board.tables.builds[who.index()];
    board[who].place.footing == Footing::Waiting && board.ready(who) == 0 && build.closes_or_stands && !build.has_a_bow
}

/// About the chance that a foe outlasts what is aimed at him.
#[inline(always)]
pub fn still_needed(surplus: f32) -> f32 {
    1.0 / (1.0 + surplus * (1.3 + 1.6 * surplus))
}

/// The harm that someone is likely to do in a round, as he now stands.
#[inline(always)]
pub fn menace(board: &Board<'_>, who: Id) -> f32 {
    let status = &board[who];
    board.menace(who)
        * if status.place.routed {
            0.02
        } else if status.is_held() || status.conditions.has(Condition::Confused) {
            0.3
        } else {
            1.0
        }
}

/// What one chooser made of each enemy. The next is often his like, and need weigh again only those on whom more blows
/// have since been declared.
#[derive(Clone, Debug)]
pub struct Merits {
    /// The chooser's kind, aim and place.
    chooser: Option<(u16, i32, Footing, i16)>,
    /// It counts choosers, so that no entry need be cleared.
    stamp: u64,
    /// By enemy: the stamp, his load of blows, and his merit.
    known: Vec<(u64, f32, f32)>,
}

impl Merits {
    pub fn with_room(count: usize) -> Self {
        Self { chooser: None, stamp: 0, known: vec![(0, 0.0, 0.0); count] }
    }

    pub fn forget(&mut self) {
        self.chooser = None;
    }

    #[inline(always)]
    fn for_chooser(&mut self, board: &Board<'_>, who: Id, reach: Reach) -> impl FnMut(Id) -> f32 {
        let Status { derived, place, .. } = &board[who];
        let chooser = Some((board.tables.lore.kind_of(who), derived.aim[reach as usize], place.footing, place.feet));
        self.stamp += u64::from(std::mem::replace(&mut self.chooser, chooser) != chooser);
        #[inline(always)]
        move |on| {
            let (known, load) = (&mut self.known[on.index()], board.load(on).blows);
            if (known.0, known.1) != (self.stamp, load) {
                *known = (self.stamp, load, Prospect::of(board, who, reach, on).merit(board, on));
            }
            known.2
        }
    }
}

/// The place of the best on a list, by this chooser's lights. Ties go by the dice.
/// It is `None` if he could hurt none of them, unless he `insists`.
#[inline(always)]
pub fn best<R: Rolls<Ask>>(
    board: &Board<'_>,
    (who, deed, insists): (Id, Deed, bool),
    (ids, merits): (&[Id], &mut Merits),
    rolls: &mut R,
) -> Result<Option<usize>, R::Stop> {
    let targeting = board.encounter[who].targeting;
    let is_blind = board.tables.any_hidden && ids.first().is_some_and(|&it| is_unseen(board, it));
    let floor = if insists || is_blind || !targeting.minds_wards() { -1.0 } else { 0.0 };
    let foe = board[who].foe.get();
    match (targeting, deed.reach()) {
        (Targeting::Random, _) => (!ids.is_empty()).then(|| rolls.pick(ids.len())).transpose(),
        (Targeting::Nearest, _) => {
            let steps = |it: Id| {
                8.0 * f32::from(board.distance(who, it)) + f32::from(board[it].place.footing >= Footing::Second)
            };
            highest(ids, -1.0, rolls, |it| if Some(it) == foe { 2.0 } else { 1.0 / (1.0 + steps(it)) })
        }
        (Targeting::Weakest, reach) => highest(ids, floor, rolls, |it| {
            let weakness = 1.0 / board[it].hp.max(1) as f32;
            reach.map_or(weakness, |reach| match Prospect::of(board, who, reach, it) {
                prospect if prospect.is_wanted() => 1.0 + weakness,
                prospect if prospect.share > 0.0 => still_needed(prospect.surplus),
                _ => 0.0,
            })
        }),
        (Targeting::Sensible | Targeting::Named { .. }, Some(reach)) => {
            let mut merit = merits.for_chooser(board, who, reach);
            highest(ids, floor, rolls, |it| merit(it) * if Some(it) == foe { LOYALTY } else { 1.0 })
        }
        (Targeting::Sensible | Targeting::Named { .. }, None) => {
            highest(ids, -1.0, rolls, |it| hold_worth(board, who, it))
        }
    }
}

/// The place of the one whose score is highest, if any is above `floor`. Ties go by the dice.
#[inline(always)]
pub fn highest<R: Rolls<Ask>>(
    ids: &[Id],
    floor: f32,
    rolls: &mut R,
    mut score: impl FnMut(Id) -> f32,
) -> Result<Option<usize>, R::Stop> {
    let stride = ids.len().div_ceil(MOST_WEIGHED).max(1);
    let first = if stride > 1 { rolls.pick(ids.len())? % stride } else { 0 };
    let (mut best, mut tied, mut count) = (floor, [0; MOST_WEIGHED], 0);
    for place in (first..ids.len()).step_by(stride) {
        let score = score(ids[place]);
        // It counts instead of branching, because the processor cannot predict who is best.
        count *= usize::from(score <= best);
        tied[count] = place as u16;
        count += usize::from((score >= best) & (score > floor));
        best = best.max(score);
    }
    Ok(match count {
        0 if stride > 1 => ids.iter().position(|&it| score(it) > floor),
        0 => None,
        1 => Some(tied[0].into()),
        _ => Some(tied[rolls.pick(count)?].into()),
    })
}

/// A grappler joins his friends' pile, or else takes the most dangerous whom he has a chance to seize.
fn hold_worth(board: &Board<'_>, who: Id, victim: Id) -> f32 {
    let role = Role::Attacker { keeping: false, victim_surprised: false };
    let (profile, conditions) = (&board.encounter[who].profile, board[who].conditions);
    let own: i32 = grapple::value(profile, board.class_of(who), conditions, role, board.modifiers(who));
    let is_on_him = |&&it: &&Id| {
        board[it].holding == Some(victim) || board[it].turn.deed.grapples() && board[it].turn.target == victim
    };
    let piled = board.active().side(board[who].derived.side).iter().filter(is_on_him).count();
    let is_keeping = piled > 0 && board[victim].is_held();
    let chance = |helpers: usize| {
        let pile = grapple::pile_on(std::iter::repeat_n(own, helpers));
        f32::from(grapple::chance(pile, defense_value(board, victim), is_keeping))
    };
    // A pile is worth joining for as long as it is unsure, even where one more would still leave it hopeless.
    let gain = if piled > 0 { 3.0 * (100.0 - chance(piled)) } else { chance(1) + chance(3) / 4.0 };
    board.menace(victim) * (1.0 + gain)
}
