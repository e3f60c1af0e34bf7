//! A fast path for simulating the commonest fight: everyone strikes once a round, at random, in a brawl or on a field
//! where all are abreast.
//!
//! It is a second, far shorter round. It takes its sums from the board and rolls its blows in the order of
//! `round.rs`, so a seed gives the very fight that [`Fight::play`] does. It keeps nothing but hit points.

use affray_dice::{Dice, Rolls, Seeded, Silent};

use crate::phases::blows::Blow;
use crate::{Ask, Class, Ending, Features, Fight, HitDice, Id, Outcome, Reach, Side};

#[derive(Clone, Copy, Debug)]
struct Brawler<'e> {
    who: Id,
    hp: i32,
    aim: i32,
    exposure: i32,
    /// The attacks on him in this round. Counted only when they could be too many.
    attackers: u16,
    dice: &'e Dice,
}

#[derive(Clone, Debug)]
pub struct Brawl<'e> {
    start: Vec<Brawler<'e>>,
    /// How many are of the first side.
    first: usize,
    sides: [Side; 2],
    unrolled: Vec<(usize, HitDice)>,
    reach: Reach,
    most_attackers: u16,
    max_rounds: u32,
    /// Those standing, in file order. Beyond them it holds nothing of use.
    brawlers: Vec<Brawler<'e>>,
    standing: usize,
}

impl<'e> Brawl<'e> {
    /// `None` unless two sides, one after the other in the file, are all standing and have no other feature.
    pub(super) fn of(fight: &Fight<'e>) -> Option<Self> {
        let encounter = fight.encounter();
        let tactic = encounter.combatants.first()?.tactic;
        let reach = tactic.reach()?;
        let [first, second] = &encounter.combatants.chunk_by(|a, b| a.side == b.side).collect::<Vec<_>>()[..] else {
            return None;
        };
        let brawler = |who: Id| {
            let (combatant, status) = (&encounter[who], &fight[who]);
            let [dice] = &combatant.profile.arm(reach).attacks[..] else { return None };
            let (aim, exposure) = (status.derived.aim[reach as usize], status.derived.exposure);
            let fits = status.is_standing() && combatant.tactic == tactic && status.derived.habit == tactic;
            fits.then_some(Brawler { who, hp: status.hp, aim, exposure, attackers: 0, dice })
        };
        let start: Vec<_> = encounter.ids().map(brawler).collect::<Option<_>>()?;
        let unrolled = encounter.combatants.iter().enumerate().filter_map(|(place, it)| match it.profile.class {
            Class::Monster(hit_dice) if it.hp.is_none() => Some((place, hit_dice)),
            _ => None,
        });
        // Who is crowded out depends on who chooses first.
        let is_in_order = fight.board.tables.lore.choosing_order.is_sorted();
        let is_a_melee = is_in_order && fight.board.ranks().shape.is_a_melee && !fight.board.tables.rolls_distance;
        fight.features().are_among(if is_a_melee { Features::FIELD } else { Features::NONE }).then(|| Self {
            most_attackers: if fight.features() == Features::NONE {
                u16::MAX
            } else {
                fight.board.tables.limits.most_attackers
            },
            brawlers: start.clone(),
            standing: start.len(),
            start,
            first: first.len(),
            sides: [first[0].side, second[0].side],
            unrolled: unrolled.collect(),
            reach,
            max_rounds: encounter.max_rounds,
        })
    }

    #[inline]
    pub fn play(&mut self, rolls: Seeded) -> Outcome {
        if self.most_attackers == u16::MAX { self.play_as::<false>(rolls) } else { self.play_as::<true>(rolls) }
    }

    #[inline(always)]
    fn play_as<const CROWDS: bool>(&mut self, mut rolls: Seeded) -> Outcome {
        let brawlers = &mut self.brawlers[..];
        brawlers.iter_mut().zip(&self.start).for_each(|(brawler, start)| *brawler = *start);
        for &(place, hit_dice) in &self.unrolled {
            let Ok(hp) = hit_dice.roll(&mut rolls);
            brawlers[place].hp = hp;
        }
        let (mut first, mut standing, mut rounds) = (self.first, brawlers.len(), 0);
        while first > 0 && first < standing && rounds < self.max_rounds {
            rounds += 1;
            let (ours, theirs) = brawlers[..standing].split_at_mut(first);
            let falls = strike::<CROWDS>(ours, theirs, self.reach, self.most_attackers, &mut rolls)
                | strike::<CROWDS>(theirs, ours, self.reach, self.most_attackers, &mut rolls);
            if falls {
                let kept = close_ranks(brawlers, 0..first, 0);
                (first, standing) = (kept, close_ranks(brawlers, first..standing, kept));
            }
        }
        self.standing = standing;
        let ending = match (first > 0, standing > first) {
            (true, true) => Ending::Stopped,
            (false, false) => Ending::AllFell,
            (_, second) => Ending::Won(self.sides[usize::from(second)]),
        };
        Outcome { ending, rounds }
    }

    /// Those left standing by the last fight played, with their hit points. The rest have fallen.
    #[inline]
    pub fn survivors(&self) -> impl Iterator<Item = (Id, i32)> + Clone {
        self.brawlers[..self.standing].iter().map(|brawler| (brawler.who, brawler.hp))
    }
}

/// Returns whether anyone is brought to 0 hit points.
#[inline(always)]
fn strike<const CROWDS: bool>(
    attackers: &[Brawler<'_>],
    targets: &mut [Brawler<'_>],
    reach: Reach,
    most: u16,
    rolls: &mut Seeded,
) -> bool {
    let mut falls = false;
    if CROWDS {
        targets.iter_mut().for_each(|it| it.attackers = 0);
    }
    for by in attackers {
        let Ok(mut place) = Rolls::<Ask>::pick(rolls, targets.len());
        if CROWDS && targets[place].attackers == most {
            let mut open = (0..targets.len()).filter(|&it| targets[it].attackers < most);
            let count @ 1.. = open.clone().count() else { break };
            let Ok(nth) = Rolls::<Ask>::pick(rolls, count);
            place = open.nth(nth).unwrap_or(place);
        }
        let on = &mut targets[place];
        on.attackers += u16::from(CROWDS);
        let blow = Blow { attacker: by.who, target: on.who, reach, nth: 0, dice: by.dice };
        let Ok(swing) = blow.roll::<_, Silent>(by.aim + on.exposure, None, rolls);
        on.hp = on.hp.saturating_sub(swing.damage);
        falls |= on.hp <= 0;
    }
    falls
}

/// Moves the survivors among these up to `kept`, and returns where they end. It counts instead of
/// branching, because the processor cannot predict who falls.
#[inline(always)]
fn close_ranks(brawlers: &mut [Brawler<'_>], among: std::ops::Range<usize>, mut kept: usize) -> usize {
    for place in among {
        let brawler = brawlers[place];
        brawlers[kept] = brawler;
        kept += usize::from(brawler.hp > 0);
    }
    kept
}
