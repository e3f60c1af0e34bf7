//! Every exchange that a book allows, read once by the referee and kept in a table.
//!
//! The rules treat both corners alike, so the incumbent reads the challenger's table through a mirror.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::memo::SharedMemo;
use crate::{Book, Corner, Exchange, Hold, Intent, Order, Pair, Stance};

/// What two orders come to. Its numbers are places in the table's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Transition {
    /// If nobody grabs.
    pub stance: u8,
    pub blows: u8,
    /// How many tries each monk gets.
    pub grabs: Pair<u8>,
}

#[derive(Debug)]
pub struct Exchanges {
    /// The book's orders. In a table [with declines](Self::with_declines), some then come again.
    pub orders: Vec<Order>,
    /// How many of `orders`, from the first, try their grabs. The rest are the `/nograb` copies.
    pub trying: usize,
    /// The first is how a bout starts.
    pub stances: Vec<Stance>,
    /// For each stance, what it becomes if either monk alone grabs.
    pub after_grab: Vec<Pair<u8>>,
    /// One exchange for each pattern of blows, for the referee to land.
    pub blows: Vec<Exchange>,
    /// Each stance, and each pattern of blows, with the corners swapped.
    pub mirrored_stances: Vec<u8>,
    pub mirrored_blows: Vec<u8>,
    /// By the challenger's order, and then by [`Exchanges::case`].
    steps: Vec<Transition>,
    /// What the challenger's orders can come to, case after case. There are far fewer results
    /// than orders, and a search follows each only once.
    pub options: Vec<Transition>,
    first_option: Vec<u32>,
    /// By case, and then by the challenger's order: its place among that case's options.
    option_of_order: Vec<u8>,
}

/// An exchange, before its stance and blows have their numbers.
#[derive(Clone, Copy, PartialEq)]
struct Unnumbered {
    next: Stance,
    /// Each monk's multipliers, as digits in base 4.
    pattern: [u8; 2],
    grabs: Pair<u8>,
}

/// The distinct readings of one case, each with an exchange that gives it, and which of them each order has.
type Case = (Vec<(Unnumbered, Exchange)>, Vec<u8>);

impl Exchanges {
    pub fn of(book: Book) -> Arc<Self> {
        Self::cached(book, Vec::new())
    }

    /// Each order that can lead to a grab comes a second time, with `/nograb`. All else keeps its place.
    pub fn with_declines(book: Book) -> Arc<Self> {
        let plain = Self::of(book);
        let can_grab = |place| plain.steps_of(place).iter().any(|step| step.grabs.challenger > 0);
        Self::cached(book, (0..).zip(&plain.orders).filter(|it| can_grab(it.0)).map(|it| *it.1).collect())
    }

    fn cached(book: Book, declining: Vec<Order>) -> Arc<Self> {
        static TABLES: LazyLock<SharedMemo<(Book, usize), Exchanges>> = LazyLock::new(SharedMemo::default);
        let Book { guard, ring, wrong_range, bare_kicks, cells, .. } = book;
        let book = Book { guard, ring, wrong_range, bare_kicks, cells, ..Book::PRINTED };
        TABLES.get_or_make((book, declining.len()), || Self::read(book, declining))
    }

    fn read(book: Book, declining: Vec<Order>) -> Self {
        let declining = declining.into_iter().map(|order| Intent { grab: false, ..order.into() });
        let orders: Vec<_> = book.orders().into_iter().map(Intent::from).chain(declining).collect();
        let (mut stances, mut cases) = (vec![Stance::default()], Vec::<Case>::new());
        while cases.len() < stances.len() * orders.len() {
            let unread = cases.len()..stances.len() * orders.len();
            let read = |case| read_case(&book, &orders, stances[case / orders.len()], orders[case % orders.len()]);
            let wave: Vec<_> = unread.into_par_iter().map(read).collect();
            for (reading, _) in wave.iter().flat_map(|case| &case.0) {
                let grabbers = Corner::BOTH.into_iter().filter(|&monk| reading.grabs[monk] > 0);
                for stance in std::iter::once(reading.next).chain(grabbers.map(|monk| reading.next.held_by(monk))) {
                    if !stances.contains(&stance) {
                        stances.push(stance);
                    }
                }
            }
            cases.extend(wave);
        }
        Self::numbered(&orders, stances, &cases)
    }

    fn numbered(orders: &[Intent], stances: Vec<Stance>, cases: &[Case]) -> Self {
        let readings = || cases.iter().flat_map(|case| &case.0);
        let patterns: BTreeMap<_, _> = readings().map(|(reading, exchange)| (reading.pattern, exchange)).collect();
        let pattern_places: BTreeMap<_, _> = patterns.keys().copied().zip(0..).collect();
        let stance_places: HashMap<_, _, foldhash::fast::FixedState> = stances.iter().copied().zip(0..).collect();
        let place = |stance| stance_places.get(&stance).copied().unwrap_or(0);
        let number = |&(Unnumbered { next, pattern, grabs }, _): &(Unnumbered, _)| Transition {
            stance: place(next),
            blows: pattern_places[&pattern],
            grabs,
        };
        let options: Vec<_> = readings().map(number).collect();
        let mut first_option = vec![0];
        cases.iter().for_each(|case| first_option.push(first_option[first_option.len() - 1] + case.0.len() as u32));
        let steps_of = |order: usize| {
            let (firsts, options) = (&first_option, &options);
            cases.iter().zip(firsts).map(move |(case, &first)| options[first as usize + usize::from(case.1[order])])
        };
        Self {
            after_grab: stances.iter().map(|&stance| Pair::from_fn(|monk| place(stance.held_by(monk)))).collect(),
            blows: patterns.values().map(|&&exchange| exchange).collect(),
            mirrored_stances: stances.iter().map(|&stance| place(mirrored(stance))).collect(),
            mirrored_blows: patterns.keys().map(|&[own, other]| pattern_places[&[other, own]]).collect(),
            steps: (0..orders.len()).flat_map(steps_of).collect(),
            option_of_order: cases.iter().flat_map(|case| case.1.iter().copied()).collect(),
            orders: orders.iter().map(|it| it.order).collect(),
            trying: orders.iter().filter(|it| it.grab).count(),
            stances,
            options,
            first_option,
        }
    }

    /// One number for a stance and the incumbent's order.
    #[inline(always)]
    pub fn case(&self, stance: u8, theirs: u8) -> usize {
        usize::from(stance) * self.orders.len() + usize::from(theirs)
    }

    pub fn cases(&self) -> usize {
        self.stances.len() * self.orders.len()
    }

    /// What one order of the challenger's comes to, in each case.
    #[inline(always)]
    pub fn steps_of(&self, own: u8) -> &[Transition] {
        &self.steps[usize::from(own) * self.cases()..][..self.cases()]
    }

    #[inline(always)]
    pub fn step(&self, stance: u8, orders: Pair<u8>) -> Transition {
        self.steps[usize::from(orders.challenger) * self.cases() + self.case(stance, orders.incumbent)]
    }

    /// A case's places in [`Exchanges::options`].
    #[inline(always)]
    pub fn options_in(&self, case: usize) -> std::ops::Range<u32> {
        self.first_option[case]..self.first_option[case + 1]
    }

    #[inline(always)]
    pub fn option_of_each_order(&self, case: usize) -> &[u8] {
        &self.option_of_order[case * self.orders.len()..][..self.orders.len()]
    }

    /// Every stance that play can reach is in the table.
    pub fn place_of_stance(&self, stance: Stance) -> u8 {
        self.stances.iter().position(|&known| known == stance).unwrap_or(0) as u8
    }

    /// Two strikes have one place, whichever is written first.
    pub fn place_of_order(&self, order: Order) -> u8 {
        let sorted = |order: Order| {
            let mut actions = order.actions().to_vec();
            actions.sort_unstable();
            actions
        };
        let exact = self.orders[..self.trying].binary_search(&order).ok();
        exact.or_else(|| self.orders.iter().position(|&known| sorted(known) == sorted(order))).unwrap_or(0) as u8
    }

    /// The place of the same order with `/nograb`, if the table has it.
    pub fn declining(&self, place: u8) -> Option<u8> {
        (self.trying..self.orders.len())
            .find(|&it| self.orders[it] == self.orders[usize::from(place)])
            .map(|it| it as u8)
    }
}

fn read_case(book: &Book, orders: &[Intent], stance: Stance, incumbent: Intent) -> Case {
    let mut distinct = Vec::<(Unnumbered, Exchange)>::new();
    let place = |&challenger: &Intent| {
        let intents = Pair { challenger, incumbent };
        let exchange = Exchange::read(book, stance, intents.map(|it| it.order));
        let pattern = Corner::BOTH.map(|monk| {
            let damaging = exchange.blows(monk).map(|blow| blow.force.multiplier()).filter(|&it| it > 0);
            damaging.fold(0, |pattern, multiplier| 4 * pattern + multiplier)
        });
        let grabs = Pair::from_fn(|monk| if intents[monk].grab { exchange.grabs(monk) as u8 } else { 0 });
        let reading = Unnumbered { next: exchange.next, pattern, grabs };
        distinct.iter().position(|known| known.0 == reading).unwrap_or_else(|| {
            distinct.push((reading, exchange));
            distinct.len() - 1
        }) as u8
    };
    let places = orders.iter().map(place).collect();
    (distinct, places)
}

fn mirrored(stance: Stance) -> Stance {
    Stance { down: swapped(stance.down), hold: stance.hold.map(|hold| Hold { holder: !hold.holder, ..hold }), ..stance }
}

pub fn swapped<T>(pair: Pair<T>) -> Pair<T> {
    Pair { challenger: pair.incumbent, incumbent: pair.challenger }
}
