//! A fight's files and phrases.

pub mod adventure;
pub mod armoury;
pub mod bestiary;
mod cast;
pub mod catalogue;
pub mod combatant;
mod conditions;
mod description;
pub mod encounter;
mod feet;
mod form;
pub mod goal;
pub mod ground;
mod house_rules;
pub mod include;
pub mod keys;
mod overlay;
pub mod own;
pub mod phrase;
pub mod powers;
pub mod profile;
mod recruit;
mod room;
pub mod rules;
pub mod scenario;
pub mod script;
mod sheet;
mod speed;
pub mod survivors;
pub mod value;
pub mod vary;

pub use cast::Cast;
pub use description::Description;
pub use sheet::{HitPoints, Sheet};
