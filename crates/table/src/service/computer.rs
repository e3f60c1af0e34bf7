//! The computer's seat at a bout. It acts as a player does, on what it saw, and is refused if play has moved on.
//!
//! It keeps nothing of its own, so after a restart it finds the same question waiting.

use std::sync::Arc;

use affray_arena::Corner;
use affray_arena::master::{Effort, Master};
use affray_dice::Seeded;
use serde::{Deserialize, Serialize};

use super::open_game::{AnyOpenGame, Basis, Command, OpenGame};
use super::request::RequestId;
use super::{Error, Queue, Result, Service, Worker};
use crate::live::Game;
use crate::live::bout::{Action, Computer, LiveBout};
use crate::store::{self, GameId};
use crate::survey::Survey;

/// What the computer has to decide, for a [`Worker`]. Like a [`Job`](super::Job), it holds secrets.
#[derive(Debug, Serialize, Deserialize)]
pub struct ComputerTurn {
    game: GameId,
    basis: Basis,
    computer: Computer,
    /// The master is given only its [`turn`](LiveBout::turn).
    #[serde(deserialize_with = "super::jobs::as_stored")]
    live: Box<LiveBout>,
    /// Neither stored nor shown.
    seed: u64,
}

/// What it decided, for [`Service::play_computer`].
#[derive(Debug, Serialize, Deserialize)]
pub struct ComputerMove {
    game: GameId,
    basis: Basis,
    corner: Corner,
    action: Option<Action>,
}

impl ComputerTurn {
    pub fn queue(&self) -> Queue {
        let is_to_write = self.live.turn(self.computer.corner).is_some_and(|turn| turn.is_to_write());
        let solves = is_to_write && self.computer.style.solves();
        if solves { Queue::Solving } else { Queue::Answering }
    }
}

impl Service {
    /// `None` unless the game is waiting for the computer.
    pub fn computer_turn(&self, game: GameId) -> Result<Option<ComputerTurn>> {
        let Some(open) = self.open_bout(game)? else { return Ok(None) };
        let now = OpenGame::<LiveBout>::of(&*open)?.now();
        let (live, version) = (&now.moment.game, now.moment.cursor.version);
        let Some(computer) = live.terms().computers().find(|it| live.turn(it.corner).is_some()) else {
            return Ok(None);
        };
        let basis = Basis { id: RequestId::of_computer(version), version, question: live.question() };
        Ok(Some(ComputerTurn { game, basis, computer, live: live.clone().into(), seed: self.store.random()? }))
    }

    /// A move that comes too late is dropped.
    pub fn play_computer(&self, ComputerMove { game, basis, corner, action }: ComputerMove) -> Result<()> {
        let (Some(open), Some(action)) = (self.open_bout(game)?, action) else { return Ok(()) };
        match OpenGame::<LiveBout>::of(&*open)?.change(&self.store, corner.into(), &basis, Command::Act(action)) {
            Err(Error::Store(store::Error::Stale)) => Ok(()),
            played => played.map(drop),
        }
    }

    /// `None` if the bout has been removed.
    fn open_bout(&self, game: GameId) -> Result<Option<Arc<dyn AnyOpenGame>>> {
        let kind = self.store.kind_of(game)?.filter(|kind| kind == LiveBout::KIND);
        kind.map(|kind| self.open_game(game, &kind)).transpose()
    }
}

impl Worker {
    pub(super) fn effort_in_play(&self) -> Effort {
        self.effort.unwrap_or(Effort::FULL)
    }

    /// What to prepare before the turn is decided.
    pub fn survey_for_turn(&self, turn: &ComputerTurn) -> Option<Survey> {
        Survey::of(turn.live.bout().book, self.effort_in_play()).filter(|_| turn.computer.style.solves())
    }

    pub fn decide(&self, ComputerTurn { game, basis, computer, live, seed }: ComputerTurn) -> ComputerMove {
        let (bout, corner) = (live.bout().clone(), computer.corner);
        let cell = self.masters.cell((game, bout.clone()));
        let master = cell.get_or_init(|| Master::new(bout, self.effort_in_play()));
        let action = live.turn(corner).map(|turn| turn.decide(computer.opponent(), master, &mut Seeded::new(seed)));
        ComputerMove { game, basis, corner, action: action.map(Action::from) }
    }
}
