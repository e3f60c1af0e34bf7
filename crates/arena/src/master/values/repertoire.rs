//! A book's solved sets, and the form in which they are kept.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::playout::{Chances, Fact};
use super::small_game::MOST_MOVES;
use super::survey::survey;
use crate::master::Effort;
use crate::master::exchanges::{Exchanges, swapped};
use crate::master::memo::SharedMemo;
use crate::master::set_game::{Plan, Weighted, normalised};
use crate::{Book, Corner, Order, Pair, Stance};

/// `cargo bench --bench master -- survey` makes these again.
const BUILT_IN: [(Book, &[u8]); 3] = [
    (Book::PRINTED, include_bytes!("../../../data/master/printed.bin")),
    (Book::TOURNAMENT, include_bytes!("../../../data/master/tournament.bin")),
    (Book::NOVICE, include_bytes!("../../../data/master/novice.bin")),
];
/// A club waits while its book is surveyed, so that is done with no more effort than this.
const CLUB_EFFORT: Effort = Effort(10);

#[derive(Debug)]
pub struct Repertoire {
    /// One for each of the table's stances, and last, one for a bout's first set, which needs no rest.
    pub(super) starts: Vec<Start>,
    pub(super) facts: Vec<Fact>,
    /// By fact, and then by meeting.
    chances: Vec<f32>,
    pub(super) meetings: usize,
    stored: Stored,
}

/// The mixtures for sets that begin one way. Each of the challenger's has a meeting with each of the incumbent's.
#[derive(Debug)]
pub(super) struct Start {
    pub mixtures: Pair<Vec<Weighted>>,
    pub meetings: std::ops::Range<usize>,
}

/// What a survey found for one start. It stands for its mirror image too.
pub(super) struct Solved {
    pub start: usize,
    pub mixtures: Pair<Vec<Weighted>>,
    /// Row by row.
    pub meetings: Vec<Chances>,
}

/// Weights and chances are each a byte, by [`to_byte`].
#[derive(Debug, Serialize, Deserialize)]
struct Stored {
    /// What the numbers in plans and facts stand for. If the table's differ, this is stale.
    orders: Vec<Order>,
    stances: Vec<Stance>,
    facts: Vec<Fact>,
    starts: Vec<StoredStart>,
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredStart {
    start: usize,
    mixtures: Pair<Vec<Vec<(Plan, u8)>>>,
    /// By meeting, and then by fact.
    chances: Vec<Vec<u8>>,
}

impl Repertoire {
    /// What the built-in books were surveyed with.
    pub const EFFORT: Effort = Effort(160);

    /// All that a book's repertoire depends on, or `None` if it is built in.
    pub fn key(book: Book, effort: Effort) -> Option<(Book, Effort)> {
        let book = as_surveyed(book);
        BUILT_IN.iter().all(|it| as_surveyed(it.0) != book).then_some((book, effort.min(CLUB_EFFORT)))
    }

    /// A club's is surveyed the first time that a process asks for it.
    pub fn of(book: Book, effort: Effort) -> Arc<Self> {
        Self::of_with(book, effort, |book, effort| Self::survey(book, effort, &|_, _| ()))
    }

    /// The same, with `make` called in place of the survey, with the [key](Self::key).
    pub fn of_with(book: Book, effort: Effort, make: impl FnOnce(Book, Effort) -> Self) -> Arc<Self> {
        static KNOWN: LazyLock<SharedMemo<(Book, Effort), Repertoire>> = LazyLock::new(SharedMemo::default);
        let (book, effort) = Self::key(book, effort).unwrap_or((as_surveyed(book), CLUB_EFFORT));
        KNOWN.get_or_make((book, effort), || {
            let built_in = BUILT_IN.iter().find(|it| as_surveyed(it.0) == book);
            built_in.and_then(|it| Self::from_bytes(book, it.1)).unwrap_or_else(|| make(book, effort))
        })
    }

    /// Solves the book's sets afresh. `progress` is told how many are done, and of how many.
    pub fn survey(book: Book, effort: Effort, progress: &(dyn Fn(u64, u64) + Sync)) -> Self {
        survey(as_surveyed(book), effort, progress)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(&self.stored).unwrap_or_default()
    }

    /// `None` if they are damaged, or were made for other orders or stances.
    pub fn from_bytes(book: Book, bytes: &[u8]) -> Option<Self> {
        let (table, stored) = (Exchanges::of(book), postcard::from_bytes::<Stored>(bytes).ok()?);
        stored.fits(&table).then(|| Self::unpack(&table, stored))
    }

    pub(super) fn new(table: &Exchanges, solved: Vec<Solved>) -> Self {
        Self::unpack(table, Stored::pack(table, solved))
    }

    /// A fact's chance in each meeting.
    pub(super) fn chances_of(&self, fact: usize) -> &[f32] {
        &self.chances[fact * self.meetings..][..self.meetings]
    }

    fn unpack(table: &Exchanges, stored: Stored) -> Self {
        let facts = stored.facts.clone();
        let mirrors: Vec<_> = facts.iter().map(|it| facts.binary_search(&it.mirrored(table)).unwrap_or(0)).collect();
        let (mut starts, mut meetings) = (Vec::new(), Vec::<Vec<f32>>::new());
        for (kept, is_mirrored) in (0..=table.stances.len()).filter_map(|start| stored.find(table, start)) {
            let mixtures = kept.mixtures.as_ref().map(|mixtures| {
                let unpacked = |plans: &Vec<(Plan, u8)>| plans.iter().map(|it| (it.0, from_byte(it.1))).collect();
                mixtures.iter().map(unpacked).map(normalised).collect::<Vec<_>>()
            });
            let mixtures = if is_mirrored { swapped(mixtures) } else { mixtures };
            let (first, rows, columns) = (meetings.len(), mixtures.challenger.len(), mixtures.incumbent.len());
            for meeting in 0..rows * columns {
                meetings.push(match is_mirrored {
                    false => unpack_chances(&facts, kept.chances[meeting].iter().copied()),
                    true => {
                        let bytes = &kept.chances[meeting % columns * rows + meeting / columns];
                        unpack_chances(&facts, mirrors.iter().map(|&fact| bytes[fact]))
                    }
                });
            }
            starts.push(Start { mixtures, meetings: first..meetings.len() });
        }
        let chances = (0..facts.len()).flat_map(|fact| meetings.iter().map(move |meeting| meeting[fact])).collect();
        Self { starts, facts, chances, meetings: meetings.len(), stored }
    }
}

impl Stored {
    fn pack(table: &Exchanges, solved: Vec<Solved>) -> Self {
        // An end that is never likely is counted with the nearest common one, to keep the list short.
        let all = || solved.iter().flat_map(|it| &it.meetings).flatten();
        let likely = all().filter(|it| *it.1 >= 0.004).map(|it| *it.0);
        let likely: BTreeSet<_> = likely.flat_map(|fact| [fact, fact.mirrored(table)]).collect();
        let kept = |fact: Fact| match fact {
            Fact::Ends { taken, stance } if !likely.contains(&fact) => {
                let standing = Stance { range: table.stances[usize::from(stance)].range, ..Stance::default() };
                Fact::Ends { taken, stance: table.place_of_stance(standing) }
            }
            _ => fact,
        };
        let noticed = all().filter(|it| to_byte(*it.1) > 1).map(|it| kept(*it.0));
        let facts = Vec::from_iter(noticed.flat_map(|fact| [fact, fact.mirrored(table)]).collect::<BTreeSet<_>>());
        let pack_chances = |meeting: &Chances| {
            let mut chances = vec![0.0; facts.len()];
            for (&fact, chance) in meeting {
                facts.binary_search(&kept(fact)).into_iter().for_each(|place| chances[place] += chance);
            }
            chances.into_iter().map(to_byte).collect()
        };
        let pack_mixture = |plans: &Weighted| plans.iter().map(|it| (it.0, to_byte(it.1))).collect();
        let start = |solved: &Solved| StoredStart {
            start: solved.start,
            mixtures: solved.mixtures.as_ref().map(|mixtures| mixtures.iter().map(pack_mixture).collect()),
            chances: solved.meetings.iter().map(pack_chances).collect(),
        };
        let starts = solved.iter().map(start).collect();
        Self { orders: table.orders.clone(), stances: table.stances.clone(), facts, starts }
    }

    /// A start's own entry, or else that of its mirror image.
    fn find(&self, table: &Exchanges, start: usize) -> Option<(&StoredStart, bool)> {
        let entry = |start: usize| self.starts.iter().find(|it| it.start == start);
        let mirrored = || entry((*table.mirrored_stances.get(start)?).into()).map(|it| (it, true));
        entry(start).map(|it| (it, false)).or_else(mirrored)
    }

    fn fits(&self, table: &Exchanges) -> bool {
        let is_known = |fact: &Fact| match *fact {
            Fact::Ends { stance, .. } => usize::from(stance) < table.stances.len(),
            Fact::FallsFirst { monk, .. } | Fact::MayGrab { monk } => monk < 2,
        };
        let is_whole = |(StoredStart { mixtures, chances, .. }, _): (&StoredStart, bool)| {
            let mut orders = Corner::BOTH.into_iter().flat_map(|monk| &mixtures[monk]).flatten().flat_map(|it| it.0.0);
            orders.all(|order| usize::from(order) < table.orders.len())
                && Corner::BOTH.iter().all(|&monk| (1..=MOST_MOVES).contains(&mixtures[monk].len()))
                && chances.len() == mixtures.challenger.len() * mixtures.incumbent.len()
                && chances.iter().all(|meeting| meeting.len() == self.facts.len())
        };
        (&self.orders, &self.stances) == (&table.orders, &table.stances)
            && self.facts.iter().all(is_known)
            && (0..=table.stances.len()).all(|start| self.find(table, start).is_some_and(is_whole))
    }
}

/// The book without the switches that change nothing within a set, or that the solver leaves out.
fn as_surveyed(book: Book) -> Book {
    let Book { order_changes, max_turns, half_strength_below, change_roll, .. } = Book::PRINTED;
    Book { order_changes, max_turns, half_strength_below, change_roll, ..book }
}

/// Rounding must not make the chances of a set's ends sum to more or less than 1.
fn unpack_chances(facts: &[Fact], bytes: impl Iterator<Item = u8>) -> Vec<f32> {
    let mut chances: Vec<_> = bytes.map(from_byte).collect();
    let ends = &mut chances[..facts.partition_point(|fact| matches!(fact, Fact::Ends { .. }))];
    let total = ends.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    ends.iter_mut().for_each(|chance| *chance /= total);
    chances
}

/// By its square root, so that small chances keep more of their digits.
fn to_byte(chance: f32) -> u8 {
    (255.0 * chance.sqrt()).round() as u8
}

fn from_byte(byte: u8) -> f32 {
    (f32::from(byte) / 255.0).powi(2)
}
