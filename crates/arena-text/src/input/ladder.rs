//! The ladder's files and forms: an export, a list of seats, one entry, and a bout to record.

use std::sync::Arc;

use affray_arena::ladder::{
    Cure, Day, Entry, EntryKind, FILE_FORMAT, Fought, LAST_DAY, LONGEST_SEASON, Ladder, Recruit, Refusal, Seat,
};
use affray_arena::master::Style;
use affray_arena::{By, Corner, Outcome, Pair};
use affray_dice::{Entered, Silent};
use affray_gate::key::Key;
use affray_gate::words::{nearest, quote};
use affray_gate::{Checked, Fault, Faults, Fields, Gate, Node, Problem, Source, value};
use serde::Serialize;
use toml_parser::lexer::TokenKind;

use super::bout;
use super::ladder_keys::{self as keys, ENDINGS, MOST_CURES, MOST_PLACES, WINNERS};
use crate::limits;

/// An export is parsed in pieces of about this size.
const PIECE_BYTES: usize = 256 << 10;

type Reader = fn(&Fields<'_>) -> Option<EntryKind>;

/// Each type of entry, with its own keys.
const TYPES: [(&str, (&[Key], Reader)); 8] = [
    ("seats", (keys::RESEATED, |fields| Some(EntryKind::Seats { seats: seat_list(fields, "seats")? }))),
    ("joined", (keys::JOINED, joined)),
    ("bout", (keys::BOUT, kept_bout)),
    ("cure", (keys::CURE, cured)),
    ("scroll", (keys::SCROLL, scroll)),
    ("promoted", (keys::PROMOTED, |fields| Some(EntryKind::Promoted { monk: named(fields)? }))),
    ("retired", (keys::RETIRED, |fields| Some(EntryKind::Retired { monk: named(fields)? }))),
    ("season", (keys::SEASON, season)),
];

/// An exported ladder. Every entry must have been allowed on its day.
pub fn read(source: &Arc<Source>) -> Result<Checked<Ladder>, Faults> {
    read_onto(Ladder::default(), source)
}

/// A ladder, with the entries of an export added to its own.
pub fn read_onto(mut ladder: Ladder, source: &Arc<Source>) -> Result<Checked<Ladder>, Faults> {
    let mut warnings = Vec::new();
    for piece in pieces(&source.text) {
        let in_whole = |mut fault: Fault| {
            fault.place =
                fault.place.map(|(_, span)| (source.clone(), piece.start + span.start..piece.start + span.end));
            fault
        };
        let text = Source::new(&source.name, &source.text[piece.clone()]);
        match Gate::check(&text, |gate| read_piece(gate, piece.start == 0, &mut ladder)) {
            Ok(checked) => warnings.extend(checked.warnings.into_iter().map(in_whole)),
            Err(Faults(faults)) => return Err(Faults(faults.into_iter().map(in_whole).collect())),
        }
    }
    warnings.truncate(limits::FAULTS);
    Ok(Checked { value: ladder, warnings })
}

/// A ladder may be far larger than other files, so it is parsed a run of whole entries at a time.
fn pieces(text: &str) -> Vec<std::ops::Range<usize>> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for token in toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Newline) {
        let line = token.span().end();
        if line - start >= PIECE_BYTES && text[line..].starts_with("[[entry]]") {
            pieces.push(std::mem::replace(&mut start, line)..line);
        }
    }
    pieces.push(start..text.len());
    pieces
}

fn read_piece(gate: &Gate, is_first: bool, ladder: &mut Ladder) -> Option<()> {
    if gate.source().text.len() > limits::FILE_BYTES {
        let most = limits::FILE_BYTES >> 20;
        gate.fault(&(0..0), Problem::new(format!("more than {most} MB follow with no `[[entry]]` heading")));
        return None;
    }
    let root = gate.toml()?;
    if is_first && root.get("ladder").is_none() {
        let problem = Problem::new("this is not an exported ladder").help(format!("one has `ladder = {FILE_FORMAT}`"));
        return gate.pass(&root, Err(problem));
    }
    let fields = gate.fields(&root, "a ladder", keys::LADDER)?;
    if is_first && fields.get("ladder", value::whole(1..=u32::MAX))? > FILE_FORMAT {
        fields.fault("ladder", Problem::new("this ladder is from a newer affray").help("upgrade to read it"));
        return None;
    }
    let entries: Vec<_> = fields.items("entry").into_iter().map(|node| Some((node, entry(gate, node)?))).collect();
    for (node, Undated { day, kind, in_season }) in entries.into_iter().collect::<Option<Vec<_>>>()? {
        let entry = Entry { day: day.unwrap_or(ladder.latest().day), kind, in_season };
        gate.pass(node, ladder.add(entry).map_err(explained))?;
    }
    Some(())
}

/// One entry with the keys that an export gives it, from a form or from flags.
pub fn form(form: &impl Serialize) -> Result<(Option<Day>, EntryKind), Faults> {
    match Gate::form(form, entry)?.value {
        Undated { kind: EntryKind::Bout(_), .. } => {
            Err(Problem::new("a bout is recorded from its file, so that it is refereed").into())
        }
        Undated { kind: EntryKind::Season { .. }, .. } | Undated { in_season: true, .. } => {
            Err(Problem::new("a season is played, and not entered by hand").into())
        }
        Undated { day, kind, .. } => Ok((day, kind)),
    }
}

/// A file of `[[seat]]` tables.
pub fn seats(source: &Arc<Source>) -> Result<Checked<Vec<Seat>>, Faults> {
    Gate::check(source, |gate| seat_list(&gate.fields(&gate.toml()?, "the list of seats", keys::SEAT_LIST)?, "seat"))
}

/// An entry whose day may have been left out.
struct Undated {
    day: Option<Day>,
    kind: EntryKind,
    in_season: bool,
}

fn entry(gate: &Gate, node: &Node) -> Option<Undated> {
    let untyped = || Problem::new("the entry has no `type`").help(TYPES.map(|it| it.0).join(", "));
    let kind = gate.pass(node, node.get("type").ok_or_else(untyped))?;
    let (keys, read) = gate.pass(kind, value::text(kind).and_then(|it| value::choice(it, "a type of entry", TYPES)))?;
    let fields = gate.fields(node, "the entry", keys)?;
    let (day, kind) = (fields.get("day", value::whole(0..=LAST_DAY)), read(&fields)?);
    let may_be_in_season = matches!(kind, EntryKind::Bout(_) | EntryKind::Promoted { .. });
    Some(Undated { day, kind, in_season: may_be_in_season && fields.get("in_season", value::flag).unwrap_or(false) })
}

fn season(fields: &Fields<'_>) -> Option<EntryKind> {
    Some(EntryKind::Season { days: fields.need("days", "90", value::whole(1..=LONGEST_SEASON))? })
}

fn named(fields: &Fields<'_>) -> Option<String> {
    fields.need("monk", "\"Lin\"", value::name)
}

/// Reads every table under a key, and gives them only if all are good and there is at least one.
fn tables<T>(fields: &Fields<'_>, key: &str, read: impl Fn(&Node) -> Option<T>) -> Option<Vec<T>> {
    let items: Vec<_> = fields.items(key).into_iter().map(read).collect();
    if items.is_empty() {
        fields.lacks(&format!("`{key}`"), "give at least one");
        return None;
    }
    items.into_iter().collect()
}

fn seat_list(fields: &Fields<'_>, key: &str) -> Option<Vec<Seat>> {
    let mut seats = tables(fields, key, |node| {
        let seat = fields.gate.fields(node, "the seat", keys::SEAT)?;
        let level = seat.need("level", "8", value::whole(1..=limits::SCORE));
        let title = seat.need("title", "\"Master of Dragons\"", value::name);
        let places = seat.get("places", value::whole(1..=MOST_PLACES)).unwrap_or(1);
        Some((Seat { level: level?, title: title?, places }, node.span.clone()))
    })?;
    seats.sort_by_key(|(seat, _)| seat.level);
    for ((below, _), (seat, span)) in seats.iter().zip(&seats[1..]) {
        let problem = match seat.level - below.level {
            1 => continue,
            0 => Problem::new(format!("level {} has two seats", seat.level)).help("give one, with `places = 2`"),
            _ => Problem::new(format!("level {} has no seat, so nobody could climb past it", below.level + 1)),
        };
        fields.gate.fault(span, problem);
    }
    Some(seats.into_iter().map(|(seat, _)| seat).collect())
}

fn joined(fields: &Fields<'_>) -> Option<EntryKind> {
    let monks = tables(fields, "monks", |node| {
        let monk = fields.gate.fields(node, "the monk", keys::RECRUIT)?;
        let styles = Style::ALL.map(|style| (style.name(), style));
        let style = monk.get("style", |node| value::choice(value::text(node)?, "a style", styles));
        Some(Recruit { monk: bout::monk(&monk)?, style })
    })?;
    Some(EntryKind::Joined { monks })
}

fn cured(fields: &Fields<'_>) -> Option<EntryKind> {
    let cures = Cure::ALL.map(|cure| (cure.name(), cure));
    let cure = fields.need("cure", "\"light\"", |node| value::choice(value::text(node)?, "a cure", cures));
    let count = fields.get("count", value::whole(1..=MOST_CURES)).unwrap_or(1);
    Some(EntryKind::Cure { monk: named(fields)?, cure: cure?, count })
}

fn scroll(fields: &Fields<'_>) -> Option<EntryKind> {
    let note = fields.get("note", value::note).unwrap_or_default();
    Some(EntryKind::Scroll { monk: named(fields)?, note })
}

/// The result that was recorded stands, even if today's referee would give another.
fn kept_bout(fields: &Fields<'_>) -> Option<EntryKind> {
    let winner = fields.need("winner", "\"challenger\"", |node| value::choice(value::text(node)?, "a winner", WINNERS));
    let by = fields.need("by", "\"death\"", |node| value::choice(value::text(node)?, "an ending", ENDINGS));
    let (text, file) = fields.need("file", "\"\"\"...\"\"\"", |node| {
        let text = format!("{}\n", value::text(node)?);
        let file = bout::read(&Source::new("the bout", &text), None).map_err(|it| Problem::new(it.to_string()))?;
        Ok((text, file.value))
    })?;
    let dpt_left = Pair::from_fn(|corner| {
        let possible = -limits::HIT_POINTS..=file.bout.monks[corner].dpt();
        fields.need(&format!("{}_dpt_left", corner.name()), "118", value::whole(possible))
    });
    let (outcome, dpt_left) = (Outcome { winner: winner?, by: by? }, dpt_left.both()?);
    let alive = dpt_left.map(|dpt| dpt > 0);
    let is_possible = match (outcome.by, outcome.winner) {
        (By::Death, winner) => Corner::BOTH.into_iter().all(|corner| alive[corner] == (winner == Some(corner))),
        (by, winner) => alive.challenger && alive.incumbent && winner.is_some() == (by == By::Concession),
    };
    if !is_possible {
        fields.fault("by", Problem::new("the winner, the ending and the DPT left contradict each other"));
    }
    let (mut played, mut dice) =
        (file.bout.start(), Entered::new(file.roll_source.rolls.as_deref().unwrap_or_default(), 0));
    // A bout that halts has no outcome, which is all that is asked here.
    let _ = file.bout.play(&mut played, &file.written, &mut dice, &mut Silent);
    if (played.outcome, played.dpt) != (Some(outcome), dpt_left) {
        fields.warn("winner", Problem::new("the bout's file replays to another result").help("this one is kept"));
    }
    Some(EntryKind::Bout(Fought { monks: file.bout.monks, outcome, dpt_left, file: text }))
}

/// A refusal, with what to do about it.
pub fn explained(refusal: Refusal) -> Problem {
    let help = match &refusal {
        Refusal::Unknown { name, known } => match nearest(name, known.iter().map(String::as_str)) {
            Some(meant) => format!("did you mean {}?", quote(meant)),
            None => "add him first".into(),
        },
        Refusal::Backdated { last, .. } => format!("give day {last} or later, or undo the later entries"),
        Refusal::Recovering { .. } => "he may fight on that day, or sooner with a cure".into(),
        Refusal::Disagrees { .. } => "a monk fights at the level that he holds before the bout".into(),
        Refusal::Full { .. } => "a full seat is won by a challenge from the level below".into(),
        Refusal::Needed { later, .. } => format!("undo entry {later} first"),
        Refusal::Engaged(_) | Refusal::MidChallenge(_) => {
            "finish that bout, or call it off, on the ladder's page or with `affray ladder call-off`".into()
        }
        Refusal::Damaged(number) => {
            format!("`affray ladder undo {number}` strikes it out, and `import --replace` restores an export")
        }
        Refusal::NoComputerMonks => "fill the empty seats first".into(),
        Refusal::TooLarge { .. } => "export it to keep, and begin another in a new data folder".into(),
        Refusal::NotEmpty => "export it to keep a copy, then import with --replace".into(),
        _ => return Problem::new(refusal.to_string()),
    };
    Problem::new(refusal.to_string()).help(help)
}
