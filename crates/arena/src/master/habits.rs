//! How the weaker opponents write their sets. Each has habits that a learner can come to read.

use affray_dice::Seeded;

use super::mixture::Orders;
use crate::Action::{self, *};
use crate::{Bout, Corner, Order, Range, Set, State, UNITS_IN_A_SET};

/// Any of the book's orders in each unit, and a rest somewhere if one is needed.
pub(super) fn at_random(bout: &Bout, state: &State, monk: Corner, orders: &[Order], dice: &mut Seeded) -> Orders {
    until_legal(bout, state, monk, || {
        let set = [(); UNITS_IN_A_SET].map(|()| orders[dice.lot(orders.len())]);
        with_a_rest(set, state, dice)
    })
}

/// Puts a rest in a unit drawn at random, if the coming set needs one and these orders have none.
pub(super) fn with_a_rest(mut orders: Orders, state: &State, dice: &mut Seeded) -> Orders {
    if state.sets > 0 && !orders.contains(&Order::REST) {
        orders[dice.lot(UNITS_IN_A_SET)] = Order::REST;
    }
    orders
}

/// Keeps kicking range and kicks high. The rest always comes last.
pub(super) fn crane(bout: &Bout, state: &State, monk: Corner, dice: &mut Seeded) -> Orders {
    until_legal(bout, state, monk, || {
        let mut set =
            [(); UNITS_IN_A_SET].map(|()| order(bout, &[&[HeadKick, HeadKick, FrontKick], &[HighBlock]], dice));
        match state.stance.range {
            Range::Arm if bout.book.jump_backs_per_set > 0 => set[0] = Order::only(JumpBack),
            Range::Out => set[0] = Order::only(JumpForward),
            _ => {}
        }
        set[UNITS_IN_A_SET - 1] = Order::REST;
        set
    })
}

/// Closes at once and strikes with both hands. Rests in the fourth unit, and never blocks.
pub(super) fn tiger(bout: &Bout, state: &State, monk: Corner, dice: &mut Seeded) -> Orders {
    const STRIKES: &[Action] = &[ReversePunch, BackFist, KnifeHand];
    until_legal(bout, state, monk, || {
        let mut set = [(); UNITS_IN_A_SET].map(|()| order(bout, &[STRIKES, STRIKES], dice));
        set[..state.stance.range as usize].fill(Order::only(JumpForward));
        set[3] = Order::REST;
        set
    })
}

/// Rests first, waits behind X-blocks for a grab, and attacks only in the last two units.
pub(super) fn tortoise(bout: &Bout, state: &State, monk: Corner, dice: &mut Seeded) -> Orders {
    let attacks: &[Action] =
        if state.stance.range == Range::Arm { &[KnifeHand, BackFist] } else { &[SideKick, FrontKick] };
    until_legal(bout, state, monk, || {
        std::array::from_fn(|unit| match unit {
            0 => Order::REST,
            1..=3 => order(bout, &[&[XBlockHigh, XBlockLow], &[KneeBlock]], dice),
            _ => order(bout, &[attacks, &[MiddleBlock]], dice),
        })
    })
}

/// One action from each list, or from the first alone if the book allows only one.
fn order(bout: &Bout, lists: &[&[Action]], dice: &mut Seeded) -> Order {
    let actions: Vec<_> = lists.iter().map(|list| list[dice.lot(list.len())]).collect();
    Order::new(&actions).ok().filter(|&order| bout.book.allows(order)).unwrap_or(Order::only(actions[0]))
}

/// Six rests are always legal, if all else fails.
fn until_legal(bout: &Bout, state: &State, monk: Corner, write: impl FnMut() -> Orders) -> Orders {
    let mut tries = std::iter::repeat_with(write).take(100);
    tries.find(|&set| bout.check(state, monk, &Set::of(set)).is_ok()).unwrap_or([Order::REST; UNITS_IN_A_SET])
}
