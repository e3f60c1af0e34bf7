//! One thing played many times over, as it is and with each of some changes. Every case has the same seeds.

use std::ops::Range;

use affray_dice::Chance;

use super::Progress;

/// The most things that one study changes.
pub const MAX_CHANGES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are more than {MAX_CHANGES} things to weigh")]
pub struct TooMany;

#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub goal: Chance,
    pub character_dies: Chance,
}

#[derive(Clone, Debug)]
pub struct Cases<C> {
    pub seed: u64,
    trials: u64,
    /// The thing as it is comes first. With each, how often the goal was met and a character died.
    all: Vec<(Option<C>, [u64; 2])>,
}

impl<C> Cases<C> {
    /// With nothing played yet. Only a change that `tells` is kept.
    pub(super) fn new(
        changes: impl Iterator<Item = C>,
        tells: impl Fn(&C) -> bool,
        seed: u64,
    ) -> Result<Self, TooMany> {
        let changes: Vec<_> = changes.take(MAX_CHANGES + 1).collect();
        if changes.len() > MAX_CHANGES {
            return Err(TooMany);
        }
        let all = std::iter::once(None).chain(changes.into_iter().filter(tells).map(Some));
        Ok(Self { seed, trials: 0, all: all.map(|change| (change, [0; 2])).collect() })
    }

    /// Before anything is played.
    pub(super) fn add(&mut self, change: C) {
        self.all.push((Some(change), [0; 2]));
    }

    pub(super) fn count(&self) -> u64 {
        self.all.len() as u64
    }

    /// Adds so many trials to each. `tally` plays them.
    pub(super) fn play(
        &mut self,
        trials: u64,
        progress: &dyn Progress,
        tally: impl Fn(Option<&C>, Range<u64>) -> [u64; 2],
    ) {
        let range = self.trials..self.trials + trials;
        progress.expect(range.end * self.count());
        for (change, counts) in &mut self.all {
            counts.iter_mut().zip(tally(change.as_ref(), range.clone())).for_each(|(into, more)| *into += more);
        }
        self.trials += trials;
    }

    pub fn trials(&self) -> u64 {
        self.trials
    }

    fn figures(&self, counts: [u64; 2]) -> Figures {
        let [goal, character_dies] = counts.map(|times| Chance::sampled(times, self.trials));
        Figures { goal, character_dies }
    }

    pub fn as_it_is(&self) -> Figures {
        self.figures(self.all[0].1)
    }

    /// The greatest swing in the goal's chance first; of equals, the greatest in deaths.
    pub fn ranked(&self) -> Vec<(&C, Figures)> {
        let base = self.all[0].1;
        let mut cases: Vec<_> =
            self.all.iter().filter_map(|(change, counts)| Some((change.as_ref()?, *counts))).collect();
        cases.sort_by_key(|(_, counts)| std::cmp::Reverse([0, 1].map(|it| counts[it].abs_diff(base[it]))));
        cases.into_iter().map(|(change, counts)| (change, self.figures(counts))).collect()
    }
}
