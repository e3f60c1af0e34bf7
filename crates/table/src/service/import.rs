//! Reading a list of monsters.

use affray_import::{AcOrder, Import};
use serde::{Deserialize, Serialize};

use super::Result;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Ascending,
    Descending,
}

/// How the list's armour classes run.
#[derive(Debug, Serialize, Deserialize)]
pub struct Scale {
    ac: Option<Direction>,
    unarmoured: Option<u8>,
}

impl Scale {
    pub fn read(self, list: &[u8]) -> Result<Import> {
        let order = match self.ac {
            Some(Direction::Ascending) => AcOrder::Ascending(self.unarmoured.map_or(10, i32::from)),
            Some(Direction::Descending) => AcOrder::Descending,
            None => AcOrder::Unstated,
        };
        Ok(affray_import::read("the list", list, order)?)
    }
}
