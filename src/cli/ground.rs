//! The flags that say where a fight is fought.

use affray_dice::Dice;
use affray_fight::Field;
use affray_fight_text::input::ground::Asked;
use affray_fight_text::input::value;
use clap::Args;

use super::console::for_flag;
use super::encounter::quoted;

#[derive(Debug, Args)]
pub struct GroundFlags {
    /// The ground, whatever the file says: open, room, corridor, doorway, a width in feet, or brawl
    #[arg(long, allow_negative_numbers = true, value_parser = |text: &str| value::parse_field(text).map_err(for_flag))]
    field: Option<Field>,
    /// The feet between the sides as they begin, whatever the file says: 60, or dice such as 2d6x10
    #[arg(long, value_name = "FEET", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| value::parse_distance(text).map_err(for_flag))]
    distance: Option<Dice>,
}

impl GroundFlags {
    pub fn asked(&self) -> Asked {
        Asked { field: self.field, distance: self.distance.clone() }
    }

    /// The same again, as words to type, each with a space before it.
    pub fn for_shell(&self) -> String {
        self.asked().written().map(|(key, value)| format!(" --{key} {}", quoted(&value))).collect()
    }
}
