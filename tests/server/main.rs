//! The server's promises, tested over HTTP on the real program.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod access;
mod client;
mod computer;
mod durability;
mod games;
mod import;
mod ladder;
mod old_store;
mod play;
mod refusals;
