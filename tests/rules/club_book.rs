//! The switches that only a club's book moves.

use affray_arena::{Book, Corner, SetError};
use affray_arena_text::input::{book, bout};
use affray_arena_text::report::bout_file;
use affray_gate::Source;
use serde_json::{Value, json};

use crate::rules::mat::{self, Mat, set};

fn read(mut switches: Value) -> Result<Book, String> {
    switches.as_object_mut().unwrap().entry("base").or_insert("tournament".into());
    book::form(&switches).map_err(|faults| faults.0[0].problem.message.clone())
}

fn club(switches: Value) -> Book {
    read(switches).unwrap()
}

#[test]
fn a_changed_cell_is_read_in_place_of_the_printed_one() {
    Mat::under(club(json!({ "cells": ["FK v HB: x", "fk vs r = 3, SW v R: o"] }))).each(
        "FK v HB => Lin FK 0
         FK v LB => Lin FK 36
         FK v R  => Lin FK 108
         FK v RP => Osho RP 0; Lin FK 108
         SW v R  => Lin SW o; Osho down",
    );
    assert_eq!(club(json!({ "cells": ["FK v HB: 2", "ST v D: -"] })), Book::TOURNAMENT);
}

#[test]
fn the_threshold_is_a_percent_that_must_be_passed() {
    let weakened = |percent: u8, dpt_left| {
        mat::bout(club(json!({ "half_strength_below": percent }))).is_weakened_at(Corner::Challenger, dpt_left)
    };
    assert_eq!([weakened(50, 140), weakened(50, 139), weakened(0, 1), weakened(100, 279)], [false, true, false, true]);
}

#[test]
fn the_change_roll_is_the_clubs_and_the_grab_is_not() {
    for (roll, needs) in [("dex x 3", 48), ("Dex + 20", 36), ("dex*2 − 5", 27), ("50", 50)] {
        Mat::under(club(json!({ "change_roll": roll })))
            .plays(&[needs], &format!("R>FK v R => Lin change {needs}/{needs}; Lin FK 36"))
            .plays(&[17], "HB v HK => Osho HK 0; Lin no grab 17/16");
    }
}

#[test]
fn forbidding_bare_kicks_takes_five_orders_away() {
    let bout = mat::bout(club(json!({ "bare_kicks": false })));
    let check = |text| bout.check(&bout.start(), Corner::Challenger, &set(text));
    assert_eq!((bout.book.orders().len(), check("FK+HB RP R R R R")), (79, Ok(())));
    assert_eq!(check("R R>SW R R R R"), Err(SetError::BareKick { unit: 2, order: "SW".parse().unwrap() }));
}

#[test]
fn with_the_limit_lifted_a_bout_is_never_stopped() {
    let mut mat = Mat::under(club(json!({ "max_turns": "None" })));
    (mat.state.sets, mat.state.units) = (5000, 5);
    assert_eq!(mat.plays(&[], "R v R => nothing").state.outcome, None);
}

#[test]
fn a_book_is_kept_whole_in_a_bout_file_and_in_json() {
    let book = club(json!({
        "cells": "SK v D: n", "half_strength_below": "50%", "change_roll": "dex x 2 - 5", "max_turns": "none", "bare_kicks": false,
    }));
    let text = bout_file::write(&mat::bout(book), &Default::default(), Default::default(), &[], None);
    assert_eq!(bout::read(&Source::new("", &text), None).unwrap().value.bout.book, book);
    assert_eq!(serde_json::from_value::<Book>(json!(book)).unwrap(), book);
    assert_eq!(json!(Book::NOVICE).as_object().unwrap().len(), 6, "a released book is written as it was");
}

#[test]
fn a_switch_that_makes_no_sense_is_refused() {
    for (switches, why) in [
        (json!({ "cells": "FK v HB: o" }), "for a sweep"),
        (json!({ "cells": "FK v HB: -" }), "a cell is"),
        (json!({ "cells": "ST v D: 2" }), "never read"),
        (json!({ "cells": "HB v FK: x" }), "not an attack"),
        (json!({ "cells": "FK v HB: x, FK v HB: n" }), "a second time"),
        (json!({ "change_roll": "str" }), "a change roll is"),
        (json!({ "half_strength_below": "3/4" }), "0 to 100"),
        (json!({ "max_turns": 0 }), "1 to 100"),
        (json!({ "base": "novice", "bare_kicks": false }), "nobody could kick"),
    ] {
        let message = read(switches).unwrap_err();
        assert!(message.contains(why), "{message}");
    }
}
