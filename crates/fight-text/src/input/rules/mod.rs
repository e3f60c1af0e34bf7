//! Which rule book a fight is played under: a built-in one by its name, or a club's own.

mod carry;
mod file;
mod idle;
pub mod keys;

use std::sync::{Arc, LazyLock};

use affray_fight::{Band, Matrix, RuleBook};
use affray_gate::words::quote;
use affray_gate::{Checked, Entry, Faults, Form, Gate, Node, Problem, Source, Value, json};
pub use carry::carry;
pub use idle::of_lost_percent;
pub(super) use idle::warn_of_bare_bonuses;
use serde_json::{Value as Json, json};

use super::include::NOWHERE;
use super::value;

pub const D20_TEXT: &str = include_str!("../../../data/d20.toml");
pub const D20: &str = "d20";
pub const ASCENDING: &str = "d20-ascending";
pub const NAMES: [&str; 3] = [RuleBook::PERCENTILE, D20, ASCENDING];
pub(super) const KEY: &str = "rules";

/// A test shows that its file reads cleanly.
pub fn d20() -> &'static Arc<RuleBook> {
    static BOOK: LazyLock<Arc<RuleBook>> = LazyLock::new(|| {
        let bands = [Band::Short, Band::Medium, Band::Long].map(|band| (band, 0));
        let blank = RuleBook { name: D20.into(), matrix: Some(Matrix::default()), bands, ..RuleBook::default() };
        let read = |gate: &Gate| Some(file::over(blank, &gate.fields(&gate.toml()?, "a rule book", keys::RULES)?));
        Arc::new(Gate::built_in("the d20 book", D20_TEXT, read))
    });
    &BOOK
}

pub fn built_in(name: &str) -> Result<Arc<RuleBook>, Problem> {
    Ok(match value::choice(name, "a rule book", NAMES.map(|name| (name, name)))? {
        D20 => d20().clone(),
        ASCENDING => {
            let matrix = d20().matrix.clone().map(|matrix| Matrix { ascending_ac: true, ..matrix });
            Arc::new(RuleBook { name: ASCENDING.into(), matrix, ..RuleBook::clone(d20()) })
        }
        _ => RuleBook::percentile().clone(),
    })
}

/// The book to compare a fight under this one with.
pub fn other_than(book: &RuleBook) -> &'static Arc<RuleBook> {
    if book.matrix.is_some() { RuleBook::percentile() } else { d20() }
}

/// A book, and a value for `rules` that gives it without any other file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chosen {
    pub book: Arc<RuleBook>,
    pub written: Json,
}

impl Default for Chosen {
    fn default() -> Self {
        Self::of_built_in(RuleBook::percentile().clone())
    }
}

impl Chosen {
    pub fn of_built_in(book: Arc<RuleBook>) -> Self {
        Self { written: book.name.as_str().into(), book }
    }

    /// A built-in book, or `None` for what can only be the name of a file.
    pub fn named(text: &str) -> Result<Option<Self>, Problem> {
        if text.contains(['.', '/', '\\']) {
            return Ok(None);
        }
        let unknown = |_| {
            let problem = Problem::new(format!("{} is not a rule book", quote(text)));
            problem.help(format!("write {}, or the name of a file, such as club.toml", NAMES.join(", ")))
        };
        built_in(text).map(Self::of_built_in).map(Some).map_err(unknown)
    }

    pub fn of_file(source: &Arc<Source>) -> Result<Checked<Self>, Faults> {
        Gate::check(source, |gate| Self::of_table(gate, &gate.toml()?))
    }

    /// From a page or a script: a built-in book's name, a book's table, or null for the usual one.
    pub fn of_json(rules: &Json) -> Result<Self, Faults> {
        let form: Form = [(KEY.to_owned(), rules.clone())].into_iter().filter(|_| !rules.is_null()).collect();
        let read = |gate: &Gate, root: &Node| root.get(KEY).map_or(Some(Self::default()), |it| Self::read(gate, it));
        Ok(Gate::form(&json!(form), read)?.value)
    }

    /// The value of `rules`: a name, a file or a table.
    pub(super) fn read(gate: &Gate, node: &Node) -> Option<Self> {
        if matches!(node.value, Value::Table(_)) {
            return Self::of_table(gate, node);
        }
        let named = value::text(node).and_then(Self::named).map_err(|it| gate.fault_of(KEY, &node.span, it)).ok()?;
        named.or_else(|| gate.include(node, |gate| Self::of_table(gate, &gate.toml()?)))
    }

    fn of_table(gate: &Gate, table: &Node) -> Option<Self> {
        Some(Self { book: Arc::new(file::read(gate, table)?), written: json::json(table) })
    }

    pub(super) fn entry(&self) -> Entry {
        Entry::at(&NOWHERE, KEY, json::node(&self.written, &mut 0).moved_to(&NOWHERE).value)
    }
}

/// An AC as someone typed it. Under a book that shows it ascending, a figure that no descending one has is ascending.
pub fn descending(book: &RuleBook, ac: i32) -> i32 {
    if book.ascends() && ac >= 10 { Matrix::flipped(ac) } else { ac }
}

/// `17`, or as a stat block has it: `17 [+2]`.
pub(super) fn thac0(node: &Node) -> Result<i32, Problem> {
    let text = value::text(node)?;
    if text.starts_with('+') {
        return Err(Problem::new(format!("{text} looks like an attack bonus")).help("give it as `attack_bonus`"));
    }
    value::parse_whole(
        text.strip_suffix(']').and_then(|it| it.split_once('[')).map_or(text, |it| it.0.trim()),
        &(-10..=30),
    )
}

pub(super) fn said_twice() -> Problem {
    Problem::new("`thac0` and `attack_bonus` are two ways to say one thing").help("remove one").form_help("clear one")
}
