//! Two bounded caches. Each forgets everything when it is full.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Each value is worked out once, even if several threads ask together: the others wait.
#[derive(Debug)]
pub(super) struct Memo<K, V> {
    slots: Mutex<HashMap<K, Arc<OnceLock<Arc<V>>>>>,
    capacity: usize,
}

impl<K: Hash + Eq, V> Memo<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { slots: Mutex::default(), capacity }
    }

    pub fn get(&self, key: K, work_out: impl FnOnce() -> V) -> Arc<V> {
        let slot = with_room(&self.slots, &key, self.capacity).entry(key).or_default().clone();
        slot.get_or_init(|| Arc::new(work_out())).clone()
    }
}

/// A memo for the whole process. Two threads may both make a value: a rayon task that waited for it could deadlock.
#[derive(Debug)]
pub(super) struct SharedMemo<K, V>(Mutex<HashMap<K, Arc<V>>>);

impl<K, V> Default for SharedMemo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V> SharedMemo<K, V> {
    const CAPACITY: usize = 16;

    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let known = with_room(&self.0, &key, Self::CAPACITY).get(&key).cloned();
        known.unwrap_or_else(|| {
            let made = Arc::new(make());
            with_room(&self.0, &key, Self::CAPACITY).entry(key).or_insert(made).clone()
        })
    }
}

fn with_room<'a, K: Hash + Eq, V>(
    map: &'a Mutex<HashMap<K, V>>,
    key: &K,
    most: usize,
) -> MutexGuard<'a, HashMap<K, V>> {
    let mut map = map.lock().unwrap_or_else(PoisonError::into_inner);
    if map.len() >= most && !map.contains_key(key) {
        map.clear();
    }
    map
}
