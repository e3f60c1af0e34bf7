//! Where each pattern of blows leads, within one set, found by having the referee land them.

use std::collections::HashMap;

use affray_dice::{Exhaustive, Silent};

use crate::{Bout, Corner, Exchange, Intent, Order, Pair, State};

/// A place in [`Wounds::states`]. Six units cannot do more than 160 different totals of damage to each monk.
pub(super) type Health = u16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Vitals {
    Alive {
        dpt: Pair<i32>,
        /// The chance that one try at a grab fails.
        grab_fails: Pair<f64>,
    },
    /// Somebody died. It holds the challenger's share of a win, and no later blow changes it.
    Over(f64),
}

#[derive(Debug)]
pub(super) struct Wounds {
    /// All that the set can reach. The first is how it starts.
    pub states: Vec<Vitals>,
    next: Vec<Health>,
    patterns: usize,
}

impl Wounds {
    pub fn explore(bout: &Bout, start: &State, patterns: &[Exchange], units: usize) -> Self {
        let (mut states, mut next) = (vec![alive(bout, start)], Vec::new());
        let mut known = HashMap::<_, _, foldhash::fast::FixedState>::default();
        known.insert(Ok(start.dpt), 0);
        let (mut rolls, mut done) = (Exhaustive::default(), 0);
        for _ in 0..units {
            for place in std::mem::replace(&mut done, states.len())..done {
                let Vitals::Alive { dpt, .. } = states[place] else {
                    next.extend(patterns.iter().map(|_| place as Health));
                    continue;
                };
                for exchange in patterns {
                    let landed = land(bout, State { dpt, ..*start }, exchange, &mut rolls);
                    next.push(*known.entry(landed.map_err(f64::to_bits)).or_insert_with(|| {
                        states.push(landed.map_or_else(Vitals::Over, |dpt| alive(bout, &State { dpt, ..*start })));
                        (states.len() - 1) as Health
                    }));
                }
            }
        }
        Self { states, next, patterns: patterns.len() }
    }

    #[inline(always)]
    pub fn after(&self, health: Health, blows: u8) -> Health {
        self.next[usize::from(health) * self.patterns + usize::from(blows)]
    }

    /// [`Wounds::after`] as a table by health and then by pattern, with the patterns in this order.
    pub fn table(&self, order: &[u8]) -> Vec<Health> {
        self.next.chunks(self.patterns).flat_map(|row| order.iter().map(|&blows| row[usize::from(blows)])).collect()
    }

    pub fn grab_fails(&self, health: Health) -> Pair<f64> {
        match self.states[usize::from(health)] {
            Vitals::Alive { grab_fails, .. } => grab_fails,
            Vitals::Over(_) => Pair::from_fn(|_| 1.0),
        }
    }
}

fn alive(bout: &Bout, state: &State) -> Vitals {
    let grab_fails = Pair::from_fn(|monk| 1.0 - f64::from(bout.need_to_grab(state, monk).chance()) / 100.0);
    Vitals::Alive { dpt: state.dpt, grab_fails }
}

/// The DPT left or, if somebody dies, the challenger's share of a win over every return blow's roll.
fn land(bout: &Bout, before: State, exchange: &Exchange, rolls: &mut Exhaustive) -> Result<Pair<i32>, f64> {
    let mut share = 0.0;
    loop {
        let (mut state, mut willing) = (before, Pair::from_fn(|_| Intent::from(Order::REST)));
        // A bout rolls only d100, on which the exhaustive source never stops.
        let _ = bout.land(&mut state, exchange, &mut willing, rolls, &mut Silent);
        let Some(outcome) = state.outcome else { return Ok(state.dpt) };
        share += rolls.probability() * outcome.share(Corner::Challenger);
        if !rolls.advance() {
            return Err(share);
        }
    }
}
