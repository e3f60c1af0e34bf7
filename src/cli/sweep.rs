//! `affray sweep`

use affray_fight::odds::Progress;
use affray_fight_text::input::vary::{self, MAX_POINTS};
use affray_fight_text::report::plot;
use affray_fight_text::report::sweep::{self, Axis};
use affray_gate::Problem;
use affray_gate::output::sheet;
use clap::Args;

use super::Done;
use super::console::Console;
use super::method::{self, Bar};
use super::study::{StudyFlags, Varied};

/// Table the odds of an encounter or an adventure, over one or two varied fields
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  affray sweep bridge.toml --vary Orc.count=2..10 --vary Brand.tactic=attack,crush\n  affray sweep bridge.toml --vary distance=0..120:30 --vary width=5,10,30"
)]
pub struct Sweep {
    /// An entry, a key and its values: Orc.count=1..10, Brand.hp=10..50:5, Brand.weapon=mace,halberd.
    /// Or the ground: distance=0..120:30, width=5,10,30, field=open,doorway.
    /// In an adventure, the stage may come first: "The gate: Orc.count=4..12"
    #[arg(long, required = true, value_name = "ENTRY.KEY=VALUES")]
    vary: Vec<String>,
    /// Print CSV, with a row for each point
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    study: StudyFlags,
}

impl Sweep {
    pub fn run(self, console: &mut Console) -> Done {
        let study = self.study.open(console)?;
        let axes =
            self.vary.iter().map(|text| vary::axis(text, |name| study.field(name))).collect::<Result<Vec<_>, _>>()?;
        let (rows, columns) = match &axes[..] {
            [rows] => (rows, None),
            [rows, columns] if !rows.0.clashes_with(&columns.0) => (rows, Some(columns)),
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
        changes.iter().try_for_each(|point| study.check(point))?;
        let bar = Bar::counting(changes.len() as u64, "points");
        let points =
            changes.iter().map(|point| study.point(point).inspect(|_| bar.advance(1))).collect::<Result<_, _>>()?;
        drop(bar);

        let axis =
            |(varied, values): &(Varied, Vec<String>)| Axis { name: varied.name.clone(), values: values.clone() };
        let sweep = sweep::Sweep { subject: &study.subject, rows: axis(rows), columns: columns.map(axis), points };
        method::save_plot(study.plot.as_deref(), || plot::sweep(&sweep, None))?;
        if self.csv {
            console.warn_of(study.subject.caution.iter().map(Problem::new));
            console.verbatim(&sheet::csv(&sweep.records()))
        } else {
            console.answer(&sweep.json(), sweep.lines())
        }
    }
}
