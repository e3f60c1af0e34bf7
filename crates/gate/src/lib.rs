//! The one way from what was written to a checked value.
//!
//! Every format becomes a loose [`Node`] tree first. One [`Gate`] then reads the tree and reports
//! all of its faults at once.

mod check;
mod fault;
mod form;
pub mod json;
pub mod key;
pub mod limits;
mod node;
pub mod output;
mod problem;
pub mod rolls;
pub mod schema;
mod slot;
mod source;
pub mod text;
pub mod tidy;
mod toml_file;
pub mod value;
pub mod words;

pub use check::{Fields, Gate};
pub use fault::{Checked, Fault, FaultView, Faults, Field, map_faults};
pub use json::Form;
pub use node::{Entry, Node, Value};
pub use problem::Problem;
pub use slot::{Place, Slot, SlotReader};
pub use source::{Importer, Source, read_bytes};
