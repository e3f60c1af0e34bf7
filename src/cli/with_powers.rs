//! The chance that an encounter would have with powers on, to set before its odds without them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::console::Console;
use super::method::Method;
use crate::percentile::Encounter;
use crate::report::fight::odds;
use crate::report::{Line, chance};

#[derive(Debug, Serialize)]
pub struct WithPowers {
    method: &'static str,
    wins: BTreeMap<String, f64>,
    #[serde(skip)]
    line: Line,
}

/// A command's answer, which has that chance too if powers were left out.
#[derive(Debug, Serialize)]
pub struct Answer<T> {
    #[serde(flatten)]
    pub answer: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with_powers: Option<WithPowers>,
}

impl WithPowers {
    /// `case` says which it is of the several that a command works out, as in ` and Orc.count = 8`.
    pub fn of(mut encounter: Encounter, method: &Method, case: &str) -> Self {
        method.limit_rounds(&mut encounter);
        let odds = method.rough_odds(&encounter);
        let wins = encounter.sides.iter().cloned().zip(odds.wins.iter().copied());
        let shown: Vec<_> = wins.clone().map(|(side, wins)| format!("{side} {}", chance::of(&odds, wins))).collect();
        let text = format!("With powers on{case}: {}. The figures below leave powers out.", shown.join(", "));
        Self { method: odds::method_name(&odds), wins: wins.collect(), line: Line::blank().notice(text) }
    }

    /// It leads the text, or goes to standard error while the output is for a program.
    pub fn lead(&self, console: &mut Console, is_for_a_program: bool) -> super::Done {
        if is_for_a_program || console.json {
            console.aside([self.line.clone()]);
            return Ok(());
        }
        console.lines([self.line.clone(), Line::blank()])
    }
}
