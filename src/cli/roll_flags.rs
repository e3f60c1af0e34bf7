//! The flags that say where dice come from.

use std::io;

use affray_dice::{Entered, Need, Rolls};
use affray_gate::Problem;
use affray_gate::rolls::{self, RollSource};
use clap::Args;

use super::console::{Console, for_flag};

#[derive(Clone, Debug)]
struct RollList(Vec<i32>);

#[derive(Debug, Args)]
pub struct RollFlags {
    /// Roll from this seed, to get the same result again
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Use the table's own dice: each throw's total before modifiers, as in 37,00,5
    #[arg(long, value_name = "LIST", value_parser = |text: &str| rolls::list(text).map(RollList).map_err(for_flag))]
    rolls: Option<RollList>,
}

impl RollFlags {
    pub fn over(self, file: RollSource) -> RollSource {
        RollSource { seed: self.seed, rolls: self.rolls.map(|list| list.0) }.over(file)
    }
}

/// The seed given, or a new one below 2⁵³.
pub fn seed_or_new(seed: Option<u64>) -> io::Result<u64> {
    let fresh = || getrandom::u64().map(|bits| bits >> 11).map_err(|error| io::Error::other(error.to_string()));
    seed.map_or_else(fresh, Ok)
}

/// The flags of a calculator, which rolls at most one die.
#[derive(Debug, Args)]
pub struct OneRoll {
    /// Judge this roll of the die (on d100, 00 is 100)
    #[arg(long, visible_alias = "rolls", value_name = "ROLL", value_parser = |text: &str| rolls::list(text).map(RollList).map_err(for_flag))]
    roll: Option<RollList>,
    /// Let the program roll, from this seed
    #[arg(long, value_name = "N", conflicts_with = "roll")]
    pub seed: Option<u64>,
}

impl OneRoll {
    /// The roll and whether it succeeded, if either flag was given.
    pub fn against(
        &self,
        need: Need,
        purpose: &str,
        console: &mut Console,
    ) -> Result<Option<(Option<u8>, bool)>, Problem> {
        if self.roll.is_none() && self.seed.is_none() {
            return Ok(None);
        }
        let mut dice = Entered::or_seeded(self.roll.as_ref().map(|list| &list.0[..]), self.seed.unwrap_or(0));
        let check = dice.check((), need).map_err(|stop| rolls::wanting(&stop, purpose))?;
        console.warn_of(rolls::spare(&dice));
        Ok(Some((check.roll, check.success)))
    }
}
