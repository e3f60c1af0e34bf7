//! Every test of the workspace, in one program, so that it is linked once and keeps every core busy.
#![cfg(test)]

mod cli;
mod fuzz;
mod import;
mod input;
mod live;
mod master;
mod odds;
mod parts;
mod rules;
mod server;
