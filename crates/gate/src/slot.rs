//! Typed tables, which can be edited and written again.
//!
//! [`table!`](crate::table) names each key once. From that come a struct of [`Slot`]s, its reader, its writer and its schema.

use std::fmt::Display;
use std::ops::Range;

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::key::Shape;
use crate::{Fields, Gate, Node, Problem, value};

/// Each row is a key with its other spellings, its type, its [`Shape`], and the method of [`SlotReader`] that reads it.
/// The name in brackets is what the readers may look things up in.
#[macro_export]
macro_rules! table {
    ($(#[$meta:meta])* pub struct $name:ident($context:ident: $context_type:ty) {
        $(#[doc = $about:literal] $key:ident $(| $other:ident)*: $type:ty = $shape:expr, $how:ident($($with:expr),*);)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub struct $name {
            pub $context: $context_type,
            pub place: $crate::Place,
            $(#[doc = $about] pub $key: $crate::Slot<$type>,)*
        }

        impl $name {
            pub const KEYS: &[$crate::key::Key] = &[$(
                $crate::key::key($crate::key::unraw(concat!(stringify!($key) $(, "|", stringify!($other))*)), $shape, $about.trim_ascii())
            ),*];

            pub fn blank($context: &$context_type) -> Self {
                Self { $context: $context.clone(), place: Default::default(), $($key: $crate::Slot::blank($crate::key::unraw(stringify!($key)))),* }
            }

            pub fn read(fields: &$crate::Fields<'_>, $context: &$context_type) -> Self {
                Self {
                    $($key: $crate::SlotReader { fields, key: $crate::key::unraw(stringify!($key)), shape: const { $shape } }.$how($($with),*),)*
                    place: fields.place.clone(),
                    $context: $context.clone(),
                }
            }

            /// `what` is what its faults call it.
            pub fn open(gate: &$crate::Gate, node: &$crate::Node, what: &str, $context: &$context_type) -> Option<Self> {
                Some(Self::read(&gate.fields(node, what, Self::KEYS)?, $context))
            }

            pub fn clear(&mut self, keys: &[&str]) {
                $(if keys.contains(&self.$key.key) { self.$key.clear() })*
            }

            /// Each key that is given, in its usual spelling.
            pub fn written(&self) -> $crate::Form {
                let keys = [$((self.$key.key, self.$key.written())),*];
                keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.written().serialize(serializer)
            }
        }
    };
}

/// One key's value, with where and how it was written.
#[derive(Clone, Debug)]
pub struct Slot<T> {
    pub key: &'static str,
    /// Where its value is, or where its table is if the key is not given.
    span: Range<usize>,
    given: Option<Box<Given<T>>>,
}

#[derive(Clone, Debug)]
struct Given<T> {
    /// `None` if it has a fault, which has been reported.
    value: Option<T>,
    spelling: Spelling<T>,
}

#[derive(Clone, Debug)]
enum Spelling<T> {
    /// As the user wrote it. The value alone could not tell `2-8` from `2d4`.
    Kept(Option<Json>),
    OfValue(fn(&T) -> Json),
}

impl<T> Slot<T> {
    pub fn blank(key: &'static str) -> Self {
        Self { key, span: 0..0, given: None }
    }

    /// True even if it has a fault, so that one slip is not reported twice.
    pub fn is_given(&self) -> bool {
        self.given.is_some()
    }

    pub fn get(&self) -> Option<&T> {
        self.given.as_ref()?.value.as_ref()
    }

    pub fn written(&self) -> Option<Json> {
        match &self.given.as_ref()?.spelling {
            Spelling::Kept(written) => written.clone(),
            Spelling::OfValue(write) => self.get().map(write),
        }
    }

    pub fn clear(&mut self) {
        self.given = None;
    }

    /// For a value whose own serialized form is not the file's.
    pub fn set_as(&mut self, value: T, written: impl Serialize) {
        self.put(Some(value), Spelling::Kept(Some(json!(written))));
    }

    /// Gives it a value that follows from other keys, and is not written.
    pub fn imply(&mut self, value: T) {
        self.put(Some(value), Spelling::Kept(None));
    }

    fn put(&mut self, value: Option<T>, spelling: Spelling<T>) {
        self.given = Some(Box::new(Given { value, spelling }));
    }

    /// Passes its value, if it has one, to `check`, and reports any problem at this key.
    pub fn check<'a, U>(&'a self, gate: &Gate, check: impl FnOnce(&'a T) -> Result<U, Problem>) -> Option<U> {
        check(self.get()?).map_err(|problem| self.fault(gate, problem.about(self.key))).ok()
    }

    pub fn fault(&self, gate: &Gate, problem: Problem) {
        gate.fault_of(self.key, &self.span, problem);
    }

    pub fn warn(&self, gate: &Gate, problem: Problem) {
        gate.warn_of(self.key, &self.span, problem);
    }
}

impl<T: Clone> Slot<T> {
    pub fn value(&self) -> Option<T> {
        self.get().cloned()
    }
}

impl<T: Clone + Default> Slot<T> {
    pub fn or_default(&self) -> T {
        self.value().unwrap_or_default()
    }
}

impl<T: Serialize> Slot<T> {
    /// `None` clears it.
    pub fn set(&mut self, value: impl Into<Option<T>>) {
        match value.into() {
            None => self.clear(),
            value => self.put(value, Spelling::OfValue(|value| json!(value))),
        }
    }

    /// Changes its value, if it has one.
    pub fn edit(&mut self, edit: impl FnOnce(&mut T)) {
        if let Some(Given { value: Some(value), spelling }) = self.given.as_deref_mut() {
            edit(value);
            *spelling = Spelling::OfValue(|value| json!(value));
        }
    }
}

impl<T: Serialize + Default + PartialEq> Slot<T> {
    /// A default value clears it, so that the key is not written.
    pub fn set_unless_default(&mut self, value: T) {
        self.set(Some(value).filter(|value| *value != T::default()));
    }
}

impl<T> Slot<Vec<T>> {
    pub fn items(&self) -> &[T] {
        self.get().map_or(&[], Vec::as_slice)
    }
}

/// Where a table was written, and what its faults call it.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub span: Range<usize>,
    pub what: String,
}

impl Place {
    /// The problem that the table is without something.
    pub fn lack(&self, thing: &str) -> Problem {
        Problem::new(format!("{} has no {thing}", self.what))
    }

    /// The problem that it is without a key. `example` is a value for that key.
    pub(crate) fn lack_of_key(&self, key: &str, example: &str) -> Problem {
        let problem = self.lack(&format!("`{key}`")).help(format!("add a line such as `{key} = {example}`"));
        problem.form_help(format!("fill it in, as with {}", example.trim_matches('"')))
    }

    /// The value of a key that must be there.
    pub fn need<'a, T>(&self, gate: &Gate, slot: &'a Slot<T>, example: &str) -> Option<&'a T> {
        if !slot.is_given() {
            slot.fault(gate, self.lack_of_key(slot.key, example));
        }
        slot.get()
    }
}

/// The ways to fill a slot from its key.
#[derive(Debug)]
pub struct SlotReader<'a> {
    pub fields: &'a Fields<'a>,
    pub key: &'static str,
    pub shape: Shape,
}

impl<'a> SlotReader<'a> {
    pub fn with<T>(self, read: impl FnOnce(&'a Fields<'a>, &'static str) -> Option<T>) -> Slot<T> {
        self.fill(read, || Spelling::Kept(self.fields.tidied(self.key, &self.shape)))
    }

    fn fill<T>(
        &self,
        read: impl FnOnce(&'a Fields<'a>, &'static str) -> Option<T>,
        spelling: impl FnOnce() -> Spelling<T>,
    ) -> Slot<T> {
        let Self { fields, key, .. } = *self;
        let given = fields.has(key).then(|| Box::new(Given { value: read(fields, key), spelling: spelling() }));
        Slot { key, span: fields.span_of(key).clone(), given }
    }

    pub fn one<T>(self, read: impl FnOnce(&'a Node) -> Result<T, Problem>) -> Slot<T> {
        self.with(|fields, key| fields.get(key, read))
    }

    pub fn each<T>(self, read: impl Fn(&'a Node) -> Result<T, Problem>) -> Slot<Vec<T>> {
        self.with(|fields, key| fields.node(key).map(|_| fields.each(key, read)))
    }

    pub fn flag(self) -> Slot<bool> {
        self.one(value::flag)
    }

    pub fn text(self) -> Slot<String> {
        self.one(|node| value::text(node).map(str::to_owned))
    }

    /// Within the bounds of its shape.
    pub fn whole<T: TryFrom<i64> + TryFrom<i128> + PartialOrd + Display>(self) -> Slot<T> {
        let bounds = if let Shape::Whole(least, most) = self.shape { Some((least, most)) } else { None };
        let range = bounds.and_then(|(least, most)| Some(T::try_from(least).ok()?..=T::try_from(most).ok()?));
        self.with(|fields, key| fields.get(key, value::whole(range?)))
    }

    /// For a key that is read elsewhere, and is only to be written again.
    pub fn kept(self) -> Slot<()> {
        self.with(|_, _| Some(()))
    }

    /// A typed table, which writes itself.
    pub fn table<T: Serialize>(self, read: impl FnOnce(&Gate, &Node) -> Option<T>) -> Slot<T> {
        self.fill(|fields, key| read(fields.gate, fields.node(key)?), || Spelling::OfValue(|it| json!(it)))
    }

    /// A list of typed tables. One more than `most` is read, so that the caller can tell that there are too many.
    pub fn tables<T: Serialize>(self, most: usize, read: impl Fn(&Gate, &Node) -> Option<T>) -> Slot<Vec<T>> {
        let gate = self.fields.gate;
        let nodes = self.fields.items(self.key).into_iter().take(most + 1).take_while(|_| !gate.has_too_many_faults());
        self.fill(
            |_, _| Some(nodes.filter_map(|node| read(gate, node)).collect()),
            || Spelling::OfValue(|it| json!(it)),
        )
    }
}
