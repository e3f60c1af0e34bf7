//! An encounter's tables as JSON: what a page builds, and a live table keeps to write files from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::bestiary::{self, Bestiary};
use super::{armoury, combatant, encounter, keys, phrase};
pub use crate::input::gate::Table;
use crate::input::gate::key::Key;
use crate::input::gate::words::fold_name;
use crate::input::gate::{Checked, Fault, Faults, Gate, Node, Problem, Source, json};
use crate::percentile::{Declaration, Encounter, Id, Intervention, Script};

/// An encounter as it was written, with each key in its usual spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    #[serde(flatten)]
    pub rest: Table,
    #[serde(default, alias = "combatants")]
    pub combatant: Vec<Json>,
}

impl Outline {
    pub fn of_file(source: &Arc<Source>) -> Result<Checked<(Self, Encounter)>, Faults> {
        Gate::check(source, |gate| read(gate, &gate.toml()?))
    }

    /// Passes the whole of it through the gate.
    pub fn check(&self) -> Result<Checked<(Self, Encounter)>, Faults> {
        self.through_gate(read)
    }

    /// Checks each combatant alone, for an encounter that is still being built.
    pub fn check_each(&self) -> Result<Checked<()>, Faults> {
        self.through_gate(|gate, root| read_each(gate, root).map(drop))
    }

    /// The same for a file, which may then hold only a party.
    pub fn of_unfinished_file(source: &Arc<Source>) -> Result<Checked<Self>, Faults> {
        Gate::check(source, |gate| read_each(gate, &gate.toml()?))
    }

    /// A file's combatants, with no check of their figures.
    pub fn cast_of(source: &Arc<Source>) -> Result<Self, Faults> {
        Ok(Gate::check(source, |gate| tables(gate, &*bestiary::fill_out_all(gate, &gate.toml()?)?))?.value)
    }

    /// Renames those of its combatants who would share a name with another, or with one of these.
    pub fn named_apart_from(mut self, others: &Self) -> Self {
        let mut cast = others.clone();
        for table in &mut self.combatant {
            if let Some(name) = table.get_mut("name") {
                *name = cast.unused(name.as_str().unwrap_or("")).into();
            }
            cast.combatant.push(table.clone());
        }
        self
    }

    /// Makes a table of each combatant who is a phrase, or a table with a `phrase` among its keys.
    pub fn spell_out(self) -> Result<Self, Faults> {
        self.spell_out_from(bestiary::built_in())
    }

    /// The same, with these monsters for a phrase to name.
    pub fn spell_out_from(mut self, monsters: &Bestiary) -> Result<Self, Faults> {
        let arms = Self { rest: self.rest.clone(), combatant: Vec::new() }.through_gate(|gate, root| {
            Some(armoury::add_rows(&gate.fields(root, "an encounter", keys::ENCOUNTER)?, armoury::built_in().clone()))
        })?;
        for place in 0..self.combatant.len() {
            let (text, given) = match &self.combatant[place] {
                Json::String(text) => (text, Table::new()),
                Json::Object(table) if let Some(Json::String(text)) = table.get("phrase") => (text, table.clone()),
                _ => continue,
            };
            let read = Gate::check(&Source::new("the phrase", text), |gate| {
                tidy_combatant(gate, &monsters.fill_out(gate, &phrase::draft(gate, &arms.value)?)?)
            });
            let phrased = read.map_err(|faults| Faults(faults.0.into_iter().map(|it| it.problem.into()).collect()))?;
            let (name, side) = match phrased.value.get("class").and_then(Json::as_str) {
                Some(class) => (class[..1].to_uppercase() + &class[1..], "party"),
                None => ("Monster".to_owned(), "monsters"),
            };
            let mut table =
                Table::from_iter([("name".into(), self.unused(&name).into()), ("side".into(), side.into())]);
            table.extend(given.into_iter().filter(|(key, value)| key != "phrase" && !value.is_null()));
            table.extend(phrased.value);
            self.combatant[place] = table.into();
        }
        Ok(self)
    }

    /// `Monster`, or failing that `Monster B`, `Monster C` and so on.
    fn unused(&self, name: &str) -> String {
        let taken: Vec<_> = self.combatant.iter().filter_map(|it| it["name"].as_str().map(fold_name)).collect();
        let lettered = ('B'..='Z').map(|letter| format!("{name} {letter}"));
        let free = std::iter::once(name.to_owned()).chain(lettered).find(|name| !taken.contains(&fold_name(name)));
        free.unwrap_or_else(|| name.to_owned())
    }

    /// Reads one of a round's `declare` entries.
    pub fn declarations(&self, entry: &Table) -> Result<Vec<Declaration>, Faults> {
        Ok(self.script(json!({ "declare": [entry] }))?.declarations)
    }

    /// Reads one of a round's `gm` entries.
    pub fn interventions(&self, entry: &Table) -> Result<Vec<Intervention>, Faults> {
        Ok(self.script(json!({ "gm": [entry] }))?.interventions().cloned().collect())
    }

    /// Everyone that a `who` names: a combatant, a group, a side, or a list of them.
    pub fn who(&self, who: &Json) -> Result<Vec<Id>, Faults> {
        let waiting = self.script(json!({ "declare": [{ "who": who, "does": "wait" }] }))?.declarations;
        Ok(waiting.iter().map(|declaration| declaration.who).collect())
    }

    fn script(&self, round: Json) -> Result<Script, Faults> {
        let mut outline = self.clone();
        outline.rest.insert("round".into(), json!([round]));
        Ok(outline.check()?.value.1.script(1).clone())
    }

    /// The text of an encounter file.
    pub fn toml(&self) -> Result<String, Faults> {
        toml::to_string(self).map_err(|error| Problem::new(format!("cannot write the file: {error}")).into())
    }

    /// A fault in JSON has no line, so it says which combatant it is in.
    fn through_gate<T>(&self, read: impl FnOnce(&Gate, &Node) -> Option<T>) -> Result<Checked<T>, Faults> {
        let root = json::node(&json!(self), &mut 0);
        let entries = root.get("combatant").map_or(&[][..], Node::items);
        let placed = |Fault { problem, place }| {
            let within = place.and_then(|(_, span)| entries.iter().find(|entry| entry.span.contains(&span.start)));
            match within.and_then(|entry| entry.get("name")?.scalar()) {
                Some(name) if !problem.message.contains(name) => Fault::from(problem.about(name)),
                _ => Fault::from(problem),
            }
        };
        match Gate::check(&Source::new("the encounter", ""), |gate| read(gate, &root)) {
            Ok(Checked { value, warnings }) => {
                Ok(Checked { value, warnings: warnings.into_iter().map(placed).collect() })
            }
            Err(Faults(faults)) => Err(Faults(faults.into_iter().map(placed).collect())),
        }
    }
}

fn read(gate: &Gate, root: &Node) -> Option<(Outline, Encounter)> {
    let root = &*bestiary::fill_out_all(gate, root)?;
    let encounter = encounter::from_draft(gate, root)?.encounter;
    Some((tables(gate, root)?, encounter))
}

fn read_each(gate: &Gate, root: &Node) -> Option<Outline> {
    let root = &*bestiary::fill_out_all(gate, root)?;
    let fields = gate.fields(root, "an encounter", keys::ENCOUNTER)?;
    let armoury = armoury::add_rows(&fields, armoury::built_in().clone());
    for node in fields.items("combatant").into_iter().take_while(|_| !gate.is_swamped()) {
        combatant::read(gate, node, &armoury);
    }
    tables(gate, root)
}

fn tables(gate: &Gate, root: &Node) -> Option<Outline> {
    let fields = gate.fields(root, "an encounter", keys::ENCOUNTER)?;
    let mut outline = Outline::default();
    for key in keys::ENCOUNTER.iter().map(Key::name) {
        let Some(node) = fields.node(key) else { continue };
        let items = fields.items(key).into_iter();
        match key {
            "combatant" => outline.combatant.extend(items.filter_map(|it| tidy_combatant(gate, it)).map(Json::from)),
            "round" | "weapon" | "armor" => outline.rest.extend([(key.into(), items.map(json::json).collect())]),
            _ => outline.rest.extend([(key.into(), json::json(node))]),
        }
    }
    Some(outline)
}

fn tidy_combatant(gate: &Gate, node: &Node) -> Option<Table> {
    let fields = gate.fields(node, "a combatant", keys::COMBATANT)?;
    let value = |key| match (key, fields.node(key)?) {
        ("modifiers", _) => Some(fields.items(key).into_iter().map(json::json).collect()),
        ("name" | "side", node) => node.scalar().map(Json::from),
        (_, node) => Some(json::json(node)),
    };
    Some(keys::COMBATANT.iter().map(Key::name).filter_map(|key| Some((key.to_owned(), value(key)?))).collect())
}
