//! Sharing the server between links, so that whatever is done with one leaves room for the rest.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

/// A link does one thing of each kind at a time, so a flood of requests takes one thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Use {
    Read,
    History,
    Change,
    Stream,
    Job,
}

pub type Turn = OwnedMutexGuard<()>;

/// A line to wait in for each key, for as long as somebody is in it.
#[derive(Debug)]
pub struct Turns<K>(Mutex<HashMap<K, Weak<tokio::sync::Mutex<()>>>>);

impl<K> Default for Turns<K> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash> Turns<K> {
    pub async fn take(&self, key: K) -> Turn {
        let line = {
            let mut lines = self.0.lock();
            lines.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
                let line = Arc::default();
                lines.retain(|_, line| line.strong_count() > 0);
                lines.insert(key, Arc::downgrade(&line));
                line
            })
        };
        line.lock_owned().await
    }
}

/// A number of places. A link is given another only while it holds fewer than are free, so it never has more than half.
#[derive(Debug)]
pub struct Places(Arc<Mutex<Occupancy>>);

#[derive(Debug)]
struct Occupancy {
    free: usize,
    held: HashMap<String, usize>,
}

/// Is given back when dropped.
#[derive(Debug)]
pub struct Place {
    token: String,
    occupancy: Arc<Mutex<Occupancy>>,
}

impl Places {
    pub fn new(free: usize) -> Self {
        Self(Arc::new(Mutex::new(Occupancy { free, held: HashMap::new() })))
    }

    pub fn take(&self, token: &str) -> Option<Place> {
        let mut occupancy = self.0.lock();
        let held = Some(occupancy.held.get(token).copied().unwrap_or(0)).filter(|&held| held < occupancy.free)?;
        occupancy.held.insert(token.to_owned(), held + 1);
        occupancy.free -= 1;
        Some(Place { token: token.to_owned(), occupancy: Arc::clone(&self.0) })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut occupancy = self.occupancy.lock();
        occupancy.free += 1;
        if let Some((token, held @ 2..)) = occupancy.held.remove_entry(&self.token) {
            occupancy.held.insert(token, held - 1);
        }
    }
}
