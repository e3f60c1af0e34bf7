//! Typed rolls that are too few, too many or impossible.

use crate::dice::{Entered, Wanting};
use crate::input::Problem;
use crate::report::{self, plural};

/// Why typed rolls would not do. `purpose` says what the roll is for.
pub fn wanting<Ask>(wanting: &Wanting<Ask>, purpose: &str) -> Problem {
    let (dice, range, used) = (report::rolls::wanted(wanting.wanted), wanting.wanted.range(), wanting.used);
    let (least, most) = range.into_inner();
    let wanted = if dice == purpose { dice } else { format!("{dice} for {purpose}") };
    match wanting.impossible {
        None => Problem::new(format!("too few rolls: after {used}, the next needed is {wanted}"))
            .help("roll it, and add the total to the end of the list"),
        Some(entry) => Problem::new(format!("roll {} is {entry}, but {wanted} gives {least} to {most}", used + 1))
            .help("give each throw's total before modifiers, in the order that they are made"),
    }
}

/// A warning, if any rolls were left over.
pub fn spare(entered: &Entered<'_>) -> Option<Problem> {
    const SHOWN: usize = 12;
    let spare = entered.spare();
    let listed: Vec<_> = spare.iter().take(SHOWN).map(i32::to_string).collect();
    let more = if spare.len() > SHOWN { ", …" } else { "" };
    (!spare.is_empty())
        .then(|| Problem::new(format!("{} not used: {}{more}", plural(spare.len(), "spare roll"), listed.join(", "))))
}
