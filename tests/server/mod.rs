//! The server's promises, tested over HTTP on the real program.

mod access;
mod backup;
mod client;
mod compact;
mod computer;
mod durability;
mod games;
mod import;
mod ladder;
mod learning;
pub mod links;
mod load;
mod network;
mod old_store;
mod once;
mod play;
mod refusals;
mod restore;
mod rule_books;
mod service;
mod workshop;
