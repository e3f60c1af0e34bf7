//! The table's own dice, as typed, and what to say when they are too few, too many or impossible.

use affray_dice::{Entered, Wanting};

use crate::key::{Key, Shape, key};
use crate::output::{plural, rolls};
use crate::words::quote;
use crate::{Fields, Problem, value};

pub const SEED: Key = key("seed", Shape::Natural, "Replays the same dice every time.");
pub const ROLLS: Key =
    key("rolls", Shape::Many(&Shape::Figure), "The table's own dice: each throw's total, in the order asked for.");

/// Where a file, or a command line, says that the dice come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RollSource {
    pub seed: Option<u64>,
    /// These outrank the seed, which then decides only what nobody rolls by hand.
    pub rolls: Option<Vec<i32>>,
}

impl RollSource {
    pub fn read(fields: &Fields<'_>) -> Self {
        let rolls = fields.has("rolls").then(|| fields.each("rolls", |item| list(value::text(item)?)).concat());
        Self { seed: fields.get("seed", value::seed), rolls }
    }

    /// Either flag outranks both of a file's keys.
    pub fn over(self, file: Self) -> Self {
        let rolls = self.rolls.or(file.rolls.filter(|_| self.seed.is_none()));
        Self { seed: self.seed.or(file.seed), rolls }
    }
}

/// `37,00,5`.
pub fn list(text: &str) -> Result<Vec<i32>, Problem> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|entry| !entry.is_empty()).map(one).collect()
}

/// One throw's total. `00` is 100.
pub fn one(text: &str) -> Result<i32, Problem> {
    if text.trim() == "00" {
        return Ok(100);
    }
    value::parse_whole(text, &(1..=i32::MAX)).map_err(|_| {
        Problem::new(format!("{} is not a roll", quote(text)))
            .help("give each throw's total before modifiers; 00 is 100")
    })
}

/// Why typed rolls would not do. `purpose` says what the roll is for.
pub fn wanting<Ask>(wanting: &Wanting<Ask>, purpose: &str) -> Problem {
    let (dice, range, used) = (rolls::wanted(wanting.wanted), wanting.wanted.range(), wanting.used);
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
