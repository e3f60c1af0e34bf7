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

use crate::report::{self, room};

pub const COMPLETED: &str = "the party gets through";
pub const DEATH: &str = "a character dies";
pub const TURNED_BACK: &str = "the party turns back";
pub const DEFEATED: &str = "the party is beaten";
/// Why someone may die more often than he falls.
pub const DOOM: &str = "Those turned to stone count as dead. So do those left helpless, tied or dying to the winners.";

pub fn title(day: &Day) -> String {
    day.title.clone().unwrap_or_else(|| "The day".into())
}

/// `Stage 2: The crypt`, or `Stage 2` for one that has no other name.
fn numbered(number: impl std::fmt::Display, stage: &Stage) -> String {
    let usual = format!("Stage {number}");
    if stage.name == usual { usual } else { format!("{usual}: {}", stage.name) }
}

pub fn method(forecast: &Forecast) -> String {
    format!("Simulated: {} days from seed {}; ± is a 95% interval.", chance::count(forecast.trials()), forecast.seed)
}

/// `2d4 × Orc, Ogre and a trap`.
pub fn against(stage: &Stage) -> String {
    let enemies = room::entries(&stage.encounter).filter(|(entry, _)| entry[0].side != PARTY);
    let enemies = enemies.map(|(entry, count)| match entry.len() {
        1 => entry[0].group.clone(),
        _ => format!("{count} × {}", entry[0].group),
    });
    list(enemies.chain(stage.encounter.room.trap.as_ref().map(|_| "a trap".to_owned())))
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

/// The day's own chances, its goals', and how it fails if it may turn back, each with the seed of such a day.
pub fn headlines(forecast: &Forecast) -> Vec<(&str, Chance, Option<u64>)> {
    let own = [(COMPLETED, forecast.completed()), (DEATH, forecast.character_dies())];
    let goals = forecast.goals.iter().map(|goal| goal.text.as_str()).zip(forecast.goals_met());
    let failures = [(TURNED_BACK, forecast.turned_back()), (DEFEATED, forecast.defeated())];
    let failures = failures.into_iter().filter(|_| !forecast.day.turn_back.is_empty());
    own.into_iter().chain(goals).chain(failures).map(|(text, (chance, seed))| (text, chance, seed)).collect()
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
    by_stage(day, |stage| room::passage(stage).chain(report::setting(&stage.encounter)).collect())
}

/// House rules, rests and what is not simulated.
pub fn remarks(day: &Day) -> Vec<String> {
    let mut remarks = by_stage(day, |stage| {
        let rules = report::house_rules(&stage.encounter).into_iter();
        rules.chain(report::notes(&stage.encounter)).chain(afterwards(stage)).collect()
    });
    let movement = if day.stages.iter().all(|it| it.encounter.ground.is_brawl()) { "movement, " } else { "" };
    let turning = if day.turn_back.is_empty() { "turning back, " } else { "" };
    let and = if turning.is_empty() && movement.is_empty() { "" } else { "and " };
    remarks.extend(room::turning_back(day));
    remarks.push(format!("Left out: {turning}{movement}{and}any change of tactic."));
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
    let day = &forecast.day;
    let may_pass = day.stages.iter().any(|it| it.chance.is_some() || !it.way_round.is_empty());
    let (fought, turns_back) = (may_pass.then_some("Fought"), (!day.turn_back.is_empty()).then_some("Turns back"));
    let heads = ["Stage", "Won alone"].into_iter().chain(turns_back).chain(["Reached"]).chain(fought);
    let mut table = Table::new(heads.chain(["Hit points", "Ends here", "", "A death", "Against"]));
    for (place, (stage, it)) in day.stages.iter().zip(forecast.stages()).enumerate() {
        let is_sure = place == 0 && it.turned_back.probability == 0.0;
        let row = [
            Some(stage.name.clone()),
            Some(chance::figure(it.won_fresh)),
            turns_back.map(|_| chance::figure(it.turned_back)),
            Some(if is_sure { "100%".into() } else { chance::figure(it.reached) }),
            fought.map(|_| chance::figure(it.fought)),
            Some(it.hp_on_arrival.map_or("–".into(), |share| format!("{:.0}%", 100.0 * share))),
            Some(chance::figure(it.ends_here)),
            Some(chance::spread(it.ends_here)),
            Some(chance::figure(it.character_dies)),
            Some(against(stage)),
        ];
        table.row(row.into_iter().flatten());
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
