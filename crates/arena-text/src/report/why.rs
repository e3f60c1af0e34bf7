//! Why a blow did what it did, for someone who has not learnt the table's signs.

use affray_arena::{Action, Book, Cause, Cell, Force, Guard, Order, Reading};
use affray_gate::output::{list, plural};

/// `None` for an attack that was never read against the table, which its own line explains.
pub(super) fn blow(
    book: &Book,
    cause: Cause,
    attack: Action,
    cells: &[Reading],
    force: Force,
    target: &str,
) -> Option<String> {
    let stoppers = || list(cells.iter().filter(|it| it.cell.stops()).map(|it| format!("his {}", it.against.name())));
    let helpless = |state: &str| match force {
        Force::Nothing => format!("{target} is {state}, but can still block, and {} stops it.", stoppers()),
        _ => format!("{target} is {state}, so it does normal damage unless a block stops it, and none does."),
    };
    Some(match cause {
        Cause::TargetDown => helpless("down"),
        Cause::TargetHeld => helpless("held"),
        Cause::CannotDodge => format!("{target} is down and cannot jump or duck, so it does normal damage."),
        Cause::Table => [Some(by_the_table(attack, cells, force)), combined(book, cells, force, target)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" "),
        _ => return None,
    })
}

fn by_the_table(attack: Action, cells: &[Reading], force: Force) -> String {
    // A blow that gets through cannot be caught.
    let sign = |it: &Reading| if it.cell == Cell::Grab && force > Force::Nothing { Cell::Blocked } else { it.cell };
    let mut signs: Vec<Cell> = Vec::new();
    for cell in cells.iter().map(sign) {
        signs.extend((!signs.contains(&cell)).then_some(cell));
    }
    let clauses = signs.into_iter().map(|cell| {
        let against = list(cells.iter().filter(|it| sign(it) == cell).map(action));
        match cell {
            Cell::Grab => format!("does nothing against {against}, and may be caught"),
            Cell::Swept => format!("takes his feet away against {against}"),
            _ => format!("does {} against {against}", damage(Force::of(cell))),
        }
    });
    format!("A {} {}.", attack.name(), clauses.collect::<Vec<_>>().join("; it "))
}

fn action(reading: &Reading) -> String {
    let counts_as = if reading.as_rest { " (which at the wrong range counts as a rest)" } else { "" };
    format!("a {}{counts_as}", reading.against.name())
}

/// How the book makes one result of several, if they differ.
fn combined(book: &Book, cells: &[Reading], force: Force, target: &str) -> Option<String> {
    let forces = cells.iter().map(|it| Force::of(it.cell));
    if forces.clone().max() == forces.min() {
        return None;
    }
    if book.guard != Guard::Stepped {
        return Some(format!("Under this book, the best of those for {target} counts."));
    }
    let steps = match cells.iter().filter(|it| it.against.is_block() && it.cell.stops()).count() {
        0 => String::new(),
        steps => format!(", less {} for the blocks that stop it: {}", plural(steps, "step"), damage(force)),
    };
    let attacks = || cells.iter().filter(|it| it.against.is_attack());
    let was_safe_bare = force > Force::Nothing && attacks().next().is_some() && attacks().all(|it| it.cell.stops());
    let lesson = was_safe_bare.then(|| {
        let attack = list(attacks().map(|it| it.against.name().to_owned()));
        match attacks().all(|it| book.allows(Order::only(it.against))) {
            true => format!(
                " With a bare {attack} he would have been safe: a block that guards the wrong place opens him up."
            ),
            false => " A block that guards the wrong place opens him up.".into(),
        }
    });
    Some(format!("Under this book, the worst of those for {target} counts{steps}.{}", lesson.unwrap_or_default()))
}

pub(super) fn damage(force: Force) -> &'static str {
    match force {
        Force::Nothing | Force::Sweep => "nothing",
        Force::Normal => "normal damage",
        Force::Double => "double damage",
        Force::Triple => "triple damage",
    }
}
