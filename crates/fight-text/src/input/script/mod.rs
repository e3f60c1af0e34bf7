//! Declarations and game master's entries: an encounter's `[[round]]` tables, or one at a live table.

mod declare;
mod gm;
mod reader;
pub(super) mod state;

use std::collections::BTreeMap;

use affray_fight::{Declaration, Encounter, Id, Intervention, Script};
use affray_gate::key::Key;
use affray_gate::{Checked, Faults, Fields, Gate, Problem};
use serde::Serialize;

use super::cast::Cast;
use super::powers::Library;
use super::{keys, value};

pub(super) use reader::Reader;

pub(super) fn read(encounter: &Fields<'_>, reader: &mut Reader<'_>, max_rounds: u32) -> BTreeMap<u32, Script> {
    let gate = encounter.gate;
    let mut rounds = BTreeMap::new();
    let mut number = 0;
    for node in encounter.items("round").into_iter().take_while(|_| !gate.has_too_many_faults()) {
        let Some(fields) = gate.fields(node, "a round", keys::ROUND) else { continue };
        number = fields.get("number", value::whole(1..=max_rounds)).unwrap_or(number + 1);
        if let Some(earlier) = rounds.insert(number, fields) {
            earlier.fault("number", Problem::new(format!("round {number} is scripted twice")).help("merge the two"));
        }
    }
    rounds.into_iter().map(|(number, fields)| (number, round(&fields, reader))).collect()
}

fn round(round: &Fields<'_>, reader: &mut Reader<'_>) -> Script {
    let gate = round.gate;
    let mut script = Script::default();
    let mut declarations = BTreeMap::new();
    for node in round.items("declare").into_iter().take_while(|_| !gate.has_too_many_faults()) {
        let Some(fields) = gate.fields(node, "a declaration", keys::DECLARATION) else { continue };
        for declaration in declare::read(&fields, reader).unwrap_or_default() {
            if let Some(Declaration { who, .. }) = declarations.insert(declaration.who, declaration) {
                fields.fault("who", Problem::new(format!("{} declares twice in this round", reader.cast.name(who))));
            }
        }
    }
    script.declarations = declarations.into_values().collect();
    for node in round.items("gm").into_iter().take_while(|_| !gate.has_too_many_faults()) {
        let Some(fields) = gate.fields(node, "a game master's entry", keys::GM_ENTRY) else { continue };
        if is_after(&fields) { &mut script.after } else { &mut script.before }.extend(gm::read(&fields, reader));
    }
    script
}

fn is_after(entry: &Fields<'_>) -> bool {
    entry.get("when", value::one_of("a time", value::TIMES)).unwrap_or(false)
}

/// Everyone that a `who` names: a combatant, a group, a side, or a list of them.
pub fn who(encounter: &Encounter, who: &impl Serialize) -> Result<Vec<Id>, Faults> {
    let (entry, powers) = (BTreeMap::from([("who", who)]), Library::built_in());
    let keys = ("a declaration", keys::DECLARATION);
    Ok(one_entry(encounter, powers, &entry, keys, |fields, reader| reader.who(fields))?.value)
}

/// One `declare` entry, for a fight under way. A manoeuvre, or a power made up for it, joins the
/// encounter's common powers.
pub fn declarations(
    encounter: &mut Encounter,
    powers: &Library,
    entry: &impl Serialize,
) -> Result<Checked<Vec<Declaration>>, Faults> {
    let Checked { value: (value, common), warnings } =
        one_entry(encounter, powers, entry, ("a declaration", keys::DECLARATION), |fields, reader| {
            Some((declare::read(fields, reader)?, std::mem::take(&mut reader.common)))
        })?;
    encounter.common_powers = common;
    Ok(Checked { value, warnings })
}

/// One `gm` entry, for a fight under way. It may clear any of the labels `in_force`.
pub fn intervention<'a>(
    encounter: &Encounter,
    powers: &Library,
    in_force: impl IntoIterator<Item = &'a str>,
    entry: &impl Serialize,
) -> Result<Checked<Intervention>, Faults> {
    one_entry(encounter, powers, entry, ("this ruling", keys::GM_ENTRY), |fields, reader| {
        reader.labels.extend(in_force.into_iter().map(str::to_lowercase));
        is_after(fields);
        gm::read(fields, reader)
    })
}

fn one_entry<T>(
    encounter: &Encounter,
    powers: &Library,
    entry: &impl Serialize,
    (what, keys): (&str, &[Key]),
    read: impl FnOnce(&Fields<'_>, &mut Reader<'_>) -> Option<T>,
) -> Result<Checked<T>, Faults> {
    let cast = Cast::of(encounter);
    let mut reader = Reader::new(&cast, encounter.combatants.iter().map(Some).collect(), powers);
    reader.common.clone_from(&encounter.common_powers);
    Gate::form(entry, |gate, node| read(&gate.fields(node, what, keys)?, &mut reader))
}
