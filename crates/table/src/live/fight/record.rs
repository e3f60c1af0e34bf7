//! What came of one action.

use affray_fight::{Encounter, Event};
use affray_fight_text::report::digest::Digest;
use affray_fight_text::report::veiled::{Mark, Passage};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

/// Nothing here is worked out again, so it reads the same after a rule is corrected.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// What undo would take back. A step of format 1 has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) summary: Option<String>,
    /// Kept as JSON, so that an old one still loads once [`Event`] has changed.
    events: Vec<Box<RawValue>>,
    /// The events as they were worded when they happened.
    pub(super) passages: Vec<Passage>,
    /// For the game master alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) warnings: Vec<String>,
    /// Only the step that ends a round has it, and none that was stored before format 3.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) round: Option<EndedRound>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct EndedRound {
    pub number: u32,
    /// Those that waited for the table's dice.
    pub earlier_steps: u32,
    /// Of the whole round, and of the script's entries that followed it in this step.
    pub digest: Digest,
}

impl Record {
    pub(super) fn summary(&self) -> String {
        let mut lines = self.passages.iter().flat_map(|passage| &passage.lines).filter(|line| !line.is_blank());
        let quoted = || lines.next().map(|line| format!("“{}”", line.text()));
        self.summary.clone().or_else(quoted).unwrap_or_else(|| "a step that left nothing in the log".into())
    }

    pub(super) fn warn_of(&mut self, warnings: impl IntoIterator<Item = impl ToString>) {
        self.warnings.extend(warnings.into_iter().map(|warning| warning.to_string()));
    }

    pub(super) fn note(&mut self, encounter: &Encounter, events: &[Event], marks: &[Mark]) {
        self.round.iter_mut().for_each(|round| round.digest.note(events));
        self.events.extend(events.iter().filter_map(|event| to_raw_value(event).ok()));
        self.passages.extend(Passage::of_events(encounter, events, marks));
    }
}
