//! Reading a list of monsters.

use affray_import::{AcOrder, Import};
use serde::{Deserialize, Serialize};

use super::jobs::Work;
use super::{Job, Result};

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

#[derive(Debug, Serialize, Deserialize)]
pub struct ImportJob {
    scale: Scale,
    list: Vec<u8>,
}

pub fn read(scale: Scale, list: Vec<u8>) -> Job {
    Work::Import(ImportJob { scale, list }).into()
}

impl ImportJob {
    pub fn run(self) -> Result<Import> {
        let order = match self.scale.ac {
            Some(Direction::Ascending) => AcOrder::Ascending(self.scale.unarmoured.map_or(10, i32::from)),
            Some(Direction::Descending) => AcOrder::Descending,
            None => AcOrder::Unstated,
        };
        Ok(affray_import::read("the list", &self.list, order)?)
    }
}
