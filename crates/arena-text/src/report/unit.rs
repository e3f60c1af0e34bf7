//! A bout's events, as its referee tells them.

use affray_arena::{
    Action, Book, Bout, Cause, ChangeRoll, Corner, Event, Force, Guard, Kind, Pair, Question, Range, Reading,
    SETS_IN_A_TURN,
};
use affray_dice::{Check, Need};
use affray_gate::output::{Line, plural, rolls};

use super::why;

pub fn range(range: Range) -> &'static str {
    match range {
        Range::Arm => "at arm's length",
        Range::Kick => "at kicking range",
        Range::Out => "out of range",
    }
}

pub fn event(bout: &Bout, event: &Event) -> Vec<Line> {
    let names = Pair::from_fn(|monk| bout.name(monk));
    let name = |monk: &Corner| names[*monk].as_str();
    let about = |monk: &Corner| Line::at(2).name(name(monk));
    let (challenger, incumbent) = (name(&Corner::Challenger), name(&Corner::Incumbent));
    let line = match event {
        Event::Set { number } => {
            let turn = (number - 1) / SETS_IN_A_TURN + 1;
            return vec![Line::blank(), Line::heading(format!("Set {number}")).faint(format!(" (turn {turn})"))];
        }
        Event::Attack { monk, attack, cause, cells, result, half_strength, damage, dpt_left } => {
            let line = about(monk).plain(format!("'s {}", attack.name()));
            let line = match result {
                Force::Nothing if cells.is_empty() => {
                    line.notice(format!(" {}.", why_it_fails(*cause, *attack, name(&!*monk))))
                }
                Force::Nothing => line.faint(" is stopped."),
                Force::Sweep => line.success(" succeeds."),
                _ => {
                    let half = if *half_strength { " ÷ 2, at half strength" } else { "" };
                    let sum = format!(" ({} × DPG {}{half}).", result.multiplier(), bout.monks[*monk].dpg());
                    line.harm(format!(" lands for {damage}"))
                        .plain(format!("{sum} {} has {dpt_left} DPT.", name(&!*monk)))
                }
            };
            let working = reading(bout.book.guard, *cause, *attack, cells, name(&!*monk));
            let words = why::blow(&bout.book, *cause, *attack, cells, *result, name(&!*monk));
            return std::iter::once(line).chain(working.map(|text| Line::working(4, text).in_words(words))).collect();
        }
        Event::Unit { number, orders, range: at } => (Line::at(1).plain(format!("{number}. ")).name(challenger))
            .plain(format!(" {}, ", orders.challenger))
            .name(incumbent)
            .plain(format!(" {}", orders.incumbent))
            .faint(format!(", {}", range(*at))),
        Event::Change { monk, to, check } => {
            let against = match bout.book.change_roll {
                ChangeRoll::DEXTERITY => "his Dexterity".to_owned(),
                roll => format!("the book's {roll}"),
            };
            tries_against(about(monk), &format!("to change to {to}"), *check, &against, "He changes.")
        }
        Event::Moved { range: to } => Line::at(2).plain(format!("They are now {}.", range(*to))),
        Event::FirstStrike { monk: Some(monk), dpt } => {
            Line::working(2, format!("{} strikes first, with {} DPT to {}.", name(monk), dpt[*monk], dpt[!*monk]))
        }
        Event::FirstStrike { monk: None, dpt } => {
            Line::working(2, format!("With {} DPT each, they strike together.", dpt.challenger))
        }
        Event::Died { monk } => about(monk).harm(" dies."),
        Event::ReturnBlow { monk, check } => tries(about(monk), "for a return blow", *check, "He strikes as he falls."),
        Event::Grab { monk, check } => tries(about(monk), "a grab", *check, "He takes hold."),
        Event::Declined { monk, question: Question::Grab { .. } } => about(monk).faint(" does not try the grab."),
        Event::Declined { monk, .. } => about(monk).faint(" does not try a return blow."),
        Event::HoldBegan { holder } => {
            about(holder).success(format!(" holds {} for the next three units.", name(&!*holder)))
        }
        Event::GrabsCancelled => Line::at(2).notice("Each has grabbed the other, so neither holds."),
        Event::HoldEnded { holder } => about(holder).plain("'s hold ends."),
        Event::Down { monk } => about(monk).harm(" is down for the next three units, at kicking range."),
        Event::Rose { monk } => about(monk).plain(" gets up."),
        Event::SetEnded { number, dpt } => Line::at(1).plain(format!(
            "After set {number}: {challenger} {} DPT, {incumbent} {} DPT.",
            dpt.challenger, dpt.incumbent
        )),
        Event::HalfStrength { monk, dpt_left } => {
            let (full, share) = (bout.monks[*monk].dpt(), threshold(&bout.book));
            Line::at(1)
                .name(name(monk))
                .notice(format!(" strikes at half strength from now on: {dpt_left} is below {share} of {full}."))
        }
        Event::Conceded { monk } => Line::at(1).name(name(monk)).notice(" concedes."),
        Event::Stopped { turns } => {
            Line::at(1).notice(format!("House rule: the bout is stopped after {}.", plural(turns, "turn")))
        }
    };
    vec![line]
}

/// The share of his DPT under which a monk weakens.
pub fn threshold(book: &Book) -> String {
    if book.half_strength_below == 75 { "¾".into() } else { format!("{}%", book.half_strength_below) }
}

fn tries(line: Line, what: &str, check: Check, success: &str) -> Line {
    let against = if matches!(check.need, Need::Over(_)) { "his DPT" } else { "his Dexterity" };
    tries_against(line, what, check, against, success)
}

fn tries_against(line: Line, what: &str, check: Check, against: &str, success: &str) -> Line {
    let needs = format!("needs {} ({against})", rolls::need(check.need));
    let Some(roll) = check.roll else { return line.faint(format!(" cannot try {what}: he {needs} on d100.")) };
    let line = line.plain(format!(" tries {what}: rolls {}, {needs}. ", rolls::d100(roll)));
    if check.success { line.success(success) } else { line.faint("He fails.") }
}

/// Why an attack was never read against the table.
fn why_it_fails(cause: Cause, attack: Action, opponent: &str) -> String {
    match cause {
        Cause::AttackerDown => "does nothing: he is down".into(),
        Cause::AttackerHeld => "does nothing: he is held".into(),
        Cause::TargetStanding => format!("does nothing: {opponent} is not down"),
        Cause::TargetAlreadyDown => format!("does nothing: {opponent} is down already"),
        _ if attack.kind() == Kind::Kick => "does not reach: a kick needs kicking range".into(),
        _ => "does not reach: a strike needs arm's length".into(),
    }
}

/// The cells used, and how they were combined.
fn reading(guard: Guard, cause: Cause, attack: Action, cells: &[Reading], opponent: &str) -> Option<String> {
    let each = cells.iter().map(|it| {
        format!("{attack} v {}{}: {}", it.against, if it.as_rest { " (read as R)" } else { "" }, char::from(it.cell))
    });
    let listed = if cells.is_empty() { "he has none".to_owned() } else { each.collect::<Vec<_>>().join(", ") };
    let steps = cells.iter().filter(|it| it.against.is_block() && it.cell.stops()).count();
    Some(match cause {
        Cause::TargetDown => format!("{opponent} is down, so it is normal unless a block stops it; {listed}"),
        Cause::TargetHeld => format!("{opponent} is held, so it is normal unless a block stops it; {listed}"),
        Cause::CannotDodge => format!("{opponent} is down and cannot jump or duck, so it is normal"),
        Cause::Table if cells.len() == 1 || cells.iter().all(|it| it.cell.stops()) => listed,
        Cause::Table if guard != Guard::Stepped => format!("{listed}; the cell kindest to {opponent} stands"),
        Cause::Table if steps == 0 => format!("{listed}; the cell worst for {opponent} stands"),
        Cause::Table => format!("{listed}; the worst cell, less {} for his blocks", plural(steps, "step")),
        _ => return None,
    })
}
