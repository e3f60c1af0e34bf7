//! An encounter as the command line gives it: a file, with phrases added to its sides.

use std::sync::Arc;

use affray_gate::{Checked, Entry, Fault, Faults, Gate, Node, Source, Value, map_faults};

use super::bestiary::{self, Bestiary};
use super::catalogue::Catalogue;
use super::encounter::{self, EncounterFile};
use super::include::{self, SWITCH};
use super::keys;
use super::outline::Outline;
use super::recruit::{Names, Recruiter};

/// What is added to a file.
#[derive(Clone, Debug, Default)]
pub struct Additions {
    /// Each phrase, and the side that it joins.
    pub phrases: Vec<(String, &'static str)>,
    /// More monsters for those phrases to name.
    pub bestiary: Option<Arc<Source>>,
    /// Turns on `monster_powers`, whatever the file says.
    pub usual_powers: bool,
}

/// The draft of the whole, with every monster filled out. It can be read many times, with changes.
#[derive(Clone, Debug)]
pub struct Scenario {
    source: Arc<Source>,
    root: Node,
}

impl Scenario {
    pub fn open(source: &Arc<Source>, additions: &Additions) -> Result<Checked<Self>, Faults> {
        let read = Gate::check(source, |gate| {
            let mut written = gate.toml()?;
            if additions.usual_powers {
                written = include::with_key(&written, SWITCH, Value::Flag(true));
            }
            let mut root = include::fill_out(gate, &written)?.into_owned();
            if !additions.phrases.is_empty() || additions.bestiary.is_some() {
                let mut bestiary = bestiary::of(gate, &written)?.into_owned();
                if let Some(list) = &additions.bestiary {
                    bestiary = gate.read_also(list, |gate| bestiary.with_file(gate))?;
                }
                root.extend(bestiary.powers_for(&root));
                let added = recruits(gate, &root, &bestiary, additions)?;
                root.extend((!added.is_empty()).then(|| Entry::at(&(0..0), "combatant", Value::List(added))));
            }
            Some(Self { source: source.clone(), root })
        });
        map_faults(read, |fault| if added_at(source, &fault).is_some() { fault.problem.into() } else { fault })
    }

    /// From a draft that names no other file, and has every monster filled out.
    pub(super) fn of(source: &Arc<Source>, root: Node) -> Self {
        Self { source: source.clone(), root }
    }

    pub fn outline(&self) -> Outline {
        Outline::of(&self.root)
    }

    pub fn read(&self) -> Result<Checked<EncounterFile>, Faults> {
        let read = Gate::check(&self.source, |gate| encounter::from_draft(gate, &self.root));
        map_faults(read, |fault| match added_at(&self.source, &fault) {
            Some(place) => {
                let table = keys::cast(&self.root).find(|table| table.span.start == place);
                Fault::from(fault.problem.for_form()).naming(table.and_then(|table| table.get("name")?.scalar()))
            }
            None => fault,
        })
    }

    /// Each combatant's table, to change.
    pub(super) fn tables(&mut self) -> impl Iterator<Item = &mut Node> {
        let entries = if let Value::Table(entries) = &mut self.root.value { &mut entries[..] } else { &mut [] };
        entries.iter_mut().filter(|entry| keys::is_cast(entry)).flat_map(|entry| entry.node.items_mut())
    }
}

/// Each phrase has a place of its own, past the end of the file, where no line can be quoted.
fn added_at(file: &Arc<Source>, fault: &Fault) -> Option<usize> {
    let (source, span) = fault.place.as_ref()?;
    (Arc::ptr_eq(source, file) && span.start > file.text.len()).then_some(span.start)
}

fn recruits(gate: &Gate, root: &Node, bestiary: &Bestiary, additions: &Additions) -> Option<Vec<Node>> {
    let catalogue = Catalogue::of(root, &gate.fields(root, "an encounter", keys::ENCOUNTER)?);
    let recruiter = Recruiter { catalogue: &catalogue, bestiary };
    let mut names = Names::of(keys::cast(root));
    let tables = additions.phrases.iter().zip(gate.source().text.len() + 1..).map(|((phrase, side), place)| {
        let span = place..place + 1;
        let keys = [("phrase", phrase.as_str()), ("side", side)];
        let keys = keys.map(|(key, text)| Entry::at(&span, key, Value::Text(text.to_owned())));
        let mut table =
            recruiter.spell(gate, &Node { value: Value::Table(keys.into()), span }, &mut Names::default())?;
        names.set_apart(&mut table);
        Some(table)
    });
    tables.collect::<Vec<_>>().into_iter().collect()
}
