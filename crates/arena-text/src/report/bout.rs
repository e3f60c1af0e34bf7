//! A bout from start to finish: the monks, how things stand, and the bill.

use affray_arena::{Ask, Book, Bout, By, Corner, Event, KickRun, Monk, Outcome, Pair, Range, Recovery, State};
use affray_gate::output::{Line, Told, list, plural};
use serde::Serialize;

use crate::report::cards;

pub use super::unit::{event, range};

/// A built-in book's name, or all of a club's switches.
pub fn book(book: Book) -> String {
    match book.name() {
        Some(name) if book == Book::PRINTED => format!("the {name} book"),
        Some(name) => format!("the {name} book (house rules)"),
        None => {
            let switches = cards::switches(book).into_iter().map(|(name, value)| format!("{name} {value}"));
            format!("a club's house rules: {}", switches.collect::<Vec<_>>().join(", "))
        }
    }
}

pub fn title(monks: &Pair<Monk>) -> String {
    format!("{} challenges {}", monks.challenger.name, monks.incumbent.name)
}

pub fn opening(bout: &Bout) -> Vec<Line> {
    let title = Line::heading(title(&bout.monks));
    let mut lines = vec![title.plain(format!(", under {}", book(bout.book)))];
    for corner in Corner::BOTH {
        let monk = &bout.monks[corner];
        let (strength, level) = (monk.strength, monk.level);
        lines.push(Line::at(1).name(bout.name(corner)).plain(format!(
            ", level {level}: DPT {}, DPG {}",
            monk.dpt(),
            monk.dpg()
        )));
        let dpt = format!("DPT = Str {strength} × Con {} + 10 × level {level}", monk.constitution);
        let dpg = format!("DPG = Str {strength} + Dex {} + Int {} ÷ 2", monk.dexterity, monk.intelligence);
        lines.push(Line::working(3, format!("{dpt}; {dpg}")));
    }
    lines
}

/// What a challenge by link tells the friend. `from` is its sender's corner.
pub fn challenge(bout: &Bout, from: Corner, advice: bool) -> Vec<String> {
    let monk = &bout.monks[from];
    let Monk { name, strength, constitution, dexterity, intelligence, level } = monk;
    let scores = format!("Str {strength}, Con {constitution}, Dex {dexterity}, Int {intelligence}");
    vec![
        format!("{name} challenges you"),
        format!("He is level {level}, with {scores}: DPT {}, DPG {}.", monk.dpt(), monk.dpg()),
        format!(
            "The bout is under {}, {} the master's advice.",
            book(bout.book),
            if advice { "with" } else { "without" }
        ),
    ]
}

pub fn verdict(bout: &Bout, outcome: Outcome) -> String {
    let name = |monk: Corner| bout.name(monk);
    match (outcome.winner, outcome.by) {
        (Some(winner), by) => {
            let how = if by == By::Death { "is dead" } else { "has conceded" };
            let seat = if winner == Corner::Challenger { "is the new master" } else { "keeps his seat" };
            format!("{} wins, and {seat}: {} {how}.", name(winner), name(!winner))
        }
        (None, By::Stopped) => {
            format!("No winner: the bout is stopped, and {} keeps his seat.", name(Corner::Incumbent))
        }
        (None, _) => "No winner: both monks are dead.".into(),
    }
}

/// The result and the recovery bills, or where an unfinished bout stands.
pub fn closing(bout: &Bout, state: &State) -> Vec<Line> {
    let Some(outcome) = state.outcome else {
        let title = Line::heading(format!("Unfinished after {}.", plural(state.sets, "set")));
        return [Line::blank(), title].into_iter().chain(standing(bout, state)).collect();
    };
    let bills = Corner::BOTH.into_iter().filter_map(|monk| {
        let lost = bout.monks[monk].dpt() - state.dpt[monk];
        let bill = bill(bout.recovery(state, monk)?);
        Some(
            Line::at(1)
                .name(bout.name(monk))
                .plain(format!(" has {} DPT left and lost {lost}: {bill}.", state.dpt[monk])),
        )
    });
    [Line::blank(), Line::heading(verdict(bout, outcome))].into_iter().chain(bills).collect()
}

pub fn bill(recovery: Recovery) -> String {
    let cures = [(recovery.wish, "wish"), (recovery.cure_serious, "serious cure"), (recovery.cure_light, "light cure")];
    let cures = cures.into_iter().filter(|cure| cure.0 > 0).map(|(count, cure)| plural(count, cure));
    match recovery.days {
        0 => "he needs no recovery".into(),
        days => format!("{} to recover, or {}", plural(days, "day"), list(cures)),
    }
}

/// All that a monk should know before he writes his next set.
pub fn standing(bout: &Bout, state: &State) -> Vec<Line> {
    let monks = Corner::BOTH.map(|monk| {
        let dpt = format!(": {} of {} DPT", state.dpt[monk], bout.monks[monk].dpt());
        let remarks: String = remarks(bout, state, monk).iter().map(|remark| format!("; {remark}")).collect();
        Line::at(1).name(bout.name(monk)).plain(dpt).notice(remarks)
    });
    let rest = if state.sets > 0 { ", and needs an R from each" } else { "" };
    let next = Line::at(1).plain(format!("Set {} starts {}{rest}.", state.sets + 1, range(state.stance.range)));
    monks.into_iter().chain([next]).collect()
}

/// Whatever is out of the ordinary about a monk just now.
pub fn remarks(bout: &Bout, state: &State, monk: Corner) -> Vec<String> {
    let more = |units: u8| plural(units, "more unit");
    let mut remarks = Vec::new();
    if state.half_strength[monk] {
        remarks.push("at half strength".to_owned());
    }
    if state.stance.is_down(monk) {
        remarks.push(format!("down for {}", more(state.stance.down[monk])));
    }
    if let Some(hold) = state.stance.hold.filter(|hold| hold.holder != monk) {
        remarks.push(format!("held by {} for {}", bout.name(hold.holder), more(hold.units_left)));
    }
    if let KickRun { kick: Some(kick), units } = state.runs[monk] {
        remarks.push(format!("{kick} {units} of {} in a row", KickRun::MOST));
    }
    remarks
}

/// What a roll is for.
pub fn purpose(bout: &Bout, ask: Ask) -> String {
    let (monk, what) = match ask {
        Ask::Change(monk) => (monk, "order change"),
        Ask::ReturnBlow(monk) => (monk, "return blow"),
        Ask::Grab(monk) => (monk, "grab"),
    };
    format!("{}'s {what}", bout.name(monk))
}

pub fn rolls(events: &[Event]) -> Vec<u8> {
    events.iter().filter_map(Event::roll).collect()
}

/// A whole bout, for scripts.
#[derive(Debug, Serialize)]
pub struct Json<'a> {
    seed: Option<u64>,
    rolls: Vec<u8>,
    book: Book,
    outcome: OutcomeJson,
    range: Range,
    #[serde(flatten)]
    monks: Pair<MonkJson<'a>>,
    events: Vec<Told<'a, Event>>,
}

#[derive(Debug, Serialize)]
struct OutcomeJson {
    winner: Option<Corner>,
    by: &'static str,
    sets: u32,
    units: u8,
}

#[derive(Debug, Serialize)]
struct MonkJson<'a> {
    name: &'a str,
    dpt: i32,
    dpg: i32,
    dpt_left: i32,
    half_strength: bool,
    down_for: u8,
    held_for: u8,
    kick_run: KickRun,
    recovery: Option<Recovery>,
}

pub fn json<'a>(bout: &'a Bout, state: &State, events: &'a [Event], seed: Option<u64>) -> Json<'a> {
    let monks = Pair::from_fn(|corner| MonkJson {
        name: &bout.monks[corner].name,
        dpt: bout.monks[corner].dpt(),
        dpg: bout.monks[corner].dpg(),
        dpt_left: state.dpt[corner],
        half_strength: state.half_strength[corner],
        down_for: state.stance.down[corner],
        held_for: state.stance.hold.filter(|hold| hold.holder != corner).map_or(0, |hold| hold.units_left),
        kick_run: state.runs[corner],
        recovery: bout.recovery(state, corner),
    });
    let (winner, by) = state.outcome.map_or((None, "unfinished"), |outcome| (outcome.winner, outcome.by.name()));
    Json {
        seed,
        rolls: rolls(events),
        book: bout.book,
        outcome: OutcomeJson { winner, by, sets: state.sets, units: state.units },
        range: state.stance.range,
        monks,
        events: events.iter().map(|it| Told::new(it, &event(bout, it))).collect(),
    }
}
