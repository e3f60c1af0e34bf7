//! Live games, their store, and every use case of the table. Without `disk` it builds for WebAssembly.

#[cfg(feature = "disk")]
pub mod flush;
pub mod live;
pub mod service;
pub mod store;
pub mod survey;
