//! Old modules print damage as a range. This finds the dice that they meant.

use crate::Throw;

const COMMON_DICE: [u32; 8] = [3, 4, 6, 8, 10, 12, 20, 100];

/// The throw and bonus that run from `least` to `most`, which must be the greater.
pub(crate) fn dice_for(least: u32, most: u32) -> (Throw, i32) {
    let span = most - least;
    // `2-8` is 2d4 and `3-12` is 3d4, although d7+1 and d10+2 cover the same ground.
    let plain = u16::try_from(least).ok().filter(|&count| {
        (1..=Throw::MAX_COUNT).contains(&count)
            && most.is_multiple_of(least)
            && (count == 1 || COMMON_DICE[1..].contains(&(most / least)))
    });
    let fewest = || {
        (1..=10u16).find(|&count| {
            let count = u32::from(count);
            span.is_multiple_of(count) && count <= least.max(1) && COMMON_DICE.contains(&(span / count + 1))
        })
    };
    let count = plain.or_else(fewest).unwrap_or(1);
    (Throw::of(count, span / u32::from(count) + 1), least as i32 - i32::from(count))
}
