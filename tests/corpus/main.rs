//! A record of released behaviour, which every later program must repeat.
//!
//! `released/` holds seeded random input, and what the program at `0c1f677` made of it. It says what was promised, not
//! what is right, and is never recorded again. The files are gzipped JSON, and a gzipped store of format 1.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[allow(dead_code, reason = "the server's tests use the rest")]
#[path = "../server/client.rs"]
mod client;
mod commands;
mod record;
mod stored_games;
