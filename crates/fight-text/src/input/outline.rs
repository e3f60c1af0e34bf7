//! An encounter's tables as data: what a page builds, and a live table keeps to write files from.

use std::sync::Arc;

use affray_fight::Encounter;
use affray_gate::{Checked, Faults, Gate, Node, Problem, Source, map_faults, tidy};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::catalogue::Catalogue;
use super::powers::Library;
use super::recruit::{Names, Recruiter};
use super::{bestiary, combatant, encounter, include, keys};

pub use affray_gate::Form;

/// An encounter as it was written. Once read, it is in the form that the published schema describes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    #[serde(flatten)]
    pub rest: Form,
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

    /// Makes a whole table of each combatant who is a phrase, or has a `phrase` or a `monster` among its keys.
    pub fn spell_out(self) -> Result<Self, Faults> {
        let known = self.combatant.len();
        self.spelt(known)
    }

    /// With more combatants, spelt out. More monsters called `Orc` become `Orc B`, but a second
    /// character of one name is a slip, and is left for the gate to refuse.
    pub fn join(mut self, entries: &[Json]) -> Result<Self, Faults> {
        let known = self.combatant.len();
        self.combatant.extend_from_slice(entries);
        self.spelt(known)
    }

    fn spelt(self, known: usize) -> Result<Self, Faults> {
        let combatant = Gate::form(&self, |gate, root| {
            let catalogue = Catalogue::of(root, &gate.fields(root, "an encounter", keys::ENCOUNTER)?);
            let recruiter = Recruiter { catalogue: &catalogue, bestiary: bestiary::built_in() };
            let filled = |entry| recruiter.bestiary.fill_out(gate, entry, catalogue.usual_powers);
            let cast: Vec<_> = keys::cast(root).map(filled).collect::<Option<_>>()?;
            let mut unnamed = Names::of(&cast);
            let tables: Vec<_> = cast.iter().map(|entry| recruiter.spell(gate, entry, &mut unnamed)).collect();
            let mut tables: Vec<_> = tables.into_iter().collect::<Option<_>>()?;
            let mut names = Names::of(tables.iter().take(known));
            tables.iter_mut().skip(known).filter(|it| it.get("hd").is_some()).for_each(|it| names.set_apart(it));
            Some(tables.iter().map(|table| tidy::value(table, &keys::COMBATANT_TABLE)).collect())
        });
        Ok(Self { combatant: combatant?.value, ..self })
    }

    /// The powers that it can name.
    pub fn powers(&self) -> Result<Library, Faults> {
        let read =
            |gate: &Gate, root: &Node| Some(Catalogue::of(root, &gate.fields(root, "an encounter", keys::ENCOUNTER)?));
        Ok(Gate::form(&self.rest, read)?.value.powers.into_owned())
    }

    /// The text of an encounter file.
    pub fn toml(&self) -> Result<String, Faults> {
        toml::to_string(self).map_err(|error| Problem::new(format!("cannot write the file: {error}")).into())
    }

    /// A fault in a form has no line, so it says which combatant it is in.
    fn through_gate<T>(&self, read: impl FnOnce(&Gate, &Node) -> Option<T>) -> Result<Checked<T>, Faults> {
        map_faults(Gate::form(self, read), |fault| {
            let field = fault.field.as_ref().filter(|field| field.table.as_deref() == Some("combatant"));
            let name = field.and_then(|field| self.combatant.get(field.entry?)?["name"].as_str());
            fault.naming(name)
        })
    }

    pub(super) fn of(root: &Node) -> Self {
        let mut rest = tidy::table(root.entries(), keys::ENCOUNTER);
        let combatant =
            if let Some(Json::Array(tables)) = rest.shift_remove("combatant") { tables } else { Vec::new() };
        Self { rest, combatant }
    }
}

fn read(gate: &Gate, root: &Node) -> Option<(Outline, Encounter)> {
    let root = &*include::fill_out(gate, root)?;
    let encounter = encounter::from_draft(gate, root)?.encounter;
    Some((Outline::of(root), encounter))
}

fn read_each(gate: &Gate, root: &Node) -> Option<Outline> {
    let root = &*include::fill_out(gate, root)?;
    let fields = gate.fields(root, "an encounter", keys::ENCOUNTER)?;
    let catalogue = Catalogue::of(root, &fields);
    for node in fields.items("combatant").into_iter().take_while(|_| !gate.has_too_many_faults()) {
        combatant::read(gate, node, &catalogue);
    }
    Some(Outline::of(root))
}
