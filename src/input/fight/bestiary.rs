//! Monsters by name: the built-in ones, and a game master's own lists.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use serde::Serialize;

use super::overlay::{self, find, key_of};
use super::{keys, value};
use crate::input::gate::words::{fold, quote, suggest};
use crate::input::gate::{Entry, Faults, Gate, Node, Problem, Source, Table, Value, json};

pub const BUILT_IN_TEXT: &str = include_str!("../../../data/bestiary.toml");

/// Drafts of `[[combatant]]` tables, by folded name. Each is checked when it is used.
#[derive(Clone, Debug, Default)]
pub struct Bestiary(HashMap<String, Node>);

pub fn built_in() -> &'static Bestiary {
    static BESTIARY: LazyLock<Bestiary> = LazyLock::new(|| {
        let source = Source::new("the built-in bestiary", BUILT_IN_TEXT);
        Gate::check(&source, |gate| Bestiary::default().with_file(gate))
            .map(|checked| checked.value)
            .unwrap_or_default()
    });
    &BESTIARY
}

/// The entries of a file of `[[combatant]]` tables.
fn tables(gate: &Gate) -> Option<Vec<Node>> {
    let root = gate.toml()?;
    let tables = gate.fields(&root, "a bestiary", keys::BESTIARY)?.items("combatant");
    let named = |table: &&Node| {
        gate.pass(
            table,
            table.get("name").ok_or_else(|| Problem::new("this entry has no `name`")).and_then(value::name),
        )
        .is_some()
    };
    Some(tables.into_iter().filter(named).cloned().collect())
}

/// The built-in monsters, and those of the list that an encounter names.
pub fn of(gate: &Gate, encounter: &Node) -> Option<Cow<'static, Bestiary>> {
    let Some(file) = encounter.get("bestiary") else { return Some(Cow::Borrowed(built_in())) };
    gate.include(file, |gate| built_in().clone().with_file(gate)).map(Cow::Owned)
}

/// An encounter with every `monster` filled out, so that it needs no bestiary.
pub(super) fn fill_out_all<'a>(gate: &Gate, encounter: &'a Node) -> Option<Cow<'a, Node>> {
    let (entries, is_cast) = (encounter.entries(), keys::is_cast);
    if encounter.get("bestiary").is_none() && keys::cast(encounter).all(|table| table.get("monster").is_none()) {
        return Some(Cow::Borrowed(encounter));
    }
    let (bestiary, mut all_found) = (of(gate, encounter)?, true);
    let mut entries: Vec<_> = entries.iter().filter(|entry| fold(&entry.key) != "bestiary").cloned().collect();
    for entry in entries.iter_mut().filter(|entry| is_cast(entry)) {
        let tables = entry.node.items().iter().take_while(|_| !gate.is_swamped());
        let filled: Vec<_> = tables.filter_map(|table| bestiary.fill_out(gate, table)).collect();
        all_found &= filled.len() == entry.node.items().len();
        entry.node.value = Value::List(filled);
    }
    all_found.then(|| Cow::Owned(Node { value: Value::Table(entries), span: encounter.span.clone() }))
}

pub fn write(tables: &[Table]) -> String {
    let table = |table| format!("[[combatant]]\n{}", toml::to_string(table).unwrap_or_default());
    tables.iter().map(table).collect::<Vec<_>>().join("\n")
}

/// A bestiary's text, with more entries at its end.
#[derive(Clone, Debug, Serialize)]
pub struct Merged {
    #[serde(skip)]
    pub text: String,
    pub added: usize,
    /// Names that it had already, with other figures.
    pub differing: Vec<String>,
}

/// What the file has already stays as it is, comments and corrections included.
pub fn merge(file: &Arc<Source>, new: &[Table]) -> Result<Merged, Faults> {
    let old = Gate::check(file, tables)?.value;
    let old: HashMap<_, _> = old.iter().map(|table| (fold(name_of(table)), json::json(table))).collect();
    let (mut fresh, mut differing) = (Vec::new(), Vec::new());
    for table in new {
        let node = json::table(table);
        match old.get(&fold(name_of(&node))) {
            None => fresh.push(table.clone()),
            Some(known) if *known != json::json(&node) => differing.push(name_of(&node).to_owned()),
            Some(_) => {}
        }
    }
    let text = [file.text.trim_end(), &write(&fresh)].join("\n\n").trim_start().to_owned();
    Gate::check(&Source::new(&file.name, &text), tables)?;
    Ok(Merged { text, added: fresh.len(), differing })
}

impl Bestiary {
    /// Adds a file's entries: `[[combatant]]` tables, or text that `affray import` reads.
    pub fn with_file(mut self, gate: &Gate) -> Option<Self> {
        let source = gate.source();
        let is_toml =
            source.name.to_lowercase().ends_with(".toml") || source.text.to_lowercase().contains("[[combatant");
        let entries = match source.importer.filter(|_| !is_toml) {
            None => tables(gate)?,
            Some(import) => {
                let (tables, skipped) = import(source).map_err(|problem| gate.fault(&(0..0), problem)).ok()?;
                if skipped > 0 {
                    let problem = Problem::new(format!("{skipped} of its entries cannot be used"));
                    gate.warn(&(0..0), problem.help("`affray import` says why"));
                }
                tables.into_iter().map(|table| json::table(&table)).collect()
            }
        };
        self.0.extend(entries.into_iter().map(|entry| (fold(name_of(&entry)), entry)));
        Some(self)
    }

    /// By its name or its plural.
    pub fn find(&self, name: &str) -> Result<&Node, Problem> {
        const PLURALS: [(&str, &str); 6] =
            [("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man")];
        let folded = fold(name);
        let singulars =
            PLURALS.iter().filter_map(|(plural, singular)| Some(format!("{}{singular}", folded.strip_suffix(plural)?)));
        { singulars }.find_map(|name| self.0.get(&name)).ok_or_else(|| {
            let mut names: Vec<_> = self.0.values().map(name_of).collect();
            names.sort_unstable();
            Problem::new(format!("{} is not a monster in the bestiary", quote(name))).help(suggest(name, names))
        })
    }

    /// A table with `monster = "orc"` in place of that monster's figures, filled out. What it says
    /// itself stands. Any other table is returned as it is.
    pub fn fill_out(&self, gate: &Gate, table: &Node) -> Option<Node> {
        let Some(name) = table.get("monster") else { return Some(table.clone()) };
        let monster = value::text(name).and_then(|name| self.find(name));
        let figures = monster.map_err(|problem| gate.fault_of("monster", &name.span, problem)).ok()?.entries();
        let own: Vec<_> = table.entries().iter().filter(|it| key_of(it) != Some("monster")).cloned().collect();
        let gives = |key| find(&own, key).is_some();
        let inherited = figures.iter().filter_map(|entry| match key_of(entry) {
            Some("side" | "count" | "monster") => None,
            Some("hp") if entry.node.items().len() > 1 || gives("hd") => None,
            Some("hd") if (gives("hp") || gives("max_hp")) && value::is_by_hit_points(&entry.node) => {
                Some(Entry::at(&name.span, "hd", Value::Text(value::BY_HIT_POINTS.into())))
            }
            // A fault in an inherited figure is shown at the name that brought it in.
            _ => Some(entry.moved_to(&name.span)),
        });
        let inherited: Vec<_> = inherited.collect();
        if let Some(shield) = find(&own, "shield").filter(|node| value::flag(node) == Ok(true))
            && find(figures, "ac").is_some()
            && !gives("armor")
            && !gives("ac")
        {
            let problem = Problem::new("the shield does nothing, because the bestiary's AC allows for any shield");
            gate.warn(&shield.span, problem.help("choose its armour too, or give an AC"));
        }
        Some(Node { value: Value::Table(overlay::lay(inherited, own)), span: table.span.clone() })
    }
}

fn name_of(table: &Node) -> &str {
    table.get("name").and_then(Node::scalar).unwrap_or("")
}
