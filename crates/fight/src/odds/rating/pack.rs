//! A party against some number of one monster.

use std::collections::BTreeMap;
use std::convert::Infallible;

use affray_dice::{Chance, Seeded};

use crate::odds::balance::{self, Aim};
use crate::odds::goal;
use crate::{Combatant, Encounter, Ending, Fight, Side};

/// The most of one monster that a party is tried against.
pub const MAX_COUNT: u32 = 200;

/// Fights at each count, while only looking for the right ones.
const GLANCE: u64 = 24;

/// How a party fares against so many.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub count: u32,
    pub wins: Chance,
    pub character_dies: Chance,
}

/// The count at which the party's chance is nearest this one. `party` has one side. It uses one thread.
pub fn how_many(party: &Encounter, monster: &Combatant, chance: f64, trials: u64, seed: u64) -> Count {
    let mut pack = Pack::new(party, monster, seed);
    let last = pack.last_above(chance, trials, MAX_COUNT);
    let [fewer, more] = [last.max(1), (last + 1).min(MAX_COUNT)].map(|count| pack.against(count, trials));
    let miss = |it: Count| (it.wins.probability - chance).abs();
    if miss(fewer) <= miss(more) { fewer } else { more }
}

pub(super) struct Pack<'a> {
    party: &'a Encounter,
    monster: &'a Combatant,
    seed: u64,
    /// By count: the fights played, won, and deadly to a character.
    played: BTreeMap<u32, [u64; 3]>,
}

impl<'a> Pack<'a> {
    pub fn new(party: &'a Encounter, monster: &'a Combatant, seed: u64) -> Self {
        Self { party, monster, seed, played: BTreeMap::new() }
    }

    /// How many give the party an even chance, on a straight line between two counts. It always
    /// beats none. `None` if it takes more than `most`.
    pub fn even_match(&mut self, trials: u64, most: u32) -> Option<f64> {
        let last = Some(self.last_above(0.5, trials, most)).filter(|&last| last < most)?;
        let [above, below] = [last, last + 1].map(|count| self.wins(count, trials));
        Some(f64::from(last) + (above - 0.5) / (above - below))
    }

    /// A count at which the party's chance is at least this one, while at one more it is less.
    fn last_above(&mut self, chance: f64, trials: u64, most: u32) -> u32 {
        let glance = |count| Ok::<_, Infallible>(self.wins(count, GLANCE.min(trials)));
        let Ok(rough) = balance::search(1..=most, Aim { chance, more_helps: Some(false) }, glance, |&wins| wins);
        // An estimate from few fights can be far out, so the steps grow until they have passed the count.
        let (mut low, mut high, mut stride) = (rough.best, rough.best, 1);
        while self.wins(low, trials) < chance {
            (high, low, stride) = (low, low.saturating_sub(stride), 2 * stride);
        }
        while self.wins(high, trials) >= chance {
            if high == most {
                return most;
            }
            (low, high, stride) = (high, most.min(high + stride), 2 * stride);
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            *if self.wins(middle, trials) >= chance { &mut low } else { &mut high } = middle;
        }
        low
    }

    fn wins(&mut self, count: u32, trials: u64) -> f64 {
        if count == 0 { 1.0 } else { self.against(count, trials).wins.probability }
    }

    /// From at least so many fights.
    fn against(&mut self, count: u32, trials: u64) -> Count {
        let [played, won, deadly] = self.played.entry(count).or_default();
        if *played < trials {
            let mut encounter = self.party.clone();
            encounter.sides.push("monsters".into());
            encounter.combatants.extend((0..count).map(|_| Combatant { side: Side(1), ..self.monster.clone() }));
            let start = Fight::new(&encounter);
            let mut fight = start.clone();
            for index in *played..trials {
                let ending = goal::play(&mut fight, &start, Seeded::nth_seed(self.seed, index)).ending;
                *won += u64::from(ending == Ending::Won(Side(0)));
                *deadly += u64::from(goal::has_lost_a_character(&fight, Side(0)));
            }
            *played = trials;
        }
        Count { count, wins: Chance::sampled(*won, *played), character_dies: Chance::sampled(*deadly, *played) }
    }
}
