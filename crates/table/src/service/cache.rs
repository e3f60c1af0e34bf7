//! Remembering what has been worked out.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::Result;

/// A small cache that forgets what was used longest ago.
#[derive(Debug)]
pub struct Recent<K, V> {
    room: usize,
    latest_first: Mutex<VecDeque<(K, Arc<V>)>>,
}

impl<K: PartialEq, V: Default> Recent<K, V> {
    pub fn new(room: usize) -> Self {
        Self { room, latest_first: Mutex::default() }
    }

    /// The key's cell, empty if it is new. The caller fills it, so that no lock is held meanwhile.
    pub fn cell(&self, key: K) -> Arc<V> {
        let mut entries = self.latest_first.lock();
        let known = entries.iter().position(|entry| entry.0 == key).and_then(|place| entries.remove(place));
        let cell = known.map(|entry| entry.1).unwrap_or_default();
        entries.push_front((key, Arc::clone(&cell)));
        entries.truncate(self.room);
        cell
    }
}

/// Two threads may both work the value out, but neither waits for the other.
pub fn memo<T>(cell: &OnceLock<T>, work: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => work().map(|value| cell.get_or_init(|| value)),
    }
}
