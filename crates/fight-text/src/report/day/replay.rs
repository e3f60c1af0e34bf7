//! One day, told in full.

use std::collections::BTreeMap;

use affray_fight::odds::day::{Day, Leg, PARTY, Passage};
use affray_fight::{Carried, Combatant, Encounter, Ending, Event, Plight};
use affray_gate::output::{Line, Table, Told};
use serde::Serialize;

use crate::report;
use crate::report::field::GroundJson;

pub fn replay(day: &Day, legs: &[Leg]) -> Vec<Line> {
    let mut lines = vec![Line::heading(super::title(day))];
    for (number, (stage, leg)) in (1..).zip(day.stages.iter().zip(legs)) {
        let encounter = &stage.encounter;
        let heading =
            Line::heading(super::numbered(number, stage)).plain(format!(", against {}", super::against(stage)));
        lines.extend([Line::blank(), heading].into_iter().chain(party(day, &leg.arriving).lines(1)));
        match leg.passage {
            Passage::Fought => {
                lines.extend(report::setting(encounter).map(|text| Line::at(1).plain(text)));
                lines.extend(report::caution([encounter]).map(|text| Line::at(1).notice(text)));
                lines.extend(report::events(encounter, &leg.fight));
                let verdict = report::reasoned_verdict(encounter, leg.outcome, &report::Said::of(&leg.fight));
                lines.extend([Line::blank(), Line::heading(verdict)]);
            }
            Passage::Missed => lines.push(Line::at(1).notice("The dice say that it does not happen.")),
            Passage::Avoided => lines.push(Line::at(1).notice("The party goes round it.")),
            Passage::TurnedBack => lines.extend(report::room::turning_back(day).map(|text| Line::at(1).notice(text))),
        }
        lines.extend(super::afterwards(stage).filter(|_| is_won(leg)).map(|text| Line::at(1).notice(text)));
        lines.extend(report::events(encounter, &leg.interlude));
    }
    if let Some((stage, leg)) = day.stages.iter().zip(legs).next_back() {
        let verdict = match leg.passage {
            _ if is_won(leg) => "The party gets through.".into(),
            Passage::TurnedBack => format!("The party turns back before {}.", stage.name),
            _ => format!("The day ends at {}.", stage.name),
        };
        lines.extend([Line::blank(), Line::heading(verdict)].into_iter().chain(party(day, &leg.leaving).lines(1)));
    }
    lines
}

fn is_won(leg: &Leg) -> bool {
    leg.outcome.ending == Ending::Won(PARTY)
}

fn party(day: &Day, party: &[Carried]) -> Table {
    let any_spent = party.iter().any(|it| it.spent().iter().any(|&uses| uses > 0));
    let mut table = Table::new(["Who", "HP", "State", if any_spent { "Spent" } else { "" }]);
    for (member, carried) in day.members().iter().zip(party) {
        let state = match carried.plight {
            Plight::Fit => "standing",
            Plight::Fled => "fled",
            Plight::Tied => "tied",
            Plight::Helpless => "helpless",
            Plight::Unmet | Plight::Absent => "absent",
            Plight::Stone => "petrified",
            Plight::Dying => "dying",
            Plight::Dead => "dead",
        };
        let state = report::drained(state, carried.drained());
        let spent: Vec<_> = spent(member, carried).map(|(name, uses)| format!("{name} × {uses}")).collect();
        table.row([member.name.clone(), format!("{}/{}", carried.hp, carried.max_hp), state, spent.join(", ")]);
    }
    table
}

fn spent<'a>(member: &'a Combatant, carried: &Carried) -> impl Iterator<Item = (&'a str, u16)> {
    let names = member.profile.powers.iter().map(|power| power.name.as_str());
    names.zip(carried.spent().iter().copied()).filter(|it| it.1 > 0)
}

#[derive(Debug, Serialize)]
pub struct ReplayJson<'a> {
    seed: u64,
    completed: bool,
    stages: Vec<LegJson<'a>>,
}

/// Events refer to combatants by their place in `combatants`.
#[derive(Debug, Serialize)]
struct LegJson<'a> {
    name: &'a str,
    passage: Passage,
    won: bool,
    rounds: u32,
    ground: GroundJson,
    combatants: Vec<&'a str>,
    arriving: Vec<CarriedJson<'a>>,
    events: Vec<Told<'a, Event>>,
    interlude: Vec<Told<'a, Event>>,
    leaving: Vec<CarriedJson<'a>>,
}

#[derive(Debug, Serialize)]
struct CarriedJson<'a> {
    name: &'a str,
    state: Plight,
    hp: i32,
    max_hp: i32,
    drained: u16,
    used: BTreeMap<&'a str, u16>,
}

pub fn replay_json<'a>(day: &'a Day, legs: &'a [Leg], seed: u64) -> ReplayJson<'a> {
    let party = |party: &[Carried]| {
        let each = day.members().iter().zip(party).map(|(member, it)| CarriedJson {
            name: &member.name,
            state: it.plight,
            hp: it.hp,
            max_hp: it.max_hp,
            drained: it.drained(),
            used: spent(member, it).collect(),
        });
        each.collect()
    };
    let told = |encounter: &Encounter, events: &'a [Event]| {
        events.iter().map(|it| Told::new(it, &report::event(encounter, it))).collect()
    };
    let stages = day.stages.iter().zip(legs).map(|(stage, leg)| LegJson {
        name: &stage.name,
        passage: leg.passage,
        won: is_won(leg),
        rounds: leg.outcome.rounds,
        ground: GroundJson::of(&stage.encounter),
        combatants: stage.encounter.combatants.iter().map(|it| it.name.as_str()).collect(),
        arriving: party(&leg.arriving),
        events: told(&stage.encounter, &leg.fight),
        interlude: told(&stage.encounter, &leg.interlude),
        leaving: party(&leg.leaving),
    });
    ReplayJson { seed, completed: legs.iter().all(is_won), stages: stages.collect() }
}
