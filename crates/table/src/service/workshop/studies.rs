//! The longer questions: how many would be fair, what swings a stage, and how dangerous a monster is.

use std::cmp::Ordering;
use std::sync::OnceLock;

use affray_fight::odds::Unwatched;
use affray_fight::odds::cases::TooMany;
use affray_fight::odds::day::PARTY;
use affray_fight::odds::goal::Goal;
use affray_fight::odds::rating::{self, Scale, USUAL_TRIALS};
use affray_fight::{Combatant, Encounter};
use affray_fight_text::input::adventure::Target;
use affray_fight_text::input::encounter::Described;
use affray_fight_text::input::rules::Chosen;
use affray_fight_text::input::{Description, bestiary, include};
use affray_fight_text::report::matters::{self, Ranking};
use affray_gate::Problem;
use affray_gate::output::chance::{figure, rough};
use affray_gate::output::{Line, Table};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::played::Played;
use super::{Form, SEED, in_batches, read};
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
    #[serde(default)]
    pub(super) played: Played,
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
        let rest = self.played.remainder(read(&self.adventure)?)?;
        let (adventure, stage) = (&rest.adventure, rest.place_of(self.stage)?);
        let (field, goal) = (adventure.field(stage, &format!("{}.count", self.entry))?, adventure.goals().first());
        let trials = Some(adventure.day().usual_trials().div_ceil(5).min(MOST_TRIALS));
        let target = Target { goal, chance: self.chance.0, range: None, trials, seed: adventure.seed.unwrap_or(SEED) };
        let found = adventure.balance(stage, &field, &target, || wanted.check().is_ok())?.ok_or(Error::CalledOff)?;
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
    #[serde(default)]
    pub(super) played: Played,
    /// Without it, the rest of the day.
    stage: Option<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Swings {
    lines: Vec<Line>,
    /// The same, for a page to lay out.
    table: Table,
    notes: Vec<String>,
}

impl MattersRequest {
    pub(super) fn answer(self, wanted: Wanted<'_>) -> Result<Swings> {
        let (adventure, too_many) = (read(&self.adventure)?, |error: TooMany| Problem::new(error.to_string()));
        let seed = adventure.seed.unwrap_or(SEED);
        let ranking = if let Some(place) = self.stage {
            // For a fresh party.
            let encounter = &adventure.stage_at(place)?.encounter;
            let stage = Described { description: adventure.description(place)?.clone(), encounter: encounter.clone() };
            let mut study = stage.study(&Goal::winning(encounter, PARTY), seed).map_err(too_many)?;
            let trials = study.usual_trials().min(MOST_TRIALS);
            in_batches(trials, trials / BATCHES, wanted, |batch| study.play(batch, &Unwatched))?;
            Ranking::of_fight(&study)
        } else {
            let rest = self.played.remainder(adventure)?.adventure;
            let mut study = rest.study(rest.goals().first(), seed).map_err(too_many)?;
            let trials = study.usual_trials().min(MOST_TRIALS);
            in_batches(trials, trials / BATCHES, wanted, |batch| study.play(batch, &Unwatched))?;
            Ranking::of_day(&study)
        };
        Ok(Swings { lines: matters::lines(&ranking), table: ranking.table(), notes: ranking.notes() })
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RateRequest {
    monster: Specimen,
    /// An adventure without its stages.
    party: Option<Form>,
    /// The book, unless the party names its own.
    #[serde(default)]
    rules: Value,
    chance: Aim,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "monster: it must be a built-in monster's name, or a table")]
enum Specimen {
    BuiltIn(String),
    Own(Form),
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
        let found = match monster {
            Specimen::BuiltIn(name) => bestiary::built_in().only(&[name])?.monsters(&rules).pop(),
            Specimen::Own(table) => one_of(table, party.as_ref(), &rules)?,
        };
        let monster = found.ok_or_else(|| Error::internal("the monster does not read"))?;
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

/// One such monster, wide awake and on the spot. It may use the party's arms and powers.
fn one_of(mut table: Form, party: Option<&Form>, rules: &Chosen) -> Result<Option<Combatant>> {
    const OF_ONE_ROOM: [&str; 12] = [
        "count",
        "target",
        "conditions",
        "arrives",
        "wakes",
        "distance",
        "from_behind",
        "out_of_reach",
        "cover",
        "hidden",
        "wanted_alive",
        "leader",
    ];
    table.retain(|key, value| !(OF_ONE_ROOM.contains(&key.as_str()) || key == "hp" && value.is_array()));
    table.insert("side".into(), "monsters".into());
    let mut form = party.cloned().unwrap_or_default();
    form.insert("rules".into(), rules.written.clone());
    form.insert("combatant".into(), json!([{ "name": "(anyone)", "side": "party", "monster": "kobold" }, table]));
    Ok(Description::of_form(&form)?.value.encounter.combatants.pop())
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
