//! The computer's corner.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use affray_arena::Corner;
use affray_arena::master::{Master, Opponent};
use affray_dice::Seeded;
use affray_table::live::bout::{Move, Turn};

use crate::cli::roll_flags;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Computer {
    pub monk: Corner,
    pub opponent: Opponent,
}

/// A move that is being worked out while the player types.
#[derive(Debug)]
pub struct Thought(JoinHandle<Move>);

impl Computer {
    pub fn think(self, turn: Turn, master: Arc<Master>) -> io::Result<Thought> {
        let mut dice = secret_dice()?;
        thread::Builder::new().spawn(move || turn.decide(self.opponent, &master, &mut dice)).map(Thought)
    }
}

impl Thought {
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
