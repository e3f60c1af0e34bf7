//! Combatants, arranged so that a random enemy is found in one step.

use affray_dice::Rolls;

use crate::{Ask, Encounter, Id, Side};

/// Combatants grouped by side, in file order within each.
#[derive(Clone, Debug)]
pub struct Lineup {
    ids: Vec<Id>,
    /// Where each side starts in `ids`, and how many it has there.
    spans: Vec<(usize, usize)>,
    len: usize,
    sides_present: usize,
}

impl Lineup {
    pub fn of_everyone(encounter: &Encounter) -> Self {
        let mut ids: Vec<Id> = encounter.ids().collect();
        ids.sort_by_key(|&id| encounter[id].side);
        let spans: Vec<_> = (0..encounter.sides.len())
            .map(|side| {
                let start = ids.partition_point(|&id| encounter[id].side.index() < side);
                (start, ids[start..].partition_point(|&id| encounter[id].side.index() == side))
            })
            .collect();
        let sides_present = spans.iter().filter(|(_, count)| *count > 0).count();
        Self { len: ids.len(), ids, spans, sides_present }
    }

    /// With each side in another order than the file's, so not for [`Lineup::only`].
    pub fn sorted_by_key<K: Ord>(mut self, key: impl Fn(Id) -> K) -> Self {
        self.spans.iter().for_each(|&(start, count)| self.ids[start..start + count].sort_by_key(|&id| key(id)));
        self
    }

    /// Becomes a copy of another lineup of the same encounter.
    #[inline]
    pub fn reset_to(&mut self, Self { ids, spans, len, sides_present }: &Self) {
        self.ids.copy_from_slice(ids);
        self.spans.copy_from_slice(spans);
        (self.len, self.sides_present) = (*len, *sides_present);
    }

    /// It counts instead of branching, because the processor cannot predict who stays.
    #[inline(always)]
    pub fn retain(&mut self, stays: impl Fn(Id) -> bool) {
        let (ids, mut kept, mut sides_present) = (&mut self.ids[..], 0, 0);
        for span in &mut self.spans {
            let start = kept;
            for place in span.0..span.0 + span.1 {
                let id = ids[place];
                ids[kept] = id;
                kept += usize::from(stays(id));
            }
            *span = (start, kept - start);
            sides_present += usize::from(kept > start);
        }
        (self.len, self.sides_present) = (kept, sides_present);
    }

    #[inline]
    pub fn sides_present(&self) -> usize {
        self.sides_present
    }

    #[inline]
    pub fn all(&self) -> &[Id] {
        &self.ids[..self.len]
    }

    #[inline]
    pub fn side(&self, side: Side) -> &[Id] {
        let (start, count) = self.spans[side.index()];
        &self.ids[start..start + count]
    }

    /// Those before a side and those after it, who together are its enemies.
    #[inline]
    pub fn around(&self, side: Side) -> (&[Id], &[Id]) {
        let (start, count) = self.spans[side.index()];
        (&self.ids[..start], &self.ids[start + count..self.len])
    }

    /// One member of a side, as a list.
    #[inline]
    pub fn only(&self, side: Side, who: Id) -> &[Id] {
        let members = self.side(side);
        members.binary_search(&who).map_or(&[], |place| &members[place..=place])
    }

    #[inline]
    pub fn enemies(&self) -> Enemies<'_> {
        Enemies { ids: self.all(), spans: &self.spans }
    }
}

/// A lineup, borrowed for picking from.
#[derive(Clone, Copy)]
pub struct Enemies<'a> {
    ids: &'a [Id],
    spans: &'a [(usize, usize)],
}

impl Enemies<'_> {
    /// Anyone who is not of this side, at random.
    #[inline(always)]
    pub fn pick<R: Rolls<Ask>>(self, side: Side, rolls: &mut R) -> Result<Option<Id>, R::Stop> {
        let (start, own) = self.spans[side.index()];
        if own == self.ids.len() {
            return Ok(None);
        }
        let nth = rolls.pick(self.ids.len() - own)?;
        Ok(self.ids.get(nth + own * usize::from(nth >= start)).copied())
    }
}
