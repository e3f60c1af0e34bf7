//! The odds over one or two varied fields.

use serde::Serialize;
use serde_json::Value;

use super::json::{Keyed, Summary};
use super::odds;
use crate::odds::{Method, Odds};
use crate::percentile::{Encounter, Side};
use crate::report::{Line, Table, chance};

/// A varied field, and the values that it takes.
#[derive(Clone, Debug)]
pub struct Axis {
    pub name: String,
    pub values: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Sweep<'a> {
    pub encounter: &'a Encounter,
    pub rows: Axis,
    pub columns: Option<Axis>,
    /// Row by row.
    pub points: Vec<Odds>,
    /// Whose chance a grid or a bar shows.
    pub side: Side,
}

impl Sweep<'_> {
    fn axes(&self) -> impl Iterator<Item = &Axis> {
        std::iter::once(&self.rows).chain(&self.columns)
    }

    pub fn width(&self) -> usize {
        self.columns.as_ref().map_or(1, |columns| columns.values.len())
    }

    /// Each point with its value on each axis.
    fn labelled(&self) -> impl Iterator<Item = (Vec<&str>, &Odds)> {
        self.points.iter().enumerate().map(|(place, odds)| {
            let places = [place / self.width(), place % self.width()];
            (self.axes().zip(places).map(|(axis, place)| axis.values[place].as_str()).collect(), odds)
        })
    }

    pub fn method(&self) -> String {
        let sampled: Vec<_> = self.points.iter().filter(|odds| odds.trials().is_some()).collect();
        let Some(Method::Simulation { seed, .. }) = sampled.first().map(|odds| odds.method) else {
            return "All figures are exact.".into();
        };
        let intervals = sampled.iter().flat_map(|odds| odds.wins.iter().filter_map(|&it| odds.interval(it)));
        let widest = intervals.max_by(|a, b| a.margin().total_cmp(&b.margin())).map(chance::margin).unwrap_or_default();
        let how_many = match self.points.len() - sampled.len() {
            0 => "Simulated".to_owned(),
            exact => format!("{exact} exact and {} simulated", sampled.len()),
        };
        format!("{how_many} from seed {seed}; 95% intervals are within {widest} points.")
    }

    pub fn table(&self) -> Table {
        let Some(columns) = &self.columns else {
            let sides = self.encounter.sides.iter().map(String::as_str);
            let bar = self.encounter.side_name(self.side);
            let mut table =
                Table::new([self.rows.name.as_str()].into_iter().chain(sides).chain(["nobody", "rounds", bar]));
            for (value, odds) in self.rows.values.iter().zip(&self.points) {
                let chances = odds.wins.iter().copied().chain([odds.no_winner()]).map(|it| chance::of(odds, it));
                let end = [format!("{:.1}", odds.mean_rounds()), chance::bar(odds.wins[self.side.index()])];
                table.row(std::iter::once(value.clone()).chain(chances).chain(end));
            }
            return table;
        };
        let corner = format!("{} \\ {}", self.rows.name, columns.name);
        let mut table = Table::new(std::iter::once(&corner).chain(&columns.values));
        for (value, row) in self.rows.values.iter().zip(self.points.chunks(self.width())) {
            table.row(
                std::iter::once(value.clone())
                    .chain(row.iter().map(|odds| chance::of(odds, odds.wins[self.side.index()]))),
            );
        }
        table
    }

    pub fn subject(&self) -> String {
        let whose = if self.columns.is_some() { self.encounter.side_name(self.side) } else { "each side" };
        format!("the chance of winning for {whose}")
    }

    pub fn lines(&self) -> Vec<Line> {
        let title = Line::heading(odds::title(self.encounter)).plain(format!(": {}", self.subject()));
        let notes = std::iter::once(self.method()).chain(odds::small_print(self.encounter));
        std::iter::once(title).chain(self.table().lines(1)).chain(notes.map(|note| Line::blank().faint(note))).collect()
    }

    /// A row for each point, with full figures, for a spreadsheet.
    pub fn records(&self) -> Table {
        let wins =
            self.encounter.sides.iter().flat_map(|side| ["", "_low", "_high"].map(|end| format!("wins_{side}{end}")));
        let rest = ["all_fell", "all_fled", "stopped", "mean_rounds", "method", "trials", "seed"].map(String::from);
        let mut table = Table::new(self.axes().map(|axis| axis.name.clone()).chain(wins).chain(rest));
        for (values, odds) in self.labelled() {
            let wins =
                odds.wins.iter().flat_map(|&it| odds.interval(it).map_or([it; 3], |within| [it, within.0, within.1]));
            let figures = wins
                .chain([odds.all_fell, odds.all_fled, odds.stopped, odds.mean_rounds()])
                .map(|it| Value::from(it).to_string());
            let sampling = match odds.method {
                Method::Simulation { trials, seed } => [trials, seed].map(|it| it.to_string()),
                _ => Default::default(),
            };
            let method = std::iter::once(odds::method_name(odds).to_owned()).chain(sampling);
            table.row(values.into_iter().map(str::to_owned).chain(figures).chain(method));
        }
        table
    }

    /// As a value, so that a command can add fields of its own.
    pub fn json(&self) -> Value {
        let fields: Vec<_> = self.axes().map(|axis| axis.name.as_str()).collect();
        let points = self.labelled().map(|(values, odds)| {
            let values = values.into_iter().map(|text| text.parse::<i64>().map_or_else(|_| text.into(), Value::from));
            Point {
                values: Keyed(fields.iter().copied().zip(values).collect()),
                summary: Summary::of(self.encounter, odds),
            }
        });
        let points = points.collect();
        serde_json::to_value(SweepJson { fields, points, left_out: odds::left_out(self.encounter) }).unwrap_or_default()
    }
}

#[derive(Serialize)]
struct SweepJson<'a> {
    fields: Vec<&'a str>,
    points: Vec<Point<'a>>,
    left_out: Vec<String>,
}

#[derive(Serialize)]
struct Point<'a> {
    values: Keyed<'a, Value>,
    #[serde(flatten)]
    summary: Summary<'a>,
}
