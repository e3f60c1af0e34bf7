//! Seaton's table: each attack against each action.

use serde::Serialize;

use super::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "char")]
pub enum Cell {
    Blocked,
    /// Blocked, and the defender may try a grab.
    Grab,
    Normal,
    Double,
    Triple,
    Swept,
    /// A monk on the ground cannot jump or duck.
    NotApplicable,
}

/// A row for each attack, and a column for each action, both in [`Action`]'s order.
#[rustfmt::skip]
const ROWS: [&[u8; 35]; 8] = [
    //H M L X X K R J J D R B K F H S S S
    //B B B H L B   B F   P F H K K K W T
    b"2 x x 2 x n x x 2 x n 2 x x x x x x", // RP
    b"x n 2 * 2 n x x 2 x 2 n n x x x x x", // BF
    b"n x 2 * 2 n n x 3 n x n n x x x x x", // KH
    b"2 x n 2 * x n x x 2 x x x x x 3 n n", // FK
    b"* n 3 * 2 2 * x x x x x x 2 x 3 x x", // HK
    b"2 * n 3 x x n x x x x x x 2 2 x 2 x", // SK
    b"o x x o x o x x o o x x x x o x x x", // SW
    b"n n 2 * * n 3 - - - n n n n n n 2 n", // ST
];

/// The printed cell. What is not an attack has no row, and so does not apply.
pub fn cell(attack: Action, against: Action) -> Cell {
    let row = (attack as usize).checked_sub(Action::ReversePunch as usize);
    match row.map(|row| ROWS[row][2 * against as usize]) {
        Some(b'x') => Cell::Blocked,
        Some(b'*') => Cell::Grab,
        Some(b'n') => Cell::Normal,
        Some(b'2') => Cell::Double,
        Some(b'3') => Cell::Triple,
        Some(b'o') => Cell::Swept,
        _ => Cell::NotApplicable,
    }
}

impl Cell {
    pub fn stops(self) -> bool {
        matches!(self, Self::Blocked | Self::Grab)
    }
}

impl From<Cell> for char {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Blocked => 'x',
            Cell::Grab => '*',
            Cell::Normal => 'n',
            Cell::Double => '2',
            Cell::Triple => '3',
            Cell::Swept => 'o',
            Cell::NotApplicable => '-',
        }
    }
}
