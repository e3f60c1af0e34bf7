//! The master's advice, for a monk who asks. It is worked out from public state alone.

use std::sync::OnceLock;

use affray_arena::master::{Effort, Master};
use affray_arena::{Bout, Corner, State};
use affray_arena_text::report::advice::{Advice, AdviceView};
use affray_dice::Seeded;
use affray_gate::Problem;
use serde::{Deserialize, Serialize};

use super::cache::Recent;
use super::jobs::Work;
use super::play::Seat;
use super::{Error, Job, Result, Service};
use crate::live::Refusal;
use crate::live::bout::LiveBout;
use crate::store::GameId;

const POSITIONS_KEPT: usize = 32;

#[derive(Debug, Serialize, Deserialize)]
pub struct AdviceJob {
    game: GameId,
    bout: Bout,
    state: State,
    monk: Corner,
    seed: u64,
}

impl Service {
    pub(super) fn advice(&self, seat: &Seat) -> Result<Job> {
        let now = seat.now::<LiveBout>()?;
        let (live, monk) = (&now.moment.game, seat.role.corner().ok_or(Refusal::NotAllowed)?);
        if !live.terms().advice {
            return Err(Error::Forbidden("this bout was set up without advice".into()));
        }
        if !live.is_between_sets() {
            return Err(Problem::new("advice is given only while a set is being written").into());
        }
        let (bout, state, seed) = (live.bout().clone(), live.state(), self.store.random()?);
        Ok(Work::Advice(AdviceJob { game: seat.game, bout, state, monk, seed }.into()).into())
    }
}

#[derive(Debug)]
pub struct Adviser {
    effort: Effort,
    /// By game too: were two games to share a drawn set, a player could read the opponent's in the other.
    given: Recent<(GameId, Bout, State), OnceLock<Advice>>,
}

impl Adviser {
    pub fn new(effort: Effort) -> Self {
        Self { effort, given: Recent::new(POSITIONS_KEPT) }
    }

    pub fn advise(&self, AdviceJob { game, bout, state, monk, seed }: AdviceJob) -> AdviceView {
        let cell = self.given.cell((game, bout.clone(), state));
        cell.get_or_init(|| Advice::new(&Master::new(bout, self.effort), &state, &mut Seeded::new(seed))).view(monk)
    }
}
