//! Bout files.

use std::ops::Range;
use std::sync::Arc;

use affray_arena::{Book, Bout, Corner, KickRun, Monk, Pair, Set, SetError, Tries, Unit, Written};
use affray_gate::rolls::RollSource;
use affray_gate::{Checked, Fault, Faults, Fields, Gate, Node, Problem, Source, map_faults, value};
use serde::Serialize;

use super::{book, keys, set};
use crate::limits;

#[derive(Clone, Debug)]
pub struct BoutFile {
    pub bout: Bout,
    pub written: Written,
    pub tries: Pair<Tries>,
    pub roll_source: RollSource,
    source: Arc<Source>,
    set_spans: Pair<Vec<Range<usize>>>,
}

impl BoutFile {
    /// The fault of a written set that an earlier change of orders has made illegal.
    pub fn illegal(&self, corner: Corner, place: usize, error: SetError) -> Fault {
        let span = self.set_spans[corner].get(place).cloned();
        let problem = set::problem(error).about(&set_name(corner, place));
        match span {
            // A form has no text to point into.
            Some(span) if !self.source.text.is_empty() => Fault::at(problem, &self.source, span),
            _ => problem.into(),
        }
    }
}

/// Reads a bout, and checks every written set. A `book` outranks the file's own.
pub fn read(source: &Arc<Source>, book: Option<Book>) -> Result<Checked<BoutFile>, Faults> {
    Gate::check(source, |gate| bout(gate, &gate.toml()?, book))
}

/// The keys of a bout file, from a form.
pub fn form(form: &impl Serialize) -> Result<Checked<BoutFile>, Faults> {
    map_faults(Gate::form(form, |gate, root| bout(gate, root, None)), |fault| {
        match fault.field.as_ref().and_then(|field| field.table.clone()) {
            Some(table) if !fault.problem.message.starts_with("the ") => fault.about(&format!("the {table}")),
            _ => fault,
        }
    })
}

fn bout(gate: &Gate, root: &Node, book: Option<Book>) -> Option<BoutFile> {
    if root.get("combatant").is_some() {
        return gate.pass(root, Err(Problem::new("this is an encounter, not a bout").help("use `affray fight`")));
    }
    let fields = gate.fields(root, "a bout", keys::BOUT)?;
    let book = book.or_else(|| fields.node("book").map_or(Some(Book::PRINTED), |node| book::read(gate, node)));
    let roll_source = RollSource::read(&fields);
    let tables = Pair::from_fn(|corner| corner_table(&fields, corner, book.unwrap_or(Book::PRINTED))).both()?;
    Some(BoutFile {
        bout: Bout { book: book?, monks: tables.as_ref().map(|it| it.monk.clone()) },
        written: tables.as_ref().map(|it| it.sets.clone()),
        tries: tables.as_ref().map(|it| it.tries),
        roll_source,
        source: gate.source().clone(),
        set_spans: tables.map(|it| it.set_spans),
    })
}

struct CornerTable {
    monk: Monk,
    tries: Tries,
    sets: Vec<Set>,
    set_spans: Vec<Range<usize>>,
}

fn corner_table(bout: &Fields<'_>, corner: Corner, book: Book) -> Option<CornerTable> {
    if !bout.has(corner.name()) {
        bout.lacks(&format!("[{}]", corner.name()), "`affray new bout` prints an example");
    }
    let fields = bout.gate.fields(bout.node(corner.name())?, &format!("the {}", corner.name()), keys::CORNER)?;
    let [grabs, return_blows] = ["grabs", "return_blows"].map(|key| fields.get(key, value::flag).unwrap_or(true));
    let tries = Tries { grabs, return_blows };
    let (monk, sets) = (monk(&fields), sets(&fields, corner, book, tries));
    let set_spans = fields.items("sets").iter().map(|node| node.span.clone()).collect();
    Some(CornerTable { monk: monk?, tries, sets, set_spans })
}

pub(super) fn monk(fields: &Fields<'_>) -> Option<Monk> {
    let name = fields.need("name", "\"Lin\"", value::name);
    let figures = [("str", "15"), ("con", "14"), ("dex", "16"), ("int", "11"), ("level", "7")];
    let [strength, constitution, dexterity, intelligence, level] =
        figures.map(|(key, example)| fields.need(key, example, value::whole(1..=limits::SCORE)));
    Some(Monk {
        name: name?,
        strength: strength?,
        constitution: constitution?,
        dexterity: dexterity?,
        intelligence: intelligence?,
        level: level?,
    })
}

fn set_name(corner: Corner, place: usize) -> String {
    format!("the {}'s set {}", corner.name(), place + 1)
}

fn sets(fields: &Fields<'_>, corner: Corner, book: Book, tries: Tries) -> Vec<Set> {
    let gate = fields.gate;
    let mut run = KickRun::default();
    let nodes = fields.items("sets").into_iter().enumerate().take_while(|_| !gate.has_too_many_faults());
    let sets = nodes.filter_map(|(place, node)| {
        let (mut set, mut problems) = set::read_leniently(gate.pass(node, value::text(node))?);
        set.check(&book, place == 0, run, |error| problems.push(set::problem(error)));
        for problem in problems.into_iter().take_while(|_| !gate.has_too_many_faults()) {
            gate.fault(&node.span, problem.about(&set_name(corner, place)));
        }
        run = set.sure_run(run);
        for unit in &mut set.0 {
            if let Unit::Fight(intent) = unit {
                intent.grab &= tries.grabs;
                intent.return_blow &= tries.return_blows;
            }
        }
        Some(set)
    });
    sets.collect()
}
