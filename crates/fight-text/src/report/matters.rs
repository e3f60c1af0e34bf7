//! What swings a fight, in words and for scripts.

use affray_fight::odds::matters::{Change, Figures, Study};
use affray_fight::{Combatant, Deed, Encounter, Targeting};
use affray_gate::output::chance::{self, Bounds, bounds};
use affray_gate::output::{Line, Table, plural};
use serde::Serialize;

use super::field::GroundJson;
use super::odds;

pub fn change(encounter: &Encounter, change: &Change) -> String {
    let count = |name: &str| encounter.combatants.iter().filter(|it| it.group == name).count();
    match change {
        Change::NoPower(side, name) => {
            let has_it = |it: &&Combatant| it.profile.power_called(name).is_some();
            let is_shared = encounter.combatants.iter().filter(has_it).any(|it| it.side != *side);
            let whose = if is_shared { format!(" for {}", encounter.side_name(*side)) } else { String::new() };
            format!("Without {name}{whose}")
        }
        Change::NoDefences(name) => format!("Without {name}'s special defences"),
        Change::Without(name) if count(name) == 1 => format!("Without {name}"),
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
        Change::Book(other) => format!("Under the {} rule book", other.book.name),
    }
}

/// Whether a case differs from the fight as it is by more than luck is likely to explain.
fn is_clear(case: Figures, base: Figures) -> bool {
    [(case.goal, base.goal), (case.character_dies, base.character_dies)].into_iter().any(|(case, base)| {
        let [one, other] = [case, base].map(|it| it.interval().map_or(0.0, |within| within.margin()));
        (case.probability - base.probability).abs() > one.hypot(other)
    })
}

pub fn lines(study: &Study) -> Vec<Line> {
    let (encounter, base) = (&study.encounter, study.as_it_is());
    let mut table = Table::new(["", &study.goal.text, "", "Swing", "A character dies"]);
    let mut row = |text: String, it: Figures, swing: String| {
        table.row([text, chance::figure(it.goal), chance::spread(it.goal), swing, chance::figure(it.character_dies)]);
    };
    row("As it is".into(), base, String::new());
    let (clear, slight): (Vec<_>, Vec<_>) =
        study.ranked().into_iter().partition(|(what, it)| is_clear(*it, base) || matches!(what, Change::Book(_)));
    for (what, it) in clear {
        row(change(encounter, what), it, format!("{:+.1}", 100.0 * (it.goal.probability - base.goal.probability)));
    }
    let method = format!(
        "Simulated: {} fights for each line, from seed {}; ± is a 95% interval, and a swing is in points.",
        chance::count(study.trials()),
        study.seed
    );
    let mut lines = vec![
        Line::heading(odds::title(encounter)).plain(": what matters most"),
        Line::at(1).faint(method),
        Line::blank(),
    ];
    lines.extend(table.lines(1));
    lines.extend(super::caution([encounter]).map(|text| Line::at(1).notice(text)));
    if !slight.is_empty() {
        lines
            .extend([Line::blank(), Line::of(format!("{} made no clear difference:", plural(slight.len(), "change")))]);
        lines.extend(slight.iter().map(|(what, _)| Line::at(1).faint(change(encounter, what))));
    }
    lines.push(Line::blank());
    lines.extend(odds::small_print(encounter).into_iter().map(|text| Line::blank().faint(text)));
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
    /// `power`, `combatant`, `tactic`, `ground` or `rules`.
    pub kind: &'static str,
    pub probability: f64,
    pub interval: Bounds,
    pub swing: f64,
    pub character_dies: f64,
    /// It is more than luck is likely to explain.
    pub clear: bool,
}

pub fn json(study: &Study) -> MattersJson {
    let base = study.as_it_is();
    let changes = study.ranked().into_iter().map(|(what, it)| ChangeJson {
        change: change(&study.encounter, what),
        kind: match what {
            Change::NoPower(..) | Change::NoDefences(_) => "power",
            Change::Without(_) | Change::OneFewer(_) => "combatant",
            Change::Targets(..) | Change::Tactic(..) => "tactic",
            Change::Field(_) | Change::Distance(_) => "ground",
            Change::Book(_) => "rules",
        },
        probability: it.goal.probability,
        interval: bounds(it.goal),
        swing: it.goal.probability - base.goal.probability,
        character_dies: it.character_dies.probability,
        clear: is_clear(it, base),
    });
    MattersJson {
        goal: study.goal.text.clone(),
        trials: study.trials(),
        seed: study.seed,
        probability: base.goal.probability,
        interval: bounds(base.goal),
        character_dies: base.character_dies.probability,
        ground: GroundJson::of(&study.encounter),
        changes: changes.collect(),
    }
}
