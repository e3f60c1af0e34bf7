//! `affray sweep`

use std::path::PathBuf;

use clap::Args;

use super::Done;
use super::console::{Console, Failure};
use super::encounter::{EncounterArgs, Opened};
use super::method::{self, Bar, Method, MethodFlags};
use super::with_powers::{Answer, WithPowers};
use crate::input::Problem;
use crate::input::fight::encounter::EncounterFile;
use crate::input::fight::scenario::Scenario;
use crate::input::fight::vary::{self, Field, MAX_POINTS};
use crate::odds::{self, Odds, Progress, Size, Unwatched};
use crate::percentile::Side;
use crate::report::fight::sweep::{self, Axis};
use crate::report::{plot, sheet};

/// Table the odds over one or two varied fields
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray sweep bridge.toml --vary Orc.count=2..10 --vary Brand.tactic=attack,crush")]
pub struct Sweep {
    /// An entry, a key and its values: Orc.count=1..10, Brand.hp=10..50:5, Brand.weapon=mace,halberd
    #[arg(long, required = true, value_name = "ENTRY.KEY=VALUES")]
    vary: Vec<String>,
    /// Print CSV, with a row for each point
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    study: StudyFlags,
}

/// What `sweep` and `balance` share.
#[derive(Debug, Args)]
pub struct StudyFlags {
    #[command(flatten)]
    encounter: EncounterArgs,
    /// Whose chance matters; without it, the first side's
    #[arg(long)]
    side: Option<String>,
    #[command(flatten)]
    method: MethodFlags,
    /// Also draw it
    #[arg(long, value_name = "FILE.svg", value_parser = method::svg_path)]
    plot: Option<PathBuf>,
}

/// An encounter whose odds are wanted many times over.
#[derive(Debug)]
pub struct Study {
    scenario: Scenario,
    with_powers: Option<Scenario>,
    pub file: EncounterFile,
    pub side: Side,
    method: Method,
    pub plot: Option<PathBuf>,
}

impl StudyFlags {
    pub fn open(self, console: &mut Console) -> Result<Study, Failure> {
        let Opened { scenario, file, with_powers } = self.encounter.open(console)?;
        let side = self.side.map_or(Ok(Side(0)), |side| vary::side(&side, &file.encounter))?;
        Ok(Study { method: self.method.settle(file.luck.seed)?, scenario, with_powers, file, side, plot: self.plot })
    }
}

impl Study {
    /// The chance at one point with powers on, if they are left out.
    pub fn with_powers(&self, changes: &[(&Field, &str)]) -> Option<WithPowers> {
        let case: String = changes.iter().map(|(field, value)| format!(" and {field} = {value}")).collect();
        let case = if changes.is_empty() { " and nothing varied" } else { &case };
        Some(WithPowers::of(vary::with(self.with_powers.as_ref()?, changes).ok()?, &self.method, case))
    }

    /// Every point uses one seed, so that neighbours differ by the change and not by luck.
    pub fn odds_with(&self, changes: &[(&Field, &str)]) -> Result<Odds, Failure> {
        let mut encounter = vary::with(&self.scenario, changes)?;
        self.method.limit_rounds(&mut encounter);
        Ok(self.method.odds(&encounter, Size::Trials(odds::usual_trials(&encounter) / 5), &Unwatched)?)
    }
}

impl Sweep {
    pub fn run(self, console: &mut Console) -> Done {
        let study = self.study.open(console)?;
        let encounter = &study.file.encounter;
        let axes = self.vary.iter().map(|text| vary::axis(text, encounter)).collect::<Result<Vec<_>, _>>()?;
        let (rows, columns) = match &axes[..] {
            [rows] => (rows, None),
            [rows, columns] if rows.0 != columns.0 => (rows, Some(columns)),
            _ => return Err(Problem::new("a sweep varies one field, or two different ones").into()),
        };
        if axes.iter().map(|axis| axis.1.len()).product::<usize>() > MAX_POINTS {
            return Err(Problem::new(format!("a sweep has at most {MAX_POINTS} points"))
                .help("step a range, as in 10..500:10")
                .into());
        }
        let changes = axes.iter().fold(vec![Vec::new()], |points, (field, values)| {
            let extended = points
                .iter()
                .flat_map(|point| values.iter().map(|value| [point, &[(field, value.as_str())][..]].concat()));
            extended.collect()
        });
        // A bad value should be heard of now, and not after the long wait for those before it.
        changes.iter().try_for_each(|point| vary::with(&study.scenario, point).map(drop))?;
        let bar = Bar::of("points");
        bar.expect(changes.len() as u64);
        let points =
            changes.iter().map(|point| study.odds_with(point).inspect(|_| bar.advance(1))).collect::<Result<_, _>>()?;
        drop(bar);

        let axis = |(field, values): &(Field, Vec<String>)| Axis { name: field.to_string(), values: values.clone() };
        let sweep = sweep::Sweep { encounter, rows: axis(rows), columns: columns.map(axis), points, side: study.side };
        method::save_plot(study.plot.as_deref(), || plot::sweep(&sweep, None))?;
        let with_powers = study.with_powers(&[]);
        with_powers.iter().try_for_each(|chance| chance.lead(console, self.csv))?;
        if self.csv {
            console.verbatim(&sheet::csv(&sweep.records()))
        } else {
            console.answer(&Answer { answer: sweep.json(), with_powers }, sweep.lines())
        }
    }
}
