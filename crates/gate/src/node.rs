//! A draft: whatever was written, before anything is checked.

use std::ops::Range;

use crate::words::folds_alike;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    /// As written, because `+10` says more than `10` does.
    Number(String),
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<Entry>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub value: Value,
    /// Where it is in its source.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub key: String,
    pub key_span: Range<usize>,
    pub node: Node,
}

impl Entry {
    /// An entry that the program adds. Its faults are shown at `span`.
    pub fn at(span: &Range<usize>, key: &str, value: Value) -> Self {
        Self { key: key.to_owned(), key_span: span.clone(), node: Node { value, span: span.clone() } }
    }

    pub fn text(span: &Range<usize>, key: &str, text: impl Into<String>) -> Self {
        Self::at(span, key, Value::Text(text.into()))
    }

    /// A copy whose faults are shown somewhere else.
    pub fn moved_to(&self, span: &Range<usize>) -> Self {
        Self::at(span, &self.key, self.node.moved_to(span).value)
    }
}

impl Node {
    pub fn table(span: &Range<usize>, entries: impl IntoIterator<Item = Entry>) -> Self {
        Self { value: Value::Table(entries.into_iter().collect()), span: span.clone() }
    }

    /// The text of a table's value for a key.
    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.scalar()
    }

    /// A copy whose faults are shown somewhere else.
    pub fn moved_to(&self, span: &Range<usize>) -> Self {
        let value = match &self.value {
            Value::List(items) => Value::List(items.iter().map(|item| item.moved_to(span)).collect()),
            Value::Table(entries) => Value::Table(entries.iter().map(|entry| entry.moved_to(span)).collect()),
            other => other.clone(),
        };
        Self { value, span: span.clone() }
    }

    /// A table's entries. Anything else has none.
    pub fn entries(&self) -> &[Entry] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    /// The text of a string or a number.
    pub fn scalar(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) | Value::Number(text) => Some(text.trim()),
            _ => None,
        }
    }

    /// A list's items. Anything else is a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Adds entries to a table.
    pub fn extend(&mut self, more: impl IntoIterator<Item = Entry>) {
        if let Value::Table(entries) = &mut self.value {
            entries.extend(more);
        }
    }

    /// A table's value for a key, in any letter case.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| folds_alike(&entry.key, key)).map(|entry| &entry.node)
    }
}
