//! A fast path for simulating the commonest fight: everyone strikes once a round, at random.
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
    max_rounds: u32,
    /// Those standing, in file order. Beyond them it holds nothing of use.
    brawlers: Vec<Brawler<'e>>,
    standing: usize,
}

impl<'e> Brawl<'e> {
    /// `None` unless two sides, one after the other in the file, are all standing and have no other feature.
    pub(super) fn of(fight: &Fight<'e>) -> Option<Self> {
        let encounter = fight.encounter();
        let reach = encounter.combatants.first()?.tactic.reach()?;
        let [first, second] = &encounter.combatants.chunk_by(|a, b| a.side == b.side).collect::<Vec<_>>()[..] else {
            return None;
        };
        let brawler = |who: Id| {
            let (combatant, status) = (&encounter[who], &fight[who]);
            let [dice] = &combatant.profile.arm(reach).attacks[..] else { return None };
            let (aim, exposure) = (status.derived.aim[reach as usize], status.derived.exposure);
            let fits = status.is_standing() && combatant.tactic.reach() == Some(reach);
            fits.then_some(Brawler { who, hp: status.hp, aim, exposure, dice })
        };
        let start: Vec<_> = encounter.ids().map(brawler).collect::<Option<_>>()?;
        let unrolled = encounter.combatants.iter().enumerate().filter_map(|(place, it)| match it.profile.class {
            Class::Monster(hit_dice) if it.hp.is_none() => Some((place, hit_dice)),
            _ => None,
        });
        fight.features().are_among(Features::NONE).then(|| Self {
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
    pub fn play(&mut self, mut rolls: Seeded) -> Outcome {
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
            let falls = strike(ours, theirs, self.reach, &mut rolls) | strike(theirs, ours, self.reach, &mut rolls);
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
fn strike(attackers: &[Brawler<'_>], targets: &mut [Brawler<'_>], reach: Reach, rolls: &mut Seeded) -> bool {
    let mut falls = false;
    for by in attackers {
        let Ok(place) = Rolls::<Ask>::pick(rolls, targets.len());
        let on = &mut targets[place];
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
