//! The table's own dice, as typed.

use super::gate::key::{Key, Shape, key};
use super::gate::words::quote;
use super::gate::{Fields, Problem, value};

pub(super) const SEED: Key = key("seed", Shape::Natural, "Replays the same dice every time.");
pub(super) const ROLLS: Key =
    key("rolls", Shape::Many(&Shape::Figure), "The table's own dice: each throw's total, in the order asked for.");

/// Where a file, or a command line, says that the dice come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RollSource {
    pub seed: Option<u64>,
    /// These outrank the seed, which then decides only what nobody rolls by hand.
    pub rolls: Option<Vec<i32>>,
}

impl RollSource {
    pub(super) fn read(fields: &Fields<'_>) -> Self {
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
