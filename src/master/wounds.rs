//! Where each pattern of blows leads, within one set, found by having the referee land them.

use std::collections::HashMap;

use crate::arena::{Bout, Corner, Exchange, Intent, Order, Pair, State};
use crate::dice::{Exhaustive, Silent};

/// A place in [`Wounds::states`], or with [`OVER`] set, in [`Wounds::results`].
pub(super) type Health = u32;
pub(super) const OVER: Health = 1 << 31;

#[derive(Debug)]
pub(super) struct Wounds {
    /// Each pair of DPT that the set can reach with both alive. The first is how it starts.
    pub states: Vec<Pair<i32>>,
    /// The challenger's share of a win, for each way that a death can come.
    pub results: Vec<f32>,
    /// In each state, the chance that a monk fails at all of no, one or two tries to grab.
    pub grabs_fail: Vec<Pair<[f32; 3]>>,
    next: Vec<Health>,
    patterns: usize,
}

impl Wounds {
    pub fn explore(bout: &Bout, start: &State, patterns: &[Exchange], units: usize) -> Self {
        let (mut states, mut results, mut next) = (vec![start.dpt], Vec::new(), Vec::new());
        let mut known: HashMap<_, _, foldhash::fast::FixedState> = [(start.dpt, 0)].into_iter().collect();
        let (mut rolls, mut done) = (Exhaustive::default(), 0);
        for _ in 0..units {
            for place in std::mem::replace(&mut done, states.len())..done {
                for exchange in patterns {
                    next.push(match land(bout, State { dpt: states[place], ..*start }, exchange, &mut rolls) {
                        Ok(dpt) => *known.entry(dpt).or_insert_with(|| {
                            states.push(dpt);
                            states.len() as Health - 1
                        }),
                        Err(result) => {
                            let place = results.iter().position(|&it| it == result).unwrap_or(results.len());
                            results.extend((place == results.len()).then_some(result));
                            OVER | place as Health
                        }
                    });
                }
            }
        }
        let grabs_fail = |&dpt| {
            Pair::from_fn(|monk| {
                let fails = 1.0 - f32::from(bout.need_to_grab(&State { dpt, ..*start }, monk).chance()) / 100.0;
                [1.0, fails, fails * fails]
            })
        };
        Self { grabs_fail: states.iter().map(grabs_fail).collect(), states, results, next, patterns: patterns.len() }
    }

    #[inline(always)]
    pub fn after(&self, health: Health, blows: u8) -> Health {
        self.next[health as usize * self.patterns + usize::from(blows)]
    }
}

/// The DPT left or, if somebody dies, the challenger's share of a win over every return blow's roll.
fn land(bout: &Bout, before: State, exchange: &Exchange, rolls: &mut Exhaustive) -> Result<Pair<i32>, f32> {
    let mut share = 0.0;
    loop {
        let (mut state, mut willing) = (before, Pair::from_fn(|_| Intent::from(Order::REST)));
        // A bout rolls only d100, on which the exhaustive source never stops.
        let _ = bout.land(&mut state, exchange, &mut willing, rolls, &mut Silent);
        let Some(outcome) = state.outcome else { return Ok(state.dpt) };
        share += rolls.probability() * outcome.share(Corner::Challenger);
        if !rolls.advance() {
            return Err(share as f32);
        }
    }
}
