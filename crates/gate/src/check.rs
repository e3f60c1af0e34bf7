//! Reading a draft's tables, and collecting their faults.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use crate::key::{Key, Shape};
use crate::words::{nearest, quote, suggest};
use crate::{Checked, Entry, Fault, Faults, Node, Place, Problem, Source, Value, limits, tidy, value};

/// Collects the faults of one source. Readers go on after a fault, so that all are found.
#[derive(Debug)]
pub struct Gate {
    source: Arc<Source>,
    faults: RefCell<Vec<Fault>>,
    warnings: RefCell<Vec<Fault>>,
    is_lenient: bool,
}

impl Gate {
    fn new(source: Arc<Source>, is_lenient: bool) -> Self {
        Self { source, faults: RefCell::default(), warnings: RefCell::default(), is_lenient }
    }

    /// A gate that ignores faults, for what was stored: that must open even if a later rule would refuse it.
    pub fn lenient() -> Self {
        Self::new(Source::new("", ""), true)
    }

    /// Runs a reader, which returns `None` only after it has reported a fault.
    pub fn check<T>(source: &Arc<Source>, read: impl FnOnce(&Self) -> Option<T>) -> Result<Checked<T>, Faults> {
        let gate = Self::new(source.clone(), false);
        let value = read(&gate);
        let mut faults = gate.faults.into_inner();
        if let Some(value) = value.filter(|_| faults.is_empty()) {
            return Ok(Checked { value, warnings: gate.warnings.into_inner() });
        }
        faults.sort_by_key(|fault| fault.place.as_ref().map(|(from, span)| (!Arc::ptr_eq(from, source), span.start)));
        if faults.len() > limits::FAULTS {
            faults.truncate(limits::FAULTS);
            faults.push(Problem::new(format!("there are more faults than these {}", limits::FAULTS)).into());
        }
        Err(Faults(faults))
    }

    /// Reads a file that is built into the program, and that a test shows to be clean.
    pub fn built_in<T: Default>(name: &str, text: &str, read: impl FnOnce(&Self) -> Option<T>) -> T {
        Self::check(&Source::new(name, text), read).map(|checked| checked.value).unwrap_or_default()
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// Whether there are too many faults to be worth finding more.
    pub fn has_too_many_faults(&self) -> bool {
        self.faults.borrow().len() > limits::FAULTS
    }

    pub fn fault_count(&self) -> usize {
        self.faults.borrow().len()
    }

    pub fn fault(&self, span: &Range<usize>, problem: Problem) {
        self.record(&self.faults, span, None, problem);
    }

    /// A fault of a key that is not read through [`Fields`].
    pub fn fault_of(&self, key: &str, span: &Range<usize>, problem: Problem) {
        self.record(&self.faults, span, Some(key), problem);
    }

    pub fn warn(&self, span: &Range<usize>, problem: Problem) {
        self.record(&self.warnings, span, None, problem);
    }

    pub(crate) fn warn_of(&self, key: &str, span: &Range<usize>, problem: Problem) {
        self.record(&self.warnings, span, Some(key), problem);
    }

    fn record(&self, list: &RefCell<Vec<Fault>>, span: &Range<usize>, key: Option<&str>, problem: Problem) {
        let mut list = list.borrow_mut();
        let place = |fault: &Fault| fault.place.as_ref().map(|(_, span)| span.clone());
        let repeats = list.iter().any(|fault| place(fault).as_ref() == Some(span) && fault.problem == problem);
        if list.len() <= limits::FAULTS && !repeats && !self.is_lenient {
            list.push(Fault { key: key.map(str::to_owned), ..Fault::at(problem, &self.source, span.clone()) });
        }
    }

    /// The value, or `None` with its problem reported at this node.
    pub fn pass<T>(&self, node: &Node, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.fault(&node.span, problem)).ok()
    }

    /// Reads the file that a node names, which is found from this source's folder.
    pub fn include<T>(&self, node: &Node, read: impl FnOnce(&Self) -> Option<T>) -> Option<T> {
        let path = self.pass(node, value::text(node))?;
        let Some(folder) = &self.source.folder else {
            let problem = Problem::new(format!("{} names another file, which cannot be opened from here", quote(path)));
            return self.pass(node, Err(problem.help("copy what it holds into this file")));
        };
        let source = self.pass(node, Source::open_named(&folder.join(path)))?;
        self.read_also(&source.with_importer(self.source.importer), read)
    }

    /// Reads another source, whose faults count as this one's.
    pub fn read_also<T>(&self, source: &Arc<Source>, read: impl FnOnce(&Self) -> Option<T>) -> Option<T> {
        match Self::check(source, read) {
            Ok(Checked { value, warnings }) => {
                self.warnings.borrow_mut().extend(warnings);
                Some(value)
            }
            Err(Faults(faults)) => {
                self.faults.borrow_mut().extend(faults);
                None
            }
        }
    }

    /// Opens a table that may have these keys.
    pub fn fields<'a>(&'a self, node: &'a Node, what: &str, keys: &[Key]) -> Option<Fields<'a>> {
        let Value::Table(entries) = &node.value else {
            return self.pass(node, Err(Problem::new(format!("{what} must be a table of keys and values"))));
        };
        let names = keys.iter().map(Key::name);
        let place = Place { span: node.span.clone(), what: what.to_owned() };
        let mut fields = Fields { gate: self, place, given: Vec::new(), misspelt: Vec::new() };
        for entry in entries.iter().take_while(|_| !self.has_too_many_faults()) {
            match keys.iter().find(|key| key.is_spelt(&entry.key)).map(Key::name) {
                Some(name) if fields.node(name).is_some() && !is_list_of_tables(&entry.node) => {
                    self.fault(&entry.key_span, Problem::new(format!("`{name}` is given twice")).help("remove one"));
                }
                Some(name) => fields.given.push((name, entry)),
                None => {
                    let problem = Problem::new(format!("{} is not a key of {what}", quote(&entry.key)));
                    self.fault(&entry.key_span, problem.help(suggest(&entry.key, names.clone())));
                    fields.misspelt.extend(nearest(&entry.key, names.clone()));
                }
            }
        }
        Some(fields)
    }
}

/// `[[Combatant]]` and `[[combatant]]` are two lists to TOML, and one to a reader.
fn is_list_of_tables(node: &Node) -> bool {
    matches!(&node.value, Value::List(items) if items.iter().all(|item| matches!(item.value, Value::Table(_))))
}

/// A table whose keys are known to be good.
#[derive(Debug)]
pub struct Fields<'a> {
    pub gate: &'a Gate,
    pub place: Place,
    given: Vec<(&'static str, &'a Entry)>,
    misspelt: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub fn node(&self, key: &str) -> Option<&'a Node> {
        self.given.iter().find(|(name, _)| *name == key).map(|(_, entry)| &entry.node)
    }

    /// A copy of a key's entry, in the key's usual spelling.
    pub fn entry(&self, key: &str) -> Option<Entry> {
        self.node(key).map(|node| Entry { key: key.to_owned(), key_span: node.span.clone(), node: node.clone() })
    }

    /// Whether it was given, if only misspelt, so that one slip is not reported twice.
    pub fn has(&self, key: &str) -> bool {
        self.node(key).is_some() || self.misspelt.contains(&key)
    }

    pub fn has_misspelt(&self) -> bool {
        !self.misspelt.is_empty()
    }

    /// With more entries, for keys that it lacks.
    pub fn with(mut self, entries: &'a [Entry], keys: &[Key]) -> Self {
        let named = |entry: &'a Entry| Some((keys.iter().find(|key| key.is_spelt(&entry.key))?.name(), entry));
        self.given.extend(entries.iter().filter_map(named));
        self
    }

    /// The tables under a key, of which there may be only so many.
    pub fn rows(&self, key: &str, most: usize) -> impl Iterator<Item = &'a Node> + use<'a> {
        let (rows, gate) = (self.items(key), self.gate);
        if let Some(extra) = rows.get(most) {
            gate.fault(&extra.span, Problem::new(format!("`{key}` has at most {most} rows")));
        }
        rows.into_iter().take(most).take_while(|_| !gate.has_too_many_faults())
    }

    /// The items under a key, in the order written.
    pub fn items(&self, key: &str) -> Vec<&'a Node> {
        let entries = self.given.iter().filter(|(name, _)| *name == key);
        let mut items: Vec<_> = entries.flat_map(|(_, entry)| entry.node.items()).collect();
        items.sort_by_key(|item| item.span.start);
        items
    }

    pub fn get<T>(&self, key: &str, read: impl FnOnce(&'a Node) -> Result<T, Problem>) -> Option<T> {
        let node = self.node(key)?;
        self.pass(key, node, read(node))
    }

    /// Those of a list's items that are good.
    pub fn each<T>(&self, key: &str, read: impl Fn(&'a Node) -> Result<T, Problem>) -> Vec<T> {
        let items = self.items(key).into_iter().take_while(|_| !self.gate.has_too_many_faults());
        items.filter_map(|item| self.pass(key, item, read(item))).collect()
    }

    fn pass<T>(&self, key: &str, node: &Node, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.gate.fault_of(key, &node.span, problem.about(key))).ok()
    }

    /// Like [`Fields::get`], for a key that must be there. `example` is a value for it.
    pub fn need<T>(&self, key: &str, example: &str, read: impl FnOnce(&'a Node) -> Result<T, Problem>) -> Option<T> {
        if !self.has(key) {
            self.fault(key, self.place.lack_of_key(key, example));
        }
        self.get(key, read)
    }

    pub(crate) fn tidied(&self, key: &str, shape: &Shape) -> Option<serde_json::Value> {
        tidy::merged(self.given.iter().filter(|(name, _)| *name == key).map(|(_, entry)| &entry.node), shape)
    }

    /// Reports that the table lacks something which more than one key could give. `help` is for a file.
    pub fn lacks(&self, thing: &str, help: &str) {
        self.gate.fault(&self.place.span, self.place.lack(thing).help(help).form_help("add it"));
    }

    /// Reports a problem at a key's value, or at the table if the key is absent.
    pub fn fault(&self, key: &str, problem: Problem) {
        self.gate.fault_of(key, self.span_of(key), problem);
    }

    pub fn warn(&self, key: &str, problem: Problem) {
        self.gate.warn_of(key, self.span_of(key), problem);
    }

    pub(crate) fn span_of(&self, key: &str) -> &Range<usize> {
        self.node(key).map_or(&self.place.span, |node| &node.span)
    }
}
