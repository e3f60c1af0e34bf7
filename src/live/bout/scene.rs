//! What play reveals, in a form that outlives a change of rule.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::arena::{Bout, Event, Order, Pair, State};
use crate::report::{self, Line};

/// All of it is public. A unit that stops for a choice comes as several scenes, each with new lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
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
            lines: events.iter().flat_map(|event| report::arena::bout::event(bout, event)).collect(),
        }
    }
}
