//! The opponent of the last lesson, who knows a player's few sets but not which of them will come.

use std::collections::HashMap;

use affray_dice::{Entered, Silent};

use super::lessons::{Lesson, PUPIL};
use crate::{Bout, Intent, Order, Pair, Set, State, UNITS_IN_A_SET};

/// The beam keeps at most this many openings that end in the same stances, so that it stays varied.
const MOST_ALIKE: usize = 3;
const BEAM_WIDTH: usize = 120;

/// The beginning of a reply, and where it leaves the bout against each of the pupil's sets.
struct Opening {
    orders: Vec<Order>,
    states: Vec<State>,
}

/// The set that gains most damage over these, taken together, of those that a beam search finds.
pub(super) fn reply(lesson: &Lesson, bout: &Bout, sets: &[Set]) -> Set {
    let (start, rolls) = (lesson.start(bout), lesson.rolls().map(i32::from));
    let extend = |opening: &Opening, order: Order| {
        let orders = [&opening.orders[..], &[order]].concat();
        bout.check(&start, !PUPIL, &Set::of(orders.clone()).padded()).ok()?;
        let mut states = opening.states.clone();
        for (state, set) in states.iter_mut().zip(sets).filter(|it| it.0.outcome.is_none()) {
            let mut intents = Pair::facing(PUPIL, set.intent(state.units)?, Intent::from(order));
            let orders = intents.map(|intent| intent.order);
            bout.unit(state, orders, &mut intents, &mut Entered::new(&rolls, 0), &mut Silent).ok()?;
        }
        Some(Opening { orders, states })
    };
    let (choices, mut openings) =
        (bout.book.orders(), vec![Opening { orders: vec![], states: vec![start; sets.len()] }]);
    for _ in 0..UNITS_IN_A_SET {
        let longer = openings.iter().flat_map(|it| choices.iter().filter_map(move |&order| extend(it, order)));
        openings = longer.collect();
        openings.sort_by_key(|it| it.states.iter().map(|state| state.dpt[PUPIL] - state.dpt[!PUPIL]).sum::<i32>());
        let mut met = HashMap::new();
        openings.retain(|it| {
            let times = met.entry(Vec::from_iter(it.states.iter().map(|state| state.stance))).or_insert(0);
            *times += 1;
            *times <= MOST_ALIKE
        });
        openings.truncate(BEAM_WIDTH);
    }
    Set::of(openings.into_iter().next().map_or(vec![Order::REST; UNITS_IN_A_SET], |best| best.orders))
}
