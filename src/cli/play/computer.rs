//! The computer's thinking, on a thread of its own.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use affray_arena::master::{Master, Opponent};
use affray_dice::Seeded;
use affray_table::live::bout::{Move, Turn};

use crate::cli::roll_flags;

/// A move that is being worked out while the player types.
#[derive(Debug)]
pub struct Thought(JoinHandle<Move>);

impl Thought {
    pub fn begin(opponent: Opponent, turn: Turn, master: Arc<Master>) -> io::Result<Self> {
        let mut dice = secret_dice()?;
        thread::Builder::new().spawn(move || turn.decide(opponent, &master, &mut dice)).map(Self)
    }

    pub fn is_ready(&self) -> bool {
        self.0.is_finished()
    }

    pub fn wait(self) -> io::Result<Move> {
        self.0.join().map_err(|_| io::Error::other("the computer failed to choose a move"))
    }
}

/// Fresh from the system for each choice, and shown to nobody.
pub fn secret_dice() -> io::Result<Seeded> {
    roll_flags::seed_or_new(None).map(Seeded::new)
}
