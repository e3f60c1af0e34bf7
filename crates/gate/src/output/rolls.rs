//! Rolls, in words.

use affray_dice::{Need, Rolled, Wanted};

/// As percentile dice show it.
pub fn d100(roll: u8) -> String {
    format!("{:02}", roll % 100)
}

pub fn need(need: Need) -> String {
    match need {
        Need::AtMost(limit) => format!("{limit} or less"),
        Need::Over(limit) => format!("over {limit}"),
        Need::AtLeast(least) => format!("{least} or more"),
    }
}

/// `6 (1d8+1, rolled 5)`.
pub fn total(rolled: &Rolled) -> String {
    let throws: Vec<_> = rolled.throws.iter().map(i32::to_string).collect();
    match &rolled.throws[..] {
        [] => rolled.total.to_string(),
        &[only] if only == rolled.total => format!("{only} ({})", rolled.dice),
        _ => format!("{} ({}, rolled {})", rolled.total, rolled.dice, throws.join(" and ")),
    }
}

pub fn wanted(wanted: Wanted) -> String {
    match wanted {
        Wanted::Check(target) => format!("d{} (needs {})", target.sides(), need(target)),
        Wanted::Throw(throw) => throw.to_string(),
    }
}
