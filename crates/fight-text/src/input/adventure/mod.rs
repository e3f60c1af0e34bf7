//! Adventure files: a party, and the stages of its day.
//!
//! Each stage becomes the draft of a whole encounter, and passes the same checks as one.

mod goal;
pub mod keys;
mod onward;
mod reader;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use affray_fight::odds::Unwatched;
use affray_fight::odds::balance::{self, Aim, Balance};
use affray_fight::odds::cases::TooMany;
use affray_fight::odds::day::{Day, DayGoal, DayStudy, Forecast, PARTY, Stage};
use affray_gate::words::quote;
use affray_gate::{Checked, Faults, Form, Gate, Problem, Source};
use serde::Serialize;

use super::Description;
use super::goal::wanted;
use super::ground::Asked;
use super::rules;
use super::scenario::Scenario;
use super::vary::{self, Field};

#[derive(Clone, Debug)]
pub struct Adventure {
    day: Day,
    goals: Vec<DayGoal>,
    pub seed: Option<u64>,
    /// The chance to balance for, from 0 to 1.
    pub aim: Option<f64>,
    /// Each stage's description, to compile again with changes.
    scenarios: Vec<Scenario>,
    /// As it was written, with each key in its usual spelling.
    written: Form,
}

/// What a stage is to be balanced for.
#[derive(Clone, Debug)]
pub struct Target<'a> {
    /// Without one, getting through the day.
    pub goal: Option<&'a DayGoal>,
    pub chance: f64,
    /// Without one, all that is sensible for the field.
    pub range: Option<RangeInclusive<u32>>,
    /// Days for each value tried. Without it, a fifth of the usual.
    pub trials: Option<u64>,
    pub seed: u64,
}

impl Adventure {
    pub fn of_file(source: &Arc<Source>) -> Result<Checked<Self>, Faults> {
        Self::of_file_on(source, &Asked::default())
    }

    /// What is asked for holds in every stage, whatever the file says.
    pub fn of_file_on(source: &Arc<Source>, asked: &Asked) -> Result<Checked<Self>, Faults> {
        Gate::check(source, |gate| reader::read(gate, &gate.toml()?, asked)).map(once_each)
    }

    /// A form has the keys of a file, and can name no other file.
    pub fn of_form(form: &impl Serialize) -> Result<Checked<Self>, Faults> {
        Gate::form(form, |gate, root| reader::read(gate, root, &Asked::default())).map(once_each)
    }

    pub fn day(&self) -> &Day {
        &self.day
    }

    /// Those that the file sets.
    pub fn goals(&self) -> &[DayGoal] {
        &self.goals
    }

    pub fn goal(&self, text: &str) -> Result<DayGoal, Problem> {
        goal::read(text, &self.day)
    }

    /// For each entry that is wanted alive, the goal that it is taken.
    pub fn captures(&self) -> Vec<DayGoal> {
        let of_stage = |it: &Stage| Vec::from_iter(wanted(&it.encounter).map(|text| format!("{}: {text}", it.name)));
        self.day.stages.iter().flat_map(of_stage).filter_map(|text| self.goal(&text).ok()).collect()
    }

    /// The text of its file.
    pub fn toml(&self) -> Result<String, Faults> {
        toml::to_string(&self.written).map_err(|error| Problem::new(format!("cannot write the file: {error}")).into())
    }

    pub fn stage_at(&self, place: usize) -> Result<&Stage, Problem> {
        self.day.stages.get(place).ok_or_else(no_such_stage)
    }

    /// A stage as an encounter of its own, with the party as it set out.
    pub fn description(&self, stage: usize) -> Result<&Description, Problem> {
        Ok(&self.scenarios.get(stage).ok_or_else(no_such_stage)?.described.description)
    }

    /// A stage's place, by its name or its number from 1.
    pub fn stage(&self, text: &str) -> Result<usize, Problem> {
        goal::stage(text, &self.day)
    }

    /// `The gate.Orc.count`, or `Orc.count` if only one stage has such an entry.
    /// `The gate: distance` is of that stage, and `distance` alone is of them all, and so names none.
    pub fn field_anywhere(&self, text: &str) -> Result<(Option<usize>, Field), Problem> {
        if let Some(field) = Field::of_the_ground(text) {
            return Ok((None, field));
        }
        let is_whole = |rest: &str| rest.contains('.') || Field::of_the_ground(rest).is_some();
        let splits = text.match_indices(['.', ':']).map(|(at, _)| (&text[..at], text[at + 1..].trim()));
        let named =
            { splits }.find_map(|(stage, rest)| Some((self.stage(stage).ok().filter(|_| is_whole(rest))?, rest)));
        if let Some((stage, rest)) = named {
            return Ok((Some(stage), self.field(stage, rest)?));
        }
        goal::in_one_stage(&self.day, text, |stage| self.field(stage, text)).map(|(stage, field)| (Some(stage), field))
    }

    /// `Orc.count`, of an entry that is in this stage only.
    pub fn field(&self, stage: usize, text: &str) -> Result<Field, Problem> {
        let field = vary::field(text, &self.stage_at(stage)?.encounter)?;
        if let Some(member) = self.day.members().iter().find(|member| Some(&member.group) == field.entry.as_ref()) {
            let problem = Problem::new(format!("{} is of the party, which is the same all day", quote(&member.group)));
            return Err(problem.help("vary one of a stage's enemies"));
        }
        Ok(field)
    }

    /// The day with some values changed, each in its stage or else in all.
    pub fn with(&self, changes: &[(Option<usize>, &Field, &str)]) -> Result<Day, Faults> {
        let mut day = self.day.clone();
        for (place, (stage, scenario)) in day.stages.iter_mut().zip(&self.scenarios).enumerate() {
            // A change to this stage comes last, and so outranks one to all.
            let of = |stage| changes.iter().filter(move |it| it.0 == stage).map(|&(_, field, value)| (field, value));
            let own = Vec::from_iter(of(None).chain(of(Some(place))));
            if !own.is_empty() {
                stage.encounter = vary::with(scenario, &own)?;
            }
        }
        Ok(day)
    }

    /// The day's forecast with those changes, from so many trials or else a fifth of the usual.
    /// The goal is read again, since a change of count moves those whom it names.
    pub fn forecast_with(
        &self,
        changes: &[(Option<usize>, &Field, &str)],
        goal: Option<&DayGoal>,
        (trials, seed): (Option<u64>, u64),
    ) -> Result<Forecast, Faults> {
        let day = self.with(changes)?;
        let goal = goal.map(|goal| goal::read(&goal.text, &day)).transpose()?;
        let mut forecast = Forecast::new(&day, goal.as_slice(), seed);
        forecast.play(trials.unwrap_or_else(|| day.usual_trials().div_ceil(5)), &Unwatched);
        Ok(forecast)
    }

    /// What swings the whole day, the other rule book included.
    pub fn study(&self, goal: Option<&DayGoal>, seed: u64) -> Result<DayStudy, TooMany> {
        let stages = self.day.stages.iter().zip(&self.scenarios).map(|(stage, scenario)| {
            let encounter = scenario.described.description.encounter_under(rules::other_than(&stage.encounter.book));
            Some(Stage { encounter: encounter.ok()?, ..stage.clone() })
        });
        let other = stages.collect::<Option<_>>().map(|stages| Day { stages, ..self.day.clone() });
        DayStudy::new(&self.day, goal, other, seed)
    }

    /// Tunes one stage for the whole day's chance. `go_on` is asked before each try, and if it says
    /// no, there is no answer.
    pub fn balance(
        &self,
        stage: usize,
        field: &Field,
        target: &Target<'_>,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Option<Balance<Forecast>>, Faults> {
        let usual = field.range()?;
        let aim = Aim { chance: target.chance, more_helps: target.goal.is_none().then_some(field.side == PARTY) };
        let try_value = |value: u32| {
            let (change, sampling) = ((Some(stage), field, &*value.to_string()), (target.trials, target.seed));
            if go_on() { self.forecast_with(&[change], target.goal, sampling).map_err(Some) } else { Err(None) }
        };
        let range = target.range.clone().unwrap_or(usual);
        match balance::search(range, aim, try_value, |forecast| forecast.main_chance().probability) {
            Ok(found) => Ok(Some(found)),
            Err(faults) => faults.map_or(Ok(None), Err),
        }
    }
}

/// Whether a file is an adventure, and not an encounter.
pub fn is_one(source: &Arc<Source>) -> bool {
    let has_stages = |gate: &Gate| gate.toml().map(|root| root.get("stage").or(root.get("stages")).is_some());
    Gate::check(source, has_stages).is_ok_and(|checked| checked.value)
}

fn no_such_stage() -> Problem {
    Problem::new("the day has no such stage")
}

/// The party is read with every stage, and its warnings would come as often.
fn once_each(mut checked: Checked<Adventure>) -> Checked<Adventure> {
    let mut seen = HashSet::new();
    checked.warnings.retain(|warning| seen.insert(warning.problem.message.clone()));
    checked
}
