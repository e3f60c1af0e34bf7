//! Seaton's table: each attack against each action.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
#[serde(into = "char", from = "char")]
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
    row(attack).map_or(Cell::NotApplicable, |row| char::from(ROWS[row][2 * against as usize]).into())
}

fn row(attack: Action) -> Option<usize> {
    (attack as usize).checked_sub(Action::ReversePunch as usize)
}

/// A club's word on one cell, written as `FK v HB: x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Amendment {
    attack: Action,
    against: Action,
    cell: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AmendmentError {
    #[error("it should give an attack, an action and a sign")]
    Form,
    #[error("{0:?} is not an action")]
    Unknown(String),
    #[error("{0} is not an attack, so it has no row")]
    NoRow(Action),
    #[error("a cell is x, *, n, 2, 3 or, for a sweep, o")]
    Sign,
    #[error("a monk on the ground cannot jump or duck, so that cell is never read")]
    NeverRead,
}

impl Amendment {
    pub fn is_of_the_same_cell(self, other: Self) -> bool {
        (self.attack, self.against) == (other.attack, other.against)
    }
}

impl FromStr for Amendment {
    type Err = AmendmentError;

    fn from_str(text: &str) -> Result<Self, AmendmentError> {
        let text = text.to_lowercase().replace([':', '='], " ");
        let [attack, "v" | "v." | "vs" | "vs.", against, sign] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(AmendmentError::Form);
        };
        let action = |code: &str| Action::from_code(code).ok_or_else(|| AmendmentError::Unknown(code.to_uppercase()));
        let (attack, against) = (action(attack)?, action(against)?);
        let new = sign.parse::<char>().ok().filter(|&sign| char::from(Cell::from(sign)) == sign).map(Cell::from);
        match (cell(attack, against), new) {
            _ if !attack.is_attack() => Err(AmendmentError::NoRow(attack)),
            (printed, Some(cell)) if cell == printed => Ok(Self { attack, against, cell }),
            (Cell::NotApplicable, _) => Err(AmendmentError::NeverRead),
            (_, None | Some(Cell::NotApplicable)) => Err(AmendmentError::Sign),
            (_, Some(Cell::Swept)) if attack != Action::Sweep => Err(AmendmentError::Sign),
            (_, Some(cell)) => Ok(Self { attack, against, cell }),
        }
    }
}

impl fmt::Display for Amendment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} v {}: {}", self.attack, self.against, char::from(self.cell))
    }
}

impl From<Amendment> for String {
    fn from(amendment: Amendment) -> Self {
        amendment.to_string()
    }
}

impl TryFrom<String> for Amendment {
    type Error = AmendmentError;

    fn try_from(text: String) -> Result<Self, AmendmentError> {
        text.parse()
    }
}

/// The table that a book plays by. It holds only the cells that differ from the printed ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Amendment>", from = "Vec<Amendment>")]
pub struct Cells([[Option<Cell>; 18]; 8]);

impl Cells {
    pub const PRINTED: Self = Self([[None; 18]; 8]);

    #[inline]
    pub fn get(&self, attack: Action, against: Action) -> Cell {
        row(attack).and_then(|row| self.0[row][against as usize]).unwrap_or_else(|| cell(attack, against))
    }

    /// In the table's order.
    pub fn amendments(&self) -> impl Iterator<Item = Amendment> {
        let places = Action::all().flat_map(|attack| Action::all().map(move |against| (attack, against)));
        places.filter_map(|(attack, against)| {
            Some(Amendment { attack, against, cell: self.0[row(attack)?][against as usize]? })
        })
    }
}

impl From<Vec<Amendment>> for Cells {
    fn from(amendments: Vec<Amendment>) -> Self {
        let mut cells = Self::PRINTED;
        for Amendment { attack, against, cell: new } in amendments {
            if let Some(row) = row(attack) {
                cells.0[row][against as usize] = (new != cell(attack, against)).then_some(new);
            }
        }
        cells
    }
}

impl From<Cells> for Vec<Amendment> {
    fn from(cells: Cells) -> Self {
        cells.amendments().collect()
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.amendments()).finish()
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
