//! Choosing a rule book, and taking combatants from one to another.

use affray_fight::{Die, Matrix, RuleBook};
use affray_fight_text::input::rules::{self, Chosen};
use affray_gate::{Checked, Faults, Form, Source};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What a page must know to speak in a book's terms.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RuleBookView {
    name: String,
    /// The built-in book that reads a combatant's figures as this one does.
    like: &'static str,
    /// The percentage that one point on its die is worth.
    point: i32,
    /// If AC ascends, it is shown as this less the descending one.
    ascends_from: Option<i32>,
    /// Whether the sides take turns.
    initiative: bool,
    ranges: [&'static str; 3],
}

impl From<&RuleBook> for RuleBookView {
    fn from(book: &RuleBook) -> Self {
        let (like, point) = match book.die() {
            Die::D100 => (RuleBook::PERCENTILE, 1),
            Die::D20 => (if book.ascends() { rules::ASCENDING } else { rules::D20 }, Die::POINT),
        };
        Self {
            name: book.name.clone(),
            like,
            point,
            ascends_from: book.ascends().then(|| Matrix::flipped(0)),
            initiative: book.initiative.is_some(),
            ranges: book.bands.map(|(band, _)| band.name()),
        }
    }
}

/// A book's name or its table. Without either, percentile.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Under {
    rules: Value,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct CheckedRules {
    #[cfg_attr(feature = "ts", ts(type = "string | object"))]
    rules: Value,
    book: RuleBookView,
    warnings: Vec<String>,
}

impl Under {
    pub fn chosen(&self) -> Result<Chosen, Faults> {
        Chosen::of_json(&self.rules)
    }
}

impl From<Chosen> for CheckedRules {
    fn from(Chosen { book, written }: Chosen) -> Self {
        Self { rules: written, book: book.as_ref().into(), warnings: Vec::new() }
    }
}

pub fn upload_rules(bytes: &[u8]) -> Result<CheckedRules, Faults> {
    let Checked { value, warnings } = Chosen::of_file(&Source::read("the file", bytes, None)?)?;
    Ok(CheckedRules { warnings: warnings.iter().map(ToString::to_string).collect(), ..value.into() })
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Carry {
    #[serde(default)]
    rules: Value,
    /// Each has the `rules` that it was written under, unless that is percentile.
    combatants: Vec<Form>,
}

#[derive(Debug, Serialize)]
pub struct Carried {
    combatants: Vec<Form>,
    /// What could not keep its meaning.
    losses: Vec<String>,
}

pub fn carry(Carry { rules, mut combatants }: Carry) -> Result<Carried, Faults> {
    let (to, mut losses) = (Chosen::of_json(&rules)?, Vec::new());
    for entry in &mut combatants {
        let from = Chosen::of_json(&entry.shift_remove("rules").unwrap_or_default())?;
        losses.extend(rules::carry(entry, &from, &to.book));
    }
    Ok(Carried { combatants, losses })
}
