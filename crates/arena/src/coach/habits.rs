//! The habits that an opponent could read from a player's revealed sets.

use std::collections::BTreeMap;

use crate::{Action, Book, Corner, Exchange, Force, Order, Pair, PlayedSet, Range, Stance, UNITS_IN_A_SET};

/// How often a player with no habits uses any one of his handful of good actions.
const BY_CHANCE: f64 = 0.2;
/// A pattern is a habit if chance would give it less often than this. Some 25 patterns are tried.
const TOO_RARE: f64 = 0.002;
const FEWEST_SETS: usize = 3;
/// A pattern that comes less often than this is of no use to an opponent.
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

impl Pattern {
    fn action(self) -> Option<Action> {
        match self {
            Self::Repeats => None,
            Self::InUnit(_, action) | Self::Follows(_, action) | Self::Favours(action) => Some(action),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tell {
    pub pattern: Pattern,
    pub times: usize,
    /// Of so many chances to show it.
    pub of: usize,
    /// The action that does best against it. Repeats have none.
    pub answer: Option<Action>,
}

/// An order that was read out, and the range at which it was.
type Shown = (Order, Range);

/// Repeats, and then the surest first. Answers are by this book.
pub fn tells<'a>(book: &Book, sets: impl IntoIterator<Item = (&'a PlayedSet, Corner)>) -> Vec<Tell> {
    let shown =
        |set: &PlayedSet, monk| Vec::from_iter(set.units.iter().map(|it| (it.orders[monk], it.before.stance.range)));
    let sets = sets.into_iter().map(|(set, monk)| shown(set, monk));
    let sets: Vec<_> = sets.filter(|set| !set.is_empty()).collect();
    if sets.len() < FEWEST_SETS {
        return Vec::new();
    }
    let favourite = commonest(book, sets.concat(), Pattern::Favours);
    let mut tells = Vec::new();
    for unit in 0..UNITS_IN_A_SET {
        let orders = sets.iter().filter_map(|set| set.get(unit).copied());
        tells.extend(commonest(book, orders.collect(), |action| Pattern::InUnit(unit, action)));
    }
    // Everyone follows a jump forward with a strike, so that is no habit.
    for first in Action::all().filter(|&action| action != Action::JumpForward) {
        let pairs = sets.iter().flat_map(|set| set.windows(2)).filter(|pair| lead(pair[0]) == first);
        tells.extend(commonest(book, pairs.map(|pair| pair[1]).collect(), |then| Pattern::Follows(first, then)));
    }
    // One who favours an action throughout need not hear of it again for each unit.
    tells.retain(|tell| favourite.is_none_or(|favourite| favourite.pattern.action() != tell.pattern.action()));
    tells.extend(favourite);
    let by_chance = |tell: &Tell| chance_of_at_least(tell.times, tell.of);
    tells.sort_by(|a, b| by_chance(a).total_cmp(&by_chance(b)).then(a.pattern.cmp(&b.pattern)));
    repeats(&sets).into_iter().chain(tells).take(MOST_TOLD).collect()
}

fn lead((order, _): Shown) -> Action {
    order.actions()[0]
}

/// The action that leads most of these orders, if that is a habit and something punishes it.
fn commonest(book: &Book, orders: Vec<Shown>, pattern: impl Fn(Action) -> Pattern) -> Option<Tell> {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    orders.iter().for_each(|&order| alike.entry(lead(order)).or_default().push(order));
    let (action, alike) = alike.into_iter().max_by_key(|it| it.1.len())?;
    let (times, of) = (alike.len(), orders.len());
    let is_habit = times as f64 >= WORTH_READING * of as f64 && chance_of_at_least(times, of) < TOO_RARE;
    let answer = is_habit.then(|| answer(book, &alike))??;
    Some(Tell { pattern: pattern(action), times, of, answer: Some(answer) })
}

/// No set comes twice by chance, so two repeats are enough.
fn repeats(sets: &[Vec<Shown>]) -> Option<Tell> {
    let orders = sets.iter().map(|set| Vec::from_iter(set.iter().map(|it| it.0)));
    let mut whole: Vec<_> = orders.filter(|it| it.len() == UNITS_IN_A_SET).collect();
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

/// Between standing monks, at the range where each order was given. A sweep is worth the two blows that usually follow it.
fn answer(book: &Book, orders: &[Shown]) -> Option<Action> {
    let gain = |action: Action| -> i32 {
        let each = orders.iter().map(|&(order, range)| {
            let orders = Pair { challenger: Order::only(action), incumbent: order };
            let exchange = Exchange::read(book, Stance { range, ..Stance::default() }, orders);
            let worth = |force: Force| if force == Force::Sweep { 2 } else { i32::from(force.multiplier()) };
            let dealt = |monk| exchange.blows(monk).map(|blow| worth(blow.force)).sum::<i32>();
            dealt(Corner::Challenger) - dealt(Corner::Incumbent)
        });
        each.sum()
    };
    let allowed = Action::all().filter(|&action| book.allows(Order::only(action)));
    let (best, action) = allowed.map(|action| (gain(action), std::cmp::Reverse(action))).max()?;
    (best > 0).then_some(action.0)
}
