//! Finding the figure that brings a side nearest a wanted chance.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Odds;
use crate::percentile::Side;

#[derive(Clone, Debug)]
pub struct Balance {
    pub best: u32,
    /// Every value tried, the best one's neighbours among them.
    pub tried: BTreeMap<u32, Odds>,
    /// Whether the wanted chance lies between two of them, and not beyond the range.
    pub bracketed: bool,
}

/// What is wanted of a side, and whether a larger value helps it or hurts it.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub side: Side,
    pub chance: f64,
    pub more_helps: bool,
}

/// Doubles up from the low end, since large fights are slow, and then halves the gap.
pub fn search<E>(
    range: RangeInclusive<u32>,
    aim: Aim,
    mut odds_at: impl FnMut(u32) -> Result<Odds, E>,
) -> Result<Balance, E> {
    let (least, most) = range.into_inner();
    let miss = |odds: &Odds| odds.wins[aim.side.index()] - aim.chance;
    let mut tried = BTreeMap::new();
    let mut is_enough = |value: u32| {
        if let std::collections::btree_map::Entry::Vacant(slot) = tried.entry(value) {
            slot.insert(odds_at(value)?);
        }
        Ok(if aim.more_helps { miss(&tried[&value]) >= 0.0 } else { miss(&tried[&value]) <= 0.0 })
    };
    let (mut low, mut high) = (least, least);
    while !is_enough(high)? && high < most {
        (low, high) = (high, (2 * high).clamp(high + 1, most));
    }
    let bracketed = low < high && is_enough(high)?;
    while bracketed && high - low > 1 {
        let middle = low.midpoint(high);
        *if is_enough(middle)? { &mut high } else { &mut low } = middle;
    }
    for neighbour in [low.saturating_sub(1).max(least), (high + 1).min(most)] {
        is_enough(neighbour)?;
    }
    let best = if miss(&tried[&low]).abs() <= miss(&tried[&high]).abs() { low } else { high };
    Ok(Balance { best, tried, bracketed })
}
