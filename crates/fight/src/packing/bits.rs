//! The means of packing: fields end to end in words, and numbers for what has no fixed size.

use std::hash::Hash;

use foldhash::HashMap;

/// Gives each different value a number.
#[derive(Clone, Debug)]
pub struct Numbering<T> {
    pub all: Vec<T>,
    numbers: HashMap<T, u64>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { all: Vec::new(), numbers: HashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub fn number(&mut self, value: &T) -> u64 {
        self.numbers.get(value).copied().unwrap_or_else(|| {
            self.numbers.insert(value.clone(), self.all.len() as u64);
            self.all.push(value.clone());
            self.all.len() as u64 - 1
        })
    }
}

/// Puts fields end to end, and starts a new word for one that would not fit. Unless `WIDE`, all fit in one.
pub struct Writer<'a, const WIDE: bool> {
    pub words: &'a mut Vec<u64>,
    pub word: u64,
    pub used: u32,
}

impl<const WIDE: bool> Writer<'_, WIDE> {
    #[inline(always)]
    pub fn put(&mut self, value: u64, bits: u32) {
        debug_assert!(value >> bits == 0, "{value} does not fit in {bits} bits");
        if WIDE && self.used + bits > u64::BITS {
            self.words.push(std::mem::take(&mut self.word));
            self.used = 0;
        }
        self.word |= value << self.used;
        self.used += bits;
    }

    #[inline(always)]
    pub fn finish(self) {
        self.words.push(self.word);
    }
}

pub struct Reader<'a, const WIDE: bool> {
    pub words: &'a [u64],
    pub used: u32,
}

impl<const WIDE: bool> Reader<'_, WIDE> {
    #[inline(always)]
    pub fn take(&mut self, bits: u32) -> u64 {
        if WIDE && self.used + bits > u64::BITS {
            (self.words, self.used) = (&self.words[1..], 0);
        }
        let value = self.words[0].checked_shr(self.used).unwrap_or(0) & ((1 << bits) - 1);
        self.used += bits;
        value
    }
}
