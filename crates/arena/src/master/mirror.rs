//! The mirror, who guesses a set from those that its writer has revealed, and writes what beats the guess.

use affray_dice::Seeded;

use super::habits::with_a_rest;
use super::mixture::place_at;
use super::{Master, Mixture, Orders};
use crate::{Corner, Order, Revealed, Set, State};

/// He remembers so many sets.
pub const MIRRORS_MEMORY: usize = 60;
/// A set counts for this much of the one after it, so a player who changes his ways is soon believed.
const FADE: f64 = 0.85;
/// What a set counts for if it began at another range than the coming one.
const AT_ANOTHER_RANGE: f64 = 0.25;
/// He also expects the master's own mixture, with this weight beside 1 for the latest revealed set.
const GOOD_PLAY_WEIGHT: f64 = 0.7;
/// How many sets are pieced together from the units of revealed ones.
const PATCHWORKS: usize = 48;
/// Of the expected good play, only the heaviest plans are answered.
const GOOD_PLANS: usize = 48;
/// He draws among the replies that come this near to the best, so that he is no easier to read than he must be.
const NEARLY_BEST: f64 = 0.005;

/// `seen` are the other monk's sets, the oldest first. With none, this is the master's set.
pub(super) fn write(master: &Master, state: &State, monk: Corner, seen: &[Revealed], dice: &mut Seeded) -> Orders {
    let own = master.mixture(state, monk);
    let mut expected = guesses(master, state, !monk, seen, dice);
    if expected.is_empty() {
        return own.draw(dice);
    }
    let good = Mixture::of(master.mixture(state, !monk).plans().iter().copied().take(GOOD_PLANS));
    expected.extend(good.plans().iter().map(|&(orders, weight)| (orders, GOOD_PLAY_WEIGHT * weight)));
    let replies = master.counters(state, monk, &Mixture::of(expected), Some(&own));
    let enough = replies.first().map_or(0.0, |best| best.share - NEARLY_BEST);
    match replies.iter().take_while(|reply| reply.share >= enough).count() {
        0 => own.draw(dice),
        among => replies[dice.lot(among)].orders,
    }
}

/// Legal sets that `writer` may well write. Half of their weight is on repeats, and half on patchworks.
fn guesses(master: &Master, state: &State, writer: Corner, seen: &[Revealed], dice: &mut Seeded) -> Vec<(Orders, f64)> {
    let weigh = |(age, set): (i32, &Revealed)| {
        FADE.powi(age) * if set.range == state.stance.range { 1.0 } else { AT_ANOTHER_RANGE }
    };
    let recent: Vec<_> = (0..).zip(seen.iter().rev().take(MIRRORS_MEMORY)).map(|it| (it.1, weigh(it))).collect();
    let each = recent.iter().map(|it| it.1).sum::<f64>() / PATCHWORKS as f64;
    let repeats = recent.iter().filter_map(|&(set, weight)| Some((set.orders[..].try_into().ok()?, weight)));
    let patchworks = (0..PATCHWORKS).map(|_| (std::array::from_fn(|unit| draw(&recent, unit, dice)), each));
    let is_legal = |&(orders, _): &(Orders, f64)| master.bout().check(state, writer, &Set::of(orders)).is_ok();
    let guesses: Vec<_> = repeats.chain(patchworks).collect();
    let rested = guesses.into_iter().map(|(orders, weight)| (with_a_rest(orders, state, dice), weight / 2.0));
    rested.filter(is_legal).collect()
}

/// One of the orders that have been read in this unit, by their sets' weights.
fn draw(sets: &[(&Revealed, f64)], unit: usize, dice: &mut Seeded) -> Order {
    let mut orders = sets.iter().filter_map(|(set, weight)| Some((*set.orders.get(unit)?, *weight)));
    let weights = orders.clone().map(|it| it.1);
    let place = place_at(dice.fraction() * weights.clone().sum::<f64>(), weights);
    place.and_then(|place| orders.nth(place)).map_or(Order::REST, |it| it.0)
}
