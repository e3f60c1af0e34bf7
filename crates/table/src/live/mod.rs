//! Games played an action at a time, at a live table.
//!
//! A [`Game`] is a snapshot. An action makes a new snapshot and a record of what happened, and does
//! no I/O. The store keeps both, so opening a game never reruns the rules.

pub mod bout;
pub mod fight;

use affray_gate::Faults;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Whose link a request came by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Runs a fight, or presides over a bout. In a bout this role sees no unrevealed orders either.
    Gm,
    /// The players at a fight, or a bout's spectators. They only look.
    Watcher,
    Challenger,
    Incumbent,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Gm, Self::Watcher, Self::Challenger, Self::Incumbent];

    /// As JSON and the store spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gm => "gm",
            Self::Watcher => "watcher",
            Self::Challenger => "challenger",
            Self::Incumbent => "incumbent",
        }
    }
}

/// Why an action changed nothing.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("this link may not do that")]
    NotAllowed,
    #[error(transparent)]
    Invalid(#[from] Faults),
}

/// A game after an action, and what happened.
#[derive(Clone, Debug)]
pub struct Change<G: Game> {
    pub next: G,
    pub record: G::Record,
}

pub trait Game: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Its name in routes and in the store.
    const KIND: &'static str;
    /// The roles that get a link.
    const ROLES: &'static [Role];
    /// Whether the game master can step back through its snapshots.
    const UNDOABLE: bool;

    type Setup: DeserializeOwned + Send;
    type Action: Serialize + DeserializeOwned + Send;
    /// The answers, events and words of one action, in a form that outlives a change of rule.
    type Record: Serialize + DeserializeOwned + Clone + Send + Sync;
    /// How things stand, for one role.
    type View: Serialize;
    /// A record, as one role may read it.
    type Told: Serialize;

    /// `seed` is secret and fresh from the system. All of the program's dice follow from it.
    fn create(setup: Self::Setup, seed: u64) -> Result<Change<Self>, Refusal>;

    /// Whether the computer plays this role.
    fn is_computer(&self, _: Role) -> bool {
        false
    }

    /// Whether somebody plays or watches in this role, from this store.
    fn has_link(&self, role: Role) -> bool {
        !self.is_computer(role)
    }

    fn act(&self, role: Role, action: &Self::Action) -> Result<Change<Self>, Refusal>;

    /// Whether undo takes this action back. If not, it amends the present step, and its record is dropped.
    fn is_step(_: &Self::Action) -> bool {
        true
    }

    /// Undo or redo has arrived at this snapshot. Copies from the one that it left whatever must not move.
    fn keep_from(&mut self, _present: &Self) {}

    /// A few words for a step, so that undo and redo can say what they will do.
    fn summary(&self, _: &Self::Record) -> Option<String> {
        None
    }

    /// What was let through, but may not do what was meant.
    fn warnings(_: &Self::Record) -> &[String] {
        &[]
    }

    /// Where several act at once, a number that changes only when what they are asked does. An
    /// action is stale if this has moved on. With `None`, any change at all makes it stale.
    fn question(&self) -> Option<u64>;

    fn title(&self) -> String;

    fn is_over(&self) -> bool;

    /// All that this role may know of how things stand. Nothing else leaves the server.
    fn view(&self, role: Role) -> Self::View;

    /// All that this role may now know of a past action, if anything.
    fn tell(&self, record: &Self::Record, role: Role) -> Option<Self::Told>;

    /// A number that changes whenever [`tell`](Self::tell) could read otherwise for this role.
    fn disclosure(&self, _: Role) -> u64 {
        0
    }

    /// The file that the command line runs.
    fn export(&self, role: Role) -> Result<String, Refusal>;
}
