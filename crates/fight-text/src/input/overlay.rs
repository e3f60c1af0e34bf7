//! One combatant's keys laid over another's: an entry over its monster, or a form over its phrase.

use affray_gate::key::Key;
use affray_gate::{Entry, Node, Value};

use super::keys;

/// Keys that would outrank or contradict another, and so go when it is given.
const DISPLACED: [(&str, &[&str]); 7] = [
    ("armor", &["ac"]),
    ("weapon", &["damage", "armed"]),
    ("hd", &["class", "level"]),
    ("class", &["hd"]),
    ("thac0", &["attack_bonus"]),
    ("attack_bonus", &["thac0"]),
    ("save_as", &["save"]),
];

/// The usual spelling of an entry's key.
pub(super) fn key_of(entry: &Entry) -> Option<&'static str> {
    keys::COMBATANT.iter().find(|key| key.is_spelt(&entry.key)).map(Key::name)
}

/// A key's value, however the key is spelt.
pub(super) fn find<'a>(entries: &'a [Entry], key: &str) -> Option<&'a Node> {
    let key = keys::COMBATANT.iter().find(|known| known.name() == key)?;
    entries.iter().find(|entry| key.is_spelt(&entry.key)).map(|entry| &entry.node)
}

/// All of `over`, and what it leaves standing of `under`.
pub(super) fn lay(under: impl IntoIterator<Item = Entry>, over: Vec<Entry>) -> Vec<Entry> {
    let given: Vec<_> = over.iter().filter_map(key_of).collect();
    let is_displaced = |key: &str| {
        given.contains(&key) || DISPLACED.iter().any(|(by, gone)| given.contains(by) && gone.contains(&key))
    };
    under.into_iter().filter(|entry| !key_of(entry).is_some_and(is_displaced)).chain(over).collect()
}

/// A skeleton that is made a `boss` is still undead: these lists add to a monster's own, unless they are empty.
pub(super) fn on_top_of(monster: &[Entry], entry: &Entry) -> Entry {
    let adds = key_of(entry).filter(|key| ["tags", "immune", "resists", "hurt_by"].contains(key));
    let Some(inherited) = adds.and_then(|key| find(monster, key)).filter(|_| !entry.node.items().is_empty()) else {
        return entry.clone();
    };
    let is_new = |word: &&Node| entry.node.items().iter().all(|own| own.scalar() != word.scalar());
    let inherited = inherited.items().iter().filter(is_new).map(|word| word.moved_to(&entry.node.span));
    let words = Value::List(inherited.chain(entry.node.items().iter().cloned()).collect());
    Entry { node: Node { value: words, span: entry.node.span.clone() }, ..entry.clone() }
}
