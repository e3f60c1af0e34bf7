//! Ready-made monks, for those who would rather fight than roll one up.

use std::sync::LazyLock;

use affray_arena::Monk;
use affray_gate::{Gate, Source, value};
use serde::Serialize;

use super::{bout, keys};

pub const BUILT_IN_TEXT: &str = include_str!("../../data/monks.toml");

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ReadyMade {
    #[serde(flatten)]
    pub monk: Monk,
    /// What sets the monk apart, in a line.
    pub about: String,
}

/// A test shows that the list reads cleanly.
pub fn built_in() -> &'static [ReadyMade] {
    static MONKS: LazyLock<Vec<ReadyMade>> = LazyLock::new(|| {
        Gate::check(&Source::new("the built-in monks", BUILT_IN_TEXT), file).map(|it| it.value).unwrap_or_default()
    });
    &MONKS
}

/// A file of `[[monk]]` tables.
pub fn file(gate: &Gate) -> Option<Vec<ReadyMade>> {
    let root = gate.toml()?;
    let monks = gate.fields(&root, "a list of monks", keys::MONKS)?.items("monk").into_iter().filter_map(|node| {
        let fields = gate.fields(node, "the monk", keys::READY_MADE)?;
        let about = fields.get("about", value::note).unwrap_or_default();
        Some(ReadyMade { monk: bout::monk(&fields)?, about })
    });
    Some(monks.collect())
}
