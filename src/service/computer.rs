//! The computer's seat at a bout. It acts as a player does, on what it saw, and is refused if play has moved on.
//!
//! It keeps nothing of its own, so after a restart it finds the same question waiting.

use std::sync::{Arc, OnceLock};

use super::cache::Recent;
use super::request::RequestId;
use super::table::{AnyTable, Basis, Command, Table};
use super::{Error, Queue, Result, Service};
use crate::arena::{Bout, Corner};
use crate::dice::Seeded;
use crate::live::Game;
use crate::live::bout::{Action, Computer, LiveBout, Turn};
use crate::master::{Effort, Master, Style};
use crate::store::{self, GameId};

/// How many bouts' masters are kept. Each remembers only its own bout's positions.
const MASTERS: usize = 4;

/// What the computer has to decide, for a [`Worker`](super::Worker).
#[derive(Debug)]
pub struct ComputerTurn {
    game: GameId,
    basis: Basis,
    computer: Computer,
    bout: Bout,
    turn: Turn,
    /// Neither stored nor shown.
    seed: u64,
}

/// What it decided, for [`Service::play_computer`].
#[derive(Debug)]
pub struct ComputerMove {
    game: GameId,
    basis: Basis,
    corner: Corner,
    action: Action,
}

impl ComputerTurn {
    pub fn queue(&self) -> Queue {
        let solves = self.turn.is_to_write() && matches!(self.computer.style, Style::Master | Style::Adept);
        if solves { Queue::Solving } else { Queue::Answering }
    }
}

impl Service {
    /// `None` unless the game is waiting for the computer.
    pub fn computer_turn(&self, game: GameId) -> Result<Option<ComputerTurn>> {
        let Some(table) = self.bout_table(game)? else { return Ok(None) };
        let now = Table::<LiveBout>::of(&*table)?.now();
        let (live, version) = (&now.moment.game, now.moment.cursor.version);
        let Some(computer) = live.terms().computer else { return Ok(None) };
        let Some(turn) = live.turn(computer.corner) else { return Ok(None) };
        let basis = Basis { id: RequestId::of_computer(version), version, question: live.question() };
        Ok(Some(ComputerTurn { game, basis, computer, bout: live.bout().clone(), turn, seed: self.store.random()? }))
    }

    /// A move that comes too late is dropped.
    pub fn play_computer(&self, ComputerMove { game, basis, corner, action }: ComputerMove) -> Result<()> {
        let Some(table) = self.bout_table(game)? else { return Ok(()) };
        match Table::<LiveBout>::of(&*table)?.change(&self.store, corner.into(), &basis, Command::Act(action)) {
            Err(Error::Store(store::Error::Stale)) => Ok(()),
            played => played.map(drop),
        }
    }

    /// `None` if the bout has been removed.
    fn bout_table(&self, game: GameId) -> Result<Option<Arc<dyn AnyTable>>> {
        let kind = self.store.kind_of(game)?.filter(|kind| kind == LiveBout::KIND);
        kind.map(|kind| self.table(game, &kind)).transpose()
    }
}

#[derive(Debug)]
pub struct Thinker {
    effort: Effort,
    masters: Recent<(GameId, Bout), OnceLock<Master>>,
}

impl Thinker {
    pub fn new(effort: Effort) -> Self {
        Self { effort, masters: Recent::new(MASTERS) }
    }

    pub fn decide(&self, ComputerTurn { game, basis, computer, bout, turn, seed }: ComputerTurn) -> ComputerMove {
        let cell = self.masters.cell((game, bout.clone()));
        let master = cell.get_or_init(|| Master::new(bout, self.effort));
        let action = turn.decide(computer.opponent(), master, &mut Seeded::new(seed)).into();
        ComputerMove { game, basis, corner: computer.corner, action }
    }
}
