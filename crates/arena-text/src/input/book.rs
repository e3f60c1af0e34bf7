//! Rule books: a built-in one's name, a club's file, or a table of switches.

use std::path::Path;

use affray_arena::table::Amendment;
use affray_arena::{Book, Cells, ChangeRoll, Guard, UNITS_IN_A_SET};
use affray_gate::words::{plain_dashes, quote};
use affray_gate::{Faults, Fields, Gate, Node, Problem, Source, Value, value};

use super::keys::{self, GUARDS, READINGS, RINGS};
use crate::limits;

pub fn built_in(name: &str) -> Result<Book, Problem> {
    value::choice(name, "a built-in book", Book::BUILT_IN)
}

/// The book that a command line names.
pub fn open(name: &str) -> Result<Book, Faults> {
    match built_in(name) {
        Err(_) if is_file(name, Some(Path::new(""))) => Ok(Gate::check(&Source::open(Path::new(name))?, file)?.value),
        book => Ok(book?),
    }
}

/// A built-in book's name, or a table of switches, from a form.
pub fn form(form: &impl serde::Serialize) -> Result<Book, Faults> {
    Ok(Gate::form(form, read)?.value)
}

/// The book that a bout file gives.
pub(super) fn read(gate: &Gate, node: &Node) -> Option<Book> {
    if matches!(node.value, Value::Table(_)) {
        return switches(gate, node);
    }
    let name = gate.pass(node, value::text(node))?;
    match built_in(name) {
        Err(_) if is_file(name, gate.source().folder.as_deref()) => gate.include(node, file),
        book => gate.pass(node, book),
    }
}

/// Whether a name that is no built-in book's was meant as a path, and is not just misspelt.
fn is_file(name: &str, folder: Option<&Path>) -> bool {
    name.contains(['.', '/', '\\']) || folder.is_some_and(|folder| folder.join(name).is_file())
}

fn file(gate: &Gate) -> Option<Book> {
    switches(gate, &gate.toml()?)
}

fn switches(gate: &Gate, node: &Node) -> Option<Book> {
    let fields = gate.fields(node, "the book", keys::BOOK)?;
    let base = match keys::IN_PLACE_OF_A_BASE.iter().all(|key| fields.has(key)) && !fields.has("base") {
        true => Some(Book::PRINTED),
        false => fields.need("base", "\"tournament\"", |node| built_in(value::text(node)?)),
    };
    let guard = fields.get("guard", |node| value::choice(value::text(node)?, "a guard", GUARDS));
    let ring = fields.get("ring", |node| value::choice(value::text(node)?, "a ring", RINGS));
    let wrong_range = fields.get("wrong_range", |node| value::choice(value::text(node)?, "a reading", READINGS));
    let jump_backs = fields.get("jump_backs_per_set", value::whole(0..=UNITS_IN_A_SET as u8));
    let order_changes = fields.get("order_changes", value::flag);
    let max_turns = fields.get("max_turns", turn_limit);
    let bare_kicks = fields.get("bare_kicks", value::flag);
    let half_strength_below = fields.get("half_strength_below", percent);
    let change_roll = fields.get("change_roll", change_roll);
    let cells = cells(&fields);
    let book = base.map(|base| Book {
        guard: guard.unwrap_or(base.guard),
        ring: ring.unwrap_or(base.ring),
        jump_backs_per_set: jump_backs.unwrap_or(base.jump_backs_per_set),
        wrong_range: wrong_range.unwrap_or(base.wrong_range),
        order_changes: order_changes.unwrap_or(base.order_changes),
        max_turns: max_turns.unwrap_or(base.max_turns),
        bare_kicks: bare_kicks.unwrap_or(base.bare_kicks),
        half_strength_below: half_strength_below.unwrap_or(base.half_strength_below),
        change_roll: change_roll.unwrap_or(base.change_roll),
        cells,
    })?;
    if book.guard == Guard::Single && !book.bare_kicks {
        let problem = Problem::new("with one action an order and no bare kicks, nobody could kick");
        fields.fault("bare_kicks", problem.help("allow bare kicks, or choose another guard"));
    }
    Some(book)
}

fn turn_limit(node: &Node) -> Result<Option<u16>, Problem> {
    if value::text(node)?.eq_ignore_ascii_case(keys::NO_LIMIT) {
        return Ok(None);
    }
    value::whole(1..=limits::TURNS)(node).map(Some).map_err(|problem| problem.help("\"none\" lifts the limit"))
}

fn percent(node: &Node) -> Result<u8, Problem> {
    let percent = value::parse_whole(value::text(node)?.trim_end_matches('%'), &(0..=100));
    percent.map_err(|problem| problem.help("it is a percent of the monk's DPT: Seaton's ¾ is 75"))
}

fn change_roll(node: &Node) -> Result<ChangeRoll, Problem> {
    let text = value::text(node)?;
    plain_dashes(text).parse().map_err(|error| {
        Problem::new(format!("cannot read {}: {error}", quote(text))).help("write \"dex x 3\", \"dex + 20\" or 50")
    })
}

/// Each item may hold several changes, parted by commas, as a form's one field does.
fn cells(fields: &Fields<'_>) -> Cells {
    let mut amendments: Vec<Amendment> = Vec::new();
    for node in fields.items("cells") {
        let text = fields.gate.pass(node, value::text(node)).unwrap_or_default();
        let pieces = text.split([',', ';', '\n']).map(str::trim).filter(|piece| !piece.is_empty());
        for piece in pieces.take_while(|_| !fields.gate.has_too_many_faults()) {
            let problem = match piece.parse::<Amendment>() {
                Ok(new) if !amendments.iter().any(|old| old.is_of_the_same_cell(new)) => {
                    amendments.push(new);
                    continue;
                }
                Ok(_) => Problem::new(format!("{} changes a cell a second time", quote(piece))).help("remove one"),
                Err(error) => Problem::new(format!("{}: {error}", quote(piece))).help("write it as \"FK v HB: x\""),
            };
            fields.gate.fault_of("cells", &node.span, problem.about("cells"));
        }
    }
    amendments.into()
}
