use affray_arena::master::{Effort, Master, Repertoire};
use affray_arena::{Book, Corner, Pair, Range, Stance, State};

use crate::master::{assert_close, equals};

#[test]
fn prospects_are_even_between_equals_and_fall_with_wounds() {
    let bout = equals(Book::TOURNAMENT);
    let master = Master::new(bout.clone(), Effort(1));
    let with = |challenger, sets| {
        master.prospects(&State { dpt: Pair { challenger, incumbent: 280 }, sets, ..bout.start() }, Corner::Challenger)
    };
    assert_close(with(280, 0), 0.5, 1e-3);
    assert!([280, 244, 208, 100, 28].map(|dpt| with(dpt, 1)).is_sorted_by(|more, less| more > less));
    // Falling under three quarters costs more than the blow before it did.
    assert!(with(244, 1) - with(208, 1) > with(280, 1) - with(244, 1));
    assert_close(with(28, 100), 0.5, 0.0);
}

/// `R JB JB JB JB JB` cannot be touched, and the pursuer's own rest leaves the range open again.
#[test]
fn out_of_range_under_printed_no_lead_is_worth_anything() {
    let master = Master::new(equals(Book::PRINTED), Effort(2));
    for behind in [208, 28] {
        let (dpt, half_strength) =
            (Pair { challenger: behind, incumbent: 280 }, Pair { challenger: true, incumbent: false });
        let stance = Stance { range: Range::Out, ..Stance::default() };
        let state = State { dpt, half_strength, stance, sets: 1, ..master.bout().start() };
        assert_close(master.prospects(&state, Corner::Challenger), 0.5, 1e-6);
        let advice = master.advice(&state);
        assert_close(advice.value, 0.5, 1e-6);
        assert_close(master.game(&state, 6).value_of(advice.mixtures.as_ref()), 0.5, 1e-6);
        assert_close(master.audit(&state, &advice), 0.0, 1e-6);
    }
}

#[test]
fn a_positions_value_is_that_of_its_solved_set() {
    let master = Master::new(equals(Book::NOVICE), Effort(3));
    for (challenger, incumbent) in [(244, 280), (208, 244), (100, 172)] {
        let dpt = Pair { challenger, incumbent };
        let half_strength = Pair::from_fn(|monk| master.bout().is_weakened_at(monk, dpt[monk]));
        let state = State { dpt, half_strength, sets: 2, ..master.bout().start() };
        assert_close(master.advice(&state).value, master.prospects(&state, Corner::Challenger), 0.02);
    }
}

/// If this fails, the rules have changed: make the files again with `cargo bench --bench master -- survey`.
#[test]
fn each_built_in_book_has_a_repertoire_that_fits_it_alone() {
    for (name, book) in Book::BUILT_IN {
        let bytes =
            std::fs::read(format!("{}/crates/arena/data/master/{name}.bin", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for (other, its_book) in Book::BUILT_IN {
            assert_eq!(Repertoire::from_bytes(its_book, &bytes).is_some(), name == other, "{name} as {other}");
        }
        assert!(Repertoire::from_bytes(book, &bytes[..bytes.len() / 2]).is_none());
    }
}
