//! The computer's seat at a bout. It watches the table as a page does, and acts as a player does.
//!
//! It keeps nothing of its own, so after a restart it finds the same question waiting.

use std::io;
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use axum::http::StatusCode;
use serde_json::json;
use tokio::sync::watch;

use super::extract::staged;
use super::heavy::Heavy;
use super::recent::Recent;
use super::table::{AnyTable, Request};
use super::{ApiError, App, Reply};
use crate::arena::Bout;
use crate::dice::Seeded;
use crate::live::Game;
use crate::live::bout::{Action, LiveBout, Move, Turn};
use crate::master::{Effort, Master, Opponent, Style};
use crate::store::GameId;

/// How many bouts' masters are kept. Each remembers only his own bout's positions.
const MASTERS: usize = 4;
/// How long to wait when a move could not be made, as on a full disk.
const PAUSE: Duration = Duration::from_secs(3);

/// Thinks for every table.
#[derive(Debug)]
pub struct Thinker {
    effort: Effort,
    masters: Recent<(GameId, Bout), OnceLock<Master>>,
    /// For sets that must be solved.
    slow: Heavy,
    /// For all else, so that a set being read out never waits for another table's solving.
    quick: Heavy,
}

impl Thinker {
    pub fn new(effort: Effort) -> io::Result<Self> {
        Ok(Self { effort, masters: Recent::new(MASTERS), slow: Heavy::new()?, quick: Heavy::new()? })
    }

    async fn decide(&self, game: GameId, bout: Bout, opponent: Opponent, turn: Turn) -> Reply<Move> {
        let solves = turn.is_to_write() && matches!(opponent.style, Style::Master | Style::Adept);
        let (master, effort, mut dice) = (self.masters.cell((game, bout.clone())), self.effort, secret_dice()?);
        let think = move || turn.decide(opponent, master.get_or_init(|| Master::new(bout, effort)), &mut dice);
        if solves { &self.slow } else { &self.quick }.run(think).await
    }
}

/// From the system, and neither stored nor shown.
pub fn secret_dice() -> Reply<Seeded> {
    getrandom::u64().map(Seeded::new).map_err(ApiError::internal)
}

/// If this is a bout against the computer, plays its corner for as long as the table is open.
pub fn sit_at(table: &Arc<dyn AnyTable>, app: &App) {
    if staged::<LiveBout>(table.scene()).is_ok_and(|now| now.moment.game.terms().computer.is_some()) {
        tokio::spawn(attend(Arc::downgrade(table), table.subscribe(), app.clone()));
    }
}

/// The table is held only during a move, so that an idle one can be put away.
async fn attend(table: Weak<dyn AnyTable>, mut is_open: watch::Receiver<bool>, app: App) -> Option<()> {
    while *is_open.borrow_and_update() {
        match take_turn(table.upgrade()?, &app).await {
            Ok(()) => is_open.changed().await.ok()?,
            // Play moved on while it thought.
            Err(error) if error.status == StatusCode::CONFLICT => {}
            Err(error) if error.status == StatusCode::NOT_FOUND => break,
            Err(_) => tokio::time::sleep(PAUSE).await,
        }
    }
    None
}

/// Makes the move that the computer is wanted for, if any.
async fn take_turn(table: Arc<dyn AnyTable>, app: &App) -> Reply<()> {
    let now = staged::<LiveBout>(table.scene())?;
    let (live, version) = (&now.moment.game, now.moment.cursor.version);
    let Some(computer) = live.terms().computer else { return Ok(()) };
    let Some(turn) = live.turn(computer.corner) else { return Ok(()) };
    let chosen = app.thinker.decide(now.moment.id, live.bout().clone(), computer.opponent(), turn).await?;
    let action = json!(Action::from(chosen));
    let request = Request { id: format!("computer-{version}"), version, question: live.question(), action };
    app.with_store(move |store| {
        table.catch_up(store)?;
        table.change(store, computer.corner.into(), request, None).map(drop)
    })
    .await
}
