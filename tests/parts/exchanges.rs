use affray_arena::master::exchanges::{Exchanges, Transition, swapped};
use affray_arena::{Book, Pair, Ring};

#[test]
fn the_mirror_shows_each_exchange_as_the_other_corner_sees_it() {
    let table = Exchanges::of(Book { ring: Ring::Open, ..Book::NOVICE });
    for case in 0..table.cases() * table.orders.len() {
        let count = table.orders.len();
        let orders = Pair { challenger: (case % count) as u8, incumbent: (case / count % count) as u8 };
        let stance = case / count / count;
        let step = table.step(stance as u8, orders);
        let expected = Transition {
            stance: table.mirrored_stances[usize::from(step.stance)],
            blows: table.mirrored_blows[usize::from(step.blows)],
            grabs: swapped(step.grabs),
        };
        assert_eq!(table.step(table.mirrored_stances[stance], swapped(orders)), expected);
    }
}
