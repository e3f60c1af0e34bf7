//! A numbered set of packed states.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

pub(super) struct States {
    /// End to end, `width` words each.
    words: Vec<u64>,
    width: usize,
    places: HashTable<u32>,
}

impl States {
    pub fn new(width: usize) -> Self {
        Self { words: Vec::new(), width, places: HashTable::new() }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn get(&self, place: usize) -> &[u64] {
        &self.words[place * self.width..][..self.width]
    }

    /// Adds the state if it is new.
    #[inline]
    pub fn place_of(&mut self, state: &[u64]) -> u32 {
        let Self { words, width, places } = self;
        let hash = |state: &[u64]| FixedState::default().hash_one(state);
        let at = |place: &u32| &words[*place as usize * *width..][..*width];
        let fresh = places.len() as u32;
        let same = |place: &u32| at(place).iter().zip(state).all(|(a, b)| a == b);
        let place = *places.entry(hash(state), same, |place| hash(at(place))).or_insert(fresh).get();
        if place == fresh {
            words.extend_from_slice(state);
        }
        place
    }
}
