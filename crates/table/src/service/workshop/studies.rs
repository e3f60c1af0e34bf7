//! The longer questions: how many would be fair, what swings a stage, and how dangerous a monster is.

use std::cmp::Ordering;
use std::sync::OnceLock;

use affray_fight::Encounter;
use affray_fight::odds::Unwatched;
use affray_fight::odds::day::PARTY;
use affray_fight::odds::goal::Goal;
use affray_fight::odds::rating::{self, Scale, USUAL_TRIALS};
use affray_fight_text::input::adventure::Target;
use affray_fight_text::input::encounter::Described;
use affray_fight_text::input::rules::Chosen;
use affray_fight_text::input::{bestiary, include};
use affray_fight_text::report::matters;
use affray_gate::Problem;
use affray_gate::output::chance::{figure, rough};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Form, Lines, SEED, in_batches, read};
use crate::service::cache::{Recent, memo};
use crate::service::jobs::Wanted;
use crate::service::{Error, Result};

/// A study is played in this many batches.
const BATCHES: u64 = 20;
/// For each count or change that is tried: enough for about two points either way.
const MOST_TRIALS: u64 = 2500;

/// A chance to aim for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "f64")]
struct Aim(f64);

impl TryFrom<f64> for Aim {
    type Error = &'static str;

    fn try_from(chance: f64) -> std::result::Result<Self, Self::Error> {
        (chance > 0.0 && chance < 1.0).then_some(Self(chance)).ok_or("chance: it must lie between 0 and 1")
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BalanceRequest {
    adventure: Form,
    /// From 0.
    stage: usize,
    /// Whose count to tune.
    entry: String,
    chance: Aim,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Balanced {
    count: u32,
    probability: f64,
    /// If not, no count reaches the aim, and `count` is only the nearest.
    in_range: bool,
    text: String,
}

impl BalanceRequest {
    /// Aims at the adventure's first goal, or with none at getting through the day.
    pub(super) fn answer(self, wanted: Wanted<'_>) -> Result<Balanced> {
        let adventure = read(&self.adventure)?;
        let (field, goal) = (adventure.field(self.stage, &format!("{}.count", self.entry))?, adventure.goals().first());
        let trials = Some(adventure.day().usual_trials().div_ceil(5).min(MOST_TRIALS));
        let target = Target { goal, chance: self.chance.0, range: None, trials, seed: adventure.seed.unwrap_or(SEED) };
        let found =
            adventure.balance(self.stage, &field, &target, || wanted.check().is_ok())?.ok_or(Error::CalledOff)?;
        let chance =
            found.tried.get(&found.best).ok_or_else(|| Error::internal("the best count was not tried"))?.main_chance();
        let subject = goal.map_or("getting through the day".into(), |goal| format!("“{}”", goal.text));
        let caveat = if found.bracketed { "" } else { "No count reaches the aim, so change something else. " };
        let text = format!("{caveat}{} × {} gives {} for {subject}.", self.entry, found.best, figure(chance));
        Ok(Balanced { count: found.best, probability: chance.probability, in_range: found.bracketed, text })
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MattersRequest {
    adventure: Form,
    stage: usize,
}

impl MattersRequest {
    /// For a fresh party.
    pub(super) fn answer(self, wanted: Wanted<'_>) -> Result<Lines> {
        let adventure = read(&self.adventure)?;
        let encounter = &adventure.stage_at(self.stage)?.encounter;
        let stage = Described { description: adventure.description(self.stage)?.clone(), encounter: encounter.clone() };
        let study = stage.study(&Goal::winning(encounter, PARTY), adventure.seed.unwrap_or(SEED));
        let mut study = study.map_err(|error| Problem::new(error.to_string()))?;
        let trials = study.usual_trials().min(MOST_TRIALS);
        in_batches(trials, trials / BATCHES, wanted, |batch| study.play(batch, &Unwatched))?;
        Ok(Lines { lines: matters::lines(&matters::Ranking::of_fight(&study)) })
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RateRequest {
    monster: String,
    /// An adventure without its stages.
    party: Option<Form>,
    /// The book, unless the party names its own.
    #[serde(default)]
    rules: Value,
    chance: Aim,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Rated {
    worth: f64,
    /// How many the party can take.
    count: Option<u32>,
    text: String,
}

/// Keeps the scales of the last few books, which every rating under them shares.
#[derive(Debug)]
pub struct Rater(Recent<Value, OnceLock<Scale>>);

impl Default for Rater {
    fn default() -> Self {
        Self(Recent::new(4))
    }
}

impl Rater {
    pub(super) fn rate(&self, RateRequest { monster, party, rules, chance }: RateRequest) -> Result<Rated> {
        let rules = Chosen::of_json(party.as_ref().and_then(|it| it.get("rules")).unwrap_or(&rules))?;
        let found = bestiary::built_in().only(std::slice::from_ref(&monster))?.monsters(&rules).pop();
        let monster = found.ok_or_else(|| Error::internal("a built-in monster does not read"))?;
        let cell = self.0.cell(rules.written.clone());
        let scale = memo(&cell, || Ok(Scale::new(&include::reference_parties(&rules)?, USUAL_TRIALS, SEED)))?;
        let worth = scale.worth(&monster);
        let beyond = match worth.beyond {
            Some(Ordering::Greater) => "over ",
            Some(Ordering::Less) => "under ",
            _ => "",
        };
        let party = party.map(|party| alone(party, &rules)).transpose()?;
        let count = party.map(|party| rating::how_many(&party, &monster, chance.0, USUAL_TRIALS, SEED));
        let against = count.map(|it| {
            let (wins, dies) = (rough(it.wins), rough(it.character_dies));
            format!(" Against {}, the party wins {wins} and loses a character {dies}.", it.count)
        });
        let text = format!("Worth {beyond}{:.1} HD.{}", worth.hit_dice, against.unwrap_or_default());
        Ok(Rated { worth: worth.hit_dice, count: count.map(|it| it.count), text })
    }
}

/// The party, read as any stage would read it.
fn alone(mut form: Form, rules: &Chosen) -> Result<Encounter> {
    form.insert("rules".into(), rules.written.clone());
    form.insert("stage".into(), json!([{ "against": ["kobold"] }]));
    let adventure = read(&form)?;
    let mut encounter = adventure.stage_at(0)?.encounter.clone();
    encounter.combatants.truncate(adventure.day().party);
    encounter.sides.truncate(1);
    Ok(encounter)
}
