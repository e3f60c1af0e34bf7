//! Rule books: a built-in one's name, a club's file, or a table of switches.

use std::path::Path;

use super::keys::{self, GUARDS, READINGS, RINGS};
use crate::arena::{Book, UNITS_IN_A_SET};
use crate::input::gate::{Faults, Gate, Node, Problem, Source, Value, value};
use crate::input::limits;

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
    // A book that sets every switch needs no base.
    let base = match keys::BOOK[1..].iter().all(|key| fields.has(key.name())) && !fields.has("base") {
        true => Some(Book::PRINTED),
        false => fields.need("base", "\"tournament\"", |node| built_in(value::text(node)?)),
    };
    let guard = fields.get("guard", |node| value::choice(value::text(node)?, "a guard", GUARDS));
    let ring = fields.get("ring", |node| value::choice(value::text(node)?, "a ring", RINGS));
    let wrong_range = fields.get("wrong_range", |node| value::choice(value::text(node)?, "a reading", READINGS));
    let jump_backs = fields.get("jump_backs_per_set", value::whole(0..=UNITS_IN_A_SET as u8));
    let order_changes = fields.get("order_changes", value::flag);
    let max_turns = fields.get("max_turns", value::whole(1..=limits::TURNS));
    base.map(|base| Book {
        guard: guard.unwrap_or(base.guard),
        ring: ring.unwrap_or(base.ring),
        jump_backs_per_set: jump_backs.unwrap_or(base.jump_backs_per_set),
        wrong_range: wrong_range.unwrap_or(base.wrong_range),
        order_changes: order_changes.unwrap_or(base.order_changes),
        max_turns: max_turns.unwrap_or(base.max_turns),
    })
}
