//! Seaton's table: each attack against each action.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(into = "char", from = "char")]
#[ts(type = "string")]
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
    row.map_or(Cell::NotApplicable, |row| char::from(ROWS[row][2 * against as usize]).into())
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

impl From<char> for Cell {
    fn from(sign: char) -> Self {
        match sign {
            'x' => Self::Blocked,
            '*' => Self::Grab,
            'n' => Self::Normal,
            '2' => Self::Double,
            '3' => Self::Triple,
            'o' => Self::Swept,
            _ => Self::NotApplicable,
        }
    }
}
