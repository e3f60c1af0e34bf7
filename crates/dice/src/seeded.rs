//! The program's own dice.
//!
//! Everything here decides what a seed means, which is promised never to change: the generator,
//! the two streams, the mapping to a die, and how many numbers each request uses.

use std::convert::Infallible;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{Keep, Need, Rolls, Throw};

/// Rolls that follow from a seed.
#[derive(Clone, Debug)]
pub struct Seeded {
    dice: SplitMix64,
    /// Targets and hit points have a stream of their own, so that they stay the same when the
    /// table rolls the dice.
    lots: SplitMix64,
}

impl Seeded {
    #[inline]
    pub fn new(seed: u64) -> Self {
        let mut root = SplitMix64::seed_from_u64(seed);
        let mut stream = || SplitMix64::seed_from_u64(root.next_u64());
        Self { dice: stream(), lots: stream() }
    }

    /// The seed of the `index`th of many fights. It is below 2⁵³, so JavaScript reads it whole.
    #[inline]
    pub fn nth_seed(seed: u64, index: u64) -> u64 {
        let family = SplitMix64::seed_from_u64(seed).next_u64();
        SplitMix64::seed_from_u64(family.wrapping_add(index)).next_u64() >> 11
    }

    /// A number in `0..1`, for choosing by weight.
    pub fn fraction(&mut self) -> f64 {
        (self.lots.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `0..among`.
    #[inline]
    pub fn lot(&mut self, among: usize) -> usize {
        below(&mut self.lots, among as u64) as usize
    }

    /// Each die of a throw, in the order rolled, and the total that [`Rolls::throw`] would give.
    pub fn faces(&mut self, throw: Throw) -> (Vec<u32>, i32) {
        let faces: Vec<u32> = (0..throw.count).map(|_| die(&mut self.dice, throw.sides)).collect();
        let total = throw.total(&mut faces.clone());
        (faces, total)
    }
}

/// Scales 64 random bits to `0..bound`. The bias, under `bound` in 2⁶⁴, is not worth a retry.
#[inline(always)]
fn below(stream: &mut SplitMix64, bound: u64) -> u64 {
    let bits = stream.next_u64();
    match u32::try_from(bound) {
        Ok(bound) if cfg!(target_family = "wasm") => scale_by_halves(bits, bound),
        _ => scale(bits, bound),
    }
}

#[inline(always)]
pub fn scale(bits: u64, bound: u64) -> u64 {
    ((u128::from(bits) * u128::from(bound)) >> 64) as u64
}

/// The same number as [`scale`], for WebAssembly, where a 128-bit product is a slow call.
#[inline(always)]
pub fn scale_by_halves(bits: u64, bound: u32) -> u64 {
    let (high, low, bound) = (bits >> 32, bits & 0xffff_ffff, u64::from(bound));
    (high * bound + ((low * bound) >> 32)) >> 32
}

#[inline(always)]
fn die(stream: &mut SplitMix64, sides: u32) -> u32 {
    below(stream, sides.into()) as u32 + 1
}

#[inline(always)]
fn total(stream: &mut SplitMix64, throw: Throw) -> i32 {
    if throw.count == 1 { die(stream, throw.sides) as i32 } else { total_of_several(stream, throw) }
}

/// Out of line, so that its loop does not crowd the registers of every blow.
#[inline(never)]
fn total_of_several(stream: &mut SplitMix64, throw: Throw) -> i32 {
    match throw.keep {
        Keep::All => (0..throw.count).map(|_| die(stream, throw.sides)).sum::<u32>() as i32,
        _ => total_kept(stream, throw),
    }
}

#[inline(never)]
fn total_kept(stream: &mut SplitMix64, throw: Throw) -> i32 {
    let mut tray = [0; Throw::MAX_COUNT as usize];
    let faces = &mut tray[..throw.count.into()];
    faces.fill_with(|| die(stream, throw.sides));
    throw.total(faces)
}

impl<Ask: Copy> Rolls<Ask> for Seeded {
    type Stop = Infallible;

    #[inline(always)]
    fn face(&mut self, _: Ask, need: Need) -> Result<u8, Infallible> {
        Ok(die(&mut self.dice, need.sides().into()) as u8)
    }

    #[inline(always)]
    fn throw(&mut self, _: Ask, throw: Throw) -> Result<i32, Infallible> {
        Ok(total(&mut self.dice, throw))
    }

    /// Throws even after a miss, like a player who rolls both dice at once: a wasted die costs
    /// less than a branch that the processor cannot predict.
    #[inline(always)]
    fn throw_if(&mut self, _: bool, ask: Ask, throw: Throw) -> Result<i32, Infallible> {
        self.throw(ask, throw)
    }

    #[inline(always)]
    fn pick(&mut self, among: usize) -> Result<usize, Infallible> {
        Ok(if among > 1 { self.lot(among) } else { 0 })
    }

    #[inline]
    fn draw(&mut self, throw: Throw) -> Result<i32, Infallible> {
        Ok(total(&mut self.lots, throw))
    }
}
