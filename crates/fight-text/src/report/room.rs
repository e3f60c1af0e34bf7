//! What a keyed room leaves to the dice, and who joins its fight late, in words.

use affray_fight::odds::day::{Day, Loss, Stage};
use affray_fight::{Combatant, Cue, Encounter, Id, Share, Trap};
use affray_gate::output::{list, plural};

use super::power_text;

/// `2 in 6`, or `33%`.
pub fn chance(Share { part, of }: Share) -> String {
    if of == 100 { format!("{part}%") } else { format!("{part} in {of}") }
}

/// `1/2`, or `50%`.
pub fn share(Share { part, of }: Share) -> String {
    if of == 100 { format!("{part}%") } else { format!("{part}/{of}") }
}

/// Each entry's combatants, with the dice for its number or else the number.
pub fn entries(encounter: &Encounter) -> impl Iterator<Item = (&[Combatant], String)> {
    encounter.combatants.chunk_by(|a, b| a.group == b.group).scan(0, |next, entry| {
        let first = Id(std::mem::replace(next, *next + entry.len() as u16));
        Some((entry, encounter.room.count_of(first).map_or(entry.len().to_string(), ToString::to_string)))
    })
}

/// `arrives in round 3`, `is asleep until hurt`.
pub fn cue(combatant: &Combatant) -> Option<String> {
    let when = combatant.cue.map(|cue| match cue {
        Cue::Round(round) => format!("in round {round}"),
        Cue::Alarm(0) => "in the round after the alarm".into(),
        Cue::Alarm(delay) => format!("{} after the alarm", plural(delay + 1, "round")),
    });
    match (combatant.dozes(), when) {
        (true, None) => Some("is asleep until hurt".into()),
        (true, Some(when)) => Some(format!("is asleep, and acts {when} or once hurt")),
        (false, when) => when.map(|when| format!("arrives {when}")),
    }
}

pub fn trap(encounter: &Encounter, Trap { power, catches, chance: odds, .. }: &Trap) -> String {
    let whom = catches.as_ref().map_or("everyone".into(), |dice| format!("{dice} at random"));
    let odds = odds.map_or(String::new(), |it| format!(", each on {}", chance(it)));
    format!("{} catches {whom}{odds}: {}", trap_called(&power.name), power_text::effect(&encounter.book, power))
}

pub(super) fn trap_called(name: &str) -> String {
    if name == Trap::UNNAMED { name.to_owned() } else { format!("A trap, {name},") }
}

/// A sentence for each of surprise, the trap, the alarm, and those who are late or asleep.
pub fn lines(encounter: &Encounter) -> Vec<String> {
    let room = &encounter.room;
    let sides = room.surprise.iter().map(|&(side, odds)| format!("{} on {}", encounter.side_name(side), chance(odds)));
    let surprise =
        (!room.surprise.is_empty()).then(|| format!("Surprised, and losing the first round: {}.", list(sides)));
    let alarm = encounter.combatants.iter().any(|it| matches!(it.cue, Some(Cue::Alarm(_)))).then(|| {
        let odds = room.alarm.map_or(String::new(), |it| format!(" on {}", chance(it)));
        format!("The alarm is raised{odds} as a round ends, if a friend of theirs is up to raise it.")
    });
    let cues = entries(encounter).filter_map(|(entry, _)| {
        let each = if entry.len() > 1 { "Each " } else { "" };
        Some(format!("{each}{} {}.", entry[0].group, cue(&entry[0])?))
    });
    surprise.into_iter().chain(room.trap.as_ref().map(|it| trap(encounter, it))).chain(cues).chain(alarm).collect()
}

/// `once it has lost 50% of its hit points, or 2 of its number`.
fn once(losses: &[Loss]) -> Option<String> {
    let each = losses.iter().map(|loss| match *loss {
        Loss::HitPoints(it) => format!("{} of its hit points", share(it)),
        Loss::Fallen(count) => format!("{count} of its number"),
    });
    each.reduce(|all, one| format!("{all}, or {one}")).map(|all| format!("once it has lost {all}"))
}

/// A sentence for each way in which the stage may not be fought.
pub fn passage(stage: &Stage) -> impl Iterator<Item = String> + use<> {
    let happens = stage.chance.map(|it| format!("The chance that it happens is {}.", chance(it)));
    happens.into_iter().chain(once(&stage.way_round).map(|once| format!("The party goes round {once}.")))
}

pub fn turning_back(day: &Day) -> Option<String> {
    once(&day.turn_back).map(|once| format!("The party turns back between stages {once}."))
}
