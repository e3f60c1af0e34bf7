//! An encounter as the command line gives it: a file, with phrases added to its sides.

use std::sync::Arc;

use affray_fight::Encounter;
use affray_gate::{Checked, Entry, Fault, Faults, Gate, Node, Source, Value, map_faults};

use super::bestiary::{self, Bestiary};
use super::catalogue::Catalogue;
use super::encounter::{self, Described};
use super::ground::Asked;
use super::include::{self, SWITCH};
use super::recruit::{Recruiter, Taken};
use super::{Sheet, keys};

/// What is added to a file.
#[derive(Clone, Debug, Default)]
pub struct Additions {
    /// Each phrase, and the side that it joins.
    pub phrases: Vec<(String, &'static str)>,
    /// More monsters for those phrases to name.
    pub bestiary: Option<Arc<Source>>,
    /// Turns on `monster_powers`, whatever the file says.
    pub usual_powers: bool,
    pub ground: Asked,
}

/// A description, with the source that its faults are shown in.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(super) source: Arc<Source>,
    pub described: Described,
}

impl Scenario {
    pub fn open(source: &Arc<Source>, additions: &Additions) -> Result<Checked<Self>, Faults> {
        let read = Gate::check(source, |gate| {
            let mut written = additions.ground.over_file(gate, &gate.toml()?);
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
            Some(root)
        });
        let unplaced = |fault: Fault| if added_at(source, &fault).is_some() { fault.problem.into() } else { fault };
        let Checked { value: root, mut warnings } = map_faults(read, unplaced)?;
        let name_at = |place| keys::cast(&root).find(|table| table.span.start == place)?.get("name")?.scalar();
        let read = read_naming(source, name_at, |gate| encounter::from_draft(gate, &root, 2))?;
        warnings.extend(read.warnings);
        Ok(Checked { value: Self { source: source.clone(), described: read.value }, warnings })
    }

    /// The encounter once its ground and its sheets have been changed.
    pub(super) fn with(
        &self,
        ground: &Asked,
        change: impl Fn(&Gate, &Sheet) -> Option<Sheet>,
    ) -> Result<Encounter, Faults> {
        let sheets = self.described.description.sheets();
        let name_at = |place| sheets.iter().find(|it| it.place.span.start == place)?.name.get().map(String::as_str);
        let read = read_naming(&self.source, name_at, |gate| {
            let mut description = self.described.description.clone();
            description.move_to(ground);
            description.combatant.set(sheets.iter().map(|sheet| change(gate, sheet)).collect::<Option<Vec<_>>>()?);
            description.compile(gate, 2)
        });
        Ok(read?.value)
    }
}

/// A fault in a phrase that was added has no line, so it says whose it is.
fn read_naming<'a, T>(
    source: &Arc<Source>,
    name_at: impl Fn(usize) -> Option<&'a str>,
    read: impl FnOnce(&Gate) -> Option<T>,
) -> Result<Checked<T>, Faults> {
    map_faults(Gate::check(source, read), |fault| match added_at(source, &fault) {
        Some(place) => Fault::from(fault.problem.for_form()).naming(name_at(place)),
        None => fault,
    })
}

/// The place of the added phrase that a fault is in, if any. Phrases are numbered from past the end of the file.
fn added_at(file: &Arc<Source>, fault: &Fault) -> Option<usize> {
    let (source, span) = fault.place.as_ref()?;
    (Arc::ptr_eq(source, file) && span.start > file.text.len()).then_some(span.start)
}

fn recruits(gate: &Gate, root: &Node, bestiary: &Bestiary, additions: &Additions) -> Option<Vec<Node>> {
    let recruiter = Recruiter { catalogue: &Catalogue::of_draft(gate, root)?, bestiary };
    let mut names = Taken::default().and(keys::cast(root));
    let tables = additions.phrases.iter().zip(gate.source().text.len() + 1..).map(|((phrase, side), place)| {
        recruiter.enlist(gate, &Node { value: Value::Text(phrase.clone()), span: place..place + 1 }, side, &mut names)
    });
    tables.collect::<Vec<_>>().into_iter().collect()
}
