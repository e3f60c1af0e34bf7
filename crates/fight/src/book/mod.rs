//! Rule books: all that differs between the games that this one engine plays.
//!
//! A book is data. Mahler's is the default, and `fight-text` reads the others from files.

mod die;
mod matrix;
mod turning;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub use die::Die;
pub use matrix::{Column, Matrix, Row};
use serde::{Deserialize, Serialize};
pub use turning::{Turning, Verdict};

use crate::{Band, Calling, Class, Ranges};

/// It is stored with a live fight, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RuleBook {
    pub name: String,
    /// Tables for the d20, in place of Mahler's formulas and the d100.
    pub matrix: Option<Matrix>,
    /// What a hit does, however badly its dice fall.
    pub least_damage: u8,
    /// A weapon's plus adds to its damage.
    pub magic_damage: bool,
    /// What each of a missile's three ranges is called, and the percentage that it adds.
    pub bands: [(Band, i32); 3],
    /// By weapon, in place of the built-in armoury's.
    pub ranges: BTreeMap<String, Ranges>,
    /// The die that each side rolls for its turn. With none, everyone acts at once, phase by phase.
    pub initiative: Option<u8>,
    pub two_handed_last: bool,
    /// A morale score is rolled on 2d6, and a leader's fall calls for no roll.
    pub morale_on_2d6: bool,
    /// The percentage that a thief adds when he strikes from behind unseen, for double damage.
    pub backstab: Option<i32>,
    /// In place of the built-in `turn undead`.
    pub turning: Option<Arc<Turning>>,
}

impl Default for RuleBook {
    fn default() -> Self {
        Self {
            name: Self::PERCENTILE.into(),
            matrix: None,
            least_damage: 0,
            magic_damage: false,
            bands: [(Band::PointBlank, 0), (Band::Short, -5), (Band::Long, -10)],
            ranges: BTreeMap::new(),
            initiative: None,
            two_handed_last: false,
            morale_on_2d6: false,
            backstab: None,
            turning: None,
        }
    }
}

impl RuleBook {
    pub const PERCENTILE: &str = "percentile";

    pub fn percentile() -> &'static Arc<Self> {
        static BOOK: LazyLock<Arc<RuleBook>> = LazyLock::new(Arc::default);
        &BOOK
    }

    #[inline]
    pub fn die(&self) -> Die {
        if self.matrix.is_some() { Die::D20 } else { Die::D100 }
    }

    /// What one of this class adds to a blow from behind unseen.
    #[inline]
    pub fn backstab_of(&self, class: Class) -> Option<i32> {
        self.backstab.filter(|_| matches!(class, Class::Character(Calling::Scout, _)))
    }

    /// A short bow's, for a missile that is given only its damage.
    pub fn usual_ranges(&self) -> Ranges {
        self.ranges.get("short bow").copied().unwrap_or_default()
    }

    /// Whether armour class is shown with higher as better.
    pub fn ascends(&self) -> bool {
        self.matrix.as_ref().is_some_and(|matrix| matrix.ascending_ac)
    }
}
