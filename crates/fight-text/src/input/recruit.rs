//! Combatants given as phrases, made into tables that can join an encounter.

use std::collections::HashSet;

use affray_fight::Deed;
use affray_gate::words::{fold_name, folds_to};
use affray_gate::{Entry, Fault, Gate, Node, Source, Value};

use super::bestiary::Bestiary;
use super::catalogue::Catalogue;
use super::overlay::{self, find, key_of};
use super::{armoury, include, phrase, value};

/// The names in use, and so those that are free.
#[derive(Clone, Debug, Default)]
pub(super) struct Taken(HashSet<String>);

impl Taken {
    pub fn of_names<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self(names.map(fold_name).collect())
    }

    pub fn and<'a>(mut self, tables: impl IntoIterator<Item = &'a Node>) -> Self {
        self.0.extend(tables.into_iter().filter_map(|table| table.text_of("name")).map(fold_name));
        self
    }

    /// Takes `Orc`, or failing that `Orc B`, `Orc C` and so on.
    fn claim(&mut self, name: &str) -> String {
        let lettered = ('B'..='Z').map(|letter| format!("{name} {letter}"));
        let free = std::iter::once(name.to_owned()).chain(lettered).find(|name| self.0.insert(fold_name(name)));
        free.unwrap_or_else(|| name.to_owned())
    }

    /// Renames a table whose name is taken.
    pub fn set_apart(&mut self, table: &mut Node) {
        let Value::Table(entries) = &mut table.value else { return };
        for entry in entries.iter_mut().filter(|entry| key_of(entry) == Some("name")) {
            entry.node.value = Value::Text(self.claim(entry.node.scalar().unwrap_or("")));
        }
    }
}

/// What a phrase may name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Recruiter<'a> {
    pub catalogue: &'a Catalogue,
    pub bestiary: &'a Bestiary,
}

impl Recruiter<'_> {
    /// The table for a phrase that joins a side, under a name that is not yet taken.
    pub fn enlist(self, gate: &Gate, entry: &Node, side: &str, taken: &mut Taken) -> Option<Node> {
        let wrapped = entry.scalar().map(|text| Node::table(&entry.span, [Entry::text(&entry.span, "phrase", text)]));
        let mut table =
            self.spell(gate, &include::sided(wrapped.as_ref().unwrap_or(entry), side), &mut Taken::default())?;
        taken.set_apart(&mut table);
        Some(table)
    }

    /// The table for a phrase, or for a table with a `phrase` among its keys. Any other table is returned as it is.
    /// The keys beside a phrase outrank it, except `side`, which forms and flags send even when nobody chose it.
    /// A phrase with no name is called `Fighter` or `Monster`, with a letter if `unnamed` has that already.
    pub fn spell(self, gate: &Gate, entry: &Node, unnamed: &mut Taken) -> Option<Node> {
        let phrase = entry.get("phrase").unwrap_or(entry);
        let Value::Text(text) = &phrase.value else { return Some(entry.clone()) };
        let read = |gate: &Gate| phrase::draft(gate, self.catalogue, self.bestiary);
        let report = |it: Fault| gate.fault_of("phrase", &phrase.span, it.problem);
        let draft = Gate::check(&Source::new("the phrase", text), read).map_err(|it| it.0.into_iter().for_each(report));
        let draft = draft.ok()?.value.moved_to(&phrase.span);
        let names_a_side = draft.get("side").is_some();
        let is_beside = |it: &&Entry| !(folds_to(&it.key, "phrase") || names_a_side && key_of(it) == Some("side"));
        let keys = overlay::lay(draft.entries().to_vec(), entry.entries().iter().filter(is_beside).cloned().collect());
        let table = self.bestiary.fill_out(gate, &Node::table(&entry.span, keys), self.catalogue.usual_powers)?;

        let usual = self.usual_keys(table.entries(), unnamed);
        let usual = usual.into_iter().map(|(key, text)| Entry::text(&phrase.span, key, text));
        Some(Node::table(&table.span, overlay::lay(usual, table.entries().to_vec())))
    }

    /// What a file must say, and a phrase may leave unsaid.
    fn usual_keys(self, keys: &[Entry], unnamed: &mut Taken) -> Vec<(&'static str, String)> {
        let text = |key| find(keys, key).and_then(Node::scalar);
        let class = text("class").and_then(|class| value::choice(class, "a class", value::callings()).ok()?);
        let (kind, side) = class.map_or(("monster", "monsters"), |calling| (calling.name(), "party"));
        let mut usual = vec![("side", side.to_owned())];
        if text("name").is_none() {
            usual.push(("name", unnamed.claim(&(kind[..1].to_uppercase() + &kind[1..]))));
        }
        // One whose only weapon is a missile is plainly meant to shoot it.
        let mut arms = ["weapon", "missile"]
            .into_iter()
            .filter_map(|key| Some((key, armoury::weapon(&self.catalogue.armoury, text(key)?).ok()?.0)));
        let is_archer = arms.next().is_some_and(|(key, weapon)| key == "missile" || weapon.melee.is_none());
        if is_archer && find(keys, "damage").is_none() {
            usual.push(("tactic", Deed::Shoot.name().to_owned()));
        }
        usual
    }
}
