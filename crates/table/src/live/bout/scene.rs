//! What play reveals, in a form that outlives a change of rule.

use affray_arena::{Bout, Event, Order, Pair, State};
use affray_arena_text::report;
use affray_gate::output::Line;
use serde::{Deserialize, Serialize};

/// All of it is public. A unit that stops for a choice comes as several scenes, each with new lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Scene {
    /// Sets and units count from 1.
    pub set: u32,
    pub unit: u8,
    /// As they stand after any changes. A concession in place of a unit has none.
    pub orders: Option<Pair<Order>>,
    /// How things stand at its end.
    pub state: State,
    pub events: Vec<Event>,
    pub lines: Vec<Line>,
}

impl Scene {
    /// `before` is the state at the unit's start.
    pub(super) fn new(
        bout: &Bout,
        before: &State,
        orders: Option<Pair<Order>>,
        state: State,
        events: &[Event],
    ) -> Self {
        Self {
            set: before.sets + 1,
            unit: before.units + 1,
            orders,
            state,
            events: events.to_vec(),
            lines: events.iter().flat_map(|event| report::bout::event(bout, event)).collect(),
        }
    }
}
