use affray_arena::coach::{Judged, UnitOutlook};
use affray_arena::{Action, Order, UNITS_IN_A_SET};
use affray_arena_text::report::review::reasons;

#[test]
fn an_order_that_the_better_set_has_too_is_never_blamed() {
    let [jump, kick] = [Action::JumpForward, Action::FrontKick].map(Order::only);
    let unit =
        |order, deals| UnitOutlook { order, deals, takes: 0.0, swept: 0.0, out_of_reach: 0.0, down: 0.0, threat: None };
    // The jump loses a little itself, and spoils the range of the kick that both sets follow it with.
    let why = reasons(
        &Judged {
            orders: vec![jump, kick],
            cost: 0.2,
            better: [kick; UNITS_IN_A_SET],
            outlook: vec![unit(jump, 0.0), UnitOutlook { out_of_reach: 1.0, ..unit(kick, 0.0) }],
            better_outlook: vec![unit(kick, 10.0), unit(kick, 30.0)],
        },
        "Osho",
    );
    assert!(why.len() == 2 && why[1].starts_with("In unit 1, his jump forward"), "{why:?}");
}
