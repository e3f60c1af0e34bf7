use affray_arena::master::{self, Effort, Master, Orders, Plan, SetGame, Solution};
use affray_arena::{Book, Bout, Corner, Hold, Intent, Order, Outcome, Pair, Range, Stance, State};
use affray_dice::{Exhaustive, Seeded, Silent};

use crate::master::{assert_close, equals, orders, value_by_linear_program};

/// Wounded enough for deaths, return blows and grabs at half strength, and with an odd DPG.
pub fn late_position(book: Book) -> (Bout, State) {
    let mut bout = equals(book);
    bout.monks.incumbent.dexterity = 17;
    let stance = Stance { range: Range::Arm, ..Stance::default() };
    let (dpt, half_strength) = (Pair { challenger: 58, incumbent: 64 }, Pair::from_fn(|_| true));
    let state = State { dpt, half_strength, stance, sets: 4, ..bout.start() };
    (bout, state)
}

/// The slow twin: the referee plays the set under every roll.
fn by_the_referee(master: &Master, start: &State, sets: Pair<Orders>) -> f64 {
    let (mut rolls, mut value) = (Exhaustive::default(), 0.0);
    loop {
        let mut state = *start;
        for unit in 0..6 {
            if state.outcome.is_none() {
                let orders = sets.map(|set| set[unit]);
                master.bout().unit(&mut state, orders, &mut orders.map(Intent::from), &mut rolls, &mut Silent).unwrap();
            }
        }
        let share = |outcome: Outcome| outcome.share(Corner::Challenger);
        value +=
            rolls.probability() * state.outcome.map_or_else(|| master.prospects(&state, Corner::Challenger), share);
        if !rolls.advance() {
            return value;
        }
    }
}

#[test]
fn the_tables_value_a_set_as_the_referee_plays_it() {
    let mut dice = Seeded::new(1);
    for book in [Book::TOURNAMENT, Book::PRINTED, Book::NOVICE] {
        let (bout, late) = late_position(book);
        let held = Stance { hold: Some(Hold { holder: Corner::Incumbent, units_left: 2 }), ..Stance::default() };
        let master = Master::new(bout.clone(), Effort(1));
        for state in [bout.start(), late, State { stance: held, ..late }, State { sets: 99, ..late }] {
            let game = master.game(&state, 6);
            for _ in 0..150 {
                let plans = Pair::from_fn(|monk| game.careless_plan(monk, &mut dice));
                assert_close(
                    game.value(plans),
                    by_the_referee(&master, &state, plans.map(|plan| game.orders(plan))),
                    1e-5,
                );
            }
        }
    }
}

pub fn every_plan(game: &SetGame<'_>, book: Book, units: usize) -> Vec<Plan> {
    let lengthen = |plans: Vec<Vec<Order>>, _| {
        plans.iter().flat_map(|plan| book.orders().into_iter().map(|order| [&plan[..], &[order]].concat())).collect()
    };
    let plans = (0..units).fold(vec![Vec::new()], lengthen).into_iter().map(|orders| game.plan(orders));
    plans.filter(|&plan| game.is_legal(Corner::Challenger, plan)).collect()
}

#[test]
fn a_shortened_set_agrees_with_a_full_linear_program() {
    for (book, units) in [(Book::TOURNAMENT, 1), (Book::PRINTED, 1), (Book::NOVICE, 2)] {
        let (bout, state) = late_position(book);
        let master = Master::new(bout, Effort(1));
        let game = master.game(&state, units);
        let plans = every_plan(&game, book, units);
        let row =
            |&challenger: &Plan| plans.iter().map(|&incumbent| game.value(Pair { challenger, incumbent })).collect();
        let exact = value_by_linear_program(&plans.iter().map(row).collect::<Vec<_>>());

        let solution = game.solve_with_gap(Effort(5), &game);
        assert_close(solution.value, exact, 0.002);
        // Here every reply can be tried, so the searched gap can be held against the true one.
        let true_gap = Corner::BOTH.map(|monk| {
            let gain = |&plan: &Plan| {
                let pure = master::Mixture::of([(game.orders(plan), 1.0)]);
                let value = game
                    .value_of(Pair::from_fn(|corner| if corner == monk { &pure } else { &solution.mixtures[corner] }));
                if monk == Corner::Challenger { value - solution.value } else { solution.value - value }
            };
            plans.iter().map(gain).fold(0.0, f64::max)
        });
        assert!(true_gap.iter().all(|&gap| gap < 0.005), "{true_gap:?}");
        assert_close(solution.gap, true_gap[0].max(true_gap[1]), 0.001);
    }
}

#[test]
fn an_audit_measures_what_a_known_reply_gains_against_bad_advice() {
    let bout = equals(Book::NOVICE);
    let master = Master::new(bout.clone(), Effort(1));
    let state = State { dpt: Pair { challenger: 244, incumbent: 244 }, ..bout.start() };
    let resting = master::Mixture::of([(orders("R R R R R R").try_into().unwrap(), 1.0)]);
    let advice = Solution { mixtures: Pair::from_fn(|_| resting.clone()), value: 0.5, gap: 0.0, is_proven: false };
    // Either monk could land six normal blows of 36.
    let after = State { dpt: Pair { challenger: 244, incumbent: 28 }, sets: 1, ..bout.start() };
    assert_close(master.audit(&state, &advice), master.prospects(&after, Corner::Challenger) - 0.5, 1e-3);
}

#[test]
fn the_counter_to_six_rests_lands_six_blows() {
    let bout = equals(Book::NOVICE);
    let master = Master::new(bout.clone(), Effort(2));
    let state = State { dpt: Pair { challenger: 280, incumbent: 244 }, ..bout.start() };
    let resting = master::Mixture::of([(orders("R R R R R R").try_into().unwrap(), 1.0)]);
    // Six normal blows do 216 and leave him at 28, with no sweep to be had against a rest.
    let best = master.counters(&state, Corner::Challenger, &resting, None)[0];
    let after = State { dpt: Pair { challenger: 280, incumbent: 28 }, sets: 1, ..bout.start() };
    assert_close(best.share, master.prospects(&after, Corner::Challenger), 1e-5);
}
