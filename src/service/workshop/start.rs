//! Starting one stage as a live fight.

use serde::Deserialize;
use serde_json::Value;

use super::{Form, read, stage_at};
use crate::dice::{Seeded, Silent};
use crate::input::Problem;
use crate::input::fight::adventure::Adventure;
use crate::input::fight::outline::Outline;
use crate::input::fight::survivors;
use crate::live::Game;
use crate::live::fight::{LiveFight, Setup};
use crate::odds::day::PARTY;
use crate::percentile::Fight;
use crate::service::games::Started;
use crate::service::request::Once;
use crate::service::{Error, Result, Service};
use crate::store::GameId;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartStage {
    adventure: Form,
    /// From 0.
    stage: usize,
    /// Without it, the party is as the adventure has it.
    after: Option<After>,
    /// Whether the party rolls its own dice.
    #[serde(default)]
    by_hand: bool,
}

/// The live fight that the party comes from.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct After {
    game: GameId,
    /// Whether it first has the cures and the rest that follow the stage before.
    #[serde(default)]
    recover: bool,
}

impl Service {
    pub(in crate::service) fn start_stage(&self, Once { id, body }: Once<StartStage>) -> Result<Started> {
        let StartStage { adventure: form, stage, after, by_hand } = body;
        let mut adventure = read(&form)?;
        let side = stage_at(&adventure, stage)?.encounter.side_name(PARTY).to_owned();
        if let Some(After { game, recover }) = after {
            adventure = with_party(&form, self.survivors(game, &side)?)?;
            if recover && stage > 0 {
                adventure = with_party(&form, recovered(&adventure, stage - 1, self.new_seed()?)?)?;
            }
        }
        let (encounter, by_hand) = (Some(outline(&adventure, stage)?), Vec::from_iter(by_hand.then(|| side.clone())));
        self.start::<LiveFight>(Once { id, body: Setup { encounter, by_hand, open: Some(vec![side]), file: None } })
    }

    fn survivors(&self, game: GameId, side: &str) -> Result<Vec<Value>> {
        if self.store.kind_of(game)?.as_deref() != Some(LiveFight::KIND) {
            return Err(Error::NotFound("there is no such fight; it may have been removed".into()));
        }
        let mut party = self.store.load::<LiveFight>(game)?.game.roster(side)?;
        // The one condition that a roster keeps is being stone.
        party.retain(|member| !member.contains_key("conditions"));
        if party.is_empty() {
            return Err(Problem::new("none of the party came through that fight").into());
        }
        Ok(party.into_iter().map(Value::from).collect())
    }
}

/// The goals go, since they may name the fallen.
fn with_party(form: &Form, party: Vec<Value>) -> Result<Adventure> {
    let mut form = form.clone();
    form.retain(|key, _| !["party", "combatants", "goal", "goals"].contains(&key.as_str()));
    form.insert("combatant".into(), party.into());
    read(&form)
}

/// The party after the cures and any rest that follow a stage.
fn recovered(adventure: &Adventure, place: usize, seed: u64) -> Result<Vec<Value>> {
    let stage = stage_at(adventure, place)?;
    let mut fight = Fight::new(&stage.encounter);
    let Ok(()) = fight.interlude(PARTY, &stage.after, &mut Seeded::new(seed), &mut Silent);
    let mut party = survivors::tables(&outline(adventure, place)?, &fight, PARTY);
    party.truncate(adventure.day().party);
    Ok(party)
}

fn outline(adventure: &Adventure, place: usize) -> Result<Outline> {
    adventure.outline(place).ok_or_else(|| Error::internal("a stage has no outline"))
}
