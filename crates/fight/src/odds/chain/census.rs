//! A quick count of a chain's states, by a random walk through it, so that one too large is given up at once.

use affray_dice::{Roaming, Seeded, Silent};
use foldhash::HashSet;

use super::Chain;
use crate::odds::states::States;

/// Layers passed through, each counting once for every few words of a state.
const VISITS: usize = 200_000;
/// A walk starts afresh after so many rounds, so that a fight which never ends cannot use them all.
const LONGEST: usize = 100;
/// A count must pass the budget by this much, since it is an estimate.
const MARGIN: f64 = 1.3;
/// If fewer visits than this share were the only one to their state, the walk has seen most of the chain.
const STILL_FINDING: f64 = 0.3;

/// The states of one layer that a walk came upon, and how often.
struct Sample {
    states: States,
    visits: Vec<u32>,
}

impl Sample {
    fn seen(&self, times: u32) -> f64 {
        self.visits.iter().filter(|&&it| it == times).count() as f64
    }

    /// About the fewest states that there can be. It is seldom too high, and often far too low.
    ///
    /// States seen once, against those seen twice, show how many were never seen: Anne Chao's estimator.
    fn fewest_states(&self) -> f64 {
        self.visits.len() as f64 + self.seen(1) * (self.seen(1) - 1.0) / (2.0 * (self.seen(2) + 1.0))
    }
}

impl Chain<'_> {
    /// Whether the chain has clearly more states than this.
    pub(super) fn outgrows(&mut self, states: usize) -> bool {
        let (samples, most) = (self.walk(), MARGIN * states as f64 / self.weight() as f64);
        if samples.iter().map(Sample::fewest_states).sum::<f64>() > most {
            return true;
        }
        // Wounds may not combine freely in the first rounds, among twins who are sorted, or in a chain
        // so small that the walk mostly visits states that it has seen before.
        let steady = &samples[self.layers.last().map_or(0, |last| last.layer.next)..];
        let visits: u32 = steady.iter().flat_map(|sample| &sample.visits).sum();
        self.twins.0.is_empty()
            && steady.iter().map(|sample| sample.seen(1)).sum::<f64>() > STILL_FINDING * f64::from(visits)
            && steady.iter().map(|sample| self.with_any_wounds(&sample.states)).sum::<f64>() > most
    }

    fn walk(&mut self) -> Vec<Sample> {
        let blank = |_| Sample { states: States::new(self.packing.words()), visits: Vec::new() };
        let mut samples: Vec<_> = self.layers.iter().map(blank).collect();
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
            let Sample { states, visits } = &mut samples[place];
            let state = states.place_of(&words) as usize;
            visits.resize(states.len(), 0);
            visits[state] += 1;
        }
        samples
    }

    /// How many states there are if, among those alike in all but hit points, each combatant can have any
    /// that were seen. Since any blow may miss, that is nearly always so.
    fn with_any_wounds(&self, states: &States) -> f64 {
        let (count, each) = (self.fight.encounter().combatants.len(), self.packing.words_each());
        let (mut patterns, mut seen) = (States::new(self.packing.words()), HashSet::default());
        let (mut ways, mut pattern, mut hit_points) = (Vec::new(), Vec::new(), vec![0; count]);
        for state in 0..states.len() {
            states.get(state).clone_into(&mut pattern);
            for (word, hp) in pattern.iter_mut().step_by(each).zip(&mut hit_points) {
                *hp = self.packing.take_hp(word);
            }
            let place = patterns.place_of(&pattern) as usize;
            ways.resize(patterns.len() * count, 0.0);
            for (who, &hp) in hit_points.iter().enumerate() {
                ways[place * count + who] += f64::from(seen.insert((place * count + who, hp)));
            }
        }
        ways.chunks(count).map(|ways| ways.iter().product::<f64>()).sum()
    }
}
