//! The flags that say where a fight is fought, and under which book.

use affray_dice::Dice;
use affray_fight::Field;
use affray_fight_text::input::ground::Asked;
use affray_fight_text::input::value;
use clap::Args;

use super::console::{Console, Failure, for_flag};
use super::encounter::quoted;
use super::rules_flag::RulesFlag;

#[derive(Debug, Args)]
pub struct GroundFlags {
    /// The ground, whatever the file says: open, room, corridor, doorway, a width in feet, or brawl
    #[arg(long, allow_negative_numbers = true, value_parser = |text: &str| value::parse_field(text).map_err(for_flag))]
    field: Option<Field>,
    /// The feet between the sides as they begin, whatever the file says: 60, or dice such as 2d6x10
    #[arg(long, value_name = "FEET", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| value::parse_distance(text).map_err(for_flag))]
    distance: Option<Dice>,
    #[command(flatten)]
    rules: RulesFlag,
}

impl GroundFlags {
    pub fn asked(&self, console: &mut Console) -> Result<Asked, Failure> {
        Ok(Asked { rules: self.rules.asked(console)?, ..self.ground() })
    }

    pub fn ground(&self) -> Asked {
        Asked { field: self.field, distance: self.distance.clone(), rules: None }
    }

    /// The same again, as words to type, each with a space before it.
    pub fn for_shell(&self) -> String {
        let ground = self.ground().written().map(|(key, value)| format!(" --{key} {}", quoted(&value)));
        ground.chain([self.rules.for_shell()]).collect()
    }
}
