//! The percentile game's files and phrases.

pub mod armoury;
pub mod bestiary;
mod cast;
pub(crate) mod combatant;
pub mod encounter;
mod house_rules;
pub mod keys;
pub mod outline;
pub mod phrase;
mod profile;
mod script;
pub mod value;
pub mod vary;
