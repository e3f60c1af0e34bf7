//! Numbered trials, shared out among the threads of the current rayon pool.

use std::ops::Range;

use rayon::prelude::*;

use super::Progress;

/// Plays each trial into some counts, and adds those up. `room` is what one thread works in.
/// The sum must not depend on the order of adding, so that threads cannot change it.
pub(super) fn count<Room, Counts: Clone + Send + Sync>(
    trials: Range<u64>,
    blank: &Counts,
    room: impl Fn() -> Room + Sync,
    play: impl Fn(&mut Room, u64, &mut Counts) + Sync,
    plus: impl Fn(Counts, Counts) -> Counts + Sync + Send,
    progress: &dyn Progress,
) -> Counts {
    let size = ((trials.end - trials.start) / 64).clamp(16, 4096);
    let batch = |nth: u64| {
        let (mut room, mut counts, first) = (room(), blank.clone(), trials.start + nth * size);
        let last = trials.end.min(first + size);
        (first..last).for_each(|index| play(&mut room, index, &mut counts));
        progress.advance(last - first);
        counts
    };
    (0..(trials.end - trials.start).div_ceil(size)).into_par_iter().map(batch).reduce(|| blank.clone(), plus)
}

/// How often something happened, and in which trial it first did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Times {
    pub count: u64,
    pub first: Option<u64>,
}

impl Times {
    pub fn note(&mut self, index: u64) {
        self.add(Self { count: 1, first: Some(index) });
    }

    pub fn add(&mut self, other: Self) {
        *self = Self { count: self.count + other.count, first: self.first.into_iter().chain(other.first).min() };
    }
}

/// The largest of 1, 2, 5, 10, 20 and so on that is no more than this.
pub(super) fn round_down(trials: u64) -> u64 {
    let power = 10u64.pow(trials.max(1).ilog10());
    [5, 2].map(|digit| digit * power).into_iter().find(|&round| round <= trials).unwrap_or(power)
}
