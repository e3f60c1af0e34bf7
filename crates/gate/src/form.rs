//! Forms: drafts that come as data, and whose faults are placed by field and not by line.

use serde::Serialize;

use crate::{Checked, Fault, Faults, Gate, Node, Problem, Source, Value, json, map_faults};

impl Gate {
    /// Runs a reader on a form, which has the keys of a file. A `null` is a key not given.
    pub fn form<T>(form: &impl Serialize, read: impl FnOnce(&Self, &Node) -> Option<T>) -> Result<Checked<T>, Faults> {
        let root = json::node(&serde_json::to_value(form).map_err(|error| Problem::new(error.to_string()))?, &mut 0);
        map_faults(Self::check(&Source::new("the form", ""), |gate| read(gate, &root)), |fault| locate(&root, fault))
    }
}

/// Finds the field at a fault's place, by following the spans down from the root.
fn locate(root: &Node, Fault { problem, place, key, .. }: Fault) -> Fault {
    let (mut keys, mut entry) = (Vec::new(), None);
    let is_within = |node: &Node| place.as_ref().is_some_and(|(_, span)| node.span.contains(&span.start));
    let (mut node, mut in_table) = (root, false);
    loop {
        node = match &node.value {
            Value::Table(entries) => {
                in_table |= !keys.is_empty();
                let Some(found) = entries.iter().find(|it| is_within(&it.node)) else { break };
                keys.push(found.key.as_str());
                &found.node
            }
            Value::List(items) => {
                let Some(place) = items.iter().position(is_within) else { break };
                entry = entry.or(Some(place).filter(|_| keys.len() == 1));
                &items[place]
            }
            _ => break,
        };
    }
    let (table, below) =
        keys.split_at(usize::from(in_table || entry.is_some() && key.as_deref() != keys.first().copied()));
    let key = key.or(below.last().map(|&key| key.to_owned()));
    Fault::in_form(problem, table.first().map(|&table| table.to_owned()), entry.filter(|_| !table.is_empty()), key)
}
