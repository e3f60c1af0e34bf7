//! What has been played of a day, and so what is left of it.

use affray_fight::odds::day::PARTY;
use affray_fight_text::input::Sheet;
use affray_fight_text::input::adventure::Adventure;
use affray_fight_text::input::encounter;
use affray_gate::{Problem, Source};
use serde::{Deserialize, Serialize};

use super::Form;
use crate::live::Game;
use crate::live::fight::LiveFight;
use crate::service::{Error, Result, Service};
use crate::store::GameId;

/// The stages that were fought or passed, in the order of play.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Played(Vec<Visit>);

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct Visit {
    /// From 0. Without it, the stage has since been removed.
    pub(super) stage: Option<usize>,
    /// The game master's link, which a restore keeps, as it may not keep an id. Without it, the stage was passed.
    fight: Option<String>,
    /// As it went on. Until it has, it is as its fight has it.
    party: Option<Party>,
    /// The party's hit points in the fight, when it went on.
    left_with: Option<Vec<i32>>,
    /// The file of a fight that the party is still in, since a job cannot read the store.
    #[cfg_attr(feature = "ts", ts(skip))]
    present: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "PartyInPlay"))]
pub struct Party {
    /// Those who can go on.
    #[cfg_attr(feature = "ts", ts(type = "Record<string, any>[]"))]
    pub(super) combatant: Vec<Form>,
    /// In this stage or an earlier one.
    #[serde(default)]
    pub(super) lost: Vec<Lost>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Lost {
    /// Such as `dead`.
    pub(super) state: String,
    #[cfg_attr(feature = "ts", ts(type = "Record<string, any>"))]
    pub(super) combatant: Form,
}

/// The stages that are left, as an adventure of their own.
#[derive(Debug)]
pub struct Remainder {
    pub adventure: Adventure,
    /// Where each of them is in the whole.
    pub places: Vec<usize>,
}

impl Played {
    /// The last visit, unless the party has gone on from it.
    pub fn unfinished(&self) -> Option<&Visit> {
        self.0.last().filter(|visit| visit.party.is_none())
    }

    /// The same, if it was a fight.
    pub fn under_way(&self) -> Option<&Visit> {
        self.unfinished().filter(|visit| visit.fight.is_some())
    }

    /// As it last went on. Without one, it is as it was written.
    pub fn party(&self) -> Option<&Party> {
        self.0.iter().rev().find_map(|visit| visit.party.as_ref())
    }

    pub fn unplayed(&self, adventure: &Adventure) -> impl Iterator<Item = usize> + use<'_> {
        (0..adventure.day().stages.len()).filter(|&place| self.0.iter().all(|visit| visit.stage != Some(place)))
    }

    pub fn remainder(&self, whole: Adventure) -> Result<Remainder> {
        let mut places = Vec::from_iter(self.unplayed(&whole));
        let lost = self.party().map_or(&[][..], |party| &party.lost);
        let adventure = if let Some(visit) = self.under_way() {
            let file = visit.present.as_ref().ok_or_else(|| Error::internal("the fight was not read"))?;
            places.insert(0, visit.place()?);
            let fight = encounter::read_unfinished(&Source::new("the fight", file))?.value;
            // A stage may have been started with the party as it set out.
            let is_gone = |it: &&Lost| {
                fight.sheets().iter().all(|sheet| sheet.name.written().as_ref() != it.combatant.get("name"))
            };
            let gone = lost.iter().filter(is_gone).count();
            whole.taken_up(&places, fight, gone)?
        } else if self.0.is_empty() {
            whole
        } else {
            whole.onward(&places, self.party().map(|party| party.sheets(&whole)).transpose()?.as_deref(), lost.len())?
        };
        Ok(Remainder { adventure, places })
    }
}

impl Visit {
    pub fn place(&self) -> Result<usize> {
        let problem = || Problem::new("the stage that is being played is no longer there").help("take it back");
        Ok(self.stage.ok_or_else(problem)?)
    }
}

impl Party {
    pub fn sheets(&self, adventure: &Adventure) -> Result<Vec<Sheet>> {
        if self.combatant.is_empty() {
            return Err(Problem::new("none of the party came through that fight").into());
        }
        Ok(adventure.party_of(&self.combatant)?)
    }
}

impl Remainder {
    pub fn place_of(&self, stage: usize) -> Result<usize> {
        let place = self.places.iter().position(|&place| place == stage);
        Ok(place.ok_or_else(|| Problem::new("the day has no such stage still to play"))?)
    }
}

impl Service {
    /// A party that went on is stale if its fight has changed since, and might have the dead in it.
    pub(super) fn check_last_fight(&self, adventure: &Form, played: &Played) -> Result<()> {
        let last = played.0.iter().rfind(|visit| visit.fight.is_some());
        let Some((Ok(fight), Some(then))) = last.map(|it| (self.fight_of(it), &it.left_with)) else { return Ok(()) };
        if fight.hit_points(&side_of(&super::read(adventure)?)?)? == *then {
            return Ok(());
        }
        let problem = Problem::new("the last fight has changed since the party went on from it");
        Err(problem.help("press Take back, and go on from it again").into())
    }

    pub(super) fn read_fight_under_way(&self, played: &mut Played) -> Result<()> {
        let present = played.under_way().map(|visit| Ok::<_, Error>(self.fight_of(visit)?.export_present()?));
        let present = present.transpose()?;
        played.0.last_mut().into_iter().for_each(|visit| visit.present.clone_from(&present));
        Ok(())
    }

    pub(super) fn fight_of(&self, visit: &Visit) -> Result<LiveFight> {
        let token = visit.fight.iter().flat_map(|link| link.rsplit('/')).next().unwrap_or_default();
        self.saved_fight(self.store.follow(token)?.ok_or_else(no_such_fight)?.game)
    }

    pub(super) fn saved_fight(&self, game: GameId) -> Result<LiveFight> {
        if self.store.kind_of(game)?.as_deref() != Some(LiveFight::KIND) {
            return Err(no_such_fight());
        }
        Ok(self.store.load::<LiveFight>(game)?.game)
    }
}

fn no_such_fight() -> Error {
    Error::NotFound("there is no such fight; it may have been removed".into())
}

pub fn side_of(adventure: &Adventure) -> Result<String> {
    Ok(adventure.stage_at(0)?.encounter.side_name(PARTY).to_owned())
}
