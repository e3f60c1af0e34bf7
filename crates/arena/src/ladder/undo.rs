//! Striking an entry out of the journal.

use std::ops::Range;

use super::{Entry, EntryKind, Ladder, Refusal, Standings};

impl Ladder {
    /// Strikes an entry out, unless a later one could not have happened, or would mean something else, without it.
    /// The end of a season takes the whole season with it. Gives the places, from 0, that those entries had.
    pub fn undo(&mut self, number: usize) -> Result<Range<usize>, Refusal> {
        let last = self.entry(number)?;
        let before = self.entries[..number - 1].iter().rev();
        let season = before.take_while(|it| it.in_season && matches!(last.kind, EntryKind::Season { .. })).count();
        let struck = number - 1 - season..number;
        let (earlier, later) = (&self.entries[..struck.start], &self.entries[number..]);
        // Entries after another damaged one cannot be checked until that is struck out too.
        if earlier.iter().all(is_readable) {
            let mut without = Standings::after(earlier);
            let mut with = is_readable(last).then(|| Standings::after(&self.entries[..number]));
            for (later, entry) in (number + 1..).zip(later).take_while(|(_, entry)| is_readable(entry)) {
                holds(entry, with.as_ref(), &without).map_err(|why| Refusal::Needed { later, why: Box::new(why) })?;
                with.iter_mut().chain([&mut without]).for_each(|standings| standings.apply(entry));
            }
        }
        *self = Self::of([earlier, later].concat());
        Ok(struck)
    }
}

fn is_readable(entry: &Entry) -> bool {
    !matches!(entry.kind, EntryKind::Damaged { .. })
}

/// Refuses if an entry would be illegal, or mean something else, `without` the struck one.
fn holds(Entry { day, kind, .. }: &Entry, with: Option<&Standings>, without: &Standings) -> Result<(), Refusal> {
    if with.is_some_and(|with| with.allows(*day, kind).is_err()) {
        // The entry was illegal even before the undo, so it does not depend on the struck one.
        return Ok(());
    }
    without.allows(*day, kind)?;
    // A promotion is the one entry that names no level, and takes its meaning from the monk's.
    let (EntryKind::Promoted { monk }, Some(with)) = (kind, with) else { return Ok(()) };
    let (was, would_be) = (&with.member(monk)?.monk, &without.member(monk)?.monk);
    let [was_to, to] = [was, would_be].map(|monk| monk.level.saturating_add(1));
    if to == was_to { Ok(()) } else { Err(Refusal::OtherPromotion { name: was.name.clone(), to, was_to }) }
}
