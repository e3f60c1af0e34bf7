//! The habits that an opponent could read from a player's revealed sets.

use std::collections::BTreeMap;

use crate::arena::{Action, Book, Corner, Exchange, Force, Order, Pair, Range, Revealed, Stance, UNITS_IN_A_SET};

/// How often a player with no habits uses any one of his handful of good actions.
const BY_CHANCE: f64 = 0.2;
/// A pattern is a habit if chance would give it less often than this.
const TOO_RARE: f64 = 0.01;
/// A rarer pattern is real, but no use to an opponent.
const WORTH_READING: f64 = 0.4;
const MOST_TOLD: usize = 5;

/// An order goes by its first action: its attack, if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    /// The same six orders as in an earlier set.
    Repeats,
    /// Units count from 0.
    InUnit(usize, Action),
    /// In the unit after the first of these, the second.
    Follows(Action, Action),
    Favours(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tell {
    pub pattern: Pattern,
    pub times: usize,
    /// Of so many chances to show it.
    pub of: usize,
    /// The action that does best against it, if any comes out ahead.
    pub answer: Option<Action>,
}

/// The surest first. Answers are by this book.
pub fn tells(book: &Book, sets: &[Revealed]) -> Vec<Tell> {
    let units = || sets.iter().flat_map(|set| set.orders.iter().copied());
    let mut tells = Vec::from_iter(commonest(book, units().collect(), Pattern::Favours));
    for unit in 0..UNITS_IN_A_SET {
        let orders = sets.iter().filter_map(|set| set.orders.get(unit).copied());
        tells.extend(commonest(book, orders.collect(), |action| Pattern::InUnit(unit, action)));
    }
    for first in Action::all() {
        let pairs = sets.iter().flat_map(|set| set.orders.windows(2)).filter(|pair| lead(pair[0]) == first);
        tells.extend(commonest(book, pairs.map(|pair| pair[1]).collect(), |then| Pattern::Follows(first, then)));
    }
    tells.extend(repeats(sets));
    tells.sort_by(|a, b| (b.times * a.of).cmp(&(a.times * b.of)).then(a.pattern.cmp(&b.pattern)));
    tells.truncate(MOST_TOLD);
    tells
}

fn lead(order: Order) -> Action {
    order.actions()[0]
}

/// The action that leads most of these orders, if that is a habit.
fn commonest(book: &Book, orders: Vec<Order>, pattern: impl Fn(Action) -> Pattern) -> Option<Tell> {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    orders.iter().for_each(|&order| alike.entry(lead(order)).or_default().push(order));
    let (action, alike) = alike.into_iter().max_by_key(|it| it.1.len())?;
    let (times, of) = (alike.len(), orders.len());
    (times as f64 >= WORTH_READING * of as f64 && chance_of_at_least(times, of) < TOO_RARE).then(|| Tell {
        pattern: pattern(action),
        times,
        of,
        answer: answer(book, &alike),
    })
}

/// No set comes twice by chance, so two repeats are enough.
fn repeats(sets: &[Revealed]) -> Option<Tell> {
    let mut whole: Vec<_> = sets.iter().map(|set| &set.orders).filter(|it| it.len() == UNITS_IN_A_SET).collect();
    let of = whole.len();
    whole.sort();
    whole.dedup();
    let times = of - whole.len();
    (times >= 2 && times as f64 >= WORTH_READING * of as f64).then_some(Tell {
        pattern: Pattern::Repeats,
        times,
        of,
        answer: None,
    })
}

/// The binomial's tail. Its terms are kept as logarithms, which a long record needs.
fn chance_of_at_least(times: usize, of: usize) -> f64 {
    let mut term = of as f64 * BY_CHANCE.ln();
    let terms = (times..=of).rev().map(|count| {
        let this = term.exp();
        term += (count as f64 / (of - count + 1) as f64 * (1.0 - BY_CHANCE) / BY_CHANCE).ln();
        this
    });
    terms.sum()
}

/// Between standing monks, at the range that the orders suit. A sweep is worth the two blows that usually follow it.
fn answer(book: &Book, orders: &[Order]) -> Option<Action> {
    let gain = |action: Action| -> i32 {
        let each = orders.iter().map(|&order| {
            let range = if Range::Arm.suits(lead(order)) { Range::Arm } else { Range::Kick };
            let orders = Pair { challenger: Order::only(action), incumbent: order };
            let exchange = Exchange::read(book, Stance { range, ..Stance::default() }, orders);
            let worth = |force: Force| if force == Force::Sweep { 2 } else { i32::from(force.multiplier()) };
            let dealt = |monk| exchange.blows(monk).map(|blow| worth(blow.force)).sum::<i32>();
            dealt(Corner::Challenger) - dealt(Corner::Incumbent)
        });
        each.sum()
    };
    let (best, action) = Action::all().map(|action| (gain(action), std::cmp::Reverse(action))).max()?;
    (best > 0).then_some(action.0)
}
