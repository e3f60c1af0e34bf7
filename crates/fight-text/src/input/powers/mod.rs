//! Powers, who has them, and what stands against them.

pub(super) mod defences;
pub mod keys;
mod library;
pub(crate) mod list;
mod row;
pub(super) mod saves;
pub(super) mod vocabulary;
mod write;

pub use library::{BUILT_IN_TEXT, Library};
pub use write::write;
