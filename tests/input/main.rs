//! Forms and files, read through the library.
#![allow(clippy::unwrap_used, clippy::panic)]

mod forms;
mod powers;
mod schema;
