//! Finding the figure that brings a chance nearest a wanted one.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub struct Balance<T> {
    pub best: u32,
    /// Every value tried, the best one's neighbours among them.
    pub tried: BTreeMap<u32, T>,
    /// Whether the wanted chance lies between two of them, and not beyond the range.
    pub bracketed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub chance: f64,
    /// Whether a larger value raises the chance. If that is not known, the search goes on until the
    /// chance crosses the wanted one, either way.
    pub more_helps: Option<bool>,
}

/// Doubles up from the low end, since large fights are slow, and then halves the gap.
pub fn search<T, E>(
    range: RangeInclusive<u32>,
    aim: Aim,
    mut try_value: impl FnMut(u32) -> Result<T, E>,
    chance_of: impl Fn(&T) -> f64,
) -> Result<Balance<T>, E> {
    let (least, most) = range.into_inner();
    let miss = |figures: &T| chance_of(figures) - aim.chance;
    let mut tried = BTreeMap::from([(least, try_value(least)?)]);
    let must_rise = aim.more_helps.unwrap_or(miss(&tried[&least]) < 0.0);
    let mut is_enough = |value: u32| {
        if let std::collections::btree_map::Entry::Vacant(slot) = tried.entry(value) {
            slot.insert(try_value(value)?);
        }
        Ok(if must_rise { miss(&tried[&value]) >= 0.0 } else { miss(&tried[&value]) <= 0.0 })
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
    // A chance that never crossed may have come nearest anywhere.
    let rivals = if bracketed || aim.more_helps.is_some() { vec![low, high] } else { tried.keys().copied().collect() };
    let best = rivals.into_iter().min_by(|a, b| miss(&tried[a]).abs().total_cmp(&miss(&tried[b]).abs())).unwrap_or(low);
    Ok(Balance { best, tried, bracketed })
}
