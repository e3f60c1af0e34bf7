//! The keys of every table that people write. The gate admits these and no others, and the
//! schemas are made from them.

use crate::words::folds_alike;
use crate::{Node, Problem};

#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// `"armor|armour"` is a key and another spelling.
    pub spellings: &'static str,
    pub shape: Shape,
    /// One line, for an editor to show.
    pub about: &'static str,
}

impl Key {
    /// The usual spelling.
    pub fn name(&self) -> &'static str {
        self.spellings.split('|').next().unwrap_or(self.spellings)
    }

    pub fn is_spelt(&self, typed: &str) -> bool {
        self.spellings.split('|').any(|spelling| folds_alike(spelling, typed))
    }
}

/// How a value is usually written. Readers forgive more, and check what a shape cannot say.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Text,
    Flag,
    /// A whole number, from the first to the second.
    Whole(i64, i64),
    /// A whole number of this shape, which people also write in a way that only this reader knows.
    Notation(&'static Shape, fn(&Node) -> Result<i32, Problem>),
    /// A whole number that is not negative.
    Natural,
    /// A number, or a notation such as `"1d6"`, `"4+1"` or `"+10%"`.
    Figure,
    /// Just this word.
    Word(&'static str),
    Choice(fn() -> Vec<&'static str>),
    /// A list, or one item alone.
    Many(&'static Shape),
    Either(&'static [Shape]),
    /// Its keys, and those that it needs. `"ac|armor"` needs one or the other.
    Table(&'static [Key], &'static [&'static str]),
    /// A table whose keys are the user's own names.
    Named(&'static Shape),
}

pub const fn key(spellings: &'static str, shape: Shape, about: &'static str) -> Key {
    Key { spellings, shape, about }
}

/// A key that is one of Rust's own words, such as `move`, has `r#` before it in a table's row.
pub const fn unraw(name: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = name.as_bytes() { name.split_at(2).1 } else { name }
}

pub fn names<T>(options: impl IntoIterator<Item = (&'static str, T)>) -> Vec<&'static str> {
    options.into_iter().map(|(name, _)| name).collect()
}
