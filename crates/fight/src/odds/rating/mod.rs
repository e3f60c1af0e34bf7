//! How dangerous a monster is, by simulation.
//!
//! A monster's **match** against a party is how many of it give that party an even chance. Its
//! **worth** is the hit dice of the plain monster that has the same match.

mod pack;

pub use pack::{Count, MAX_COUNT, how_many};

use std::num::NonZeroU16;

use affray_dice::Dice;
use pack::Pack;
use rayon::prelude::*;

use crate::{Class, Combatant, Deed, Encounter, HitDice, Profile, Side};

/// Fights at each of the two counts that decide a match.
pub const USUAL_TRIALS: u64 = 250;

/// The plain monsters that are measured, in quarters of a hit die. The rest lie on lines between.
const RUNGS: [u16; 18] = [1, 2, 4, 8, 12, 16, 20, 24, 32, 40, 48, 60, 72, 88, 108, 132, 160, 200];

/// A party that needs more of a monster than this is too strong to measure it, unless it is the weakest.
const FAIR_MATCH: f64 = 12.0;

/// No match is looked for beyond this.
const MOST: u32 = 48;

/// A fight that lasts longer is not won.
const ROUNDS: u32 = 100;

/// AC 6, and one blow of a d6, +1 for each hit die past the first. Under one hit die the blow is a d4.
pub fn plain_monster(quarters: u16) -> Combatant {
    let (dice, per) = if quarters < 4 { (quarters, 4) } else { (quarters / 4, 1) };
    let hit_dice = HitDice { dice, per: NonZeroU16::new(per).unwrap_or(NonZeroU16::MIN), plus: 0 };
    let mut profile = Profile::plain(Class::Monster(hit_dice), 6);
    let damage = if quarters < 4 { "1d4".to_owned() } else { format!("1d6+{}", dice - 1) };
    profile.melee.attacks.extend(damage.parse::<Dice>());
    Combatant::plain("Plain monster".into(), Side(1), profile, None, Deed::Attack)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth {
    pub hit_dice: f64,
    /// It is off one end of the scale, so this is only a bound.
    pub beyond: Option<std::cmp::Ordering>,
}

/// The plain monsters' matches against each reference party.
#[derive(Clone, Debug)]
pub struct Scale {
    /// The weakest first. With each, hit dice and their match, from the greatest hit dice down.
    parties: Vec<(Encounter, Vec<(f64, f64)>)>,
    trials: u64,
    seed: u64,
}

impl Scale {
    /// `parties` have one side each, and the weakest comes first. Runs on the current rayon pool.
    pub fn new(parties: &[Encounter], trials: u64, seed: u64) -> Self {
        let measure = |party: &Encounter| {
            let party = Encounter { max_rounds: ROUNDS, ..party.clone() };
            let mut rungs: Vec<(f64, f64)> = Vec::new();
            for &quarters in RUNGS.iter().rev() {
                // Every rating leans on these, so they get more trials.
                let Some(count) = Pack::new(&party, &plain_monster(quarters), seed).even_match(4 * trials, MOST) else {
                    break;
                };
                let least = rungs.last().map_or(0.0, |rung| rung.1);
                rungs.push((f64::from(quarters) / 4.0, count.max(least)));
            }
            (party, rungs)
        };
        Self { parties: parties.par_iter().map(measure).collect(), trials, seed }
    }

    /// The geometric mean over the parties for which its match is from 1 to `FAIR_MATCH`. If there
    /// is no such party, the nearest one decides. It uses one thread.
    pub fn worth(&self, monster: &Combatant) -> Worth {
        let (mut fair, mut nearest) = (Vec::<f64>::new(), Worth { hit_dice: f64::from(RUNGS[0]) / 4.0, beyond: None });
        for (party, rungs) in &self.parties {
            let most = if fair.is_empty() { MOST } else { FAIR_MATCH as u32 };
            let count = Pack::new(party, monster, self.seed).even_match(self.trials, most);
            nearest = read_off(rungs, count.unwrap_or(f64::INFINITY));
            match count {
                Some(..1.0) => {}
                Some(..=FAIR_MATCH) => fair.extend(nearest.beyond.is_none().then(|| nearest.hit_dice.ln())),
                _ => break,
            }
        }
        if fair.is_empty() {
            return nearest;
        }
        Worth { hit_dice: (fair.iter().sum::<f64>() / fair.len() as f64).exp(), beyond: None }
    }
}

/// The hit dice that have this match, on a straight line between two plain monsters' logarithms.
fn read_off(rungs: &[(f64, f64)], count: f64) -> Worth {
    let end = |rung: Option<&(f64, f64)>, beyond| Worth { hit_dice: rung.map_or(0.0, |it| it.0), beyond: Some(beyond) };
    // Against a party that never beats even one, all the strongest plain monsters have the same match.
    let flat = rungs.iter().take_while(|rung| rung.1 <= rungs[0].1).count().saturating_sub(1);
    match rungs.iter().position(|rung| rung.1 >= count) {
        None => end(rungs.last(), std::cmp::Ordering::Less),
        Some(0) => end(rungs.get(flat), std::cmp::Ordering::Greater),
        Some(place) => {
            let (above, below) = (rungs[place - 1], rungs[place]);
            let along = (count / above.1).ln() / (below.1 / above.1).ln();
            Worth { hit_dice: above.0 * (below.0 / above.0).powf(along), beyond: None }
        }
    }
}
