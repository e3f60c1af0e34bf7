//! What people write: phrases and files in, checked values out.
//!
//! Every format becomes a loose [`Node`] tree first. One [`Gate`] then reads the tree and reports
//! all of its faults at once.

pub mod armoury;
pub mod bestiary;
pub mod book;
pub mod bout;
mod combatant;
pub mod doubts;
pub mod encounter;
mod fault;
mod gate;
mod house_rules;
pub mod import;
mod json;
pub mod keys;
pub mod ladder;
pub mod limits;
pub mod monks;
mod node;
pub mod outline;
pub mod phrase;
mod profile;
pub mod rolls;
pub mod schema;
mod script;
pub mod set;
mod source;
mod toml_file;
pub mod value;
pub mod vary;
mod words;

pub use fault::{Checked, Fault, Faults, Problem};
pub use gate::{Fields, Gate};
pub use node::{Entry, Node, Value};
pub use source::{Source, read_bytes};
