//! How those who are left to themselves choose. None of it is Mahler's.
//!
//! Everything is weighed in one coin: the share of a foe that a deed is likely to put out this round, times the
//! harm that he does in a round. A chooser knows each kind of creature (`lore`), and sees how near a foe is to falling
//! and what his own friends have declared. He does not see the enemy's declarations, or the dice.

pub mod ground;
pub mod harm;
pub mod lore;
pub mod outlook;
pub mod posts;
pub mod powers;
pub mod reasons;
pub mod targets;

use affray_dice::Dice;

/// About the share of the last hit on a foe that is more than it takes.
const WASTED: f32 = 0.45;

/// Near enough for weighing. A roll never counts for less than nothing.
fn mean(dice: &Dice) -> f32 {
    let (least, most) = dice.bounds();
    ((least as f32 + most as f32) / 2.0).max(most as f32 / 4.0).max(0.0)
}

/// About how many hits it takes to fell someone, given 1 ÷ the damage of a hit.
#[inline(always)]
fn hits_to_fell(hp: f32, per_point: f32) -> f32 {
    (hp * per_point + WASTED).max(1.0 + 0.5 * (hp - 1.0) * per_point)
}
