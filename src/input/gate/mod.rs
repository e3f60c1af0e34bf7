//! The one way from what was written to a checked value.
//!
//! Every format becomes a loose [`Node`] tree first. One [`Gate`] then reads the tree and reports
//! all of its faults at once.

mod check;
mod fault;
mod form;
pub(crate) mod json;
pub mod key;
mod node;
mod problem;
pub mod schema;
mod source;
pub(crate) mod tidy;
mod toml_file;
pub mod value;
pub(crate) mod words;

pub use check::{Fields, Gate};
pub use fault::{Checked, Fault, FaultView, Faults, Field, map_faults};
pub use json::Table;
pub use node::{Entry, Node, Value};
pub use problem::Problem;
pub use source::{Importer, Source, read_bytes};
