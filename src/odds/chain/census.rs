//! A quick count of a chain's states, by wandering through it, so that a hopeless one is given up at once.

use super::Chain;
use super::states::States;
use crate::dice::{Roaming, Seeded, Silent};

/// Layers passed through, each counting once for every few words of a state.
const VISITS: usize = 200_000;
/// A wander starts afresh after so many rounds, so that a fight which never ends cannot use them all.
const LONGEST: usize = 100;

impl Chain<'_> {
    /// About the fewest states that there can be. It is seldom too high, and often far too low.
    ///
    /// States seen once, against those seen twice, show how many were never seen: Anne Chao's estimator.
    pub(super) fn fewest_states(&mut self) -> f64 {
        let mut seen: Vec<_> = self.layers.iter().map(|_| (States::new(self.packing.words()), Vec::new())).collect();
        let (mut rolls, mut words, mut place, mut length) = (Roaming(Seeded::new(0)), Vec::new(), 0, 0);
        self.unpack(0, 0);
        let start = self.fight.clone();
        for _ in 0..VISITS / self.weight() {
            let layer = &self.layers[place].layer;
            length += usize::from(layer.opens_round);
            if layer.opens_round && (self.fight.ending().is_some() || length > LONGEST) {
                self.fight.copy_from(&start);
                (place, length) = (0, 0);
                continue;
            }
            let Ok(()) =
                layer.steps.iter().try_for_each(|&step| self.fight.step(step, layer.script, &mut rolls, &mut Silent));
            self.packing.pack(&self.fight, &mut words);
            if let Some(boundary) = layer.sorts_twins {
                self.twins.sort(&mut words, boundary);
            }
            place = layer.next;
            let (states, visits) = &mut seen[place];
            let state = states.place_of(&words) as usize;
            visits.resize(states.len(), 0u32);
            visits[state] += 1;
        }
        let estimate = |visits: &Vec<u32>| {
            let [once, twice] = [1, 2].map(|times| visits.iter().filter(|&&it| it == times).count() as f64);
            visits.len() as f64 + once * (once - 1.0) / (2.0 * (twice + 1.0))
        };
        seen.iter().map(|(_, visits)| estimate(visits)).sum()
    }
}
