//! Forms and files, read through the library.

mod field;
mod forms;
mod powers;
mod schema;
