//! Seaton's table, against a second copy taken from the article.

use affray_arena::{Action, Book, Corner, Exchange, Force, Guard, Order, Pair, Range, Stance, table};

use crate::rules::scene::lines;

const PRINTED: &str = "
    --  HB  MB  LB  XBH XBL KB  R   JB  JF  D   RP  BF  KH  FK  HK  SK  SW  ST
    RP  2   x   x   2   x   n   x   x   2   x   n   2   x   x   x   x   x   x
    BF  x   n   2   *   2   n   x   x   2   x   2   n   n   x   x   x   x   x
    KH  n   x   2   *   2   n   n   x   3   n   x   n   n   x   x   x   x   x
    FK  2   x   n   2   *   x   n   x   x   2   x   x   x   x   x   3   n   n
    HK  *   n   3   *   2   2   *   x   x   x   x   x   x   2   x   3   x   x
    SK  2   *   n   3   x   x   n   x   x   x   x   x   x   2   2   x   2   x
    SW  o   x   x   o   x   o   x   x   o   o   x   x   x   x   o   x   x   x
    ST  n   n   2   *   *   n   3   -   -   -   n   n   n   n   n   n   2   n
";

fn printed() -> Vec<(Action, Action, char)> {
    let rows: Vec<Vec<_>> = lines(PRINTED).iter().map(|row| row.split_whitespace().collect()).collect();
    let action = |code| Action::from_code(code).unwrap();
    let places = (1..rows.len()).flat_map(|row| (1..rows[0].len()).map(move |column| (row, column)));
    places
        .map(|(row, column)| (action(rows[row][0]), action(rows[0][column]), rows[row][column].parse().unwrap()))
        .collect()
}

#[test]
fn all_144_cells_are_as_printed() {
    assert_eq!(printed().len(), 144);
    for (attack, against, cell) in printed() {
        assert_eq!(char::from(table::cell(attack, against)), cell, "{attack} v {against}");
    }
}

#[test]
fn the_counts_agree() {
    let rows = Action::all().filter(|action| action.is_attack());
    let cells: String =
        rows.flat_map(|row| Action::all().map(move |column| char::from(table::cell(row, column)))).collect();
    assert_eq!(['x', 'n', '2', '3', '*', 'o', '-'].map(|cell| cells.matches(cell).count()), [69, 29, 22, 6, 9, 6, 3]);
}

#[test]
fn against_one_action_every_guard_gives_the_printed_cell() {
    for guard in [Guard::Best, Guard::Stepped, Guard::Single] {
        for (attack, against, cell) in printed() {
            let range = if ["RP", "BF", "KH"].contains(&attack.code()) { Range::Arm } else { Range::Kick };
            let down = Pair { challenger: 0, incumbent: u8::from(attack == Action::Stamp) };
            let orders = Pair { challenger: attack, incumbent: against }.map(Order::only);
            let exchange = Exchange::read(&Book { guard, ..Book::PRINTED }, Stance { range, down, hold: None }, orders);
            let force = match cell {
                'n' | '-' => Force::Normal,
                '2' => Force::Double,
                '3' => Force::Triple,
                'o' => Force::Sweep,
                _ => Force::Nothing,
            };
            let blow = exchange.blows(Corner::Challenger).next().unwrap();
            assert_eq!((blow.force, blow.invites_grab), (force, cell == '*'), "{attack} v {against}, {guard:?}");
        }
    }
}
