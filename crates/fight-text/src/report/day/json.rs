//! A day's forecast, for scripts and pages.

use affray_dice::Chance;
use affray_fight::odds::day::Forecast;
use affray_gate::output::chance::{Bounds, bounds};
use serde::Serialize;

use crate::report::field::GroundJson;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DayJson {
    pub title: String,
    pub rules: String,
    #[cfg_attr(feature = "ts", ts(type = "number"))]
    pub trials: u64,
    #[cfg_attr(feature = "ts", ts(type = "number"))]
    pub seed: u64,
    #[serde(flatten)]
    pub whole: DayChances<f64>,
    pub intervals: DayChances<Bounds>,
    /// Each replays a day on which it happened.
    #[cfg_attr(feature = "ts", ts(as = "DayChances<Option<f64>>"))]
    pub seeds: DayChances<Option<u64>>,
    pub goals: Vec<GoalJson>,
    pub stages: Vec<StageJson>,
    pub combatants: Vec<MemberJson>,
    pub notes: Vec<String>,
    pub incomplete: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DayChances<T> {
    pub completed: T,
    pub character_dies: T,
    pub turned_back: T,
    pub defeated: T,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct GoalJson {
    pub goal: String,
    pub probability: f64,
    pub interval: Bounds,
    #[cfg_attr(feature = "ts", ts(type = "number | null"))]
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct StageJson {
    pub name: String,
    pub against: String,
    pub ground: GroundJson,
    #[serde(flatten)]
    pub chances: StageChances<f64>,
    pub intervals: StageChances<Bounds>,
    pub won_if_reached: Option<f64>,
    pub hp_on_arrival: Option<f64>,
    pub mean_rounds: Option<f64>,
    /// Of a day that ends here.
    #[cfg_attr(feature = "ts", ts(type = "number | null"))]
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct StageChances<T> {
    pub reached: T,
    pub won: T,
    pub ends_here: T,
    pub won_fresh: T,
    pub character_dies: T,
    pub fought: T,
    pub avoided: T,
    pub turned_back: T,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MemberJson {
    pub name: String,
    #[serde(flatten)]
    pub chances: MemberChances<f64>,
    pub intervals: MemberChances<Bounds>,
    /// By stage.
    pub falls_at: Vec<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MemberChances<T> {
    pub falls: T,
    pub dies: T,
    pub petrified: T,
    pub captured: T,
    pub drained: T,
}

impl<T> From<[T; 4]> for DayChances<T> {
    fn from([completed, character_dies, turned_back, defeated]: [T; 4]) -> Self {
        Self { completed, character_dies, turned_back, defeated }
    }
}

impl<T> From<[T; 8]> for StageChances<T> {
    fn from([reached, won, ends_here, won_fresh, character_dies, fought, avoided, turned_back]: [T; 8]) -> Self {
        Self { reached, won, ends_here, won_fresh, character_dies, fought, avoided, turned_back }
    }
}

impl<T> From<[T; 5]> for MemberChances<T> {
    fn from([falls, dies, petrified, captured, drained]: [T; 5]) -> Self {
        Self { falls, dies, petrified, captured, drained }
    }
}

impl GoalJson {
    pub fn new(goal: &str, chance: Chance, seed: Option<u64>) -> Self {
        Self { goal: goal.to_owned(), probability: chance.probability, interval: bounds(chance), seed }
    }
}

pub fn json(forecast: &Forecast) -> DayJson {
    let (day, probability) = (&forecast.day, |chance: Chance| chance.probability);
    let stages = day.stages.iter().zip(forecast.stages()).map(|(stage, it)| {
        let chances =
            [it.reached, it.won, it.ends_here, it.won_fresh, it.character_dies, it.fought, it.avoided, it.turned_back];
        StageJson {
            name: stage.name.clone(),
            against: super::against(stage),
            ground: GroundJson::of(&stage.encounter),
            chances: chances.map(probability).into(),
            intervals: chances.map(bounds).into(),
            won_if_reached: it.won_if_reached.map(probability),
            hp_on_arrival: it.hp_on_arrival,
            mean_rounds: it.mean_rounds,
            seed: it.seed,
        }
    });
    let combatants = day.members().iter().zip(forecast.members()).map(|(member, it)| {
        let chances = [it.falls, it.dies, it.petrified, it.captured, it.drained];
        let (chances, intervals) = (chances.map(probability).into(), chances.map(bounds).into());
        MemberJson { name: member.name.clone(), chances, intervals, falls_at: it.falls_at }
    });
    let goals = forecast.goals.iter().zip(forecast.goals_met());
    let whole = [forecast.completed(), forecast.character_dies(), forecast.turned_back(), forecast.defeated()];
    DayJson {
        title: super::title(day),
        rules: day.stages.iter().take(1).map(|it| it.encounter.book.name.as_str()).collect(),
        trials: forecast.trials(),
        seed: forecast.seed,
        whole: whole.map(|it| it.0.probability).into(),
        intervals: whole.map(|it| bounds(it.0)).into(),
        seeds: whole.map(|it| it.1).into(),
        goals: goals.map(|(goal, (chance, seed))| GoalJson::new(&goal.text, chance, seed)).collect(),
        stages: stages.collect(),
        combatants: combatants.collect(),
        notes: super::small_print(day),
        incomplete: super::caution(day),
    }
}
