//! What `sweep` and `balance` share: an encounter or an adventure, whose odds are wanted many times over.

use std::path::PathBuf;

use affray_fight::Side;
use affray_fight::odds::day::{DayGoal, PARTY};
use affray_fight::odds::goal::Goal;
use affray_fight::odds::{self, Size, Unwatched};
use affray_fight_text::input::adventure::{self, Adventure};
use affray_fight_text::input::goal;
use affray_fight_text::input::scenario::Scenario;
use affray_fight_text::input::value::side;
use affray_fight_text::input::vary::{self, Field};
use affray_fight_text::report::sweep::{Point, Subject};
use affray_fight_text::report::{self, day};
use affray_gate::Problem;
use clap::Args;

use super::console::{Console, Failure};
use super::encounter::EncounterArgs;
use super::method::{self, Method, MethodFlags};

#[derive(Debug, Args)]
pub struct StudyFlags {
    #[command(flatten)]
    encounter: EncounterArgs,
    /// Whose chance matters; without it, the first side's
    #[arg(long)]
    side: Option<String>,
    /// What matters in place of winning, as in "nobody in the party falls" or "Priest taken alive"
    #[arg(long)]
    goal: Option<String>,
    #[command(flatten)]
    method: MethodFlags,
    /// Also draw it
    #[arg(long, value_name = "FILE.svg", value_parser = method::svg_path)]
    plot: Option<PathBuf>,
}

#[derive(Debug)]
pub struct Study {
    of: Studied,
    pub subject: Subject,
    /// The side whose chance matters, and its name.
    pub side: (Side, String),
    /// What matters in place of its winning.
    pub goal: Option<String>,
    method: Method,
    pub plot: Option<PathBuf>,
}

#[derive(Debug)]
enum Studied {
    Fight(Box<Scenario>),
    Day(Box<Adventure>, Option<DayGoal>),
}

/// A field, and the stage that it is of, if it is of only one.
#[derive(Clone, Debug)]
pub struct Varied {
    pub name: String,
    stage: Option<usize>,
    pub field: Field,
}

impl Varied {
    /// Whether the two change one key.
    pub fn clashes_with(&self, other: &Self) -> bool {
        (self.stage, &self.field.entry, self.field.file_key())
            == (other.stage, &other.field.entry, other.field.file_key())
    }
}

pub type Change<'a> = (&'a Varied, &'a str);

impl StudyFlags {
    pub fn open(self, console: &mut Console) -> Result<Study, Failure> {
        let source = self.encounter.source()?;
        let aim = |usual: String| self.goal.as_ref().map_or(usual, |goal| format!("the chance of \"{goal}\""));
        let (of, subject, side, seed) = if adventure::is_one(&source) {
            if self.encounter.adds_anything() || self.side.is_some() || self.method.is_for_one_fight() {
                let problem = Problem::new("an adventure is simulated as it is written, for its party");
                return Err(problem
                    .help("leave out --party, --against, --bestiary, --side, --exact, --precision and --rounds")
                    .into());
            }
            let asked = self.encounter.ground.asked(console)?;
            let adventure = console.accept(Adventure::of_file_on(&source, &asked))?;
            let goal = self.goal.as_ref().map(|text| adventure.goal(text)).transpose()?;
            let subject = Subject {
                title: day::title(adventure.day()),
                aim: aim(format!("the chance that {}", day::COMPLETED)),
                rules: Vec::new(),
                caution: day::caution(adventure.day()),
                left_out: day::remarks(adventure.day()),
            };
            let (side, seed) =
                ((PARTY, adventure.day().stages[0].encounter.side_name(PARTY).to_owned()), adventure.seed);
            (Studied::Day(Box::new(adventure), goal), subject, side, seed)
        } else {
            let scenario = self.encounter.open_source(&source, console)?;
            let encounter = &scenario.described.encounter;
            let side = self.side.as_ref().map_or(Ok(Side(0)), |name| side(name, &encounter.sides))?;
            let name = encounter.side_name(side).to_owned();
            let subject = Subject {
                title: report::odds::title(encounter),
                aim: aim(format!("the chance of winning for {name}")),
                rules: report::house_rules(encounter),
                caution: report::caution([encounter]),
                left_out: report::odds::left_out(encounter),
            };
            self.goal.iter().try_for_each(|text| goal::read(text, encounter).map(drop))?;
            let seed = scenario.described.description.seed.value();
            (Studied::Fight(Box::new(scenario)), subject, (side, name), seed)
        };
        Ok(Study { of, subject, side, goal: self.goal, method: self.method.settle(seed)?, plot: self.plot })
    }
}

impl Study {
    /// The chance that an adventure asks to be balanced for.
    pub fn aim(&self) -> Option<f64> {
        if let Studied::Day(adventure, _) = &self.of { adventure.aim } else { None }
    }

    /// `Orc.count`, or in an adventure, `The gate: Orc.count`.
    pub fn field(&self, text: &str) -> Result<Varied, Problem> {
        match &self.of {
            Studied::Fight(scenario) => {
                let field = vary::field(text, &scenario.described.encounter)?;
                Ok(Varied { name: field.to_string(), stage: None, field })
            }
            Studied::Day(adventure, _) => {
                let (stage, field) = adventure.field_anywhere(text)?;
                let of = stage.map_or(String::new(), |stage| format!("{}: ", adventure.day().stages[stage].name));
                Ok(Varied { name: format!("{of}{field}"), stage, field })
            }
        }
    }

    pub fn check(&self, changes: &[Change<'_>]) -> Result<(), Failure> {
        match &self.of {
            Studied::Fight(scenario) => drop(vary::with(scenario, &of_a_fight(changes))?),
            Studied::Day(adventure, _) => drop(adventure.with(&of_a_day(changes))?),
        }
        Ok(())
    }

    /// Every point uses one seed, so that neighbours differ by the change and not by luck.
    pub fn point(&self, changes: &[Change<'_>]) -> Result<Point, Failure> {
        let method = &self.method;
        match &self.of {
            Studied::Day(adventure, goal) => Ok(Point::of_day(&adventure.forecast_with(
                &of_a_day(changes),
                goal.as_ref(),
                (method.flags.trials, method.seed),
            )?)),
            Studied::Fight(scenario) => {
                let mut encounter = vary::with(scenario, &of_a_fight(changes))?;
                method.limit_rounds(&mut encounter);
                let usual = odds::usual_trials(&encounter) / 5;
                let odds = method.odds(&encounter, Size::Trials(usual), &Unwatched)?;
                // A goal is read at each point, since a change of count moves those whom it names.
                let goal = self.goal.as_ref().map(|text| goal::read(text, &encounter)).transpose()?;
                let chance = |goal: &Goal| method.chance(goal, &encounter, &odds, usual, &Unwatched);
                let chance = goal.as_ref().map(chance).transpose()?;
                Ok(Point::of_fight(&encounter, &odds, self.side.0, goal.as_ref().zip(chance), method.seed))
            }
        }
    }
}

fn of_a_fight<'a>(changes: &[Change<'a>]) -> Vec<(&'a Field, &'a str)> {
    changes.iter().map(|&(varied, value)| (&varied.field, value)).collect()
}

fn of_a_day<'a>(changes: &[Change<'a>]) -> Vec<(Option<usize>, &'a Field, &'a str)> {
    changes.iter().map(|&(varied, value)| (varied.stage, &varied.field, value)).collect()
}
