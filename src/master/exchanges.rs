//! Every exchange that a book allows, read once by the referee and kept in a table.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use crate::arena::{Book, Corner, Exchange, Order, Pair, Stance};

/// What two orders come to. Its numbers are places in the table's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct Transition {
    /// If nobody grabs.
    pub stance: u8,
    pub blows: u8,
    /// How many tries each monk gets.
    pub grabs: Pair<u8>,
}

/// All that one monk's orders can come to, in one stance and against one order. There are far
/// fewer results than orders, and a search follows each only once.
#[derive(Debug)]
pub(super) struct Options {
    pub steps: Vec<Transition>,
    /// For each of the monk's orders, its place in `steps`.
    pub of_order: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct Exchanges {
    pub orders: Vec<Order>,
    pub stances: Vec<Stance>,
    /// For each stance, what it becomes if either monk alone grabs.
    pub after_grab: Vec<Pair<u8>>,
    /// One exchange for each pattern of blows, for the referee to land.
    pub blows: Vec<Exchange>,
    steps: Vec<Transition>,
    options: Pair<Vec<Options>>,
}

/// Numbers things in the order that they are first met.
struct Register<K>(HashMap<K, u8, foldhash::fast::FixedState>);

impl<K: Hash + Eq> Register<K> {
    fn place<T>(&mut self, key: K, list: &mut Vec<T>, item: T) -> u8 {
        *self.0.entry(key).or_insert_with(|| {
            list.push(item);
            (list.len() - 1) as u8
        })
    }
}

impl Exchanges {
    pub fn of(book: Book) -> Arc<Self> {
        static TABLES: LazyLock<Mutex<HashMap<Book, Arc<Exchanges>>>> = LazyLock::new(Mutex::default);
        const MOST_KEPT: usize = 16;
        // Only these switches change an exchange.
        let Book { guard, ring, wrong_range, bare_kicks, cells, .. } = book;
        let book = Book { guard, ring, wrong_range, bare_kicks, cells, ..Book::PRINTED };
        let mut tables = TABLES.lock().unwrap_or_else(PoisonError::into_inner);
        if tables.len() >= MOST_KEPT && !tables.contains_key(&book) {
            tables.clear();
        }
        tables.entry(book).or_insert_with(|| Arc::new(Self::read(book))).clone()
    }

    fn read(book: Book) -> Self {
        let orders = book.orders();
        let (mut stances, mut blows, mut steps, mut after_grab) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut known_stances, mut known_blows) = (Register(HashMap::default()), Register(HashMap::default()));
        known_stances.place(Stance::default(), &mut stances, Stance::default());
        let mut grabs_into = HashMap::new();
        let mut done = 0;
        while let Some(&stance) = stances.get(done) {
            for (&challenger, &incumbent) in orders.iter().flat_map(|a| orders.iter().map(move |b| (a, b))) {
                let exchange = Exchange::read(&book, stance, Pair { challenger, incumbent });
                let next = known_stances.place(exchange.next, &mut stances, exchange.next);
                let grabs = Pair::from_fn(|monk| exchange.grabs(monk) as u8);
                for grabber in Corner::BOTH.into_iter().filter(|&monk| grabs[monk] > 0) {
                    let held = exchange.next.after_grabs(Pair::from_fn(|monk| monk == grabber));
                    grabs_into.insert((next, grabber), known_stances.place(held, &mut stances, held));
                }
                let pattern = Pair::from_fn(|monk| {
                    let telling = exchange.blows(monk).map(|blow| blow.force.multiplier()).filter(|&it| it > 0);
                    telling.fold(0, |pattern, multiplier| 4 * pattern + multiplier)
                });
                steps.push(Transition { stance: next, blows: known_blows.place(pattern, &mut blows, exchange), grabs });
            }
            done += 1;
        }
        for stance in (0..stances.len()).map(|place| place as u8) {
            after_grab.push(Pair::from_fn(|monk| grabs_into.get(&(stance, monk)).copied().unwrap_or(stance)));
        }
        let mut table = Self { orders, stances, after_grab, blows, steps, options: Pair::from_fn(|_| Vec::new()) };
        table.options = Pair::from_fn(|monk| table.list_options(monk));
        table
    }

    fn list_options(&self, monk: Corner) -> Vec<Options> {
        let orders = 0..self.orders.len() as u8;
        let cases = (0..self.stances.len()).flat_map(|stance| orders.clone().map(move |theirs| (stance as u8, theirs)));
        let options = cases.map(|(stance, theirs)| {
            let mut steps = Vec::new();
            let of_order = orders.clone().map(|own| {
                let step = self.step(stance, Pair::from_fn(|corner| if corner == monk { own } else { theirs }));
                steps.iter().position(|&known| known == step).unwrap_or_else(|| {
                    steps.push(step);
                    steps.len() - 1
                }) as u8
            });
            Options { of_order: of_order.collect(), steps }
        });
        options.collect()
    }

    #[inline(always)]
    pub fn step(&self, stance: u8, orders: Pair<u8>) -> Transition {
        let count = self.orders.len();
        self.steps
            [(usize::from(stance) * count + usize::from(orders.challenger)) * count + usize::from(orders.incumbent)]
    }

    #[inline]
    pub fn options(&self, monk: Corner, stance: u8, theirs: u8) -> &Options {
        &self.options[monk][usize::from(stance) * self.orders.len() + usize::from(theirs)]
    }

    /// How many units of search count as one line of work. Single actions leave fewer options to follow.
    pub fn units_a_line(&self) -> u64 {
        if self.orders.iter().all(|order| order.actions().len() == 1) { 6 } else { 3 }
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
        let exact = self.orders.binary_search(&order).ok();
        exact.or_else(|| self.orders.iter().position(|&known| sorted(known) == sorted(order))).unwrap_or(0) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::{Guard, WrongRange};

    /// A tight ring, or one action an order, only takes cases away.
    #[test]
    fn every_place_fits_in_a_byte() {
        for guard in [Guard::Best, Guard::Stepped] {
            for wrong_range in [WrongRange::AsWritten, WrongRange::Rest] {
                let table = Exchanges::read(Book { guard, wrong_range, ..Book::PRINTED });
                assert!(table.stances.len() <= 256 && table.blows.len() <= 256);
            }
        }
    }
}
