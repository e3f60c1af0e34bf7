//! How a set between two mixtures turns out, counted in normal blows so that it holds for any monks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::master::exchanges::{Exchanges, swapped};
use crate::master::set_game::{Plan, Weighted};
use crate::{Corner, Exchange, Pair, UNITS_IN_A_SET};

/// The chance of a grab that a playout assumes. An outlook corrects for the monks' own.
pub(super) const USUAL_GRAB: f32 = 0.15;
/// More blows in a set count as this many.
const MOST_BLOWS: usize = 9;
/// Up to so many blows from death each, a playout knows who would fall first.
const CLOSE_TO_DEATH: usize = 4;

/// Something that has a chance of happening in a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Fact {
    /// If nobody dies. `taken` is the challenger's blows and then the incumbent's.
    Ends { taken: [u8; 2], stance: u8 },
    /// Both take at least so many blows, and the monk with this place in `taken` does so in an earlier unit.
    FallsFirst { taken: [u8; 2], monk: u8 },
    /// In a unit drawn at random, this monk may try a grab.
    MayGrab { monk: u8 },
}

impl Fact {
    pub fn mirrored(self, table: &Exchanges) -> Self {
        match self {
            Self::Ends { taken: [a, b], stance } => {
                Self::Ends { taken: [b, a], stance: table.mirrored_stances[usize::from(stance)] }
            }
            Self::FallsFirst { taken: [a, b], monk } => Self::FallsFirst { taken: [b, a], monk: 1 - monk },
            Self::MayGrab { monk } => Self::MayGrab { monk: 1 - monk },
        }
    }
}

pub(super) type Chances = BTreeMap<Fact, f32>;

pub(super) fn playout(table: &Exchanges, stance: u8, mixtures: Pair<&Weighted>) -> Chances {
    let dealt = |exchange: &Exchange, monk| exchange.blows(monk).map(|it| it.force.multiplier()).sum();
    let mut playout = Playout {
        table,
        blows: table.blows.iter().map(|exchange| swapped(Pair::from_fn(|monk| dealt(exchange, monk)))).collect(),
        ends: vec![Default::default(); table.stances.len()],
        falls_first: Default::default(),
        may_grab: Pair::default(),
    };
    for &(challenger, own) in mixtures.challenger {
        for &(incumbent, other) in mixtures.incumbent {
            playout.follow(Pair { challenger, incumbent }, 0, stance, Default::default(), f64::from(own * other));
        }
    }
    playout.chances()
}

struct Playout<'a> {
    table: &'a Exchanges,
    /// What each monk takes from each pattern of blows.
    blows: Vec<Pair<u8>>,
    ends: Vec<[[f64; MOST_BLOWS + 1]; MOST_BLOWS + 1]>,
    falls_first: [[[f64; 2]; CLOSE_TO_DEATH]; CLOSE_TO_DEATH],
    may_grab: Pair<f64>,
}

/// A monk's blows taken so far, and the unit in which each of the first few came.
#[derive(Clone, Copy, Default)]
struct Taken {
    blows: usize,
    units: [u8; CLOSE_TO_DEATH],
}

impl Playout<'_> {
    fn follow(&mut self, plans: Pair<Plan>, from: usize, mut stance: u8, mut taken: Pair<Taken>, mut chance: f64) {
        for unit in from..UNITS_IN_A_SET {
            let step = self.table.step(stance, plans.map(|plan| plan.0[unit]));
            stance = step.stance;
            for monk in Corner::BOTH {
                let Taken { blows, units } = &mut taken[monk];
                units.iter_mut().skip(*blows).for_each(|it| *it = unit as u8);
                *blows += usize::from(self.blows[usize::from(step.blows)][monk]);
            }
            if step.grabs != Pair::default() {
                let (fails, before) = (step.grabs.map(|tries| f64::from(1.0 - USUAL_GRAB).powi(tries.into())), chance);
                for monk in Corner::BOTH.into_iter().filter(|&monk| step.grabs[monk] > 0) {
                    let holds = before * (1.0 - fails[monk]) * fails[!monk];
                    self.may_grab[monk] += before / UNITS_IN_A_SET as f64;
                    self.follow(plans, unit + 1, self.table.after_grab[usize::from(stance)][monk], taken, holds);
                    chance -= holds;
                }
            }
        }
        let Pair { challenger: own, incumbent: other } = taken;
        self.ends[usize::from(stance)][own.blows.min(MOST_BLOWS)][other.blows.min(MOST_BLOWS)] += chance;
        for (row, own_unit) in self.falls_first.iter_mut().zip(own.units).take(own.blows) {
            for (first, other_unit) in row.iter_mut().zip(other.units).take(other.blows) {
                if own_unit != other_unit {
                    first[usize::from(other_unit < own_unit)] += chance;
                }
            }
        }
    }

    fn chances(&self) -> Chances {
        let mut chances = Chances::new();
        let mut note = |fact, chance: f64| chances.extend((chance > 0.0).then_some((fact, chance as f32)));
        for (stance, ends) in (0..).zip(&self.ends) {
            for (own, row) in (0..).zip(ends) {
                (0..).zip(row).for_each(|(other, &chance)| note(Fact::Ends { taken: [own, other], stance }, chance));
            }
        }
        for (monk, corner) in (0..).zip(Corner::BOTH) {
            note(Fact::MayGrab { monk }, self.may_grab[corner]);
            for (own, row) in (1..).zip(&self.falls_first) {
                for (other, first) in (1..).zip(row) {
                    note(Fact::FallsFirst { taken: [own, other], monk }, first[usize::from(monk)]);
                }
            }
        }
        chances
    }
}
