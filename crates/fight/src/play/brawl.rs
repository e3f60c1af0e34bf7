//! A fast path for simulating the commonest fight: everyone strikes once a round, at random, in a brawl or on a field
//! where all are abreast.
//!
//! It is a second, far shorter round. It takes its sums from the board and rolls its blows in the order of
//! `round.rs`, so a seed gives the very fight that [`Fight::play`] does. It keeps nothing but hit points.

use affray_dice::{Dice, Rolls, Seeded, Silent, Throw};

use crate::phases::blows::{Blow, BlowDice};
use crate::{Ask, Class, Ending, Features, Fight, HitDice, Id, Outcome, Reach, Side};

#[derive(Clone, Copy, Debug)]
struct Brawler<'e> {
    who: Id,
    hp: i32,
    aim: i32,
    exposure: i32,
    /// The attacks on him in this round. Counted only when they could be too many.
    attackers: u16,
    /// His enemy's place, where he must name him before the sides roll for their turns.
    target: Option<u16>,
    slow: bool,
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
    /// The die that the sides roll for their turns, if they take any.
    initiative: Option<Throw>,
    any_slow: bool,
    rules: BlowDice,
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
            let slow = combatant.profile.arm(reach).slow;
            fits.then_some(Brawler { who, hp: status.hp, aim, exposure, attackers: 0, target: None, slow, dice })
        };
        let start: Vec<_> = encounter.ids().map(brawler).collect::<Option<_>>()?;
        let unrolled = encounter.combatants.iter().enumerate().filter_map(|(place, it)| match it.profile.class {
            Class::Monster(hit_dice) if it.hp.is_none() => Some((place, hit_dice)),
            _ => None,
        });
        // Who is crowded out depends on who chooses first.
        let is_in_order = fight.board.tables.lore.choosing_order.is_sorted();
        let is_a_melee = is_in_order && fight.board.ranks().shape.is_a_melee && !fight.board.tables.rolls_distance;
        let initiative = encounter.book.initiative.map(|faces| Throw::of(1, faces.into()));
        let field = if is_a_melee { Features::FIELD } else { Features::NONE };
        let supported = if initiative.is_some() { field | Features::INITIATIVE | Features::BOOK } else { field };
        let is_limited = fight.features().any_of(Features::FIELD);
        (fight.features().are_among(supported) && first[0].side < second[0].side || fight.features().are_among(field))
            .then(|| Self {
                most_attackers: if is_limited { fight.board.tables.limits.most_attackers } else { u16::MAX },
                initiative,
                any_slow: fight.board.tables.any_slow,
                rules: BlowDice::of(&encounter.book),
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
        match (self.most_attackers, self.initiative) {
            (u16::MAX, None) => self.play_as::<false, false>(rolls),
            (_, None) => self.play_as::<true, false>(rolls),
            (u16::MAX, Some(_)) => self.play_as::<false, true>(rolls),
            (_, Some(_)) => self.play_as::<true, true>(rolls),
        }
    }

    #[inline(always)]
    fn play_as<const CROWDS: bool, const TURNS: bool>(&mut self, mut rolls: Seeded) -> Outcome {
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
            let falls = match self.initiative.filter(|_| TURNS) {
                None => {
                    strike::<CROWDS>(ours, theirs, self.reach, self.most_attackers, &mut rolls)
                        | strike::<CROWDS>(theirs, ours, self.reach, self.most_attackers, &mut rolls)
                }
                Some(die) => {
                    declare::<CROWDS>(ours, theirs, self.most_attackers, &mut rolls);
                    declare::<CROWDS>(theirs, ours, self.most_attackers, &mut rolls);
                    take_turns([ours, theirs], (die, self.any_slow), (self.rules, self.reach), &mut rolls)
                }
            };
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
        let Some(place) = pick::<CROWDS>(targets, most, rolls) else { break };
        falls |= hit(by, &mut targets[place], (BlowDice::PERCENTILE, reach), rolls);
    }
    falls
}

#[inline(always)]
fn declare<const CROWDS: bool>(
    attackers: &mut [Brawler<'_>],
    targets: &mut [Brawler<'_>],
    most: u16,
    rolls: &mut Seeded,
) {
    if CROWDS {
        targets.iter_mut().for_each(|it| it.attackers = 0);
    }
    let mut has_room = true;
    for by in attackers {
        by.target = if has_room { pick::<CROWDS>(targets, most, rolls).map(|place| place as u16) } else { None };
        has_room = by.target.is_some();
    }
}

/// Returns whether anyone is brought to 0 hit points.
#[inline(always)]
fn take_turns(
    [ours, theirs]: [&mut [Brawler<'_>]; 2],
    (die, any_slow): (Throw, bool),
    how: (BlowDice, Reach),
    rolls: &mut Seeded,
) -> bool {
    let Ok([own, other]) = rolls.roll_off([(); 2], die);
    let (first, second) = if own >= other { (ours, theirs) } else { (theirs, ours) };
    let mut falls = false;
    for slow in [false, true].into_iter().take(1 + usize::from(any_slow)) {
        falls |= strike_as_declared(first, second, slow, how, rolls);
        if falls && own != other {
            drop_the_fallen(second, first);
        }
        falls |= strike_as_declared(second, first, slow, how, rolls);
        if falls && any_slow {
            drop_the_fallen(first, second);
            drop_the_fallen(second, first);
        }
    }
    falls
}

#[inline(always)]
fn strike_as_declared(
    attackers: &[Brawler<'_>],
    targets: &mut [Brawler<'_>],
    slow: bool,
    how: (BlowDice, Reach),
    rolls: &mut Seeded,
) -> bool {
    let mut falls = false;
    for by in attackers.iter().filter(|it| it.slow == slow) {
        if let Some(place) = by.target {
            falls |= hit(by, &mut targets[usize::from(place)], how, rolls);
        }
    }
    falls
}

/// The fallen of one side strike no more, and are struck no more.
#[inline(always)]
fn drop_the_fallen(side: &mut [Brawler<'_>], enemies: &mut [Brawler<'_>]) {
    side.iter_mut().for_each(|it| it.target = it.target.filter(|_| it.hp > 0));
    for enemy in enemies.iter_mut().filter(|it| it.slow) {
        enemy.target = enemy.target.filter(|&place| side[usize::from(place)].hp > 0);
    }
}

/// The place of an enemy who is not crowded, at random.
#[inline(always)]
fn pick<const CROWDS: bool>(targets: &mut [Brawler<'_>], most: u16, rolls: &mut Seeded) -> Option<usize> {
    let Ok(mut place) = Rolls::<Ask>::pick(rolls, targets.len());
    if CROWDS && targets[place].attackers == most {
        let mut open = (0..targets.len()).filter(|&it| targets[it].attackers < most);
        let count @ 1.. = open.clone().count() else { return None };
        let Ok(nth) = Rolls::<Ask>::pick(rolls, count);
        place = open.nth(nth).unwrap_or(place);
    }
    targets[place].attackers += u16::from(CROWDS);
    Some(place)
}

/// Returns whether it leaves him at 0 hit points.
#[inline(always)]
fn hit(by: &Brawler<'_>, on: &mut Brawler<'_>, (rules, reach): (BlowDice, Reach), rolls: &mut Seeded) -> bool {
    let blow = Blow { attacker: by.who, target: on.who, reach, nth: 0, dice: by.dice };
    let Ok(swing) = blow.roll::<_, Silent>(rules, by.aim + on.exposure, None, rolls);
    on.hp = on.hp.saturating_sub(swing.damage);
    on.hp <= 0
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
