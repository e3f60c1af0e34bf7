//! Starting one stage as a live fight, and going on from it.

use affray_fight::{Interlude, Plight};
use affray_fight_text::input::adventure::Adventure;
use affray_fight_text::input::value::Names;
use affray_gate::Problem;
use affray_gate::output::Line;
use serde::{Deserialize, Serialize};

use super::played::{Lost, Party, Played, side_of};
use super::{Form, read};
use crate::live::Game;
use crate::live::fight::{LiveFight, Setup};
use crate::service::games::Started;
use crate::service::request::Once;
use crate::service::{Result, Service};
use crate::store::GameId;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartStage {
    adventure: Form,
    #[serde(default)]
    played: Played,
    /// From 0.
    stage: usize,
    /// Without it, the party is as play has left it.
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

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoOn {
    adventure: Form,
    played: Played,
    /// Whether it first has the cures and the rest that follow the stage.
    #[serde(default)]
    recover: bool,
}

/// How a party comes out of a fight.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Camp {
    party: Party,
    /// Once the fight is over.
    verdict: Option<String>,
    /// Its hit points in the fight, for the visit.
    left_with: Vec<i32>,
    /// The cures and the rest.
    lines: Vec<Line>,
}

impl Service {
    pub(in crate::service) fn start_stage(&self, Once { id, body }: Once<StartStage>) -> Result<Started> {
        let StartStage { adventure, played, stage, after, by_hand } = body;
        self.check_last_fight(&adventure, &played)?;
        let adventure = read(&adventure)?;
        let party = match after {
            Some(After { game, recover }) => {
                let before = stage.checked_sub(1).filter(|_| recover).map(|it| adventure.stage_at(it)).transpose()?;
                Some(self.camp(&adventure, &self.saved_fight(game)?, before.map(|it| &it.after))?.party)
            }
            None if played.under_way().is_some() => {
                return Err(Problem::new("the party has not gone on from its last fight").into());
            }
            None => played.party().cloned(),
        };
        let (encounter, side) = (Some(encounter(&adventure, &played, stage, party.as_ref())?), side_of(&adventure)?);
        let by_hand = Names(Vec::from_iter(by_hand.then(|| side.clone())));
        self.start::<LiveFight>(Once { id, body: Setup { encounter, by_hand, open: Some(vec![side]), file: None } })
    }

    /// It changes nothing. Its caller keeps the party, with the visit.
    pub(in crate::service) fn go_on(&self, GoOn { adventure, played, recover }: GoOn) -> Result<Camp> {
        let adventure = read(&adventure)?;
        let visit = played.unfinished().ok_or_else(|| Problem::new("the party is at no stage"))?;
        let fight = if played.under_way().is_some() {
            self.fight_of(visit)?
        } else {
            // A stage that is passed still has its rest, which is taken in a fight that is never begun or kept.
            let mut unfought = encounter(&adventure, &played, visit.place()?, played.party())?;
            unfought.entry("trap").and_modify(|trap| trap["chance"] = "0%".into());
            LiveFight::create(Setup { encounter: Some(unfought), ..Setup::default() }, self.new_seed()?)?.next
        };
        let after = &adventure.stage_at(visit.place()?)?.after;
        let mut camp = self.camp(&adventure, &fight, recover.then_some(after))?;
        let Party { combatant, lost } = &mut camp.party;
        let was_there = |earlier: &Lost| {
            let mut all = combatant.iter().chain(lost.iter().map(|it| &it.combatant));
            all.any(|it| it.get("name") == earlier.combatant.get("name"))
        };
        let earlier = played.party().into_iter().flat_map(|party| &party.lost).filter(|it| !was_there(it));
        lost.splice(..0, Vec::from_iter(earlier.cloned()));
        Ok(camp)
    }

    fn camp(&self, adventure: &Adventure, fight: &LiveFight, after: Option<&Interlude>) -> Result<Camp> {
        if adventure.day().stages.iter().any(|stage| stage.encounter.book.die() != fight.book().die()) {
            let problem = Problem::new(format!("that fight was played under the {} book", fight.book().name));
            return Err(problem.help("choose the same book here, or bring the party by way of a roster").into());
        }
        let leaving = fight.leaving(&side_of(adventure)?, after, self.new_seed()?)?;
        let mut party = Party::default();
        for (sheet, kept_by) in leaving.members.into_iter().filter(|(sheet, _)| !adventure.is_a_helper(sheet)) {
            let state = kept_by.map(|plight| match plight {
                Plight::Dead => "dead",
                Plight::Dying => "dying",
                Plight::Stone => "petrified",
                _ => "left behind",
            });
            match state {
                None => party.combatant.push(sheet.written()),
                Some(state) => party.lost.push(Lost { state: state.into(), combatant: sheet.written() }),
            }
        }
        Ok(Camp {
            party,
            left_with: fight.hit_points(&side_of(adventure)?)?,
            verdict: leaving.verdict,
            lines: leaving.lines,
        })
    }
}

/// A stage for this party, or else for the one that set out.
fn encounter(adventure: &Adventure, played: &Played, stage: usize, party: Option<&Party>) -> Result<Form> {
    let party = party.map(|party| party.sheets(adventure)).transpose()?;
    let places = Vec::from_iter([stage].into_iter().chain(played.unplayed(adventure).filter(|&it| it > stage)));
    let onward = adventure.onward(&places, party.as_deref(), 0)?;
    let mut encounter = onward.description(0)?.written();
    if let fights @ 1.. = onward.day().fights_to_come(0) {
        encounter.insert("fights_to_come".into(), fights.into());
    }
    Ok(encounter)
}
