//! A set in one line: `FK+HB+MB SK>MB JF RP+KH R JB`.

use affray_arena::{Action, Bout, Corner, Intent, Order, OrderError, Set, SetError, State, UNITS_IN_A_SET, Unit};
use affray_gate::words::{nearest, quote};
use affray_gate::{Faults, Problem};

/// Reads each unit, and reports every one that is not an order. [`check`] does the rest.
pub fn read(text: &str) -> Result<Set, Faults> {
    let (set, problems) = read_leniently(text);
    refuse(problems).map(|()| set)
}

/// Refuses a set that the monk may not write from `start`, with at most `most` of its faults.
pub fn check(bout: &Bout, start: &State, monk: Corner, set: &Set, most: usize) -> Result<(), Faults> {
    let mut problems = Vec::new();
    set.check(&bout.book, start.sets == 0, start.runs[monk], |error| problems.push(problem(error)));
    problems.truncate(most);
    refuse(problems)
}

fn refuse(problems: Vec<Problem>) -> Result<(), Faults> {
    if problems.is_empty() { Ok(()) } else { Err(Faults(problems.into_iter().map(Into::into).collect())) }
}

/// A rest stands in for each bad unit, so that the set's other faults can be found too.
pub(super) fn read_leniently(text: &str) -> (Set, Vec<Problem>) {
    let mut problems = Vec::new();
    let units = (1..).zip(words(text)).map(|(number, word)| {
        unit(&word).unwrap_or_else(|problem| {
            if number <= 2 * UNITS_IN_A_SET {
                problems.push(problem.about(&format!("unit {number}")));
            }
            Unit::Fight(Order::REST.into())
        })
    });
    (Set(units.collect()), problems)
}

/// Units are parted by spaces or commas, except for the spaces around a joining sign.
fn words(text: &str) -> Vec<String> {
    const JOINS: [char; 3] = ['+', '>', '/'];
    let mut words: Vec<String> = Vec::new();
    for piece in text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|')).filter(|it| !it.is_empty()) {
        match words.last_mut() {
            Some(word) if word.ends_with(JOINS) || piece.starts_with(JOINS) => word.push_str(piece),
            _ => words.push(piece.to_owned()),
        }
    }
    words
}

fn unit(word: &str) -> Result<Unit, Problem> {
    if word.eq_ignore_ascii_case("concede") {
        return Ok(Unit::Concede);
    }
    let mut parts = word.split('/');
    let orders = parts.next().unwrap_or("");
    let (first, change) = orders.split_once('>').map_or((orders, None), |(first, change)| (first, Some(change)));
    let mut intent = Intent::from(order(first)?);
    intent.change = change.map(order).transpose()?;
    for choice in parts {
        match choice.to_ascii_lowercase().as_str() {
            "concede" => intent.concede_before = Some(1),
            "concede2" => intent.concede_before = Some(2),
            "nograb" => intent.grab = false,
            "noreturn" => intent.return_blow = false,
            _ => {
                let help = "join actions with +; after a / comes concede, concede2, nograb or noreturn";
                return Err(Problem::new(format!("cannot read {}", quote(word))).help(help));
            }
        }
    }
    Ok(Unit::Fight(intent))
}

pub fn order(text: &str) -> Result<Order, Problem> {
    text.parse().map_err(|error| match &error {
        OrderError::Unknown(code) => {
            let named = nearest(code, Action::all().map(Action::name).chain(["concede"])).filter(|_| code.len() > 3);
            let meant = named.map(|name| Action::all().find(|action| action.name() == name).map_or(name, Action::code));
            let codes = Action::all().map(Action::code).collect::<Vec<_>>().join(" ");
            let help = meant.map_or(format!("the actions are {codes}"), |meant| format!("did you mean `{meant}`?"));
            Problem::new(format!("{} is not an action", quote(code))).help(help)
        }
        _ => Problem::new(format!("{} is not an order: {error}", quote(text))).help(match error {
            OrderError::Hands(_) => "a monk has two: a strike or a hand block takes one, and an X-block both",
            OrderError::Legs => "keep one kick, or the knee block",
            OrderError::Ungrounded(_) => "a strike goes with one hand block, or with another strike",
            OrderError::Empty => "join actions with +, as in FK+HB",
            _ => "drop an action",
        }),
    })
}

/// Why a set is illegal, with the likely mend.
pub fn problem(error: SetError) -> Problem {
    Problem::new(error.to_string()).help(match error {
        SetError::Length(_) => "part units with spaces, and join a unit's actions with +",
        SetError::NoRest | SetError::UncertainRest => "make one unit a plain R",
        SetError::FourthKick { .. } => "break the run with any other order",
        SetError::JumpBacks { .. } => "duck or block instead",
        SetError::Compound { .. } => "keep one of its actions, or use another book",
        SetError::BareKick { .. } => "add one, as in FK+HB",
        SetError::NoChanges { .. } | SetError::SameOrder { .. } => "remove the > and what follows it",
    })
}
