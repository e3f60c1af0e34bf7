//! The 84 orders, and the limits on a set.

use std::collections::BTreeSet;

use affray_arena::Action::{FrontKick, HighBlock, KneeBlock, Rest, Sweep};
use affray_arena::{Book, KickRun, Order, OrderError, SetError};

use crate::rules::mat::set;

fn order(text: &str) -> Order {
    text.parse().unwrap()
}

/// Each of the first, bare and with each of the second.
fn bare_or_with(first: &str, second: &str) -> Vec<String> {
    let with =
        |one: &str| second.split(' ').map(|other| format!("{one}+{other}")).chain([one.to_owned()]).collect::<Vec<_>>();
    first.split(' ').flat_map(with).collect()
}

#[test]
fn there_are_84_orders() {
    const HANDS: &str = "HB MB LB HB+MB HB+LB MB+LB XBH XBL";
    let listed = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
    let kinds = [
        listed("R JB JF D"),
        bare_or_with("FK HK SK SW ST", HANDS),
        [bare_or_with(HANDS, "KB"), listed("KB")].concat(),
        bare_or_with("RP BF KH", "HB MB LB"),
        listed("RP+RP RP+BF RP+KH BF+BF BF+KH KH+KH"),
    ];
    assert_eq!(kinds.each_ref().map(Vec::len), [4, 45, 17, 12, 6]);
    let expected: BTreeSet<_> = kinds.concat().iter().map(|text| order(text)).collect();
    assert_eq!((expected.len(), Order::all()), (84, expected.into_iter().collect()));
    assert_eq!(Book::BUILT_IN.map(|(_, book)| book.orders().len()), [84, 84, 18]);
}

#[test]
fn only_the_order_of_two_strikes_matters_in_the_writing() {
    assert_eq!(order("mb + fk+HB"), order("FK+HB+MB"));
    assert_eq!(order("KF"), order("KH"));
    assert_ne!(order("KH+RP"), order("RP+KH"));
}

#[test]
fn an_impossible_order_is_refused_with_its_reason() {
    for (text, error) in [
        ("HB+MB+LB", OrderError::Hands(3)),
        ("RP+XBH", OrderError::Hands(3)),
        ("XBH+XBL", OrderError::Hands(4)),
        ("HB+HB", OrderError::Twice(HighBlock)),
        ("FK+SK", OrderError::Legs),
        ("FK+KB", OrderError::Legs),
        ("RP+FK", OrderError::Ungrounded(FrontKick)),
        ("RP+KB", OrderError::Ungrounded(KneeBlock)),
        ("R+HB", OrderError::NotAlone(Rest)),
        ("FK+", OrderError::Empty),
        ("ZZ", OrderError::Unknown("ZZ".into())),
    ] {
        assert_eq!(text.parse::<Order>(), Err(error), "{text}");
    }
}

/// The faults of the last of these sets, which are parted by `|`.
fn faults(book: Book, sets: &str) -> Vec<SetError> {
    let (mut run, mut faults) = (KickRun::default(), Vec::new());
    for (place, set) in sets.split('|').map(set).enumerate() {
        faults.clear();
        set.check(&book, place == 0, run, |fault| faults.push(fault));
        run = set.sure_run(run);
    }
    faults
}

#[test]
fn a_set_must_be_legal_however_its_changes_turn_out() {
    let fourth = |unit, kick, certain| Some(SetError::FourthKick { unit, kick, certain });
    for (sets, fault) in [
        ("D D D D D D", None),
        ("D D D D D", Some(SetError::Length(5))),
        ("D D D D D D D", Some(SetError::Length(7))),
        ("D D D D D D | D D D D D R", None),
        ("D D D D D D | D D D D D D", Some(SetError::NoRest)),
        ("D D D D D D | D D D D D R>D", Some(SetError::UncertainRest)),
        ("D D D D D D | D D D D D D>R", Some(SetError::UncertainRest)),
        ("D D D D D D | D concede", None),
        ("FK FK FK SK FK FK", None),
        ("RP RP RP RP RP RP", None),
        ("FK FK+HB FK+XBL FK D D", fourth(4, FrontKick, true)),
        ("D D D D SW SW | SW SW R D D D", fourth(2, Sweep, true)),
        ("FK SK>FK FK>SK FK D D", fourth(4, FrontKick, false)),
        ("JB JB JB JB JB JB", None),
    ] {
        assert_eq!(faults(Book::PRINTED, sets), fault.as_slice(), "{sets}");
    }
}

#[test]
fn a_book_adds_limits_of_its_own() {
    for (book, set, fault) in [
        (Book::TOURNAMENT, "JB D D D FK+HB D>MB", None),
        (Book::TOURNAMENT, "JB D JB D D D", Some(SetError::JumpBacks { unit: 3, most: 1 })),
        (Book::TOURNAMENT, "JB D>JB D D D D", Some(SetError::JumpBacks { unit: 2, most: 1 })),
        (Book::NOVICE, "JB D JB D D D", Some(SetError::JumpBacks { unit: 3, most: 1 })),
        (Book::NOVICE, "FK+HB D D D D D", Some(SetError::Compound { unit: 1, order: order("FK+HB") })),
        (Book::NOVICE, "D FK>HB D D D D", Some(SetError::NoChanges { unit: 2 })),
    ] {
        assert_eq!(faults(book, set), fault.as_slice(), "{set}");
    }
}
