//! The odds of a fight, in words and for scripts.

use affray_dice::Chance;
use affray_fight::odds::{Method, Odds, Prospects};
use affray_fight::{Class, Encounter, Side};
use affray_gate::output::histogram::{self, Bin};
use affray_gate::output::{Line, Table, chance, plural};

pub use super::json::OddsJson;
use crate::report::{self, day, powers, room};

/// A larger group is shown as its average member.
const SHOWN_SINGLY: usize = 4;

pub fn title(encounter: &Encounter) -> String {
    encounter.title.clone().unwrap_or_else(|| encounter.sides.join(" against "))
}

pub fn method(odds: &Odds) -> String {
    match odds.method {
        Method::Deadlock => "Nobody can win: nobody can hurt or tie an enemy. That is exact.".into(),
        Method::Duel => "Exact, as two independent streams of damage.".into(),
        Method::Chain { states } => format!("Exact, from {} states.", chance::count(states as u64)),
        Method::Simulation { trials, seed } => {
            format!("Simulated: {} fights from seed {seed}; ± is a 95% interval.", chance::count(trials))
        }
    }
}

pub fn method_name(odds: &Odds) -> &'static str {
    if odds.trials().is_some() { "simulation" } else { "exact" }
}

/// Each side's win, and the other endings that came up.
pub fn endings(encounter: &Encounter, odds: &Odds) -> Vec<(String, f64)> {
    let stopped = format!("stopped at {}", plural(encounter.max_rounds, "round"));
    let others = [
        ("all fall".into(), odds.all_fell),
        ("all flee".into(), odds.all_fled),
        (format!("stalemate: {}", report::STALEMATE), odds.stalemate),
        (stopped, odds.stopped - odds.stalemate),
    ];
    let wins = encounter.sides.iter().cloned().zip(odds.wins.iter().copied());
    wins.chain(others.into_iter().filter(|it| it.1 > 0.0)).collect()
}

pub fn round_bins(odds: &Odds, most: usize) -> Vec<Bin> {
    let rounds: Vec<_> = (0..).zip(odds.rounds.iter().copied()).skip_while(|round| round.1 == 0.0).collect();
    histogram::gathered(&rounds, most)
}

pub fn rounds_summary(odds: &Odds) -> String {
    let margin =
        odds.rounds_interval().map_or(String::new(), |interval| format!(" ±{:.2}", interval.margin().max(0.01)));
    let (half, most) = (odds.rounds_for(0.5), odds.rounds_for(0.95));
    format!("{:.2}{margin} on average; half are over by round {half}, and 95% by round {most}", odds.mean_rounds())
}

/// What the figures do not take into account.
pub fn left_out(encounter: &Encounter) -> Vec<String> {
    let unless = if encounter.scripts.is_empty() { "" } else { ", beyond what the file scripts" };
    let rules = &encounter.house_rules;
    let morale = if rules.flee_at.is_empty() && !encounter.rolls_morale() { "morale, " } else { "" };
    let any_powers = encounter.combatants.iter().any(|it| !it.profile.powers.is_empty());
    let powers = if any_powers { "powers that nobody is given" } else { "spells, breath, healing" };
    let movement = if encounter.ground.is_brawl() { "movement, " } else { "" };
    let general = format!("Left out{unless}: {powers}, {movement}{morale}and any change of tactic.");
    std::iter::once(general).chain(report::notes(encounter)).collect()
}

/// The book, the ground, the house rules in force, and then what is left out.
pub fn small_print(encounter: &Encounter) -> Vec<String> {
    [report::setting(encounter).collect(), report::house_rules(encounter), left_out(encounter)].concat()
}

/// For each side that has characters, the chance that any of them dies.
pub fn deaths(encounter: &Encounter, odds: &Odds) -> Vec<(Side, f64)> {
    let mut mortal = vec![false; encounter.sides.len()];
    let characters = encounter.combatants.iter().filter(|it| matches!(it.profile.class, Class::Character(..)));
    characters.for_each(|it| mortal[it.side.index()] = true);
    (0..).map(Side).zip(odds.character_dies.iter().copied()).filter(|(side, _)| mortal[side.index()]).collect()
}

/// Deaths, and then the goals.
fn stakes(encounter: &Encounter, odds: &Odds, goals: &[(String, Chance)]) -> Table {
    let deaths = deaths(encounter, odds);
    let named = deaths.iter().map(|&(side, probability)| {
        let whose = if deaths.len() > 1 { format!(" ({})", encounter.side_name(side)) } else { String::new() };
        (format!("{}{whose}", day::DEATH), Chance { probability, trials: odds.trials() })
    });
    chance::table(named.chain(goals.iter().cloned()))
}

pub fn lines(encounter: &Encounter, odds: &Odds, goals: &[(String, Chance)]) -> Vec<Line> {
    let mut lines = vec![Line::heading(title(encounter)), Line::at(1).faint(method(odds))];
    lines.extend(powers::in_play(encounter).chain(report::setting(encounter)).map(|text| Line::at(1).plain(text)));
    lines.extend(report::house_rules(encounter).into_iter().map(|rule| Line::at(1).notice(rule)));
    lines.extend(report::caution([encounter]).map(|text| Line::at(1).notice(text)));
    if odds.method != Method::Deadlock {
        for (heading, table) in [
            (Line::heading("Who wins"), wins(encounter, odds)),
            (Line::heading("What is at stake"), stakes(encounter, odds, goals)),
            (Line::heading("Rounds").plain(format!(": {}", rounds_summary(odds))), rounds(odds)),
            (Line::heading("Each combatant"), combatants(encounter, odds)),
        ] {
            if !table.rows.is_empty() {
                lines.extend([Line::blank(), heading].into_iter().chain(table.lines(1)));
            }
        }
    }
    lines.push(Line::blank());
    lines.extend(any_doomed(odds).then(|| Line::blank().faint(day::DOOM)));
    lines.extend(left_out(encounter).into_iter().map(|text| Line::blank().faint(text)));
    lines
}

fn any_doomed(odds: &Odds) -> bool {
    odds.combatants.iter().any(|it| it.doomed > 0.0)
}

fn wins(encounter: &Encounter, odds: &Odds) -> Table {
    let row = |(name, probability)| (name, Chance { probability, trials: odds.trials() });
    chance::table(endings(encounter, odds).into_iter().map(row))
}

fn rounds(odds: &Odds) -> Table {
    let bins = round_bins(odds, 16);
    let bar = |bin: &Bin| chance::bar(bin.chance / histogram::tallest(&bins));
    Table::new([""; 3]).with(bins.iter().map(|bin| [bin.label(), chance_of(odds, bin.chance.min(1.0)), bar(bin)]))
}

fn combatants(encounter: &Encounter, odds: &Odds) -> Table {
    type Figure = fn(&Prospects) -> f64;
    let dies: Figure =
        if encounter.house_rules.dying.is_some() || any_doomed(odds) { Prospects::dies } else { |_| 0.0 };
    let fates: [(&str, Figure); 5] = [
        ("Cut down", |it| it.falls),
        ("Dies", dies),
        ("Left helpless", |it| it.helpless),
        ("Captured", |it| it.captured),
        ("Flees", |it| it.flees),
    ];
    let fates: Vec<_> = fates
        .into_iter()
        .filter(|(title, figure)| *title == "Cut down" || odds.combatants.iter().any(|it| figure(it) > 0.0))
        .collect();
    let mut table =
        Table::new(["Side", "Who"].into_iter().chain(fates.iter().map(|fate| fate.0)).chain(["Mean hp left"]));
    let mut rest = &odds.combatants[..];
    for (group, count) in room::entries(encounter) {
        let own = rest.split_off(..group.len()).unwrap_or_default();
        let is_rolled = count != group.len().to_string();
        let rows: Vec<_> = match group.len() > SHOWN_SINGLY || is_rolled {
            true => vec![(format!("{} (each of {count})", group[0].group), Prospects::mean_of(own, is_rolled))],
            false => group.iter().map(|it| it.name.clone()).zip(own.iter().copied()).collect(),
        };
        for (name, prospects) in rows {
            let chances = fates.iter().map(|fate| fate.1(&prospects)).map(|it| chance_of(odds, it));
            let start = [encounter.side_name(group[0].side).to_owned(), name];
            table.row(start.into_iter().chain(chances).chain([format!("{:.1}", prospects.hp_left)]));
        }
    }
    table
}

/// One of a fight's chances.
pub fn chance_of(odds: &Odds, chance: f64) -> String {
    match odds.method {
        Method::Deadlock => chance::exact(chance),
        _ => chance::figure(Chance { probability: chance, trials: odds.trials() }),
    }
}
