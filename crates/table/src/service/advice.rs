//! The master's advice, for a monk who asks. It is worked out from public state alone.

use affray_arena::master::{Effort, Master};
use affray_arena::{Bout, Corner, State};
use affray_arena_text::report::advice::{Advice, AdviceView};
use affray_dice::Seeded;
use affray_gate::Problem;
use serde::{Deserialize, Serialize};

use super::jobs::Work;
use super::play::Seat;
use super::{Error, Job, Result, Service, Worker};
use crate::live::Refusal;
use crate::live::bout::LiveBout;
use crate::store::GameId;

#[derive(Debug, Serialize, Deserialize)]
pub struct AdviceJob {
    game: GameId,
    pub(super) bout: Bout,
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

impl Worker {
    pub(super) fn effort_in_advice(&self) -> Effort {
        self.effort.unwrap_or(Effort::ADVICE)
    }

    pub(super) fn advise(&self, AdviceJob { game, bout, state, monk, seed }: AdviceJob) -> AdviceView {
        let cell = self.advice.cell((game, bout.clone(), state));
        let effort = self.effort_in_advice();
        cell.get_or_init(|| Advice::new(&Master::new(bout, effort), &state, &mut Seeded::new(seed))).view(monk)
    }
}
