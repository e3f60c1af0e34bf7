//! A day's adventure: its forecast, one such day told in full, and a sheet for the table.

mod json;
mod replay;
mod sheet;

pub use json::{DayJson, GoalJson, json};
pub use replay::{ReplayJson, replay, replay_json};
pub use sheet::sheet;

use affray_dice::Chance;
use affray_fight::Rest;
use affray_fight::odds::day::{Day, Forecast, MemberFigures, PARTY, Stage};
use affray_gate::output::{Line, Table, chance, list};

use crate::report;

pub const COMPLETED: &str = "the party gets through";
pub const DEATH: &str = "a character dies";
/// Why someone may die more often than he falls.
pub const DOOM: &str = "Those turned to stone count as dead. So do those left helpless, tied or dying to the winners.";

pub fn title(day: &Day) -> String {
    day.title.clone().unwrap_or_else(|| "The day".into())
}

pub fn method(forecast: &Forecast) -> String {
    format!("Simulated: {} days from seed {}; ± is a 95% interval.", chance::count(forecast.trials()), forecast.seed)
}

/// `8 × Orc and Ogre`.
pub fn against(stage: &Stage) -> String {
    let entries = stage.encounter.combatants.chunk_by(|a, b| a.group == b.group);
    list(entries.filter(|entry| entry[0].side != PARTY).map(|entry| match entry.len() {
        1 => entry[0].group.clone(),
        count => format!("{count} × {}", entry[0].group),
    }))
}

/// What the party does once it has won a stage, if that is anything but the usual.
pub fn afterwards(stage: &Stage) -> Option<String> {
    let rest = stage.after.rest.as_ref().map(|Rest { heal, powers }| {
        let heal = match heal {
            None => Some("all hit points".to_owned()),
            Some(dice) => (dice.bounds().1 > 0).then(|| format!("{dice} hit points each")),
        };
        let restored = list(heal.into_iter().chain(powers.then(|| "spent powers".to_owned())));
        format!("a rest restores {}", if restored.is_empty() { "nothing" } else { &restored })
    });
    let parts: Vec<_> = (!stage.after.cures).then(|| "no cures are used".to_owned()).into_iter().chain(rest).collect();
    (!parts.is_empty()).then(|| format!("Afterwards {}.", parts.join(", and ")))
}

/// The day's own chances and then its goals', each with the seed of such a day.
pub fn headlines(forecast: &Forecast) -> Vec<(&str, Chance, Option<u64>)> {
    let own = [(COMPLETED, forecast.completed()), (DEATH, forecast.character_dies())];
    let goals = forecast.goals.iter().map(|goal| goal.text.as_str()).zip(forecast.goals_met());
    own.into_iter().chain(goals).map(|(text, (chance, seed))| (text, chance, seed)).collect()
}

/// [`DOOM`], if it bears on this day.
pub fn doom(forecast: &Forecast) -> Option<&'static str> {
    forecast.members().any(|it| it.dies != it.falls).then_some(DOOM)
}

/// The stage at which most days end, if any does, with the seed of such a day.
pub fn worst(forecast: &Forecast) -> Option<(&Stage, Chance, u64)> {
    let stages = forecast.day.stages.iter().zip(forecast.stages());
    let lost = stages.filter_map(|(stage, figures)| Some((stage, figures.ends_here, figures.seed?)));
    lost.max_by(|a, b| a.1.probability.total_cmp(&b.1.probability))
}

pub fn lines(forecast: &Forecast) -> Vec<Line> {
    let whole = chance::table(headlines(forecast).into_iter().map(|(text, chance, _)| (text.to_owned(), chance)));
    let mut lines = vec![Line::heading(title(&forecast.day)), Line::at(1).faint(method(forecast)), Line::blank()];
    lines.extend(whole.lines(1));
    lines.extend(caution(&forecast.day).map(|text| Line::at(1).notice(text)));
    lines.extend(doom(forecast).map(|text| Line::at(1).faint(text)));
    let worst = worst(forecast)
        .map(|(stage, ends, _)| format!(": most often at {}, on {} of days", stage.name, chance::figure(ends)));
    for (heading, table) in [
        (Line::heading("Where it goes wrong").plain(worst.unwrap_or_default()), stages(forecast)),
        (Line::heading("Who falls"), members(forecast)),
    ] {
        lines.extend([Line::blank(), heading].into_iter().chain(table.lines(1)));
    }
    lines.push(Line::blank());
    let key = "Won alone is with a fresh party. Hit points are the party's share of its full total, on arrival.";
    lines.extend([key.to_owned()].into_iter().chain(small_print(&forecast.day)).map(|text| Line::blank().faint(text)));
    lines
}

pub fn caution(day: &Day) -> Option<String> {
    report::caution(day.stages.iter().map(|it| &it.encounter))
}

/// The ground, and then the [`remarks`].
pub fn small_print(day: &Day) -> Vec<String> {
    [grounds(day), remarks(day)].concat()
}

pub(super) fn grounds(day: &Day) -> Vec<String> {
    by_stage(day, |stage| report::setting(&stage.encounter).collect())
}

/// House rules, rests and what is not simulated.
pub fn remarks(day: &Day) -> Vec<String> {
    let mut remarks = by_stage(day, |stage| {
        let rules = report::house_rules(&stage.encounter).into_iter();
        rules.chain(report::notes(&stage.encounter)).chain(afterwards(stage)).collect()
    });
    let movement = if day.stages.iter().all(|it| it.encounter.ground.is_brawl()) { "movement, " } else { "" };
    remarks.push(format!("Left out: turning back, {movement}and any change of tactic."));
    remarks
}

/// Each text once, with the stages that it holds for unless that is all of them.
fn by_stage(day: &Day, texts: impl Fn(&Stage) -> Vec<String>) -> Vec<String> {
    let mut remarks: Vec<(String, Vec<String>)> = Vec::new();
    for stage in &day.stages {
        for text in texts(stage) {
            match remarks.iter_mut().find(|remark| remark.0 == text) {
                Some((_, stages)) => stages.push(stage.name.clone()),
                None => remarks.push((text, vec![stage.name.clone()])),
            }
        }
    }
    let remarks = remarks.into_iter().map(|(text, stages)| match stages.len() == day.stages.len() {
        true => text,
        false => format!("{}. {text}", list(stages)),
    });
    remarks.collect()
}

fn stages(forecast: &Forecast) -> Table {
    let mut table = Table::new(["Stage", "Won alone", "Reached", "Hit points", "Ends here", "", "A death", "Against"]);
    for (place, (stage, it)) in forecast.day.stages.iter().zip(forecast.stages()).enumerate() {
        table.row([
            stage.name.clone(),
            chance::figure(it.won_fresh),
            if place > 0 { chance::figure(it.reached) } else { "100%".into() },
            it.hp_on_arrival.map_or("–".into(), |share| format!("{:.0}%", 100.0 * share)),
            chance::figure(it.ends_here),
            chance::spread(it.ends_here),
            chance::figure(it.character_dies),
            against(stage),
        ]);
    }
    table
}

fn members(forecast: &Forecast) -> Table {
    type Figure = fn(&MemberFigures) -> Chance;
    let all: Vec<_> = forecast.members().collect();
    let others: [(&str, Figure); 4] = [
        ("Dies", |it| it.dies),
        ("Petrified", |it| it.petrified),
        ("Captured", |it| it.captured),
        ("Drained", |it| it.drained),
    ];
    let tells = |(title, figure): &(&str, Figure)| {
        all.iter().any(|it| if *title == "Dies" { it.dies != it.falls } else { figure(it).probability > 0.0 })
    };
    let others: Vec<_> = others.into_iter().filter(tells).collect();
    let mut table =
        Table::new(["Who", "Cut down", ""].into_iter().chain(others.iter().map(|it| it.0)).chain(["Most often at"]));
    for (member, it) in forecast.day.members().iter().zip(&all) {
        let places = forecast.day.stages.iter().zip(&it.falls_at).filter(|(_, falls)| **falls > 0.0);
        let place = places.max_by(|a, b| a.1.total_cmp(b.1)).map_or("", |(stage, _)| &stage.name);
        let start = [member.name.clone(), chance::figure(it.falls), chance::spread(it.falls)];
        let others = others.iter().map(|(_, figure)| chance::figure(figure(it)));
        table.row(start.into_iter().chain(others).chain([place.to_owned()]));
    }
    table
}
