//! Zero-sum matrix games, solved by optimistic multiplicative weights.
//!
//! A linear program is exact but far too slow at a thousand plans a side, solved dozens of times. Regret matching
//! stalls where a few dozen plans matter among a thousand near copies, as they do close to death.

use crate::{Corner, Pair};

/// The rest of an iteration costs as much as this many more rows.
const UPKEEP: usize = 40;

/// Payoffs to the challenger. Each side has its own copy, so both read along rows.
#[derive(Clone, Debug, Default)]
pub struct Matrix(Pair<Vec<Vec<f32>>>);

#[derive(Clone, Debug)]
pub struct Strategies {
    pub weights: Pair<Vec<f32>>,
    pub value: f32,
    /// The most that either side could gain by a best reply within the matrix.
    pub gap: f32,
    /// Multiplications made.
    pub work: u64,
}

impl Matrix {
    /// From a row for each of the challenger's moves.
    pub fn from_rows(rows: Vec<Vec<f32>>) -> Self {
        let columns = (0..rows.first().map_or(0, Vec::len)).map(|column| rows.iter().map(|row| row[column]).collect());
        Self(Pair { incumbent: columns.collect(), challenger: rows })
    }

    /// Adds moves for one side, each with its payoffs against the other side's moves.
    pub fn add(&mut self, side: Corner, moves: Vec<Vec<f32>>) {
        for (place, theirs) in self.0[!side].iter_mut().enumerate() {
            theirs.extend(moves.iter().map(|payoffs| payoffs[place]));
        }
        self.0[side].extend(moves);
    }

    /// Drops those of one side's moves that are not marked.
    pub fn keep(&mut self, side: Corner, marks: &[bool]) {
        keep_marked(&mut self.0[side], marks);
        self.0[!side].iter_mut().for_each(|payoffs| keep_marked(payoffs, marks));
    }

    /// The challenger's payoff from each of one side's moves, against the other's weights.
    pub fn payoffs(&self, side: Corner, against: &[f32]) -> Vec<f32> {
        let mut payoffs = vec![0.0; self.0[side].len()];
        let used: Vec<_> = self.0[!side].iter().zip(against.iter().copied()).filter(|it| it.1 > 0.0).collect();
        // Four rows at a time, so that the sums are read and written a quarter as often.
        let (fours, others) = used.as_chunks();
        for [a, b, c, d] in fours {
            for ((((sum, pa), pb), pc), pd) in payoffs.iter_mut().zip(a.0).zip(b.0).zip(c.0).zip(d.0) {
                *sum += (a.1 * pa + b.1 * pb) + (c.1 * pc + d.1 * pd);
            }
        }
        for &(row, weight) in others {
            payoffs.iter_mut().zip(row).for_each(|(sum, payoff)| *sum += weight * payoff);
        }
        payoffs
    }

    /// `guess` may be shorter than the moves, or empty. A good one saves most of the iterations.
    pub fn solve(&self, guess: &Pair<Vec<f32>>, iterations: u32) -> Strategies {
        let mut learners = Pair::from_fn(|side| Learner::new(&guess[side], self.0[side].len()));
        let (mut work, mut unrest) = (0, 0.0);
        for iteration in 1..=iterations {
            for side in Corner::BOTH {
                let theirs = &learners[!side].current;
                let used = theirs.iter().filter(|&&weight| weight > 0.0).count();
                work += ((used + UPKEEP) * self.0[side].len()) as u64;
                let payoffs = self.payoffs(side, theirs);
                learners[side].learn(
                    &payoffs,
                    if side == Corner::Challenger { 1.0 } else { -1.0 },
                    iteration,
                    &mut unrest,
                );
            }
        }
        let weights = learners.map(|learner| normalised(learner.average));
        let payoffs = Pair::from_fn(|side| self.payoffs(side, &weights[!side]));
        let value = dot(&payoffs.challenger, &weights.challenger);
        let gains = payoffs.challenger.iter().map(|it| it - value).chain(payoffs.incumbent.iter().map(|it| value - it));
        Strategies { gap: gains.fold(0.0, f32::max), weights, value, work }
    }
}

pub(super) fn keep_marked<T>(list: &mut Vec<T>, marks: &[bool]) {
    let mut marks = marks.iter();
    list.retain(|_| marks.next() == Some(&true));
}

struct Learner {
    weights: Vec<f32>,
    /// The weights one step ahead, without those too slight to count.
    current: Vec<f32>,
    average: Vec<f32>,
    /// What each move gained over the mixture in the last iteration.
    gains: Vec<f32>,
}

impl Learner {
    /// No weight sinks lower, so that any move can soon come back.
    const LEAST: f32 = 1e-6;
    const SLIGHT: f32 = 1e-5;
    const FIRST_STEP: f32 = 8.0;

    fn new(guess: &[f32], moves: usize) -> Self {
        let weights = normalised((0..moves).map(|place| guess.get(place).unwrap_or(&0.0) + Self::LEAST).collect());
        Self { current: weights.clone(), average: vec![0.0; moves], gains: Vec::new(), weights }
    }

    /// Grows each move by its gain, and plays as if the same gains will come again. `unrest` adds up how wrong
    /// that has been for both sides, and shortens the step.
    fn learn(&mut self, payoffs: &[f32], sign: f32, iteration: u32, unrest: &mut f32) {
        let expected = dot(payoffs, &self.current);
        let gains: Vec<_> = payoffs.iter().map(|payoff| sign * (payoff - expected)).collect();
        let errors = gains.iter().zip(&self.gains).zip(&self.current);
        *unrest += errors.map(|((gain, last), weight)| weight * (gain - last) * (gain - last)).sum::<f32>();
        let step = Self::FIRST_STEP / (1.0 + 3.0 * *unrest).sqrt();
        let grown =
            |weights: &[f32]| normalised(weights.iter().zip(&gains).map(|(it, gain)| it * exp(step * gain)).collect());
        self.weights = grown(&self.weights).into_iter().map(|weight| weight.max(Self::LEAST)).collect();
        self.current = grown(&self.weights).into_iter().map(|it| if it < Self::SLIGHT { 0.0 } else { it }).collect();
        let say = (iteration as f32).powi(2);
        self.average.iter_mut().zip(&self.current).for_each(|(average, weight)| *average += say * weight);
        self.gains = gains;
    }
}

/// Near enough, and the same on every platform.
fn exp(power: f32) -> f32 {
    (0..3).fold((1.0 + power / 8.0).max(0.1), |base, _| base * base)
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Even weights, if there are none.
fn normalised(mut weights: Vec<f32>) -> Vec<f32> {
    let (total, even) = (weights.iter().sum::<f32>(), 1.0 / weights.len() as f32);
    weights.iter_mut().for_each(|weight| *weight = if total > 0.0 { *weight / total } else { even });
    weights
}
