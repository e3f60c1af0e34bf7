//! Chances, and the 95% intervals of those that were sampled.

use serde::Serialize;

const Z: f64 = 1.959_963_984_540_054;

/// Low, then high.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval(pub f64, pub f64);

impl Interval {
    /// Wilson's, which has some width even for what never happened.
    pub fn of_chance(chance: f64, trials: u64) -> Self {
        let (trials, pull) = (trials as f64, Z * Z / trials as f64);
        let middle = (chance + pull / 2.0) / (1.0 + pull);
        let margin = Z * (chance * (1.0 - chance) / trials + pull / (4.0 * trials)).sqrt() / (1.0 + pull);
        Self((middle - margin).clamp(0.0, chance), (middle + margin).clamp(chance, 1.0))
    }

    pub fn of_mean(mean: f64, mean_square: f64, trials: u64) -> Self {
        let margin = Z * ((mean_square - mean * mean).max(0.0) / (trials.max(2) - 1) as f64).sqrt();
        Self(mean - margin, mean + margin)
    }

    /// Half its width.
    pub fn margin(self) -> f64 {
        (self.1 - self.0) / 2.0
    }
}

/// A probability, and how many trials it is a share of, unless it is exact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    pub probability: f64,
    pub trials: Option<u64>,
}

impl Chance {
    pub fn sampled(times: u64, trials: u64) -> Self {
        Self { probability: times as f64 / trials.max(1) as f64, trials: Some(trials.max(1)) }
    }

    pub fn interval(self) -> Option<Interval> {
        self.trials.map(|trials| Interval::of_chance(self.probability, trials))
    }
}
