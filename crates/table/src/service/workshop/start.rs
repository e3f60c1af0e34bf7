//! Starting one stage as a live fight.

use affray_dice::{Seeded, Silent};
use affray_fight::Fight;
use affray_fight::odds::day::{Day, PARTY};
use affray_fight_text::input::adventure::Adventure;
use affray_fight_text::input::value::Names;
use affray_fight_text::input::{Sheet, survivors};
use affray_gate::Problem;
use serde::Deserialize;

use super::{Form, read};
use crate::live::Game;
use crate::live::fight::{LiveFight, Setup};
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
        let adventure = read(&form)?;
        let side = adventure.stage_at(stage)?.encounter.side_name(PARTY).to_owned();
        let mut encounter = match after {
            None => adventure.description(stage)?.written(),
            Some(After { game, recover }) => {
                let mut party = self.survivors(game, &side, adventure.day())?;
                if recover && stage > 0 {
                    party = recovered(&adventure, stage - 1, &party, self.new_seed()?)?;
                }
                adventure.description_for(stage, &party)?.written()
            }
        };
        if let fights @ 1.. = adventure.day().fights_to_come(stage) {
            encounter.insert("fights_to_come".into(), fights.into());
        }
        let (encounter, by_hand) = (Some(encounter), Names(Vec::from_iter(by_hand.then(|| side.clone()))));
        self.start::<LiveFight>(Once { id, body: Setup { encounter, by_hand, open: Some(vec![side]), file: None } })
    }

    fn survivors(&self, game: GameId, side: &str, day: &Day) -> Result<Vec<Sheet>> {
        if self.store.kind_of(game)?.as_deref() != Some(LiveFight::KIND) {
            return Err(Error::NotFound("there is no such fight; it may have been removed".into()));
        }
        let fight = self.store.load::<LiveFight>(game)?.game;
        if day.stages.iter().any(|stage| stage.encounter.book.die() != fight.book().die()) {
            let problem = Problem::new(format!("that fight was played under the {} book", fight.book().name));
            return Err(problem.help("choose the same book here, or bring the party by way of a roster").into());
        }
        let mut party = fight.fit_to_go_on(side)?;
        // One whom a stage puts on the party's side helps in that stage only.
        let others = day.stages.iter().flat_map(|stage| &stage.encounter.combatants[day.party..]);
        for helper in others.filter(|it| it.side == PARTY) {
            party.retain(|member| member.name.get() != Some(&helper.name));
        }
        if party.is_empty() {
            return Err(Problem::new("none of the party came through that fight").into());
        }
        Ok(party)
    }
}

/// The party after the cures and any rest that follow a stage.
fn recovered(adventure: &Adventure, place: usize, party: &[Sheet], seed: u64) -> Result<Vec<Sheet>> {
    let description = adventure.description_for(place, party)?;
    let encounter = description.encounter()?;
    let mut fight = Fight::new(&encounter);
    let Ok(()) = fight.interlude(PARTY, &adventure.stage_at(place)?.after, &mut Seeded::new(seed), &mut Silent);
    let mut rested = survivors::sheets(&description, &fight, PARTY);
    rested.retain(|sheet| party.iter().any(|member| member.name.get() == sheet.name.get()));
    Ok(rested)
}
