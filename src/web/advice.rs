//! The master's advice, for a monk who asks. It is worked out from public state alone.

use std::io;

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use super::computer::secret_dice;
use super::extract::staged;
use super::heavy::Heavy;
use super::recent::Recent;
use super::{ApiError, App, Reply, Seat};
use crate::arena::{self, Bout, Corner};
use crate::input::Problem;
use crate::live::bout::LiveBout;
use crate::live::{Refusal, Role};
use crate::master::{Effort, Master};
use crate::report::arena::advice::Advice;
use crate::store::GameId;

const POSITIONS_KEPT: usize = 32;
const PLANS_SHOWN: usize = 4;

#[derive(Debug)]
pub struct Adviser {
    effort: Effort,
    /// By game too: were two games to share a drawn set, a player could read his opponent's in the other.
    given: Recent<(GameId, Bout, arena::State), OnceCell<Advice>>,
    heavy: Heavy,
}

impl Adviser {
    pub fn new(effort: Effort) -> io::Result<Self> {
        Ok(Self { effort, given: Recent::new(POSITIONS_KEPT), heavy: Heavy::new()? })
    }

    async fn advise(&self, game: GameId, bout: Bout, state: arena::State, monk: Corner) -> Reply<Value> {
        let (cell, effort, mut dice) = (self.given.cell((game, bout.clone(), state)), self.effort, secret_dice()?);
        let think = move || Advice::new(&Master::new(bout, effort), &state, &mut dice);
        Ok(told(cell.get_or_try_init(|| self.heavy.run(think)).await?, monk))
    }
}

pub async fn advice(State(app): State<App>, seat: Seat) -> Reply<Json<Value>> {
    let now = staged::<LiveBout>(seat.table.scene())?;
    let (live, monk) = (&now.moment.game, seat.role.corner().ok_or(Refusal::NotAllowed)?);
    if !live.terms().advice {
        return Err(ApiError::forbidden("this bout was set up without advice"));
    }
    if !live.is_between_sets() {
        return Err(Problem::new("advice is given only while a set is being written").into());
    }
    app.adviser.advise(now.moment.id, live.bout().clone(), live.state(), monk).await.map(Json)
}

/// One monk's share of it. Above all, he is not told the set that was drawn for the other.
fn told(advice: &Advice, monk: Corner) -> Value {
    let (all, own) = (advice.json(), Role::from(monk).name());
    let plans = all[own].as_array().map_or(&[][..], Vec::as_slice);
    json!({
        "set": all["set"], "value": all["value"][own], "drawn": all["drawn"][own],
        "plans": Value::from_iter(plans.iter().take(PLANS_SHOWN).cloned()), "plans_mixed": plans.len(),
        "units": all["units"],
        "gap": all["gap"], "gap_is_lower_bound": true, "small_print": advice.small_print(),
    })
}
