//! The odds of a fight or a day, over one or two varied fields.

use affray_dice::Chance;
use affray_fight::odds::day::Forecast;
use affray_fight::odds::goal::{self, Goal};
use affray_fight::odds::{Method, Odds};
use affray_fight::{Encounter, Side};
use affray_gate::output::{Line, Table, chance, list};
use serde::Serialize;
use serde_json::Value;

use super::day::{self, GoalJson};
use super::json::{Keyed, Summary};
use super::odds;
use crate::report::odds::chance_of;

/// A varied field, and the values that it takes.
#[derive(Clone, Debug)]
pub struct Axis {
    pub name: String,
    pub values: Vec<String>,
}

/// A named chance.
#[derive(Clone, Debug)]
pub struct Figure {
    pub name: String,
    pub chance: Chance,
    pub shown: String,
}

/// What is known at one value of each field.
#[derive(Clone, Debug)]
pub struct Point {
    /// Every point of a sweep has the same figures, in the same order.
    pub figures: Vec<Figure>,
    /// The places in `figures` of the chance that is aimed at, and of a character's death.
    pub main: usize,
    death: Option<usize>,
    rounds: Option<f64>,
    seed: Option<u64>,
    /// A line for the fight, or for each ground of a day.
    ground: Vec<String>,
    json: Value,
    /// For a spreadsheet.
    record: Vec<(String, String)>,
}

#[derive(Serialize)]
struct WithGoal<T> {
    #[serde(flatten)]
    summary: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<GoalJson>,
}

impl Figure {
    fn new(name: &str, chance: Chance) -> Self {
        Self { name: name.to_owned(), chance, shown: chance::figure(chance) }
    }
}

/// A chance and the ends of its interval, for a spreadsheet.
fn cells(name: &str, chance: Chance) -> [(String, String); 3] {
    let (low, high) = chance::bounds(chance);
    [("", chance.probability), ("_low", low), ("_high", high)].map(|(end, it)| (format!("{name}{end}"), number(it)))
}

fn number(figure: f64) -> String {
    Value::from(figure).to_string()
}

impl Point {
    /// The goal's chance is the main one, or with no goal, this side's.
    pub fn of_fight(encounter: &Encounter, odds: &Odds, side: Side, goal: Option<(&Goal, Chance)>, seed: u64) -> Self {
        let of = |probability| Chance { probability, trials: odds.trials() };
        let figure = |name: &str, it| Figure { shown: chance_of(odds, it), ..Figure::new(name, of(it)) };
        let wins = || encounter.sides.iter().zip(odds.wins.iter().copied());
        let mut figures: Vec<_> = wins().map(|(side, it)| figure(side, it)).collect();
        figures.push(figure("nobody", odds.no_winner()));

        let has_characters = |side| goal::characters(encounter, side).next().is_some();
        let mortal = [side, goal::party(encounter)].into_iter().find(|&side| has_characters(side));
        let dies = mortal.map(|side| odds.character_dies[side.index()]);
        let death = dies.map(|_| figures.len());
        figures.extend(dies.map(|it| figure(day::DEATH, it)));
        let main = if goal.is_some() { figures.len() } else { side.index() };
        figures.extend(goal.map(|(goal, chance)| Figure::new(&goal.text, chance)));

        let others = [("character_dies", dies.map(of)), ("goal", goal.map(|it| it.1))];
        let mut record: Vec<_> = wins().flat_map(|(side, it)| cells(&format!("wins_{side}"), of(it))).collect();
        record.extend(others.into_iter().filter_map(|(name, it)| Some(cells(name, it?))).flatten());
        let rest = [
            ("all_fell", odds.all_fell),
            ("all_fled", odds.all_fled),
            ("stopped", odds.stopped),
            ("mean_rounds", odds.mean_rounds()),
        ];
        record.extend(rest.map(|(name, it)| (name.to_owned(), number(it))));
        let sampling = match odds.method {
            Method::Simulation { trials, seed } => [trials, seed].map(|it| it.to_string()),
            _ => Default::default(),
        };
        record.push(("method".into(), odds::method_name(odds).into()));
        record.extend(["trials", "seed"].map(String::from).into_iter().zip(sampling));

        let goal = goal.map(|(goal, chance)| GoalJson::new(&goal.text, chance, None));
        let json = serde_json::to_value(WithGoal { summary: Summary::of(encounter, odds), goal }).unwrap_or_default();
        let seed = figures.iter().any(|it| it.chance.trials.is_some()).then_some(seed);
        let ground = super::setting(encounter).collect();
        Self { figures, main, death, rounds: Some(odds.mean_rounds()), seed, ground, json, record }
    }

    /// The chance of its goal is the main one, or with no goal, that of getting through.
    pub fn of_day(forecast: &Forecast) -> Self {
        let headlines = day::headlines(forecast);
        let named = ["completed", "character_dies"].into_iter().chain(forecast.goals.iter().map(|_| "goal"));
        let named = named.chain(["turned_back", "defeated"]).zip(&headlines);
        let mut record: Vec<_> = named.flat_map(|(name, it)| cells(name, it.1)).collect();
        record.extend(
            [("trials", forecast.trials()), ("seed", forecast.seed)]
                .map(|(name, it)| (name.to_owned(), it.to_string())),
        );
        Self {
            figures: headlines.iter().map(|&(name, chance, _)| Figure::new(name, chance)).collect(),
            main: if forecast.goals.is_empty() { 0 } else { 2 },
            death: Some(1),
            rounds: None,
            seed: Some(forecast.seed),
            ground: day::grounds(&forecast.day),
            json: serde_json::to_value(day::json(forecast)).unwrap_or_default(),
            record,
        }
    }

    pub fn aimed_at(&self) -> &Figure {
        &self.figures[self.main]
    }

    pub fn death(&self) -> Option<&Figure> {
        self.death.map(|place| &self.figures[place])
    }
}

/// What a sweep is of.
#[derive(Clone, Debug)]
pub struct Subject {
    pub title: String,
    /// What is aimed at, as in `the chance of winning for party`.
    pub aim: String,
    pub rules: Vec<String>,
    pub caution: Option<String>,
    pub left_out: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Sweep<'a> {
    pub subject: &'a Subject,
    pub rows: Axis,
    pub columns: Option<Axis>,
    /// Row by row.
    pub points: Vec<Point>,
}

impl Sweep<'_> {
    fn axes(&self) -> impl Iterator<Item = &Axis> {
        std::iter::once(&self.rows).chain(&self.columns)
    }

    pub fn width(&self) -> usize {
        self.columns.as_ref().map_or(1, |columns| columns.values.len())
    }

    /// Each point with its value on each axis.
    fn labelled(&self) -> impl Iterator<Item = (Vec<&str>, &Point)> {
        self.points.iter().enumerate().map(|(place, point)| {
            let places = [place / self.width(), place % self.width()];
            (self.axes().zip(places).map(|(axis, place)| axis.values[place].as_str()).collect(), point)
        })
    }

    pub fn method(&self) -> String {
        let sampled: Vec<_> = self.points.iter().filter(|point| point.seed.is_some()).collect();
        let Some(seed) = sampled.first().and_then(|point| point.seed) else { return "All figures are exact.".into() };
        let intervals = sampled.iter().flat_map(|point| point.figures.iter().filter_map(|it| it.chance.interval()));
        let widest = intervals.max_by(|a, b| a.margin().total_cmp(&b.margin())).map(chance::margin).unwrap_or_default();
        let how_many = match self.points.len() - sampled.len() {
            0 => "Simulated".to_owned(),
            exact => format!("{exact} exact and {} simulated", sampled.len()),
        };
        format!("{how_many} from seed {seed}; 95% intervals are within {widest} points.")
    }

    pub fn small_print(&self) -> Vec<String> {
        [&self.ground()[..], &self.subject.rules, &self.subject.left_out].concat()
    }

    /// That of the first point, which is named if the ground is not the same at all of them.
    fn ground(&self) -> Vec<String> {
        let Some((values, first)) = self.labelled().next() else { return Vec::new() };
        let at = list(self.axes().zip(values).map(|(axis, value)| format!("{} = {value}", axis.name)));
        let line = |text: &String| match self.points.iter().all(|point| point.ground.contains(text)) {
            true => text.clone(),
            false => format!("{text} That is with {at}."),
        };
        first.ground.iter().map(line).collect()
    }

    /// Every figure, over one field.
    fn table(&self, first: &Point) -> Table {
        let names = first.figures.iter().map(|it| it.name.as_str()).chain(first.rounds.map(|_| "rounds"));
        let mut table = Table::new([self.rows.name.as_str()].into_iter().chain(names).chain([&*first.aimed_at().name]));
        for (value, point) in self.rows.values.iter().zip(&self.points) {
            let figures =
                point.figures.iter().map(|it| it.shown.clone()).chain(point.rounds.map(|it| format!("{it:.1}")));
            table.row(
                [value.clone()].into_iter().chain(figures).chain([chance::bar(point.aimed_at().chance.probability)]),
            );
        }
        table
    }

    /// One figure, over two fields.
    fn grid(&self, columns: &Axis, figure: usize) -> Table {
        let corner = format!("{} \\ {}", self.rows.name, columns.name);
        let rows = self.rows.values.iter().zip(self.points.chunks(self.width())).map(|(value, row)| {
            std::iter::once(value).chain(row.iter().filter_map(|point| Some(&point.figures.get(figure)?.shown)))
        });
        Table::new(std::iter::once(&corner).chain(&columns.values)).with(rows)
    }

    pub fn lines(&self) -> Vec<Line> {
        let mut lines = vec![Line::heading(&self.subject.title).plain(format!(": {}", self.subject.aim))];
        match (self.points.first(), &self.columns) {
            (None, _) => {}
            (Some(first), None) => lines.extend(self.table(first).lines(1)),
            (Some(first), Some(columns)) => {
                lines.extend(self.grid(columns, first.main).lines(1));
                if let Some(death) = first.death {
                    lines.push(Line::heading(format!("The chance that {}", day::DEATH)));
                    lines.extend(self.grid(columns, death).lines(1));
                }
            }
        }
        lines.extend(self.subject.caution.iter().map(|text| Line::at(1).notice(text)));
        lines.extend(std::iter::once(self.method()).chain(self.small_print()).map(|note| Line::blank().faint(note)));
        lines
    }

    /// A row for each point, with full figures, for a spreadsheet.
    pub fn records(&self) -> Table {
        let names = self.points.iter().take(1).flat_map(|point| &point.record).map(|cell| &cell.0);
        let rows = self.labelled().map(|(values, it)| values.into_iter().chain(it.record.iter().map(|cell| &*cell.1)));
        Table::new(self.axes().map(|axis| &axis.name).chain(names)).with(rows)
    }

    pub fn json(&self) -> SweepJson<'_> {
        let fields: Vec<_> = self.axes().map(|axis| axis.name.as_str()).collect();
        let points = self.labelled().map(|(values, point)| {
            let values = values.into_iter().map(|text| text.parse::<i64>().map_or_else(|_| text.into(), Value::from));
            PointJson { values: Keyed(fields.iter().copied().zip(values).collect()), figures: &point.json }
        });
        SweepJson { points: points.collect(), fields, ground: self.ground(), left_out: &self.subject.left_out }
    }
}

#[derive(Debug, Serialize)]
pub struct SweepJson<'a> {
    fields: Vec<&'a str>,
    points: Vec<PointJson<'a>>,
    ground: Vec<String>,
    left_out: &'a [String],
}

#[derive(Debug, Serialize)]
struct PointJson<'a> {
    values: Keyed<'a, Value>,
    #[serde(flatten)]
    figures: &'a Value,
}
