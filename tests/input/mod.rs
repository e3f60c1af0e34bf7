//! Forms and files, read through the library.

mod forms;
mod powers;
mod schema;
