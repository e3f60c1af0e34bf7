//! What swings a fight or a day, in words and for scripts.

use affray_fight::odds::cases::{Cases, Figures};
use affray_fight::odds::day::{Day, DayChange, DayStudy};
use affray_fight::odds::matters::{Change, Study};
use affray_fight::{Combatant, Deed, Encounter, Targeting};
use affray_gate::output::chance::{self, Bounds, bounds};
use affray_gate::output::{Line, Table, plural};
use serde::Serialize;

use super::field::GroundJson;
use super::{day, odds, room};

pub fn change(encounter: &Encounter, change: &Change) -> String {
    let count = |name: &str| room::entries(encounter).find(|it| it.0[0].group == name).map_or(String::new(), |it| it.1);
    match change {
        Change::NoPower(side, name) => {
            let has_it = |it: &&Combatant| it.profile.power_called(name).is_some();
            let is_shared = encounter.combatants.iter().filter(has_it).any(|it| it.side != *side);
            let whose = if is_shared { format!(" for {}", encounter.side_name(*side)) } else { String::new() };
            format!("Without {name}{whose}")
        }
        Change::NoDefences(name) => format!("Without {name}'s special defences"),
        Change::Without(name) if count(name) == "1" => format!("Without {name}"),
        Change::Without(name) => format!("Without {name} × {}", count(name)),
        Change::OneFewer(name) => format!("With one {name} fewer"),
        Change::Targets(side, targeting) => {
            let how = match targeting {
                Targeting::Sensible => "choosing targets sensibly".into(),
                Targeting::Nearest => "going for the nearest".into(),
                Targeting::Random => "picking targets at random".into(),
                Targeting::Weakest => "going for the weakest".into(),
                Targeting::Named { first, .. } => format!("going for {} first", encounter[*first].group),
            };
            format!("With {} {how}", encounter.side_name(*side))
        }
        Change::Tactic(side, deed) => {
            let how = match deed {
                Deed::Shoot => "shooting where they can",
                Deed::Attack => "all in melee",
                _ => "grappling",
            };
            format!("With {} {how}", encounter.side_name(*side))
        }
        Change::Field(field) => format!("In the {}", field.name().unwrap_or("walls")),
        Change::Distance(0) => "Opening at close quarters".into(),
        Change::Distance(feet) => format!("Opening at {feet} feet"),
        Change::NoSurprise => "With nobody surprised".into(),
        Change::NoAlarm => "With no alarm raised".into(),
        Change::NoTrap => "Without the trap".into(),
        Change::Book(other) => format!("Under the {} rule book", other.book.name),
    }
}

fn kind(change: &Change) -> &'static str {
    match change {
        Change::NoPower(..) | Change::NoDefences(_) => "power",
        Change::Without(_) | Change::OneFewer(_) => "combatant",
        Change::Targets(..) | Change::Tactic(..) => "tactic",
        Change::Field(_) | Change::Distance(_) => "ground",
        Change::NoSurprise | Change::NoAlarm | Change::NoTrap => "room",
        Change::Book(_) => RULES,
    }
}

fn of_day(day: &Day, what: &DayChange) -> (String, &'static str) {
    let name = |place: usize| &day.stages[place].name;
    match *what {
        DayChange::OfParty(ref it) => (change(&day.stages[0].encounter, it), kind(it)),
        DayChange::InStage(place, ref it) => {
            (format!("{}: {}", name(place), lowered(change(&day.stages[place].encounter, it))), kind(it))
        }
        DayChange::Without(place) => (format!("Without {}", name(place)), "stage"),
        DayChange::Rest(place) if day.stages[place].after.rest.is_some() => {
            (format!("With no rest after {}", name(place)), "rest")
        }
        DayChange::Rest(place) => (format!("With a whole rest after {}", name(place)), "rest"),
        DayChange::NoCures => ("With no cures between stages".into(), "rest"),
        DayChange::NoWayRound(place) => (format!("With no way round {}", name(place)), "stage"),
        DayChange::NoTurningBack => ("With no turning back".into(), "tactic"),
        DayChange::Book(ref other) => (format!("Under the {} rule book", other.stages[0].encounter.book.name), RULES),
    }
}

fn lowered(text: String) -> String {
    text.replacen("With", "with", 1)
}

const RULES: &str = "rules";

/// A study of a fight or of a day, worded.
#[derive(Debug)]
pub struct Ranking {
    title: String,
    unit: &'static str,
    base: Figures,
    /// In the order of the JSON's changes.
    figures: Vec<Figures>,
    caution: Option<String>,
    small_print: Vec<String>,
    pub json: MattersJson,
}

impl Ranking {
    fn of<C>(cases: &Cases<C>, goal: &str, first: &Encounter, word: impl Fn(&C) -> (String, &'static str)) -> Self {
        let (base, ranked) = (cases.as_it_is(), cases.ranked());
        let changes = ranked.iter().map(|&(what, it)| {
            let (change, kind) = word(what);
            ChangeJson {
                change,
                kind,
                probability: it.goal.probability,
                interval: bounds(it.goal),
                swing: it.goal.probability - base.goal.probability,
                character_dies: it.character_dies.probability,
                clear: is_clear(it, base),
            }
        });
        let json = MattersJson {
            goal: goal.to_owned(),
            trials: cases.trials(),
            seed: cases.seed,
            probability: base.goal.probability,
            interval: bounds(base.goal),
            character_dies: base.character_dies.probability,
            ground: GroundJson::of(first),
            changes: changes.collect(),
        };
        Self {
            title: odds::title(first),
            unit: "fights",
            base,
            figures: ranked.iter().map(|it| it.1).collect(),
            caution: super::caution([first]),
            small_print: odds::small_print(first),
            json,
        }
    }

    pub fn of_fight(Study { encounter, goal, cases, .. }: &Study) -> Self {
        Self::of(cases, &goal.text, encounter, |what| (change(encounter, what), kind(what)))
    }

    /// Its `ground` is the first stage's.
    pub fn of_day(DayStudy { day, goal, cases }: &DayStudy) -> Self {
        let goal = goal.as_ref().map_or(day::COMPLETED, |goal| &goal.text);
        let ranking = Self::of(cases, goal, &day.stages[0].encounter, |what| of_day(day, what));
        Self {
            title: day::title(day),
            unit: "days",
            caution: day::caution(day),
            small_print: day::small_print(day),
            ..ranking
        }
    }
}

/// Whether a case differs from the fight as it is by more than luck is likely to explain.
fn is_clear(case: Figures, base: Figures) -> bool {
    [(case.goal, base.goal), (case.character_dies, base.character_dies)].into_iter().any(|(case, base)| {
        let [one, other] = [case, base].map(|it| it.interval().map_or(0.0, |within| within.margin()));
        (case.probability - base.probability).abs() > one.hypot(other)
    })
}

impl Ranking {
    /// The changes that made a clear difference. The third column has the second's margins.
    pub fn table(&self) -> Table {
        let mut table = Table::new(["", &self.json.goal, "", "Swing", "A character dies"]);
        let mut row = |text: String, it: Figures, swing: String| {
            table.row([
                text,
                chance::figure(it.goal),
                chance::spread(it.goal),
                swing,
                chance::figure(it.character_dies),
            ]);
        };
        row("As it is".into(), self.base, String::new());
        for (what, it) in self.json.changes.iter().zip(&self.figures).filter(|(what, _)| is_shown(what)) {
            row(
                what.change.clone(),
                *it,
                if what.swing.abs() < 5e-4 { "0".into() } else { format!("{:+.1}", 100.0 * what.swing) },
            );
        }
        table
    }

    /// All that goes with the table, as paragraphs.
    pub fn notes(&self) -> Vec<String> {
        let slight = self.slight().map(|(heading, changes)| format!("{heading} {}.", changes.join("; ")));
        self.caution.iter().cloned().chain(slight).chain([self.method(), self.small_print.join(" ")]).collect()
    }

    fn slight(&self) -> Option<(String, Vec<&str>)> {
        let slight = Vec::from_iter(self.json.changes.iter().filter(|it| !is_shown(it)).map(|it| it.change.as_str()));
        (!slight.is_empty()).then(|| (format!("{} made no clear difference:", plural(slight.len(), "change")), slight))
    }

    fn method(&self) -> String {
        format!(
            "Simulated: {} {} for each line, from seed {}; ± is a 95% interval, and a swing is in points.",
            chance::count(self.json.trials),
            self.unit,
            self.json.seed
        )
    }
}

fn is_shown(change: &ChangeJson) -> bool {
    change.clear || change.kind == RULES
}

pub fn lines(ranking: &Ranking) -> Vec<Line> {
    let heading = Line::heading(&ranking.title).plain(": what matters most");
    let mut lines = vec![heading, Line::at(1).faint(ranking.method()), Line::blank()];
    lines.extend(ranking.table().lines(1));
    lines.extend(ranking.caution.iter().map(|text| Line::at(1).notice(text)));
    if let Some((heading, changes)) = ranking.slight() {
        lines.extend([Line::blank(), Line::of(heading)]);
        lines.extend(changes.into_iter().map(|change| Line::at(1).faint(change)));
    }
    lines.push(Line::blank());
    lines.extend(ranking.small_print.iter().map(|text| Line::blank().faint(text)));
    lines
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MattersJson {
    pub goal: String,
    #[cfg_attr(feature = "ts", ts(type = "number"))]
    pub trials: u64,
    #[cfg_attr(feature = "ts", ts(type = "number"))]
    pub seed: u64,
    pub probability: f64,
    pub interval: Bounds,
    pub character_dies: f64,
    pub ground: GroundJson,
    /// The greatest swing first.
    pub changes: Vec<ChangeJson>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ChangeJson {
    pub change: String,
    /// `power`, `combatant`, `tactic`, `ground`, `room` or `rules`; in a day, also `stage` or `rest`.
    pub kind: &'static str,
    pub probability: f64,
    pub interval: Bounds,
    pub swing: f64,
    pub character_dies: f64,
    /// It is more than luck is likely to explain.
    pub clear: bool,
}
